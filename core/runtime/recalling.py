"""The results of helpers that only their arguments settle. Remembered or fresh, each takes the same fuel."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from turnout.core.runtime.layout import FUEL, State
from turnout.core.runtime.operations import burn, sized

LONGEST_KEY = 16  # items of a list
_MOST_CALLS = 8_192
_MOST_LINES = 2_048
_MOST_ENDINGS = 64


def learn_call(
    state: State, known: dict[Any, Any], allowance: int, key: Any, helper: Callable[..., Any], *arguments: Any
) -> Any:
    """A result within the allowance takes no fuel, now or later. Any other is kept with what it took."""
    fuel = state[FUEL]
    state[FUEL] += allowance
    result = helper(state, *arguments)
    used, state[FUEL] = fuel + allowance - state[FUEL], fuel
    if len(known) >= _MOST_CALLS:
        known.clear()
    known[key] = result, used if used > allowance else 0
    if used > allowance:
        burn(state, used)
    return result


class Endings(dict[int, Any]):
    """By the piece that ends a list with this `start`, those results that take no fuel."""

    __slots__ = ("start",)
    start: tuple[Any, ...]

    def ended(self, state: State, piece: int) -> Sequence[Any]:
        if len(self.start) >= LONGEST_KEY:
            burn(state, len(self.start))
        return sized((*self.start, piece))

    def learn(self, state: State, piece: int, fuel: int, result: Any) -> Any:
        if state[FUEL] == fuel and len(self) < _MOST_ENDINGS:
            self[piece] = result
        return result


def endings_of(state: State, known: dict[Any, Endings], start: Sequence[Any]) -> Endings:
    key = (*start,)
    if (found := known.get(key)) is None:
        found = Endings()
        found.start = key
        if len(key) >= LONGEST_KEY:
            burn(state, len(key))
            return found
        if len(known) >= _MOST_LINES:
            known.clear()
        known[key] = found
    return found
