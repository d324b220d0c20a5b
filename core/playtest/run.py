"""Shares the games of a playtest among processes. The report does not depend on how many there are."""

from __future__ import annotations

import signal
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from turnout.core.bots import make_bot
from turnout.core.errors import RuleFault, TurnoutError
from turnout.core.playtest.games import MAX_MOVES, OutOfTime, Played, game_seed, play_game
from turnout.core.playtest.report import summarise

if TYPE_CHECKING:
    from turnout import Rules

TRACED_GAMES = 200  # watching which rules come into play costs several times the game itself
MOST_ENDLESS = 20  # each takes as long as a thousand proper games, and more would add nothing
_USUAL_PLAYERS = 4
_LARGEST_BATCH = 50


@dataclass(frozen=True)
class _Plan:
    players: int
    seed: str
    bot: str
    max_moves: int
    deadline: float | None

    def play(self, rules: Rules, index: int) -> Played | None:
        if self.deadline is not None and time.time() > self.deadline:
            return None
        try:
            return play_game(
                rules,
                self.players,
                game_seed(self.seed, index),
                bot=self.bot,
                max_moves=self.max_moves,
                trace=index < TRACED_GAMES,
                deadline=self.deadline,
            )
        except OutOfTime:
            return None


def default_players(rules: Rules) -> int:
    """Four, or the nearest number that the game takes."""
    return max(rules.min_players, min(rules.max_players, _USUAL_PLAYERS))


def playtest(
    rules: Rules,
    games: int = 1000,
    players: int | None = None,
    seed: int | str = 0,
    workers: int = 1,
    max_seconds: float | None = None,
    progress: Callable[[int], object] | None = None,
    *,
    bot: str = "random",
    max_moves: int = MAX_MOVES,
) -> dict[str, Any]:
    """Plays the games and gives a report that JSON can hold.

    `progress` is called with the number of games finished. When `max_seconds` runs out, the report covers
    the games up to the first one that was cut short. It also stops after `MOST_ENDLESS` endless games.
    """
    deadline = None if max_seconds is None else time.time() + max_seconds
    plan = _Plan(default_players(rules) if players is None else players, str(seed), bot, max_moves, deadline)
    _refuse_a_bad_plan(rules, plan)
    if min(workers, games) > 1:
        results = _in_processes(rules, plan, games, min(workers, games))
    else:
        results = (plan.play(rules, index) for index in range(games))
    finished: list[Played] = []
    endless = 0
    for played in results:
        if played is None:
            break
        finished.append(played)
        if progress:
            progress(len(finished))
        endless += played.ending == "endless"
        if endless == MOST_ENDLESS:
            break
    heading = {"players": plan.players, "bot": bot, "seed": plan.seed, "games_asked": games}
    return summarise(rules, heading, finished)


def _refuse_a_bad_plan(rules: Rules, plan: _Plan) -> None:
    make_bot(plan.bot)
    try:
        rules.new_game(players=plan.players, seed=plan.seed)
    except RuleFault:
        return  # that is a finding, and the first game will report it


def _in_processes(rules: Rules, plan: _Plan, games: int, workers: int) -> Iterator[Played | None]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    batch = 1 if plan.bot != "random" else max(1, min(_LARGEST_BATCH, games // (workers * 50)))
    # Forking a process that has threads, as a progress bar or a server does, can deadlock.
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(workers, context, _start_worker, (rules, plan)) as pool:
        try:
            yield from pool.map(_play_in_worker, range(games), chunksize=batch)
        except BrokenExecutor:
            raise TurnoutError("One of the playtest's processes died. Try it with one worker.") from None


_work: tuple[Rules, _Plan]


def _start_worker(rules: Rules, plan: _Plan) -> None:
    global _work
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # on Ctrl-C, stop at once and without a traceback
    _work = (rules, plan)


def _play_in_worker(index: int) -> Played | None:
    rules, plan = _work
    return plan.play(rules, index)
