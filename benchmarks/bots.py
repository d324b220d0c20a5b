"""How well the search bot plays against random ones, and how long it thinks in every shipped game.

Prints Markdown, and exits with 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import statistics
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import turnout
from turnout.core.bots import make_bot
from turnout.core.playtest import default_players
from turnout.core.playtest.intervals import wilson


class Match(NamedTuple):
    variant: str
    players: int
    options: dict[str, int]
    games: int
    quick_games: int
    never_loses: bool = False


MATCHES = [
    Match("tic-tac-toe", 2, {}, 200, 20, never_loses=True),
    Match("foursies", 2, {}, 60, 24),
    Match("loose-caboose", 2, {}, 60, 24),
    Match("hearts", 4, {"deals": 1}, 60, 24),
]
TIMED_MOVES = 12


def play(match: Match, seed: int) -> str:
    """One game of `search` against `random` in all other seats. The seed also picks its seat."""
    game = turnout.load(match.variant, match.options).new_game(players=match.players, seed=seed)
    searcher = seed % match.players
    bots = [make_bot("search" if seat == searcher else "random", seed) for seat in range(match.players)]
    while game.to_move:
        seat = game.to_move[0]
        game.play(bots[seat].choose(game, seat), seat)
    assert game.result is not None
    winners = game.result["winners"]
    return "won" if winners == [searcher] else "tied" if searcher in winners else "lost"


def strength(pool: ProcessPoolExecutor, quick: bool) -> bool:
    print("| Game | Seats | Games | Won | Tied | Lost | Outright wins (95% interval) | Target | Met |")
    print("|---|---|---|---|---|---|---|---|---|")
    all_met = True
    for match in MATCHES:
        games = match.quick_games if quick else match.games
        ends = Counter(pool.map(play, [match] * games, range(games)))
        low, high = wilson(ends["won"], games)
        fair = 1 / match.players
        target, met = (
            ("no loss", not ends["lost"]) if match.never_loses else (f"above {fair:.0%}", low > fair)
        )
        all_met &= met
        name = " ".join([f"`{match.variant}`", *(f"({key}={value})" for key, value in match.options.items())])
        print(
            f"| {name} | {match.players} | {games} | {ends['won']} | {ends['tied']} | {ends['lost']} "
            f"| {ends['won'] / games:.0%} ({low:.0%} to {high:.0%}) | {target} | {'yes' if met else 'NO'} |",
            flush=True,
        )
    return all_met


def thinking_times(variant: str, moves: int) -> list[float]:
    """Processor seconds for positions with a choice, spread evenly over random games."""
    rules = turnout.load(variant)
    positions, seed = [], 0
    while len(positions) < moves:
        seed += 1
        game, bot = rules.new_game(players=default_players(rules), seed=seed), make_bot("random", seed)
        while game.to_move:
            seat = game.to_move[0]
            if len(game.legal_moves(seat)) > 1:
                positions.append((game.copy(past=False), seat))
            game.play(bot.choose(game, seat), seat)
    times = []
    for step in range(moves):
        started = time.process_time()
        make_bot("search", step).choose(*positions[step * len(positions) // moves])
        times.append(time.process_time() - started)
    return times


def speed(quick: bool) -> bool:
    print("| Game | Median move (CPU s) | Slowest move (CPU s) |\n|---|---|---|")
    slowest = 0.0
    for entry in turnout.Library().variants():
        times = thinking_times(entry.id, TIMED_MOVES // 3 if quick else TIMED_MOVES)
        slowest = max(slowest, *times)
        print(f"| `{entry.id}` | {statistics.median(times):.2f} | {max(times):.2f} |", flush=True)
    return slowest < 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer games, so wider intervals")
    parser.add_argument("--workers", type=int, help="processes; one a core by default")
    arguments = parser.parse_args()
    with ProcessPoolExecutor(arguments.workers) as pool:
        strong = strength(pool, arguments.quick)
    print()
    return 0 if speed(arguments.quick) and strong else 1


if __name__ == "__main__":
    raise SystemExit(main())
