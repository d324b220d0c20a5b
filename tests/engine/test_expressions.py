"""What expressions mean, and what is said of those that mean nothing."""

import pytest
from support.small_games import CARDS, TABLE, problems_of, small_game

import turnout

BOARD = {"board": {"grid": "square", "seen_by": "all", "width": 4, "height": 3}}
LAID = [
    {"kind": "joker", "cell": [0, 0]},
    {"kind": "red-3", "cell": [1, 0]},
    {"kind": "red-5", "cell": [2, 0]},
]

VALUES = {
    "7 // 2 + 7 % 2 * -3": 0,
    "1 < 2 <= 2 != 3": True,
    "TRUE AND NOT False": True,
    "me - 1": 2,
    "me - seat(1)": 2,
    "next_player": 1,
    "others": [1, 2],
    "me and 1": True,
    "first(p for p in players if count(p.hand) == 3) or 2": 0,
    "top(pile).colour == red": True,
    "top(pile) == 'red-4' and top(pile) == red-4": True,
    "top(pile).number == '4'": True,
    "top(pile).colour == ‘red’": True,
    "top(me.hand).number": None,
    "top(me.hand).number > 0 or top(me.hand).number <= 0": False,
    "top(me.hand).wild and not top(pile).wild": True,
    "pile[5].colour": None,
    "pile[-2]": "blue-3",
    "me.hand[1:]": ["blue-5", "joker"],
    "pile + seat(1).hand": ["blue-3", "red-4", "red-2"],
    "'joker' in me.hand and 'joker' not in pile": True,
    "top(pile).kind": "red-4",
    "top(pile) in ['red-4', 'joker']": True,
    "sum(c.number for c in me.hand)": 6,
    "count(c for c in me.hand if c.colour)": 2,
    "[min(c.number for c in me.hand), max(c.number for c in me.hand), min(3, 2), abs(-4)]": [1, 5, 2, 4],
    "max(c.number for c in me.hand if c.wild)": None,
    "[with_highest(c.number for c in me.hand), with_lowest(c.number for c in me.hand)]": ["blue-5", "red-1"],
    "sorted_by(c.colour for c in me.hand)": ["joker", "blue-5", "red-1"],
    "sorted(c.number for c in reversed(pile))": [3, 4],
    "unique([2, 1, 2])": [2, 1],
    "without([1, 2, 1, 3], [1, 3])": [2, 1],
    "position(pile, 'red-4')": 1,
    "position(pile, 'joker')": None,
    "[a * b for a in numbers(1, 2) for b in numbers(a, 3)]": [1, 2, 3, 4, 6],
    "all(p.hand for p in players)": True,
    "[bottom(pile), last(me.hand)]": ["blue-3", "joker"],
    "places(me.hand)": [0, 1, 2],
    "can(wait) and can(wait, 2)": True,
    "count(deck) + player_count + turn_number + round": 17,
    "board[cell(1, 0)]": "red-3",
    "[cell(3, -2).x, cell(3, -2).y]": [3, -2],
    "[c for c in neighbours(cell(0, 0)) if inside(board, c)]": [[1, 0], [0, 1]],
    "count(c for c in around(cell(1, 1)) if board[c])": 3,
    "[count(empty_cells(board)), count(cells(board)), gaps(board)]": [9, 3, 0],
    "ray(board, [3, 0], [2, 0])": [[2, 0], [1, 0], [0, 0]],
    "board[[2, 0]]": "red-5",
    "first(lines(board, 3))": ["joker", "red-3", "red-5"],
    "line_through(with_piece(board, 'joker', cell(1, 1), 0), cell(0, 0))": [[0, 0], [1, 1]],
    "[connected(board), connected(without_piece(board, cell(1, 0)))]": [True, False],
    "gaps(without_piece(board, cell(1, 0)))": 1,
}


@pytest.mark.parametrize(("expression", "expected"), VALUES.items())
def test_an_expression_has_its_value(expression, expected):
    game = small_game(
        players=3,
        given=TABLE | {"board": LAID},
        zones=BOARD,
        vars={"x": {"is": expression, "seen_by": "all"}},
    )
    assert game.view(0)["vars"]["x"] == expected


