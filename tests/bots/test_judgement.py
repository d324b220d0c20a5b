"""Sensible play where the end is far off, the moves are many, or it is not the bot's turn."""

import random
from collections import Counter

import pytest
from support.command_line import house_rule_text
from support.small_games import problems_of, rulebook

import turnout
from turnout.core.bots import SearchBot, make_bot

# Random play all but never gets five cards down to 14 pips.
LOWBALL = """
deck: standard-52
setup: [{shuffle: stock}, {deal: 5, from: stock, to: hand}]
vars: {drawn: {start: false, resets: turn}}
actions:
  wait: {rules: [{id: never, require: player_count > 9, else: No.}]}
  draw:
    rules: [{id: once, require: not drawn, else: You have drawn.}]
    do: [{move: 1, from: stock, to: me.hand}, {set: drawn, to: true}]
  discard:
    choose: [{id: piece, from: me.hand}]
    rules: [{id: draw-first, require: drawn, else: Draw first.}]
    do: [{move: piece, to: stock, put: bottom}, {end: turn}]
"""
PIPS = "sum(card.value for card in me.hand)"
BY_ACTION = f"""
  declare:
    rules: [{{id: low, require: {PIPS} <= 14, else: Too high.}}]
    do: [{{end: game, ending: declared}}]
endings: [{{id: declared, winners: me}}]
"""
BY_ENDING = f"endings: [{{id: low, when: {PIPS} <= 14, winners: me}}]"
BY_HINT = f"""
define: {{is_low: {PIPS} <= 14}}
endings: [{{id: low, when: is_low, winners: me}}]
scoring: {{hint: -{PIPS}}}
"""


@pytest.mark.parametrize("goal", [BY_ACTION, BY_ENDING, BY_HINT], ids=["an action", "an ending", "a hint"])
def test_search_works_towards_a_goal_that_random_play_never_reaches(goal):
    game, bot = turnout.load(rulebook(LOWBALL + goal)).new_game(2, seed=1), SearchBot(1, budget=1000)
    while game.to_move and game.seq < 150:
        game.play(bot.choose(game, game.to_move[0]))
    assert game.result and game.result["winners"]


def test_a_mistake_in_a_hint_is_found_at_load():
    assert "hnad" in problems_of("scoring: {hint: count(me.hnad)}")[0]


def test_search_plays_a_caboose_and_names_the_colour_that_it_holds():
    rules = turnout.load("loose-caboose-colours")
    given = {"hand": [["caboose", *(f"green-{n}" for n in (1, 2, 3, 4, 6))]], "discard": ["red-9"], "turn": 0}
    games = [rules.new_game(4, seed, given=given) for seed in range(10)]
    moves = [make_bot("search", game.seed).choose(game, 0).to_dict() for game in games]
    assert moves.count({"action": "play", "piece": "caboose", "colour": "green"}) >= 8


BIG_BOARD = """
deck: {pieces: [{id: x, count: 60}, {id: o, count: 60}]}
zones: {board: {grid: square, width: 9, height: 9, seen_by: all}, stock: {seen_by: all, starts_with: deck}}
setup: []
actions:
  wait: {rules: [{id: never, require: player_count > 9, else: No.}]}
  mark:
    choose: [{id: cell, from: empty_cells(board)}]
    do:
      - {place: "'x' if me == 0 else 'o'", from: stock, to: board, at: cell}
      - {when: "count(line_through(board, cell)) >= 4", end: game, ending: four}
      - {end: turn}
endings: [{id: four, winners: me}, {id: full, when: not empty_cells(board)}]
"""


@pytest.mark.parametrize("seat", [0, 1], ids=["wins", "blocks"])
def test_search_finds_the_one_good_move_among_seventy_five(seat):
    marks = [("x", 0, 7), ("x", 1, 7), ("x", 2, 7), ("o", 8, 0), ("o", 4, 2), ("o", 7, 4)]
    given = {"board": [{"kind": kind, "cell": [x, y]} for kind, x, y in marks], "turn": seat}
    game = turnout.load(rulebook(BIG_BOARD)).new_game(2, seed=1, given=given)
    assert [SearchBot(seed).choose(game, seat).to_dict()["cell"] for seed in range(2)] == [[3, 7]] * 2


def test_search_finds_the_winning_move_among_thousands():
    more = """
actions:
  guess:
    choose: [{id: number, from: "numbers(1, 3000)"}]
    rules: [{id: first, require: turn_number == 1, else: Too late.}]
    do: [{when: number == 1234, end: game, ending: right}, {end: turn}]
endings: [{id: right, winners: me}, {id: late, when: turn_number > 6}]
"""
    game = turnout.load(rulebook(more)).new_game(2, seed=1)
    assert make_bot("search").choose(game, 0).to_dict() == {"action": "guess", "number": 1234}


@pytest.mark.parametrize(("winners", "cuts_in"), [("me", True), ("me + 1", False)])
def test_search_moves_out_of_turn_only_if_that_pays(winners, cuts_in):
    changes = (
        "{add: actions.shout, item: {by: others, do: [{end: game, ending: shout}]}}",
        f"{{add: endings, item: {{id: shout, winners: {winners}}}}}",
    )
    rules = turnout.load(
        "tic-tac-toe", house_rules=[turnout.RuleText(house_rule_text("mine", "tic-tac-toe", *changes))]
    )
    game = rules.new_game(seed=1)
    assert (SearchBot(0, budget=2000).cut_in(game, 1) is not None) == cuts_in
    assert make_bot("random").cut_in(game, 1).action == "shout" and make_bot("random").cut_in(game, 0) is None


def attentive(game, rng):
    """A child who takes three in a row, and stops the other's, and otherwise marks anywhere."""
    board = {tuple(piece["cell"]): piece["kind"] for piece in game.zone("board")}
    lines = [[(x, y) for x in range(3)] for y in range(3)] + [[(x, y) for y in range(3)] for x in range(3)]
    lines += [[(n, n) for n in range(3)], [(n, 2 - n) for n in range(3)]]
    for kind in ("xo", "ox")[game.to_move[0]]:
        for line in lines:
            if Counter(map(board.get, line)) == {kind: 2, None: 1}:
                return {"action": "mark", "cell": next(list(cell) for cell in line if cell not in board)}
    return rng.choice(game.legal_moves())


def test_casual_beats_random_play_and_loses_to_a_child_who_pays_attention():
    rules, rng = turnout.load("tic-tac-toe"), random.Random(1)

    def wins_less_losses(opponent):
        balance = 0
        for seed in range(30):
            game, bot, seat = rules.new_game(seed=seed), make_bot("casual", seed), seed % 2
            while game.to_move:
                game.play(bot.choose(game, seat) if game.to_move == (seat,) else opponent(game, rng))
            balance += (seat in game.result["winners"]) - (1 - seat in game.result["winners"])
        return balance

    assert wins_less_losses(lambda game, rng: rng.choice(game.legal_moves())) > 10
    assert wins_less_losses(attentive) < 0
