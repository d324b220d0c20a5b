"""Properties over generated expressions: the compiler and its optimisations keep their meaning, and never
crash.
"""

import random

from hypothesis import given, settings
from hypothesis import strategies as st
from support.small_games import rulebook

import turnout
from turnout.core.language.functions import FUNCTIONS

SEEDED = settings(derandomize=True, deadline=None, database=None)


class Card:
    def __init__(self, kind):
        self.kind = kind
        self.colour, _, number = kind.partition("-")
        self.number = int(number)


class Writer:
    """Writes expressions that mean the same in Python, which is then the oracle."""

    def __init__(self, rng):
        self.rng, self.names = rng, 0

    def one_of(self, *ways):
        return self.rng.choice(ways)()

    def number(self, cards, depth):
        if depth == 0:
            return self.rng.choice(
                ["3", "n", "amount", "count(pile)", *(f"{card}.number" for card in cards * 2)]
            )
        a, b = self.number(cards, depth - 1), self.number(cards, depth - 1)
        return self.one_of(
            lambda: f"({a} {self.rng.choice('+-*')} {b})",
            lambda: f"({a} % 3)",
            lambda: f"max({a}, {b})",
            lambda: f"({a} or {b})",
            lambda: f"({a} if {self.flag(cards, depth - 1)} else {b})",
            lambda: self.over("sum", self.number, cards, depth),
        )

    def flag(self, cards, depth):
        if depth == 0:
            card = self.rng.choice(cards)
            return self.rng.choice(
                [f"{card}.colour == 'red'", f"{card}.number > n", "n > 1", "count(pile) == 0", "amount == 2"]
            )
        a, b = self.flag(cards, depth - 1), self.flag(cards, depth - 1)
        return self.one_of(
            lambda: f"({a} {self.rng.choice(['and', 'or'])} {b})",
            lambda: f"(not {a})",
            lambda: f"({self.rng.choice(['pile', 'n'])} and {a} or {b}) and 1 == 1",
            lambda: self.rng.choice([" < ", " == ", " >= "]).join(
                self.number(cards, depth - 1) for _ in "ab"
            ),
            lambda: self.over(self.rng.choice(["any", "all"]), self.flag, cards, depth),
            lambda: f"{self.rng.choice(['any', 'all'])}(count(p.hand) > 2 and {a} for p in players)",
        )

    def over(self, function, write, cards, depth):
        self.names += 1
        inner = [*cards, f"c{self.names}"]
        zone = self.rng.choice(["pile", "me.hand"])
        return f"{function}({write(inner, depth - 1)} for {inner[-1]} in {zone} if {self.flag(inner, 0)})"


def test_legal_moves_are_those_for_which_python_finds_the_condition_true():
    deck = {"pieces": [{"id": "numbers", "each": {"colour": ["red", "blue"], "number": "1..5"}, "count": 2}]}
    outcomes = set()
    for seed in range(150):
        rng = random.Random(seed)
        condition = Writer(rng).flag(["piece"], rng.randint(1, 3))
        action = {
            "choose": [{"id": "piece", "from": "me.hand"}, {"id": "amount", "from": [1, 2]}],
            "rules": [{"id": "generated", "require": condition, "else": "No."}],
        }
        rules = turnout.load(rulebook(deck=deck, vars={"n": 0}, actions={"go": action}))
        for _ in range(6):
            kinds = rng.sample(rules.kinds * 2, 10)
            hands, pile, n = (
                [kinds[:5], kinds[5 : rng.randint(6, 8)]],
                kinds[8 : rng.randint(8, 10)],
                rng.randint(0, 3),
            )
            game = rules.new_game(players=2, seed=0, given={"hand": hands, "pile": pile, "n": n})
            seats = [type("Seat", (), {"hand": [*map(Card, hand)]}) for hand in hands]
            names = {"me": seats[0], "players": seats, "pile": [*map(Card, pile)], "n": n, "count": len}
            for kind, amount in ((kind, amount) for kind in hands[0] for amount in (1, 2)):
                move = {"action": "go", "piece": kind, "amount": amount}
                expected = bool(eval(condition, {**names, "piece": Card(kind), "amount": amount}))
                assert [m.to_dict() for m in game.legal_moves()].count(move) == expected, (condition, move)
                outcomes.add(expected)
    assert outcomes == {True, False}