MISTAKES = {
    "count(me.hnad) > 1": "Did you mean 'me.hand'?",
    "count(hand)": "Say whose, as in 'me.hand'",
    "me.pile": "write just 'pile'",
    "top(pile) > 3": "Did you mean 'top(pile).number'?",
    "top(pile).color": "Did you mean 'colour'?",
    "top(pile).colour == 'rde'": "Did you mean 'red'?",
    "top(pile).colour in ['red', 'bleu']": "Did you mean 'blue'?",
    "top(pile) == 'red-9'": "not a kind in this deck",
    "top(pile).number == 1 or 2": "always true",
    "top(pile).number = 1": "two equals signs",
    "top(pile).colour < 'red'": "Only numbers and seats",
    "pile.colour": "Did you mean 'top(pile).colour'?",
    "len(pile)": "Did you mean 'count'?",
    "count(pile, 2)": "count(list)",
    "count(c.wild for c in pile)": "would count every item",
    "c.wild for c in pile": "square brackets",
    "7 / 2": "Write //",
    "1.5": "whole numbers",
    "can(wiat)": "Did you mean 'wait'?",
    "random(pile)": "Only an effect may use random",
    "1 if pile else top(pile)": "one type",
    "open_cells(pile)": "no piece of this deck has 'edges'",
    "__import__('os')": "no function or helper",
    "me.__class__": "not a zone or var",
    "().__class__": "has no '__class__'",
    "pile.pop()": "A function is used as",
    "f'{me}'": "missing before the quoted word",
    "top(pile).number <> 1": "Write !=",
    "next player": "Is it next_player",
    "count(player.hand) > 1": "The player who is moving is 'me'",
    "top(pile).größe": "größe",
    "(x := 1)": "not something that a rule can say",
    "S": "not a name",
    "'a' * 100000000": "takes a number",
    "9 ** 9 ** 9": "no meaning",
    "1000000 * 1000000 * 1000000": "Numbers go up to",
    "numbers(1, 100000)": "10,000 items",
    "[[[1]]]": "may not hold lists again",
    "not " * 50 + "true": "nested more than",
    "(" * 300 + "1" + ")" * 300: "cannot be read",
    "1 + " * 600 + "1": "2,000 characters",
}


@pytest.mark.parametrize(("expression", "advice"), MISTAKES.items(), ids=lambda text: text[:30])
def test_a_mistake_is_explained_at_load(expression, advice):
    (message,) = problems_of(endings=[{"id": "over", "when": expression}])
    assert advice in message


@pytest.mark.parametrize("before", ["größe", "'größe'", "plain"])
def test_unreadable_text_is_pointed_at_whatever_letters_come_before_it(before):
    line = f"vars: {{x: {{is: 1 + {before} + ? + 2}}}}"
    with pytest.raises(turnout.RulebookError) as raised:
        turnout.load(turnout.RuleText(f"{CARDS}{line}\n", "mine.yaml"))
    assert line[raised.value.problems[0].column - 1] == "?"


def test_every_mistake_is_reported_in_one_run_with_its_place():
    text = CARDS + (
        "  play:\n"
        "    rules:\n"
        "      - {id: a, require: count(me.hnad) > 1, else: No.}\n"
        "      - id: b\n"
        "        require: >-\n"
        "          count(pile) > 1\n"
        "          and stok\n"
        "        else: Not {pille}.\n"
        "    do:\n"
        "      - {move: 1, from: stock, to: me.hand, wen: pile}\n"
    )
    with pytest.raises(turnout.RulebookError) as raised:
        turnout.load(turnout.RuleText(text, "mine.yaml"))
    lines = text.split("\n")
    pointed_at = [lines[p.line - 1][p.column - 1 :][:4] for p in raised.value.problems]
    assert pointed_at == ["me.h", "stok", "pill", "wen:"]
    assert (raised.value.file, raised.value.line) == ("mine.yaml", raised.value.problems[0].line)
    assert "^^^^^^^" in str(raised.value)


@pytest.mark.parametrize(
    ("more", "advice"),
    [
        ("define: {a: b, b: a}", "uses itself"),
        ("define: {unused: stok}", "Did you mean 'stock'?"),
        ("routines: {again: {do: [{run: again}]}}", "runs itself"),
        ("vars: {pile: 0}", "already the name of a zone"),
        ("vars: {players: 0}", "a word of the language"),
        ("vars: {x: {start: count(pile)}}", "before the game begins"),
        ("vars: {x: {seen_by: owner, start: 0}}", "no owner"),
        ("zones: {meld: {per: team, seen_by: all}}", "no teams"),
        ("actions: {a: {rules: [{id: r, require: not can(a), else: No way.}]}}", "comes back to this same"),
        ("actions: {a: {choose: [{id: piece, from: stock}]}}", "places(stock)"),
        ("actions: {a: {choose: [{id: piece, from: next_player.hand}]}}", "cannot see into"),
        ("actions: {a: {do: [{move: 1, to: pile}]}}", "Say where this comes from"),
        ("actions: {a: {do: [{set: score, to: 1}]}}", "not a var"),
        ("actions: {a: {do: [{end: game, ending: nowhere}]}}", "not one of the endings"),
        ("actions: {a: {do: [{say: 'Well done, {me'}]}}", "This brace has no partner"),
        ("actions: {a: {do: [{say: 'Well done, me}'}]}}", "For the sign itself, write }}"),
        ("actions: {a: {phase: bidding}}", "not one of the phases"),
    ],
)
def test_a_rulebook_that_cannot_work_is_refused(more, advice):
    assert any(advice in message for message in problems_of(more))
