"""One game among bots. Its seed fixes the deal and every move, so it can be watched again."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from turnout.core.bots import Bot, make_bot
from turnout.core.bots.base import scrambled
from turnout.core.bots.races import allows_moves_out_of_turn, interruption, quickest_first
from turnout.core.errors import RuleError
from turnout.core.playtest.stuck import refusals_in

if TYPE_CHECKING:
    from turnout import Game, Move, Rules

MAX_MOVES = 50_000  # a game still going on after so many is called endless; random play can be very long


@dataclass(frozen=True)
class Trouble:
    """Why a game did not come to a proper end."""

    kind: str  # stuck, endless or rule_fault
    message: str
    rule: str = ""
    house_rule: str | None = None
    refusals: list[str] = field(default_factory=list, compare=False)  # of each move, in a game that is stuck


@dataclass
class Played:
    """What is kept of one game."""

    seed: str
    moves: int = 0
    ending: str = ""
    winners: list[int] = field(default_factory=list)
    scores: list[int] = field(default_factory=list)
    actions: Counter[str] = field(default_factory=Counter)
    coverage: set[str] | None = None
    trouble: Trouble | None = None


class OutOfTime(Exception):
    pass


def game_seed(seed: int | str, index: int) -> str:
    """The first game has the run's own seed, so `--seed S --games 1` repeats any game of any run."""
    return str(scrambled("playtest", seed, index) % 10**9 if index else seed)


def bot_moves(game: Game, bot: Bot) -> Iterator[tuple[int, Move]]:
    """The moves of a game among bots, each to be played before the next is asked for."""
    may_interrupt = range(game.players) if allows_moves_out_of_turn(game.rules) else None
    while awaited := game.to_move:
        if may_interrupt and (cutting_in := interruption(game, bot, may_interrupt)):
            yield cutting_in
        else:
            seat = quickest_first(game, awaited)[0] if len(awaited) > 1 else awaited[0]
            yield seat, bot.choose(game, seat)


def play_game(
    rules: Rules,
    players: int,
    seed: str,
    *,
    bot: str = "random",
    max_moves: int = MAX_MOVES,
    trace: bool = False,
    deadline: float | None = None,
) -> Played:
    """Plays to the end, or raises `OutOfTime` once `time.time()` passes the deadline."""
    played = Played(seed)
    game = None
    try:
        game = rules.new_game(players=players, seed=seed)
        for seat, move in bot_moves(game, make_bot(bot, seed)):
            if deadline is not None and time.time() > deadline:
                raise OutOfTime
            if played.moves == max_moves:
                played.trouble = Trouble("endless", f"The game was still going on after {max_moves:,} moves.")
                break
            played.actions[move.action] += 1
            game.play(move, seat)
            played.moves += 1
    except RuleError as error:
        played.trouble = Trouble("rule_fault", str(error), error.rule, error.house_rule)
    if game is not None and (result := game.result):
        played.ending, played.winners, played.scores = result["reason"], result["winners"], result["scores"]
        played.trouble = played.trouble or _trouble_at_the_end(game, played.ending)
    if played.trouble:
        played.ending = played.trouble.kind
    if trace and game is not None:
        played.coverage = set(game.coverage())
    return played


def _trouble_at_the_end(game: Game, reason: str) -> Trouble | None:
    if reason == "stuck":
        return Trouble("stuck", "Nobody could move, and no ending applied.", refusals=refusals_in(game))
    if reason == "rule_fault":
        return Trouble("rule_fault", game.fault or "A rule failed.")
    return None
