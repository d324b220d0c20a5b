"""What the signs of the language make of values that are known."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

_SIGNS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda item, items: item in items,
    "not in": lambda item, items: item not in items,
}
ORDERINGS = ("<", "<=", ">", ">=")


def calculated(sign: str, left: int, right: int) -> int:
    return int(_SIGNS[sign](left, right))


def compared(sign: str, left: Any, right: Any) -> bool:
    """`none` is neither less nor more than anything."""
    return not (sign in ORDERINGS and None in (left, right)) and bool(_SIGNS[sign](left, right))
