"""How well the bots play against each other and against OpenSpiel's, and how long `search` thinks.

Prints Markdown, and exits with 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import statistics
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from typing import NamedTuple

import duels

import turnout
from turnout.core.bots import make_bot
from turnout.core.playtest import default_players
from turnout.core.playtest.intervals import mean_interval, wilson


class Match(NamedTuple):
    variant: str
    players: int
    options: dict[str, int]
    games: int
    quick_games: int
    never_loses: bool = False
    bots: tuple[str, str] = ("search", "random")  # in one seat, and in the others


MATCHES = [
    Match("tic-tac-toe", 2, {}, 200, 20, never_loses=True),
    Match("foursies", 2, {}, 60, 24),
    Match("loose-caboose", 2, {}, 60, 24),
    Match("hearts", 4, {"deals": 1}, 60, 24),
    Match("loose-caboose-colours", 2, {}, 200, 60, bots=("casual", "random")),
    Match("hearts", 4, {"deals": 1}, 100, 40, bots=("casual", "random")),
    Match("hearts", 4, {"deals": 1}, 100, 40, bots=("search", "casual")),
]
DUELS = {duels.Hearts: 2.5, duels.CrazyEights: 0.0}  # with the least margin that is wanted
PAIRS, QUICK_PAIRS = 100, 10
TIMED_MOVES, TIMED_UP_TO = 12, 400


@cache
def loaded(variant: str, *options: tuple[str, int]) -> turnout.Rules:
    """Bots practise once for each `Rules`."""
    return turnout.load(variant, dict(options))


def play(match: Match, seed: int) -> str:
    """The seed also picks the first bot's seat."""
    game = loaded(match.variant, *match.options.items()).new_game(players=match.players, seed=seed)
    searcher = seed % match.players
    bots = [make_bot(match.bots[seat != searcher], seed) for seat in range(match.players)]
    while game.to_move:
        seat = game.to_move[0]
        game.play(bots[seat].choose(game, seat), seat)
    assert game.result is not None
    winners = game.result["winners"]
    return "won" if winners == [searcher] else "tied" if searcher in winners else "lost"


def strength(pool: ProcessPoolExecutor, quick: bool) -> bool:
    print("| Game | Bot | Against | Seats | Games | Won | Tied | Lost | Outright wins (95% interval) |")
    print("|---|---|---|---|---|---|---|---|---|")
    all_met = True
    for match in MATCHES:
        games = match.quick_games if quick else match.games
        ends = Counter(pool.map(play, [match] * games, range(games)))
        low, high = wilson(ends["won"], games)
        all_met &= not ends["lost"] if match.never_loses else low > 1 / match.players
        name = " ".join([f"`{match.variant}`", *(f"({key}={value})" for key, value in match.options.items())])
        print(
            f"| {name} | `{match.bots[0]}` | `{match.bots[1]}` | {match.players} | {games} | {ends['won']} "
            f"| {ends['tied']} | {ends['lost']} | {ends['won'] / games:.0%} ({low:.0%} to {high:.0%}) |",
            flush=True,
        )
    return all_met


def duel(pairs: int) -> bool:
    print("| Game | Pairs | Void | Our gain a seat and deal | CPU s, ours and theirs | Their simulations |")
    print("|---|---|---|---|---|---|")
    all_met = True
    for kind, wanted in DUELS.items():
        contest = kind()
        for seed in range(pairs):
            contest.play_pair(seed)
        margin, _, high = mean_interval(contest.margins)
        all_met &= margin >= wanted
        print(
            f"| {kind.title} | {len(contest.margins)} | {contest.void} | {margin:.1f} ± {high - margin:.1f} "
            f"| {contest.seconds['ours']:.0f}, {contest.seconds['theirs']:.0f} "
            f"| {contest.simulated / contest.decisions['theirs']:.0f} |",
            flush=True,
        )
    return all_met


def thinking_times(variant: str, moves: int) -> list[float]:
    """Processor seconds for positions with a choice, spread evenly over random games. The first has the
    bot's practice too. Each is restored from a snapshot, so that its memory is worked out as on a server.
    """
    rules = turnout.load(variant)
    positions, seed = [], 0
    while len(positions) < moves:
        seed += 1
        game, bot = rules.new_game(players=default_players(rules), seed=seed), make_bot("random", seed)
        while game.to_move:
            seat = game.to_move[0]
            if len(game.legal_moves(seat)) > 1 and game.seq < TIMED_UP_TO:
                positions.append((rules.restore(game.snapshot()), seat))
            game.play(bot.choose(game, seat), seat)
    times = []
    for step in range(moves):
        started = time.process_time()
        make_bot("search", step).choose(*positions[step * len(positions) // moves])
        times.append(time.process_time() - started)
    return times


def speed(quick: bool) -> bool:
    print("| Game | Median move (CPU s) | Slowest move (CPU s) | First move (CPU s) |\n|---|---|---|---|")
    slowest = 0.0
    for entry in turnout.Library().variants():
        first, *times = thinking_times(entry.id, TIMED_MOVES // 3 if quick else TIMED_MOVES)
        slowest = max(slowest, *times)
        print(
            f"| `{entry.id}` | {statistics.median(times):.2f} | {max(times):.2f} | {first:.2f} |", flush=True
        )
    return slowest < 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer games, so wider intervals")
    parser.add_argument("--workers", type=int, help="processes; one a core by default")
    parser.add_argument("--only", choices=("strength", "duels", "speed"))
    parser.add_argument("--pairs", type=int, help=f"of mirrored deals in each duel; {PAIRS} by default")
    arguments, met = parser.parse_args(), []
    if arguments.only in (None, "strength"):
        with ProcessPoolExecutor(arguments.workers) as pool:
            met.append(strength(pool, arguments.quick))
        print()
    if arguments.only in (None, "duels"):
        met.append(duel(arguments.pairs or (QUICK_PAIRS if arguments.quick else PAIRS)))
        print()
    if arguments.only in (None, "speed"):
        met.append(speed(arguments.quick))
    return 0 if all(met) else 1


if __name__ == "__main__":
    raise SystemExit(main())
