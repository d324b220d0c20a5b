"""A resampled game agrees with all that its seat has seen, and rests on nothing else."""

import itertools
import json
import pickle
import random
from collections import Counter

import pytest
from support.playing_cards import CARDS
from support.remembering import allows_the_truth, random_course
from support.small_games import rulebook

import turnout
from turnout.core import limits
from turnout.core.bots import SearchBot

HEARTS = turnout.load("hearts", {"deals": 1})
SAVED = {
    "as it is": lambda game: game,
    "restored": lambda game: game.rules.restore(json.loads(json.dumps(game.snapshot()))),
    "without its past": lambda game: game.copy(past=False),
    "pickled": lambda game: pickle.loads(pickle.dumps(game)),
    "resampled": lambda game: game.resample(0, random.Random(0)),
}


def samples(game, seat=0, count=40):
    rng = random.Random(1)
    return [game.resample(seat, rng).position() for _ in range(count)]


def played(rules, moves, seed=1, **setup):
    *_, game = random_course(rules.new_game(seed=seed, **setup), seed, moves)
    return game


def small(more, *moves, players=2, **setup):
    game = turnout.load(rulebook(more)).new_game(players, **{"seed": 1} | setup)
    for move in moves:
        move = {"action": move} if isinstance(move, str) else dict(move)
        game.play(move, move.pop("seat", None))
    return game


def suit(card):
    return card.split("-")[1]


def voids(game):
    plays = [(seat, move.to_dict()["piece"]) for seat, move in game.history if move.action == "play"]
    led = [suit(plays[number - number % 4][1]) for number in range(len(plays))]
    return {(seat, first) for (seat, card), first in zip(plays, led, strict=True) if suit(card) != first}


@pytest.mark.parametrize("saved", SAVED)
def test_passed_cards_stay_where_they_went_and_who_did_not_follow_suit_has_none(saved):
    for seed in itertools.count():
        game = played(HEARTS, 40, seed)
        given = {move.to_dict()["piece"] for seat, move in game.history[:12] if seat == 0}
        unplayed, shown = given & set(game.position()["hand"][1]), voids(game)
        if unplayed and len({seat for seat, _ in shown} - {0}) > 1:
            break
    worlds = samples(SAVED[saved](game))
    for world in worlds:
        assert unplayed <= set(world["hand"][1])
        assert not any(suit(card) == none for seat, none in shown for card in world["hand"][seat])
    assert len({frozenset(world["hand"][2]) for world in worlds}) > 10


def test_without_memory_a_seat_knows_only_the_table():
    game = played(HEARTS, 12)
    given = {move.to_dict()["piece"] for seat, move in game.history if seat == 0}
    assert sum(given <= set(world["hand"][1]) for world in samples(game.copy(memory=False))) < 8


@pytest.mark.parametrize("seed", range(3))
def test_two_games_that_a_seat_cannot_tell_apart_give_it_the_same_worlds(seed):
    """Seats 2 and 3 exchange cards that are still to be played, and every move stays legal."""
    order = random.Random(seed).sample(CARDS, 52)
    game = played(HEARTS, 36, seed, stacked={"stock": order})
    hands = game.position()["hand"]
    passed = {move.to_dict()["piece"] for _, move in game.history[:12]}
    pairs = [(a, b) for a in hands[2] for b in hands[3] if suit(a) == suit(b) and not {a, b} & passed]
    a, b = pairs[0]
    twin = HEARTS.new_game(seed=99, stacked={"stock": [{a: b, b: a}.get(card, card) for card in order]})
    for seat, move in game.history:
        twin.play(move, seat)
    assert twin.position() != game.position()
    assert samples(twin, count=5) == samples(game, count=5)
    assert twin.information_state(0) == game.information_state(0)
    assert twin.information_state(2) != game.information_state(2)


