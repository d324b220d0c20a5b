"""How much thinking a bot has left. Work is counted, not timed, so a seed gives the same move anywhere."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from turnout.core import limits
from turnout.core.runtime import layout

if TYPE_CHECKING:
    from turnout import Game

# The unit is one decision in a plain card game. One in a tile game can cost a thousand, and pays for it.
_LISTED_MOVE = 1 / 12
_STEP_OF_FUEL = 1 / 800
_DEAL = 4
_DEALT_PIECE = 1 / 12
_TILES = 6
_FAULT = 200
# Only the fuel for listing moves can be seen, so effects written to burn it are stopped by the clock.
_CEILING_SECONDS = 1 / 20_000


class Budget:
    def __init__(self, game: Game, decisions: int) -> None:
        deck = game.rules.deck
        self.left = float(decisions)
        self._deal = _DEAL + len(deck.pieces) * _DEALT_PIECE
        self._decision = _TILES if "edges" in deck.attributes else 1
        self._last_decision = 0.0
        seconds = max(1.0, decisions * _CEILING_SECONDS)
        self._ceiling = time.thread_time() + seconds
        self._next_look = time.monotonic() + seconds

    def pay_for_deal(self, world: Game) -> None:
        world._state[layout.FUEL] = limits.FUEL  # what the real game left there may depend on its secrets
        self.left -= self._deal + self._last_decision

    def pay_for_decision(self, world: Game) -> None:
        """Pays for a move just made in a simulated game, and for listing those that follow."""
        fuel = limits.FUEL - world._state[layout.FUEL]
        self._last_decision = self._decision + len(world.legal_moves()) * _LISTED_MOVE + fuel * _STEP_OF_FUEL
        self.left -= self._last_decision
        if time.monotonic() > self._next_look:
            self._look_at_the_clock()

    def pay_for_fault(self) -> None:
        self.left -= _FAULT
        self._look_at_the_clock()

    def _look_at_the_clock(self) -> None:
        """The processor's clock is slow to read, and cannot have run ahead of the wall's."""
        to_go = self._ceiling - time.thread_time()
        self._next_look = time.monotonic() + to_go
        if to_go <= 0:
            self.left = 0
