"""Takes the moves that have come together through each step of their work together.

One move runs more code than a processor's caches hold, so a step is quicker straight after the same step of
another move. A round is small enough for the disk to be taking one while the next is worked out.
"""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from typing import Any, TypeVar

T = TypeVar("T")

_MOST_IN_A_ROUND = 32
_ENDED = object()


class Rounds:
    def __init__(self) -> None:
        self._waiting: list[tuple[Iterator[Any], asyncio.Future[Any]]] = []

    def take(self, steps: Iterator[T | None]) -> asyncio.Future[T | None]:
        """Goes through the steps until one of them gives something other than None, and gives that."""
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._work)
        self._waiting.append((steps, done := loop.create_future()))
        return done

    def _work(self) -> None:
        going, self._waiting = self._waiting[:_MOST_IN_A_ROUND], self._waiting[_MOST_IN_A_ROUND:]
        while going := [each for each in going if _goes_on(*each)]:
            pass
        if self._waiting:  # a turn of the loop later, by when the commit of this round has begun
            loop = asyncio.get_running_loop()
            loop.call_soon(loop.call_soon, self._work)


def _goes_on(steps: Iterator[Any], done: asyncio.Future[Any]) -> bool:
    if done.cancelled():
        return False
    try:
        if (outcome := next(steps, _ENDED)) is None:
            return True
        done.set_result(None if outcome is _ENDED else outcome)
    except Exception as error:
        done.set_exception(error)
    return False
