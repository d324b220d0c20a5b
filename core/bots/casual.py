"""An opponent for a child: it plays with some sense, and can be beaten by paying attention."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from turnout.core.bots.base import Bot
from turnout.core.bots.search import Search

if TYPE_CHECKING:
    from turnout import Game, Move

_BUDGET = 2_000
_SLIPS = 0.25


class CasualBot(Bot):
    """Looks a little ahead, remembers nothing, and now and then overlooks the best move."""

    def _pick(self, game: Game, seat: int, options: Sequence[Move | None], luck: int) -> Move | None:
        rng, table = Random(luck), game.copy(memory=False)
        best = Search(table, seat, rng, _BUDGET).best_of(options)
        if best is None or rng.random() >= _SLIPS:
            return best
        # A slip is the wrong card or cell. To draw or pass for no reason would look broken, not careless.
        others = [move for move in options if move and move != best and move.action == best.action]
        return Search(table, seat, rng, _BUDGET).best_of(others) if others else best