NAMES = """0 1 -1 7 none true 'red' 'joker' [] me others players pile stock board me.hand piece spot n
    seatless items deck wait round top(pile) cell(0,0) piece.number piece.colour piece.edges"""
ATOMS = st.sampled_from(NAMES.split())


def _grown(inner):
    signs = [f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "//", "==", "<", "in", "or", "and", "!=")]
    lists = ["{}[{}]", "{}[{}:]", "[{}, {}]", "[{} for x in {}]", "[x for x in {} if {}]"]
    shapes = st.sampled_from([*signs, *lists, "({} if pile else {})"])
    attributes = st.sampled_from(["hand", "number", "x", "kind", "seat"])
    calls = st.sampled_from(
        [(name, len(usage.takes)) for name, usages in FUNCTIONS.items() for usage in usages]
    ).flatmap(
        lambda call: st.lists(inner, min_size=call[1], max_size=call[1]).map(
            lambda a: f"{call[0]}({', '.join(a)})"
        )
    )
    return (
        st.builds(str.format, shapes, inner, inner) | st.builds("({}).{}".format, inner, attributes) | calls
    )


PLACES = [
    lambda e: {"rules": [{"id": "r", "require": e, "else": f"No {{{e}}}."}]},
    lambda e: {"rules": [{"id": "r", "if_able": e, "else": "No."}]},
    lambda e: {"do": [{"let": "it", "be": e}, {"say": "{it}"}]},
    lambda e: {"do": [{"move": e, "from": "me.hand", "to": "pile"}]},
    lambda e: {"do": [{"move": e, "to": "pile"}]},
    lambda e: {"do": [{"place": "piece", "to": "board", "at": e}]},
    lambda e: {"do": [{"set": "items", "to": e}]},
    lambda e: {"do": [{"set": "n", "to": e}]},
    lambda e: {"do": [{"for_each": "it", "in": e, "do": [{"reveal": "piece"}, {"say": "{it}"}]}]},
    lambda e: {"choose": [{"id": "piece", "from": "me.hand"}, {"id": "more", "from": e}]},
]
TILES = {
    "pieces": [
        {
            "id": "numbers",
            "each": {"colour": ["red", "blue"], "number": "1..3"},
            "attributes": {"edges": ["a", ".", "a", "."]},
        },
        {"id": "joker", "count": 2},
    ]
}
VARS = {"n": 1, "items": {"start": [1, 2]}, "seatless": {"type": "seat"}, "spot": {"start": "cell(1, 0)"}}


def check_expression(expression, place):
    """A fault that the language did not mean to raise would be a hole in the type checks."""
    action = {"choose": [{"id": "piece", "from": "me.hand"}], **PLACES[place](expression)}
    zones = {"board": {"grid": "square", "seen_by": "all"}}
    try:
        rules = turnout.load(rulebook(deck=TILES, vars=VARS, zones=zones, actions={"go": action}))
    except turnout.RulebookError:
        return
    given = {
        "board": [{"kind": "red-1", "cell": [0, 0]}],
        "hand": [["joker", "red-2"], ["blue-1"]],
        "pile": ["red-3"],
    }
    game = rules.new_game(seed=1, given=given, narrate=True)
    faults = [game.fault or ""]
    for move in game.legal_moves()[:4]:
        twin = game.copy()
        try:
            twin.play(move)
        except turnout.RuleFault as fault:
            faults.append(str(fault))
        assert twin.pieces() == game.pieces()
        assert rules.restore(twin.snapshot()).view(0) == twin.view(0)
        assert turnout.replay(twin.record()).events(1) == twin.events(1)
    assert not any("Error" in fault for fault in faults), faults


@settings(SEEDED, max_examples=700)
@given(st.recursive(ATOMS, _grown, max_leaves=5), st.integers(0, len(PLACES) - 1))
def test_any_expression_gives_a_game_or_a_rulebook_error(expression, place):
    check_expression(expression, place)


@settings(SEEDED, max_examples=200)
@given(st.text(max_size=30))
def test_any_text_in_place_of_an_expression_gives_a_game_or_a_rulebook_error(text):
    check_expression(text, 0)
