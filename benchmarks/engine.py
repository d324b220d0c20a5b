"""The engine's speed, as ratios to a peer measured in the same run.

    python benchmarks/engine.py                 # every row, as a Markdown table
    python benchmarks/engine.py --quick hearts  # fewer and shorter rounds, of the rows that start so

Each round times our side and the peer's one after the other, in CPU time, swapping the order every round.
A row gives the median of the rounds' ratios, with the least and the greatest. Both sides use their public
interface with its defaults, and whole games go through the one loop in `play_out`.
"""

import argparse
import functools
import gc
import json
import os
import platform
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import turnout

# Given a seed and about how long to spend, a side returns the CPU seconds that one unit of work took.
Side = Callable[[int, float], float]

FROM_THE_MANUAL = Path(__file__).parents[1] / "tests/engine/fixtures/written-from-the-manual/games"
FIRST_RELEASE = {"gin-rummy": 0.00572, "qwirkle": 0.00139}  # these rows' ratios, run against it
PLAYERS = {"crazy-eights": 5, "hearts": 4, "rivers-roads-rails": 4}
OPTIONS = {"hearts": {"deals": 1}}
THREE_TABLE_RULES = {
    "crazy-eights": [
        "{when: plays, if: piece is queen, then: [{skip: next_player}]}",
        "{when: plays, if: piece is two, then: [{draw: 2, who: next_player}]}",
        "{forbid: goes_out, if: wild(piece)}",
    ],
    "loose-caboose-colours": [
        "{when: plays, if: piece is five, then: [{skip: next_player}]}",
        "{when: plays, if: piece is seven, then: [{swap_hands: next_player}]}",
        "{allow: plays, if: piece is six and top_piece is nine}",
    ],
    "hearts": [
        "{counts: -10, which: piece == 'J-diamonds'}",
        "{forbid: leads, if: piece == 'Q-spades'}",
        "{when: wins_trick, if: last_trick, then: [{score: 5}]}",
    ],
}
THREE_HOUSE_RULES = [("draw-two", "sevens-swap", "no-special-finish"), ("draw-two", "stacking", "jump-in")]


def play_out(legal_moves: Callable[[], Sequence[Any]], play: Callable[[Any], Any], rng: random.Random) -> int:
    """Plays one game at random to its end, and returns the number of steps."""
    choose = rng.choice
    steps = 0
    while moves := legal_moves():
        play(choose(moves))
        steps += 1
    return steps


def repeat(work: Callable[[int], int], seconds: float) -> tuple[float, int, int]:
    """Calls `work(0)`, `work(1)`... for about so long. Returns CPU time, calls and their results' sum."""
    calls = total = 0
    gc.collect()
    start = time.process_time()
    while (spent := time.process_time() - start) < seconds:
        batch = calls // 4 + 1  # reading the clock costs as much as a move, so it is read seldom
        total += sum(map(work, range(calls, calls + batch)))
        calls += batch
    return spent, calls, total


@functools.cache
def load(variant: str, house_rules: tuple[str | turnout.RuleText, ...] = ()) -> turnout.Rules:
    return turnout.load(variant, OPTIONS.get(variant), house_rules)


@functools.cache
def ten_times_the_tiles() -> turnout.Rules:
    """Rivers, Roads & Rails with 1,400 tiles. Its board has no bounds, so it grows with the deck."""
    changes = [
        {"set": f"deck.pieces.{family['id']}.count", "to": 10 * int(family.get("count", 1))}
        for family in load("rivers-roads-rails").rulebook["deck"]["pieces"]
    ]
    rule = {"turnout": 1, "house_rule": "ten-times", "title": "Ten decks", "for": ["rivers-roads-rails"]}
    text = turnout.RuleText(json.dumps({**rule, "changes": changes}))
    return turnout.load("rivers-roads-rails", house_rules=[text])


def our_games(rules: turnout.Rules, seed: int, seconds: float) -> tuple[float, int, int]:
    rng, players, first_seed = random.Random(seed), PLAYERS.get(rules.id, 2), seed * 10**7

    def one_game(number: int) -> int:
        game = rules.new_game(players=players, seed=first_seed + number)
        return play_out(game.legal_moves, game.play, rng)

    return repeat(one_game, seconds)


def our_decision(variant: str, house_rules: tuple[str | turnout.RuleText, ...] = ()) -> Side:
    def side(seed: int, seconds: float) -> float:
        spent, _, decisions = our_games(load(variant, house_rules), seed, seconds)
        return spent / decisions

    return side


def our_whole_game(rules: Callable[[], turnout.Rules]) -> Side:
    def side(seed: int, seconds: float) -> float:
        spent, games, _ = our_games(rules(), seed, seconds)
        return spent / games

    return side


