"""Who moves first when several seats may. It goes by the game's seed, and never by the order of the seats."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from turnout.core.bots.base import Bot, scrambled

if TYPE_CHECKING:
    from turnout import Game, Move, Rules


def allows_moves_out_of_turn(rules: Rules) -> bool:
    return any(action.get("by", "current") != "current" for action in rules.rulebook["actions"].values())


def is_race(game: Game) -> bool:
    """Several seats are awaited, and all that the first has to do is be quick."""
    return len(game.to_move) > 1 and all(len(move.to_dict()) == 1 for move in game.legal_moves())


def quickest_first(game: Game, seats: Iterable[int]) -> list[int]:
    return sorted(seats, key=lambda seat: scrambled("race", game.seed, game.seq, seat))


def able_to_cut_in(game: Game, seats: Iterable[int]) -> list[int]:
    return quickest_first(
        game, [seat for seat in seats if seat not in game.to_move and game.legal_moves(seat)]
    )


def interruption(game: Game, bot: Bot, seats: Iterable[int]) -> tuple[int, Move] | None:
    """A move out of turn by one of these seats. With no clock, the awaited seat is first half the time."""
    if scrambled("interrupt", game.seed, game.seq) % 2:
        return None
    for seat in able_to_cut_in(game, seats):
        if move := bot.cut_in(game, seat):
            return seat, move
    return None
