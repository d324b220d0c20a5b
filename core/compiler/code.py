"""Python as text.

Only numbers, the compiler's own templates and names that it makes up go into it. Every word of a rule file is
an object that the code reaches by such a name, so nothing that an author wrote is ever parsed as Python.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

Block = list[str]

_SIMPLE = re.compile(r"-?\w+(\[\w+\])*")


def indented(block: Block) -> Block:
    return [f" {line}" for line in block] or [" pass"]


def guarded(test: str, body: Block, otherwise: Block | None = None) -> Block:
    if test in ("True", "False"):
        return body if test == "True" else otherwise or []
    return [f"if {test}:", *indented(body), *(["else:", *indented(otherwise)] if otherwise else [])]


def optional(test: str, body: Block) -> Block:
    """Like `guarded`, for a test that need not be made if nothing hangs on it."""
    return guarded(test, body) if body else []


def loop(target: str, items: str, body: Block) -> Block:
    return [f"for {target} in {items}:", *indented(body)]


def negated(test: str) -> str:
    return {"True": "False", "False": "True"}.get(test, f"(not {test})")


def all_of(tests: Iterable[str]) -> str:
    return _joined("and", tests, "True", "False")


def any_of(tests: Iterable[str]) -> str:
    return _joined("or", tests, "False", "True")


def _joined(word: str, tests: Iterable[str], neutral: str, deciding: str) -> str:
    kept = []
    for test in tests:
        if test != neutral:
            kept.append(test)
        if test == deciding:
            break
    return f"({f' {word} '.join(kept)})" if len(kept) > 1 else kept[0] if kept else neutral


def is_some(code: str) -> str:
    """Python warns of `is` beside a number."""
    return "True" if code.strip("(-)").isdigit() else f"({code} is not None)"


def either(test: str, then: str, otherwise: str) -> str:
    return {"True": then, "False": otherwise}.get(test, f"({then} if {test} else {otherwise})")


def tuple_of(items: Iterable[str]) -> str:
    return f"({''.join(f'{item}, ' for item in items).rstrip()})"


def is_simple(code: str) -> bool:
    """Cheap enough to write out twice."""
    return bool(_SIMPLE.fullmatch(code))
