"""Results that are remembered. Each store is bounded, and starts afresh when it is full."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from turnout.core.runtime.layout import FUEL, State

_MOST_VALUES = 256
_MOST_CALLS = 8_192


class Memo(dict[Any, Any]):
    """A function of one value, as a mapping."""

    def __init__(self, work_out: Callable[[Any], Any]) -> None:
        self._work_out = work_out

    def __missing__(self, key: Any) -> Any:
        if len(self) >= _MOST_VALUES:
            self.clear()
        return self.setdefault(key, self._work_out(key))


def learn_call(
    state: State, known: dict[Any, Any], key: tuple[Any, ...], helper: Callable[..., Any], *arguments: Any
) -> Any:
    """Calls a helper that only its arguments settle. The fuel that it took is kept too, to be taken again."""
    fuel = state[FUEL]
    result = helper(state, *arguments)
    if len(known) >= _MOST_CALLS:
        known.clear()
    known[key] = result, fuel - state[FUEL]
    return result
