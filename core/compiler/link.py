"""Turns a unit's functions into running Python, each when it is first needed."""

from __future__ import annotations

import ast
import threading
from collections.abc import Callable
from types import CodeType, FunctionType, TracebackType
from typing import Any

from turnout.core.compiler import code as py
from turnout.core.compiler.meter import Meter
from turnout.core.compiler.optimise import optimised
from turnout.core.compiler.unit import Site, Unit
from turnout.core.runtime.faults import out_of_fuel

_FILE = "<rules>"
_BUILT_INS = {
    function.__name__: function
    for function in (len, range, sorted, next, iter, reversed, min, tuple, set, list, map)
}
_SIGNATURE = ast.parse("def f(): pass").body[0]


class Linked:
    """The unit's functions for one number of players."""

    def __init__(self, unit: Unit, players: int) -> None:
        self.unit, self.players = unit, players
        teams = unit.book.get("teams") or players
        seats = list(range(players))
        others = tuple(seats[seat + 1 :] + seats[:seat] for seat in seats)
        self.globals: dict[str, Any] = {
            "__builtins__": _BUILT_INS,
            "out_of_fuel": out_of_fuel,
            "N": players,
            "PLAYERS": seats,
            "OTHERS": others,
            "TEAMMATES": tuple([s for s in others[seat] if s % teams == seat % teams] for seat in seats),
        }
        self._meter = Meter()
        self._sites: list[Site | None] = [None, None]  # by line number
        self._lines: dict[Site | None, int] = {None: 1}
        self._lock = threading.RLock()

    def function(self, name: str) -> Callable[..., Any]:
        """A function that the engine calls.

        Those that it calls in turn are linked first, so that their cost is known.
        """
        if name not in self.globals:
            with self._lock:
                self._link(name, entry=True)
        function: Callable[..., Any] = self.globals[name]
        return function

    def _link(self, name: str, entry: bool) -> None:
        if name in self.globals:
            return
        unit = self.unit
        function = unit.functions[name]
        body = optimised(self.unit, function, self.players)
        for used in py.names_in(*body):
            if used in unit.functions:
                self._link(used, entry=False)
            elif used in unit.constants:
                self.globals[used] = unit.constants[used]
            elif used.startswith("memo_"):
                self.globals.setdefault(used, {})
        body = self._meter.metered(name, body, entry)
        arguments = py.noted(_SIGNATURE.args, args=[ast.arg(p) for p in function.parameters])  # type: ignore[attr-defined]
        definition = py.noted(_SIGNATURE, name=name, args=arguments, body=body)
        self._locate(definition, 1)
        module = compile(ast.Module([definition], []), _FILE, "exec")
        compiled = next(constant for constant in module.co_consts if isinstance(constant, CodeType))
        self.globals[name] = FunctionType(compiled, self.globals)

    def _locate(self, node: Any, line: int) -> None:
        """A line number stands for a rule, so a traceback says which rule failed at no cost beforehand."""
        if (site := getattr(node, "site", None)) is not None:
            if site not in self._lines:
                self._lines[site] = len(self._sites)
                self._sites.append(site)
            line = self._lines[site]
        node.lineno = node.end_lineno = line
        node.col_offset = node.end_col_offset = 0
        if getattr(node, "body", None) == []:
            node.body = [ast.Pass()]
        for child in py.children(node):
            self._locate(child, line)

    def site_of(self, traceback: TracebackType | None) -> Site | None:
        """The innermost rule that was running."""
        site = None
        while traceback is not None:
            if traceback.tb_frame.f_globals is self.globals and 0 < (traceback.tb_lineno or 0) < len(
                self._sites
            ):
                site = self._sites[traceback.tb_lineno] or site
            traceback = traceback.tb_next
        return site