@pytest.mark.parametrize(
    "variant", ["block-dominoes", "crazy-eights", "loose-caboose", "loose-caboose-colours"]
)
def test_nothing_hidden_sways_a_bot(variant):
    """The same moves are made from two deals. Wherever a seat has been sent the same, it chooses the same."""
    rules, compared = turnout.load(variant), 0
    for seed in range(60):
        order = rules.new_game(2, seed).record()["chance"][0]["order"]
        other, rng = order.copy(), random.Random(seed)
        one, another = rng.randrange(20), rng.randrange(len(order))
        other[one], other[another] = other[another], other[one]
        game, twin = (
            rules.new_game(2, seed, stacked={"stock": order}),
            rules.new_game(2, seed, stacked={"stock": other}),
        )
        while game.to_move and game.seq < 16:
            (seat,) = game.to_move
            if (game.view(seat), game.events(seat)) == (twin.view(seat), twin.events(seat)):
                assert samples(game, seat, 2) == samples(twin, seat, 2)
                assert SearchBot(1, 300).choose(game, seat) == SearchBot(1, 300).choose(twin, seat)
                compared += game.seq > 3 and game.position() != twin.position()
            if not (shared := [move for move in game.legal_moves() if move in twin.legal_moves(seat)]):
                break
            move = rng.choice(shared)
            game.play(move)
            twin.play(move)
        if compared > 5:
            return
    pytest.fail(f"Only {compared} positions were alike.")


@pytest.mark.parametrize(
    ("variant", "house_rules"),
    [
        ("hearts", []),
        ("block-dominoes", []),
        ("crazy-eights", ["play-in-multiples"]),
        ("loose-caboose", []),
        ("loose-caboose-colours", ["sevens-swap", "jump-in"]),
        ("private-stacks", []),
    ],
)
def test_memory_never_rules_out_the_truth(variant, house_rules):
    rules = turnout.load(variant, house_rules=house_rules)
    for game in random_course(rules.new_game(max(3, rules.min_players), seed=2), 2, 90):
        assert allows_the_truth(game, 1), game.seq


def test_memory_is_the_same_however_often_the_game_was_saved_and_a_snapshot_stays_small():
    rules = turnout.load("hearts", {"target": 1000})
    whole = rules.new_game(seed=5)
    served = whole.copy(past=False)
    for game in random_course(whole, 5, 2 * limits.REMEMBERED_MOVES + 30):
        for seat, move in game.history[served.seq :]:
            served.play(move, seat)
        served = rules.restore(served.snapshot()) if game.seq % 170 == 0 else served.copy(past=False)
        if game.seq % 50 == 0:
            samples(served, count=1)
    assert served.snapshot() == whole.snapshot()
    assert len(whole.snapshot()["memory"]["moves"]) == limits.REMEMBERED_MOVES + 30
    assert samples(served, count=5) == samples(whole, count=5)


def test_a_player_who_passed_at_dominoes_has_neither_end():
    given = {"hand": [["1-2", "1-1"], ["3-4", "5-6", "6-6"]]}
    game = turnout.load("block-dominoes").new_game(2, seed=1, given=given)
    game.play({"action": "play", "piece": "1-2"})
    game.play({"action": "pass"})
    numbers = {number for world in samples(game) for tile in world["hand"][1] for number in tile.split("-")}
    assert numbers == {"0", "3", "4", "5", "6"}


def test_a_player_who_had_to_draw_on_and_on_held_nothing_to_play():
    given = {"discard": ["red-5"], "hand": [["red-1"], ["blue-1", "green-2", "blue-3"]], "turn": 1}
    game = turnout.load("loose-caboose-colours").new_game(2, seed=1, given=given)
    while game.position()["stock"][-1].startswith(("red", "caboose")) or "5" in game.position()["stock"][-1]:
        game = game.rules.new_game(2, seed=int(game.seed) + 1, given=given)
    game.play({"action": "draw"})
    held = {card for world in samples(game) for card in world["hand"][1][:3]}
    assert len(held) > 15 and not any(card.startswith(("red", "caboose")) or "5" in card for card in held)