def openspiel_decision(name: str) -> Side:
    """Chance in these games is uniform, so it too comes from `legal_actions`: OpenSpiel's quickest way."""

    def side(seed: int, seconds: float) -> float:
        import pyspiel
        from open_spiel.python.games import block_dominoes  # noqa: F401  (importing it registers the game)

        peer, rng = pyspiel.load_game(name), random.Random(seed)

        def one_game(_: int) -> int:
            state = peer.new_initial_state()
            return play_out(state.legal_actions, state.apply_action, rng)

        spent, games, _ = repeat(one_game, seconds)

        # Telling decisions from chance would slow the peer, so the same games are played again off the clock.
        rng.seed(seed)
        decisions = 0
        for _ in range(games):
            state = peer.new_initial_state()
            play_out(state.legal_actions, state.apply_action, rng)
            decisions += sum(step.player >= 0 for step in state.full_history())
        return spent / decisions

    return side


def rlcard_uno_decision(seed: int, seconds: float) -> float:
    import rlcard

    env, rng = rlcard.make("uno", config={"seed": seed}), random.Random(seed)
    state: dict[str, Any] = {}

    def legal_moves() -> list[int]:
        return [] if env.is_over() else list(state["legal_actions"])

    def play(action: int) -> None:
        nonlocal state
        state, _ = env.step(action)

    def one_game(_: int) -> int:
        nonlocal state
        state, _ = env.reset()
        return play_out(legal_moves, play, rng)

    spent, _, decisions = repeat(one_game, seconds)
    return spent / decisions


def advance(game: turnout.Game, moves: int, rng: random.Random) -> None:
    for _ in range(moves):
        game.play(rng.choice(game.legal_moves()))


def copy_in_mid_game(variant: str) -> Side:
    def half_played(seed: int) -> turnout.Game:
        whole, half = (load(variant).new_game(players=PLAYERS.get(variant, 2), seed=seed) for _ in range(2))
        advance(half, play_out(whole.legal_moves, whole.play, random.Random(seed)) // 2, random.Random(seed))
        return half

    def side(seed: int, seconds: float) -> float:
        games = [half_played(10 * seed + number) for number in range(10)] * 10

        def copy_each(_: int) -> int:
            for game in games:
                game.copy()
            return len(games)

        spent, _, copies = repeat(copy_each, seconds)
        return spent / copies

    return side


def decision_around(move: int, rules: Callable[[], turnout.Rules]) -> Side:
    """The cost of the 100 moves around this one, in games that last so long."""

    def side(seed: int, seconds: float) -> float:
        rng = random.Random(seed)
        spent, games, start = 0.0, 0, time.process_time()
        while not games or time.process_time() - start < seconds:
            game = rules().new_game(players=4, seed=rng.getrandbits(32))
            try:
                advance(game, move - 50, rng)
                before = time.process_time()
                advance(game, 100, rng)
            except IndexError:  # the game ended too soon
                if not games and time.process_time() - start > 60:
                    raise
                continue
            spent += time.process_time() - before
            games += 1
        return spent / games / 100

    return side


@functools.cache
def long_hearts() -> turnout.Rules:
    return turnout.load("hearts", {"deals": 100})


def fresh_process(code: str) -> Side:
    """The CPU time of this code in a new interpreter, less the interpreter's own start."""
    timed = f"import time\nstart = time.process_time()\n{code}\nprint(time.process_time() - start)"
    # Both sides run from cached bytecode, as an installed package does. The warm-up round writes it.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return lambda seed, seconds: float(
        subprocess.check_output([sys.executable, "-c", timed], env=environment)
    )


FIRST_MOVE = """
import turnout
game = turnout.load("rivers-roads-rails").new_game(players=4)
game.play(game.legal_moves()[0])
"""


@dataclass(frozen=True)
class Row:
    id: str
    work: str
    beside: str
    ours: Side
    peer: Side
    must: float
    aim: float | None = None
    cost: bool = False  # the ratio is of times, so less is better; otherwise it is of speeds

    def reaches(self, ratio: float, target: float) -> bool:
        return ratio <= target if self.cost else ratio >= target


