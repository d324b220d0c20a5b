"""Times loading hostile rule text and making a move with it: the worst that we could think of.

    python benchmarks/reading.py [SHAPE...]

Each shape is loaded as one house rule, and as the most house rules that a game may have. Times are processor
seconds, beside that of PyYAML's own C loader on a plain file of the largest size allowed. It fails if any
shape takes more than two seconds.
"""

import sys
import time
from collections.abc import Callable

import yaml

import turnout
from turnout.core import limits

GAME = "loose-caboose-colours"
HEAD = "turnout: 1\nhouse_rule: NAME\nfor: any\nchanges:\n"
TARGET_SECONDS = 2


def filled(unit: str) -> str:
    return unit * ((limits.FILE_BYTES - 1_000) // len(unit.encode()))


def each(line: str, count: int) -> str:
    return "".join(line.replace("N", str(number)) for number in range(count))


def sets(path: str, lines: str) -> str:
    return f"  - set: {path}\n    to:\n{lines}"


def for_ever(effects: str, copies: int = 2) -> str:
    """An endless loop at the end of each turn, with so many copies of each numbered card."""
    more_cards = f"  - {{set: deck.pieces.numbers.count, to: {copies}}}\n"
    return f"{HEAD}{more_cards}  - {{add: after_turn, item: {{while: true, do: [{effects}]}}}}\n"


MANY = "numbers(1, 10000)"
LONG = "a_long_and_very_similar_name_"
SHAPES = {
    "deep brackets": HEAD + filled("["),
    "deep blocks": HEAD + filled("- "),
    "alias bomb": "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(25)),
    "long text aliased": f"a: &a {'x' * 100_000}\nb: [{'*a,' * 9_000}]",
    "one slip aliased": "\n" * 200_000 + HEAD + sets("turn", f"      [&a {{mvoe: 1}}{',*a' * 6_000}]\n"),
    "stray keywords": HEAD + each("kN: 1\n", 9_000),
    "slips after blank lines": "\n" * 240_000 + HEAD + each("kN: 1\n", 200),
    "late colons": HEAD + each("kN: 1\n", 9_900) + "a: b: c\n" * 30,
    "tabs": HEAD + each("\tkN: 1\n", 9_900),
    "only tabs": filled("\t\n"),
    "curly quotes": HEAD + each("kN: [“a” b, “c”]\n", 3_000),
    "changes to a long list": HEAD
    + sets("turn", "      - say: a\n" * 5_000)
    + "  - {add: turn, item: {say: a}}\n" * 490,
    "missing targets": HEAD
    + sets("vars", each(f"      {LONG}N: 1\n", 4_000))
    + each(f"  - remove: vars.{LONG}xN\n", 400),
    "decks": HEAD + "  - {set: deck, to: rivers-roads-rails}\n" * 499,
    "unknown names": HEAD
    + sets("vars", each(f"      {LONG}N: 1\n", 2_000))
    + sets("turn", each(f"      - increase: {LONG}xN\n", 2_000)),
    "many effects": HEAD + sets("turn", "      - increase: passes\n" * 3_500),
    "many zones": HEAD + each("  - {add: zones.zN, item: {seen_by: owner, per: player}}\n", 499),
    "many actions": HEAD + "  - add: actions\n    items:\n" + each("      aN: {do: [{end: turn}]}\n", 990),
    "many rules": HEAD
    + sets("actions.play.rules", each("      - {id: rN, require: piece.number != N, else: No.}\n", 2_500)),
    "long expressions": HEAD + sets("turn", f'      - say: "{"{me}" * 450}"\n' * 120),
    "huge ranges": HEAD + "  - add: deck.pieces\n    item: {id: x, each: {a: 1..9999999, b: 1..9999999}}\n",
    "filtered ranges": HEAD
    + each("  - {add: deck.pieces, item: {id: xN, each: {a: 1..44, b: 1..44}, where: a > 99}}\n", 499),
    "endless counting": for_ever("{increase: passes}"),
    "endless talk": for_ever("{say: '{me} has {me.hand}'}"),
    "endless shuffling": for_ever("{shuffle: stock}", 130),
    "endless showing": for_ever("{reveal: stock}", 130),
    "endless moving": for_ever("{move: all, from: stock, to: discard}, {swap: [stock, discard]}", 130),
    "a square of lists": for_ever(f"{{let: x, be: '[[a, b] for a in {MANY} for b in {MANY}]'}}"),
    "a triangle of lists": for_ever(f"{{let: x, be: '[{MANY}[a:] for a in {MANY}]'}}"),
}


def timed(work: Callable[[], object]) -> tuple[float, str]:
    start = time.process_time()
    try:
        work()
        outcome = "a game"
    except (turnout.RulebookError, turnout.RuleFault) as error:
        str(error)
        outcome = "refused"
    return time.process_time() - start, outcome


def load(text: str, copies: int) -> tuple[float, str]:
    rules = [turnout.RuleText(text.replace("NAME", f"r{copies}-{n}"), f"r{n}") for n in range(copies)]

    def first_move() -> None:
        game = turnout.load(GAME, house_rules=rules).new_game(seed=1, narrate=True)
        for move in game.legal_moves()[:1]:
            game.play(move)

    return timed(first_move)


def main() -> int:
    turnout.load(GAME)
    peer, _ = timed(lambda: yaml.load(each("key-number-N: value\n", 10_000), yaml.CSafeLoader))
    print(f"PyYAML reads a plain file of this size in {peer:.2f} s.\n")
    print(f"| Shape | Outcome | One file | {limits.HOUSE_RULES} files | Worst, to PyYAML |")
    print("|---|---|--:|--:|--:|")
    slowest = 0.0
    for name in sys.argv[1:] or SHAPES:
        (one, outcome), (many, _) = load(SHAPES[name], 1), load(SHAPES[name], limits.HOUSE_RULES)
        slowest = max(slowest, one, many)
        print(
            f"| {name} | {outcome} | {one:.2f} s | {many:.2f} s | {max(one, many) / peer:.1f}× |", flush=True
        )
    return 1 if slowest > TARGET_SECONDS else 0


if __name__ == "__main__":
    sys.exit(main())