GO_FISH = """
actions:
  ask:
    choose: [{id: target, from: "without(players, me)"}, {id: number, from: "numbers(1, 5)"}]
    rules: [{id: hold-one, require: any(card.number == number for card in me.hand), else: Hold one.}]
    do: [{move: "[card for card in target.hand if card.number == number]", from: target.hand, to: me.hand}]
"""


def test_who_asks_for_a_number_has_one_and_who_hands_none_over_has_none():
    given = {"hand": [["red-1"], ["red-2", "red-3"], ["red-4", "red-5", "joker"]], "turn": 1}
    worlds = samples(small(GO_FISH, {"action": "ask", "target": 2, "number": 2}, players=3, given=given))
    assert all({"red-2", "blue-2"} & set(world["hand"][1]) for world in worlds)
    assert not any({"red-2", "blue-2"} & set(world["hand"][2]) for world in worlds)
    assert len({card for world in worlds for card in world["hand"][2]}) == 8


def go(*effects, choose="[]"):
    return f"actions: {{go: {{choose: {choose}, do: [{', '.join(effects)}]}}}}\n"


@pytest.mark.parametrize(
    ("more", "known"),
    [
        (go("{reveal: (me + 1).hand, to: me}"), lambda table: table["hand"][1]),
        (go("{swap: '[me.hand, (me + 1).hand]'}"), lambda table: table["hand"][1]),
        (go("{reveal: top(stock), to: me}"), lambda table: table["stock"][-1]),
        (go("{reveal: 'stock[-2:]', to: me}"), lambda table: table["stock"][-2:]),
        (
            go("{reveal: top(stock), to: me}", "{move: 1, from: stock, to: (me + 1).hand}"),
            lambda table: table["hand"][1][-1],
        ),
        (
            go("{move: 1, from: stock, to: pile}", "{move: 1, from: pile, to: (me + 1).hand}"),
            lambda table: table["hand"][1][-1],
        ),
        (
            go("{move: 1, from: me.hand, to: stock, put: bottom}", "{deal: 2, from: stock, to: hand}"),
            lambda table: table["stock"][0],
        ),
        (
            go("{move: 2, from: me.hand, to: heap}") + "zones: {heap: {seen_by: top}}",
            lambda table: table["heap"],
        ),
    ],
    ids=[
        "shown",
        "swapped",
        "peeked",
        "peeked at two",
        "peeked and drawn",
        "taken in the open",
        "buried",
        "covered",
    ],
)
def test_a_piece_that_was_seen_stays_where_it_was_seen(more, known):
    game = small(more, "go")
    worlds = samples(game)
    assert all(known(world) == known(game.position()) for world in worlds)
    assert len({json.dumps(world) for world in worlds}) > 20


def test_a_shuffle_keeps_what_is_in_a_pile_and_loses_its_order():
    game = small(go("{move: 1, from: me.hand, to: stock}", "{shuffle: stock}"), "go")
    (card,) = set(small("").position()["hand"][0]) - set(game.position()["hand"][0])
    assert len({world["stock"].index(card) for world in samples(game)}) > 5


def test_a_card_shown_from_a_hand_is_known_to_be_in_it():
    game = small(
        go("{reveal: piece}", choose="[{id: piece, from: me.hand}]"), given={"hand": [["red-1", "red-2"]]}
    )
    game.play({"action": "go", "piece": "red-2"})
    held = Counter(card for world in samples(game, 1) for card in world["hand"][0])
    assert held["red-2"] == 40 and held["red-1"] < 20