def rows() -> Iterable[Row]:
    cpp, tiles = "OpenSpiel, C++", "rivers-roads-rails"
    for variant, detail, beside, peer, must, aim in [
        ("crazy-eights", ", 5 players", cpp, openspiel_decision("crazy_eights"), 0.9, 1.2),
        ("hearts", ", one deal", cpp, openspiel_decision("hearts"), 0.75, 1),
        ("tic-tac-toe", "", cpp, openspiel_decision("tic_tac_toe"), 0.65, 1),
        ("block-dominoes", "", "OpenSpiel, Python", openspiel_decision("python_block_dominoes"), 16, 20),
        ("loose-caboose-colours", ", 2 players", "RLCard's UNO", rlcard_uno_decision, 4, 8),
        (tiles, ", 4 players", "our `crazy-eights`", our_decision("crazy-eights"), 0.18, 0.25),
    ]:
        yield Row(
            variant, f"A decision in `{variant}`{detail}", beside, our_decision(variant), peer, must, aim
        )

    for name, in_the_first_release in FIRST_RELEASE.items():
        ours, hearts = our_decision(str(FROM_THE_MANUAL / f"{name}.yaml")), openspiel_decision("hearts")
        work = f"A decision in `{name}.yaml`, written from the manual"
        yield Row(name, work, "OpenSpiel's `hearts`", ours, hearts, 5 * in_the_first_release)

    variant = "loose-caboose-colours"
    for house_rules in THREE_HOUSE_RULES:
        work = f"A decision in `{variant}` with " + ", ".join(f"`{rule}`" for rule in house_rules)
        ours, plain = our_decision(variant, house_rules), our_decision(variant)
        yield Row(f"house-rules-{house_rules[1]}", work, "the same without", ours, plain, 0.8, 0.95)

    for variant, rules in THREE_TABLE_RULES.items():
        text = f"turnout: 1\nhouse_rule: three\nfor: any\nrules: [{', '.join(rules)}]"
        ours, plain = our_decision(variant, (turnout.RuleText(text),)), our_decision(variant)
        work = f"A decision in `{variant}` with three table rules"
        yield Row(f"table-rules-{variant}", work, "the same without", ours, plain, 0.85)

    for variant in ["crazy-eights", "hearts", tiles]:
        copy, decision = copy_in_mid_game(variant), our_decision(variant)
        yield Row(
            f"copy-{variant}", f"`game.copy()` in `{variant}`", "one decision", copy, decision, 3, 1, True
        )

    for name, work, rules in [
        ("hearts", "Move 1,000 of `hearts`", long_hearts),
        (tiles, f"Move 1,000 of `{tiles}`, 1,400 tiles", ten_times_the_tiles),
    ]:
        late, early = decision_around(1000, rules), decision_around(100, rules)
        yield Row(f"flat-{name}", work, "move 100", late, early, 1.5, cost=True)

    large, usual = our_whole_game(ten_times_the_tiles), our_whole_game(lambda: load(tiles))
    yield Row("ten-times", f"A game of `{tiles}`, 1,400 tiles", "140 tiles", large, usual, 15, cost=True)

    ours, imports = fresh_process(FIRST_MOVE), fresh_process("import yaml, jsonschema, pluggy, msgspec")
    beside = "importing PyYAML, jsonschema, pluggy and msgspec"
    yield Row(
        "start-up", "`import turnout`, loading a game and a first move", beside, ours, imports, 2, cost=True
    )


def duration(seconds: float) -> str:
    return f"{seconds * 1e6:.2f} µs" if seconds < 1e-3 else f"{seconds * 1e3:.1f} ms"


def measure(row: Row, rounds: int, seconds: float) -> list[str]:
    """The cells of the row's line in the table."""
    ours: list[float] = []
    peer: list[float] = []
    sides = [(row.ours, ours), (row.peer, peer)]
    for side, _ in sides:
        side(0, seconds / 5)  # imports, compiling and caches are warmed off the record
    for seed in range(1, rounds + 1):
        for side, times in sides:
            times.append(side(seed, seconds))
        sides.reverse()

    ratios = [us / them if row.cost else them / us for us, them in zip(ours, peer, strict=True)]
    ratio, bound = statistics.median(ratios), "≤" if row.cost else "≥"
    if not row.reaches(ratio, row.must):
        verdict = "**missed**"
    else:
        verdict = "aim met" if row.aim and row.reaches(ratio, row.aim) else "must met"
    return [
        row.work,
        duration(statistics.median(ours)),
        row.beside,
        duration(statistics.median(peer)),
        f"{ratio:.3g}× the {'time' if row.cost else 'speed'} ({min(ratios):.3g} to {max(ratios):.3g})",
        f"{bound} {row.must:g}×",
        f"{bound} {row.aim:g}×" if row.aim else "",
        verdict,
    ]


def main() -> None:
    everything = list(rows())
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="rows:\n  " + "\n  ".join(row.id for row in everything),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help="only the rows whose name starts so")
    parser.add_argument("--quick", action="store_true", help="3 rounds of 0.15 s a side, not 9 of 0.5 s")
    arguments = parser.parse_args()
    for name in arguments.rows:
        if not any(row.id.startswith(name) for row in everything):
            parser.error(f"no row starts with {name!r}; --help lists them")
    rounds, seconds = (3, 0.15) if arguments.quick else (9, 0.5)

    print(
        f"Python {platform.python_version()} on {platform.machine()}: CPU time, medians of {rounds} rounds.\n"
    )
    print("| Work | Ours | Beside | Theirs | Ratio (least to greatest) | Must | Aim | Result |")
    print("|---" * 8 + "|")
    for row in everything:
        if row.id.startswith(tuple(arguments.rows) or ""):
            print("| " + " | ".join(measure(row, rounds, seconds)) + " |", flush=True)


if __name__ == "__main__":
    main()
