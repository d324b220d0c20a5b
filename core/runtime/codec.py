"""Between the engine's small integers and the values that clients see."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from turnout.core import limits
from turnout.core.errors import did_you_mean, shown
from turnout.core.language.types import Type, is_whole
from turnout.core.runtime.cells import cell_at, coordinates
from turnout.core.runtime.faults import Fault

_TEXT_CHARACTERS = 200


def to_public(type: Type, value: Any, kinds: Sequence[str]) -> Any:
    if value is None:
        return None
    if type.name == "piece":
        return kinds[value]
    if type.name == "cell":
        return coordinates(value)
    if type.item is not None:
        return [to_public(type.item, item, kinds) for item in value]
    return list(value) if type.name == "list" else value


def from_public(type: Type, value: Any, numbers: Mapping[str, int], players: int) -> Any:
    """Raises ValueError, saying what was expected."""
    name = type.name
    if value is None and type.optional:
        return None
    if name == "piece" and isinstance(value, str):
        if value in numbers:
            return numbers[value]
        raise ValueError(f"{shown(value)} is not a kind in this deck.{did_you_mean(value, numbers)}")
    if name == "cell" and isinstance(value, list | tuple) and len(value) == 2 and all(map(is_whole, value)):
        try:
            return cell_at(*value)
        except Fault as fault:
            raise ValueError(f"{fault}.") from None
    if name == "seat" and is_whole(value):
        if 0 <= value < players:
            return value
        raise ValueError(f"There is no seat {value}: they run from 0 to {players - 1}.")
    if (name == "int" and is_whole(value)) or (name == "bool" and isinstance(value, bool)):
        return value
    if name == "text" and (is_whole(value) or (isinstance(value, str) and len(value) <= _TEXT_CHARACTERS)):
        return str(value)
    if type.item is not None and isinstance(value, list | tuple) and len(value) <= limits.LIST_ITEMS:
        return [from_public(type.item, item, numbers, players) for item in value]
    expected = {"cell": "a cell, as [x, y]", "piece": "the kind of a piece"}.get(name, str(type))
    raise ValueError(f"Expected {expected}, not {shown(value)}.")