def test_a_tile_turned_up_and_down_again_is_remembered_by_its_cell():
    more = """
zones: {field: {grid: square, width: 3, height: 2, seen_by: nobody}}
setup:
  - {shuffle: stock}
  - {for_each: space, in: empty_cells(field), do: [{place: 1, from: stock, to: field, at: space}]}
actions: {look: {choose: [{id: space, from: cells(field)}], do: [{reveal: "field[space]"}]}}
"""
    game = small(more, {"action": "look", "space": [1, 1]})
    fields = [world["field"] for world in samples(game, 1)]
    assert all(field[4] == game.position()["field"][4] for field in fields)
    assert len({field[0]["kind"] for field in fields}) > 5


BIDS = """
vars: {bid: {per: player, type: int, start: none, seen_by: owner}, high: {per: player, start: false}}
phases: [{id: bidding, simultaneous: true}]
actions:
  wait: {rules: [{id: never, require: player_count > 9, else: No.}]}
  bid:
    choose: [{id: amount, from: "numbers(1, 6)", secret: true}]
    rules: [{id: once, require: me.bid == none, else: You have bid.}]
    do: [{set: me.bid, to: amount}, {when: amount > 3, set: me.high, to: true}]
"""


@pytest.mark.parametrize("saved", SAVED)
def test_a_secret_bid_is_guessed_among_those_that_fit_what_was_seen(saved):
    game = SAVED[saved](small(BIDS, {"seat": 1, "action": "bid", "amount": 5}, players=3))
    assert {tuple(world["bid"]) for world in samples(game)} == {(None, bid, None) for bid in (4, 5, 6)}


def test_a_secret_bid_is_guessed_in_a_game_without_a_past_and_the_real_one_has_no_say():
    one, other = (small(BIDS, players=3, given={"bid": [None, bid, None]}) for bid in (1, 2))
    assert samples(one) == samples(other)
    assert {world["bid"][1] for world in samples(one)} == {1, 2, 3}
    assert one.resample(0, random.Random(1)).to_move == (0, 2)


def test_dice_rolled_in_secret_are_rolled_anew():
    more = (
        go("{roll: cube, count: 2, into: me.cup}")
        + "vars: {cup: {per: player, type: list of int, seen_by: owner}}"
    )
    cups = {tuple(world["cup"][0]) for world in samples(small(more, "go"), 1)}
    assert len(cups) > 12 and all(len(cup) == 2 for cup in cups)


def test_a_new_deal_of_a_match_is_a_new_start():
    more = (
        go("{reveal: (me + 1).hand, to: me}")
        + "endings: [{id: over, when: turn_number > 1}]\nmatch: {deals: 2}"
    )
    game = small(more, "go", "wait")
    assert game.deal_number == 2
    assert len({tuple(world["hand"][1]) for world in samples(game)}) > 15


def test_a_snapshot_whose_moves_do_not_lead_to_its_table_is_played_without_them():
    game = played(HEARTS, 20)
    snapshot = game.snapshot()
    snapshot["memory"]["moves"].reverse()
    assert samples(HEARTS.restore(snapshot), count=3) == samples(game.copy(memory=False), count=3)
    snapshot["memory"]["moves"].pop()
    with pytest.raises(turnout.RecordError, match="do not add up"):
        HEARTS.restore(snapshot)


@pytest.mark.parametrize("past", [True, False])
@pytest.mark.parametrize("variant", ["hearts", "rivers-roads-rails", "tic-tac-toe"])
def test_a_pickled_game_has_the_same_past_and_plays_on_alike(variant, past):
    game = played(turnout.load(variant), 2).copy(past)
    game.play(game.legal_moves()[0])
    twin = pickle.loads(pickle.dumps(game))
    for each in (game, twin):
        each.play(game.history[-1][1] if each is twin else each.legal_moves()[0])
    assert (twin.snapshot(), twin.events(0), twin.history) == (game.snapshot(), game.events(0), game.history)
    game.concede(0)
    twin = pickle.loads(pickle.dumps(game))
    assert (twin.result, twin.events(None)) == (game.result, game.events(None))
