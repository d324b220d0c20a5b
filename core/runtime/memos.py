"""Results that are remembered. Each store is bounded, and starts afresh when it is full."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

_MOST_VALUES = 256


class Memo(dict[Any, Any]):
    """A function of one value, as a mapping."""

    def __init__(self, work_out: Callable[[Any], Any], most: int = _MOST_VALUES) -> None:
        self._work_out, self._most = work_out, most

    def __missing__(self, key: Any) -> Any:
        if len(self) >= self._most:
            self.clear()
        return self.setdefault(key, self._work_out(key))
