"""The engine's shortcuts give what the plain way gives."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest
from support.lockstep import Lockstep
from support.small_games import rulebook

import turnout
from turnout.core.compiler.switches import NONE
from turnout.core.engine.snapshots import encoded_snapshot
from turnout.core.runtime import bitboard, sets
from turnout.core.runtime.layout import FUEL

FROM_THE_MANUAL = Path(__file__).parent / "fixtures/written-from-the-manual/games"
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
def test_remembered_openings_are_those_of_a_fresh_board_and_take_the_same_fuel(condition):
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


def with_and_without_shortcuts(text):
    quick, plain = turnout.load(text), turnout.load(text)
    plain.optimisations = NONE
    return quick, plain


def melding(rule, deck, hand=7, fewest=1):
    meld = {
        "choose": [{"id": "cards", "from": "me.hand", "at_least": fewest}],
        "rules": [{"id": "meld", "else": "That is no meld.", **rule}],
        "do": [{"move": "cards", "to": "pile"}],
    }
    return rulebook(
        deck=deck,
        setup=[{"shuffle": "stock"}, {"deal": hand, "from": "stock", "to": "hand"}],
        actions={"meld": meld},
    )


TWINS = {"pieces": [{"id": "numbers", "count": 2, "each": {"colour": ["red", "blue"], "number": "1..5"}}]}
ONE_COLOUR = "count(unique(c.colour for c in cards)) == 1"


@pytest.mark.parametrize(
    ("rule", "is_pruned"),
    [
        ({"require": ONE_COLOUR}, True),
        ({"require": "count(unique(c.number for c in cards)) == 2 and count(cards) > 2"}, True),
        ({"require": f"{ONE_COLOUR} or count(unique(c.number for c in cards)) == count(cards)"}, True),
        ({"require": "all(c.number == first(cards).number for c in cards)"}, True),
        ({"require": "all(a.number != b.number or a == b for a in cards for b in cards)"}, True),
        ({"require": "not any(c.number == 3 for c in cards)"}, True),
        ({"require": "sum(c.number for c in cards) == 7"}, True),
        ({"require": ONE_COLOUR, "when": "count(me.hand) > 6"}, True),
        ({"require": ONE_COLOUR, "when": "count(me.hand) > 7"}, True),
        ({"require": ONE_COLOUR, "when": "count(cards) < 3"}, False),
        ({"require": f"{ONE_COLOUR} or count(cards) >= 4"}, False),
        ({"require": "sum(c.number - 3 for c in cards) == 1"}, False),
        ({"require": "all(c.number == last(cards).number or c.colour == red for c in cards)"}, False),
        (
            {"require": "all(any(a.number == b.number + 1 for a in cards) or b.number > 3 for b in cards)"},
            False,
        ),
        ({"require": "count(unique(c.colour for c in cards)) == count(cards) - 2"}, False),
        ({"require": f"6 // (count(cards) - 7) < 9 and {ONE_COLOUR}"}, False),
        ({"if_able": ONE_COLOUR}, False),
    ],
)
def test_giving_up_on_a_set_early_changes_neither_the_moves_nor_their_order(rule, is_pruned):
    quick, plain = with_and_without_shortcuts(melding(rule, deck=TWINS, fewest=0))
    for seed in range(12):
        games = [rules.new_game(seed=seed) for rules in (quick, plain)]
        assert games[0].legal_moves() == games[1].legal_moves()
        assert games[0].result == games[1].result
    assert (sets.grown in quick.machine(2).linked.function("legal").__globals__.values()) == is_pruned


def test_the_melds_of_a_large_hand_are_listed_and_a_wrong_one_is_refused():
    rule = {"require": "count(cards) >= 3 and count(unique(c.rank for c in cards)) == 1"}
    game = turnout.load(melding(rule, hand=26, deck="standard-52")).new_game(seed=1)
    hand, other = game.position()["hand"]
    ranks = Counter(card.split("-")[0] for card in hand)
    melds = [move for move in game.legal_moves() if move.action == "meld"]
    assert len(melds) == sum({3: 1, 4: 5}.get(held, 0) for held in ranks.values()) > 0
    for cards, broken in [(hand[:5], "meld"), (other[:3], "choose-cards")]:
        with pytest.raises(turnout.IllegalMove) as refusal:
            game.play({"action": "meld", "cards": cards})
        assert refusal.value.rule == broken


@pytest.mark.parametrize("hand", [4, 9, 15, 20])
@pytest.mark.parametrize("enough", [">= 3", "== 2", "> size", "== size"])
def test_a_hand_is_passed_over_only_if_no_card_has_enough_like_it(enough, hand):
    alike = (
        "count(b for b in me.hand if b.suit == a.suit and b.value >= a.value and b.value < a.value + size)"
    )
    found = f"[a for a in me.hand for size in [2, 3] if {alike} {enough}]"
    text = rulebook(
        deck="standard-52",
        vars={"starts": {"per": "player", "is": found}},
        setup=[{"shuffle": "stock"}, {"deal": hand, "from": "stock", "to": "hand"}],
    )
    quick, plain = with_and_without_shortcuts(text)
    for seed in range(20):
        assert quick.new_game(seed=seed).view(0) == plain.new_game(seed=seed).view(0)
    assert ">= 16 or sum(" in quick.machine(2).linked.source


def test_a_play_that_was_fetched_before_the_events_were_read_still_tells_them():
    rules = turnout.load("crazy-eights")
    game, told = rules.new_game(seed=1), rules.new_game(seed=1, narrate=True)
    play = game.play
    for _ in range(6):
        assert game.events(0) == told.events(0)
        told.play(game.legal_moves()[0])
        play(game.legal_moves()[0])
    assert isinstance(game, turnout.Game)


@pytest.mark.parametrize("name", ["qwirkle", "gin-rummy"])
def test_remembered_helpers_give_the_moves_of_fresh_ones_and_take_the_same_fuel(name):
    quick, plain = with_and_without_shortcuts(str(FROM_THE_MANUAL / f"{name}.yaml"))

    def course(rules):
        rng, game = random.Random(3), rules.new_game(2, seed=3)
        for _ in range(30):
            yield game.legal_moves(), game.fuel_used
            game.play(rng.choice(game.legal_moves()))

    fresh = [*course(quick)]
    assert [*course(quick)] == fresh
    assert [moves for moves, _ in course(plain)] == [moves for moves, _ in fresh]


@pytest.mark.parametrize("opening", [[], [{"when": "tally == 1", "increase": "tally"}]])
@pytest.mark.parametrize(
    "ending",
    [
        {"when": "tally >= 2"},
        {"when": "doubled >= 4"},
        {"when": "any(player.points >= 2 for player in players)"},
        {"when": "count(pile) >= 2"},
        {"when": "not stock"},
        {"when": "noticed"},
        {"when": "tally >= 1", "checked": "after_turn"},
        {"when": "turn_number > 3"},
    ],
)
def test_an_ending_is_tested_after_whatever_can_bring_it_about(ending, opening):
    text = rulebook(
        """
        vars:
          tally: {start: 0}
          doubled: {is: 2 * tally}
          points: {per: player, start: 0}
          noticed: {start: false}
        actions:
          count: {do: [{increase: tally}]}
          score: {do: [{increase: me.points}, {end: turn}]}
          lay:
            choose: [{id: piece, from: me.hand}]
            do: [{move: piece, to: pile}, {when: piece.wild, end: turn}]
          draw: {do: [{move: 3, from: stock, to: me.hand}]}
        triggers: [{id: notice, after: [draw], do: [{set: noticed, to: true}]}]
        """,
        endings=[{"id": "over", **ending}],
        **({"turn": opening} if opening else {}),
    )
    tally = Counter()
    for seed in range(3):
        Lockstep(lambda: turnout.load(text), seed, tally).play(40)
    assert tally["results"]
