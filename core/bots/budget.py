"""How much thinking a bot has left. Work is counted, not timed, so a seed gives the same move anywhere."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from turnout import Game

# The unit is one decision in a plain card game. One in a tile game can cost a thousand, and pays for it.
_LISTED_MOVE = 1 / 12
_STEP_OF_FUEL = 1 / 800
_TILES = 6
_FAULT = 200
# The cost of effects is only an average from practice, so rules that burn fuel are stopped by the clock.
_CEILING_SECONDS = 1 / 20_000


def cost_of_a_move(fuel: float, tiles: bool) -> float:
    return max(_TILES if tiles else 1, 1 + fuel * _STEP_OF_FUEL)


class Budget:
    def __init__(self, decisions: int, each_move: float = 1.0) -> None:
        self.whole = self.left = float(decisions)
        self.each_move = each_move  # on average, before the next moves are listed
        seconds = max(1.0, decisions * _CEILING_SECONDS)
        self._ceiling = time.thread_time() + seconds
        self._next_look = time.monotonic() + seconds

    def pay_for_decisions(self, world: Game, count: int = 1) -> None:
        """For so many moves just made in a simulated game, each taken to cost as much as the last."""
        each = self.each_move + len(world.legal_moves()) * _LISTED_MOVE + world.fuel_used * _STEP_OF_FUEL
        self.left -= count * each
        if time.monotonic() > self._next_look:
            self._look_at_the_clock()

    def pay_for_asking(self, world: Game) -> None:
        """For a value that the rules have just worked out."""
        self.left -= 1 + world.fuel_used * _STEP_OF_FUEL

    def pay_for_fault(self) -> None:
        self.left -= _FAULT
        self._look_at_the_clock()

    def _look_at_the_clock(self) -> None:
        """The processor's clock is slow to read, and cannot have run ahead of the wall's."""
        to_go = self._ceiling - time.thread_time()
        self._next_look = time.monotonic() + to_go
        if to_go <= 0:
            self.left = 0
