"""Which plugin an exception came from, and where in it."""

from __future__ import annotations

import inspect
import logging
import traceback
from collections.abc import Iterator, Mapping
from types import CodeType
from typing import NamedTuple

from turnout.core.hooks import Extension, extensions_of, manager_of

_log = logging.getLogger("turnout.plugins")
_log.addHandler(logging.NullHandler())  # a program that keeps no log has the RuleFault


class Failure(NamedTuple):
    plugin: str
    hook: str  # or the name of a function or effect that it added
    file: str
    line: int


def report(
    plugins: Mapping[str, object], error: Exception, callers: Mapping[CodeType, str]
) -> Failure | None:
    """Logs the failure, if it is a plugin's.

    `callers` has the hook that each of the engine's functions calls. An error in one of them that no plugin
    raised is a wrong answer, and is put down to where that hook's outermost implementation begins.
    """
    entries = list(_entries(plugins))
    by_code = dict(entries)
    frames = list(traceback.walk_tb(error.__traceback__))
    found = None
    for depth, (frame, _) in enumerate(frames):
        code, within = frame.f_code, frames[depth:]
        passes_through = any(each.f_globals.get("__package__") == "pluggy" for each, _ in within)
        if code in by_code and not passes_through:  # as it does through a wrapper's yield
            line = [line for each, line in within if each.f_code.co_filename == code.co_filename][-1]
            found = by_code[code]._replace(line=line)
            break
        if code is Extension.invoke.__code__ or (code in callers and not passes_through):
            hook = callers.get(code) or frame.f_locals["self"].name
            found = next((failure for _, failure in reversed(entries) if failure.hook == hook), None)
    if found is not None:
        _log.error("a plugin failed", exc_info=error, extra=found._asdict())
    return found


def _entries(plugins: Mapping[str, object]) -> Iterator[tuple[CodeType | None, Failure]]:
    for name, plugin in plugins.items():
        manager = manager_of({name: plugin})
        functions = {
            hook.name: hook.get_hookimpls()[0].function for hook in manager.get_hookcallers(plugin) or ()
        }
        functions |= {each.name: each.call for each in extensions_of({name: plugin}).values()}
        for hook, function in functions.items():
            code = getattr(inspect.unwrap(function), "__code__", None)  # a partial or a builtin has none
            yield code, Failure(name, hook, *((code.co_filename, code.co_firstlineno) if code else ("", 0)))
