"""What all bots share, and the simplest of them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from hashlib import blake2b
from typing import TYPE_CHECKING

from turnout.core.errors import IllegalMove

if TYPE_CHECKING:
    from turnout import Game, Move


def scrambled(*parts: object) -> int:
    """A 64-bit number that the parts fix on every platform, and that says nothing about them."""
    return int.from_bytes(blake2b(":".join(map(str, parts)).encode(), digest_size=8).digest())


class Bot(ABC):
    def __init__(self, seed: int | str = 0) -> None:
        self._seed = seed
        self._choices_made = 0

    def choose(self, game: Game, seat: int) -> Move:
        """One of the seat's legal moves. The game is not changed."""
        moves = game.legal_moves(seat)
        if not moves:
            raise IllegalMove(f"Seat {seat} has no move to make.")
        move = self._among(game, seat, moves)
        assert move is not None
        return move

    def cut_in(self, game: Game, seat: int) -> Move | None:
        """A move out of turn, or None if the seat has none or would rather wait."""
        moves = () if seat in game.to_move else game.legal_moves(seat)
        return self._among(game, seat, (*moves, None))

    def _among(self, game: Game, seat: int, options: Sequence[Move | None]) -> Move | None:
        self._choices_made += 1
        if len(options) == 1:
            return options[0]
        # A server makes a new bot for each move and a script keeps one for many games: neither may repeat.
        return self._pick(game, seat, options, scrambled(self._seed, seat, game.seq, self._choices_made))

    @abstractmethod
    def _pick(self, game: Game, seat: int, options: Sequence[Move | None], luck: int) -> Move | None:
        """None, which comes last if at all, is to wait."""


class RandomBot(Bot):
    """Makes each legal move with the same chance, and never lets a move out of turn go by."""

    def _pick(self, game: Game, seat: int, options: Sequence[Move | None], luck: int) -> Move | None:
        return options[luck % (len(options) - (options[-1] is None))]
