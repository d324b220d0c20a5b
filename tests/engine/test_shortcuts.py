"""The engine's shortcuts give what the plain way gives."""

import json
import random

import pytest
from support.small_games import rulebook

import turnout
from turnout.core.engine.snapshots import encoded_snapshot
from turnout.core.runtime import bitboard
from turnout.core.runtime.layout import FUEL

MARKS = {"pieces": [{"id": "x", "count": 20}, {"id": "o", "count": 20}]}
LIFTS = ["all", "1", "top(board)", "spot", "board[spot]", "[spot]", "[board[spot]]"]


def house_rule(*changes):
    rule = {"turnout": 1, "house_rule": "extra", "title": "Extra", "for": "any", "changes": changes}
    return turnout.RuleText(json.dumps(rule))


def marking_game(width):
    marking = {
        "choose": [{"id": "cell", "from": "empty_cells(board)"}],
        "do": [{"place": "top(stock)", "to": "board", "at": "cell"}, {"end": "turn"}],
    }
    lifting = {
        f"lift{number}": {
            "choose": [{"id": "spot", "from": "cells(board)"}],
            "rules": [{"id": "crowded", "require": "count(board) > 5", "else": "Not yet."}],
            "do": [{"move": what, "from": "board", "to": "stock", "put": "bottom"}],
        }
        for number, what in enumerate(LIFTS)
    }
    runs = "[count(line_through(board, spot)) for spot in cells(board) + empty_cells(board) + [cell(9, 9)]]"
    return turnout.load(
        rulebook(
            deck=MARKS,
            zones={"board": {"grid": "square", "width": width, "height": 3, "seen_by": "all"}},
            vars={"runs": {"is": runs}, "holes": {"is": "gaps(board)"}},
            actions={"mark": marking, **lifting},
        )
    )


@pytest.mark.parametrize("width", [3, 6])
def test_a_board_kept_as_bits_plays_as_a_plain_one_however_pieces_come_off_it(width, monkeypatch):
    with_bits = marking_game(width)
    monkeypatch.setattr(bitboard, "_MOST_BITS", 0)
    plain = marking_game(width)
    frames = [type(rules.program.layout.zones["board"].frame).__name__ for rules in (with_bits, plain)]
    assert frames == ["BitFrame", "Frame"]
    made = set()
    for seed in range(8):
        rng, games = random.Random(seed), [rules.new_game(seed=seed) for rules in (with_bits, plain)]
        for _ in range(80):
            assert games[0].legal_moves() == games[1].legal_moves()
            assert games[0].view(0) == games[1].view(0)
            assert json.loads(encoded_snapshot(games[0])) == games[0].snapshot()
            move = rng.choice(games[0].legal_moves())
            made.add(move.action)
            for game in games:
                game.play(move)
    assert len(made) == len(LIFTS) + 2


@pytest.mark.parametrize(("cell", "cause"), [("0, 0", "already taken"), ("3, 0", "outside the grid")])
def test_a_small_board_says_why_a_piece_cannot_be_placed(cell, cause):
    change = {"set": "actions.mark.do.nought.at", "to": f"cell({cell})"}
    game = turnout.load("tic-tac-toe", house_rules=[house_rule(change)]).new_game()
    game.play({"action": "mark", "cell": [0, 0]})
    with pytest.raises(turnout.RuleFault, match=f"'nought'.*{cause}"):
        game.play({"action": "mark", "cell": [1, 1]})


@pytest.mark.parametrize(
    "condition",
    ["true", "count(board) % 2 or rotation", "me.seat == 0 or rotation", "turn_number % 2 or rotation"],
)
def test_remembered_placements_are_those_of_a_fresh_board_and_take_the_same_fuel(condition):
    change = {"add": "actions.place.rules", "item": {"id": "extra", "require": condition, "else": "No."}}
    rules = turnout.load("rivers-roads-rails", {"may_pass": True}, [house_rule(change)])
    rng, game = random.Random(1), rules.new_game(players=3, seed=1)
    while game.to_move:
        fresh = rules.restore(game.snapshot())
        assert fresh.legal_moves() == game.legal_moves()
        assert fresh._state[FUEL] == game._state[FUEL]
        game.play(rng.choice([{"action": "pass"}, rng.choice(game.legal_moves())]))
    assert game.seq > 100


def opening_placements(*changes):
    rules = turnout.load("rivers-roads-rails", {"hand_size": 17}, [house_rule(*changes)])
    game = rules.new_game(players=2, seed=3)
    assert game.fault is None
    return [move.to_dict() for move in game.legal_moves() if move.action == "place"]


@pytest.mark.parametrize(
    ("offered", "allowed"),
    [
        ("without(rotations(piece), 2)", {0, 1, 3}),
        ("rotations(piece)[:2]", {0, 1}),
        ("rotations(piece)[1:]", {1, 2, 3}),
        ("reversed(rotations(piece))", {0, 1, 2, 3}),
    ],
)
def test_only_the_rotations_on_offer_are_listed(offered, allowed):
    anywhere = {"set": "actions.place.choose.cell.from", "to": "empty_cells(board)"}
    usual = opening_placements(anywhere)
    assert {move["rotation"] for move in usual} == {0, 1, 2, 3}
    listed = opening_placements(anywhere, {"set": "actions.place.choose.rotation.from", "to": offered})
    assert sorted(listed, key=str) == sorted((m for m in usual if m["rotation"] in allowed), key=str)


@pytest.mark.parametrize(
    ("cells", "guard", "fits"),
    [
        ("neighbours(spot)", "way > 2 or spot", "fits(board, piece, cell, rotation)"),
        ("open_cells(board)", "rotation < 3 and spot", "fits(board, piece, spot, rotation)"),
        ("open_cells(board)", "way > 2 or host != none", "fits(host.yard, piece, cell, rotation)"),
        ("open_cells(board)", "rotation < 3 and host != none", "fits(host.yard, piece, cell, rotation)"),
    ],
)
def test_looking_up_what_fits_does_not_run_ahead_of_a_rule_that_guards_it(cells, guard, fits):
    offers = {"piece": "me.hand", "way": [1, 2], "cell": cells, "rotation": "rotations(piece)"}
    rules = [{"id": name, "require": test, "else": "No."} for name, test in (("guard", guard), ("fit", fits))]
    assert not opening_placements(
        {"add": "vars.spot", "item": {"type": "cell"}},
        {"add": "vars.host", "item": {"type": "seat"}},
        {"add": "zones.yard", "item": {"grid": "square", "per": "player", "seen_by": "all"}},
        {"set": "actions.place.choose", "to": [{"id": name, "from": each} for name, each in offers.items()]},
        {"set": "actions.place.rules", "to": rules},
    )
