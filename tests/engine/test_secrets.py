"""Secrecy follows from what zones and vars declare, whatever a rule's words try to say."""

import json
import random

import pytest
from support.small_games import TABLE, after, refusal, small_game, texts

import turnout

VIEWERS = (0, 1, None)


@pytest.mark.parametrize(
    ("words", "mover", "other"),
    [
        ("{me.hand}", "red 1, blue 5 and joker", "3 cards"),
        ("{next_player.hand}", "a card", "red 2"),
        ("{count(me.hand)} {top(pile)}", "3 red 4", "3 red 4"),
        ("{first(me.hand).colour}", "red", "something"),
        ("{[c for c in me.hand if c.colour == red]}", "red 1", "some cards"),
        ("{sum(c.number for p in players for c in p.hand)}", "something", "something"),
        ("{top(stock)}", "a card", "a card"),
        ("{best(me)} {best(me + 1)}", "blue 5 a card", "a card red 2"),
        ("{1 // (count(pile) - 2)}", "something", "something"),
    ],
)
def test_words_show_each_reader_only_what_they_may_see(words, mover, other):
    helper = "define: {best(p): with_highest(c.number for c in p.hand)}"
    game = after(json.dumps({"say": words}), more=helper)
    assert (texts(game, 0)[-1], texts(game, 1)[-1]) == (mover, other)


def test_a_value_named_with_let_keeps_its_secrecy():
    game = after("{let: mine, be: first(me.hand)}", "{say: '{mine}'}")
    assert [texts(game, viewer)[-1] for viewer in VIEWERS] == ["red 1", "a card", "a card"]


@pytest.mark.parametrize(
    ("target", "knowers"), [("pile", [0, 1, 2, None]), ("stock", [0]), ("next_player.hand", [0, 1])]
)
def test_a_chosen_piece_is_known_to_those_who_see_where_it_lands(target, knowers):
    action = {
        "choose": [{"id": "piece", "from": "me.hand"}],
        "say": "{piece}",
        "do": [{"move": "piece", "to": target}],
    }
    game = small_game(players=3, actions={"put": action})
    game.play({"action": "put", "piece": "blue-5"})
    assert [viewer for viewer in (0, 1, 2, None) if "blue" in json.dumps(game.events(viewer))] == knowers


@pytest.mark.parametrize("how", ["{secret: true}", "{}"])
def test_a_choice_is_secret_if_it_says_so_or_is_stored_out_of_sight(how):
    more = f"""
    vars: {{bid: {{per: player, start: 0, seen_by: {"all" if "secret" in how else "owner"}}}}}
    actions:
      bid: {{choose: [{{id: amount, from: [4217], {how[1:]}], do: [{{set: me.bid, to: amount}}]}}
    """
    game = small_game(more)
    game.play({"action": "bid", "amount": 4217})
    assert ["4217" in json.dumps(game.events(viewer)) for viewer in VIEWERS] == [True, False, False]


def test_a_piece_is_picked_blind_from_a_fan():
    more = """
    zones: {hand: {per: player, seen_by: owner, fanned: true}}
    actions:
      steal:
        choose: [{id: index, from: places(next_player.hand)}]
        do: [{move: 'next_player.hand[index]', to: me.hand}]
    """
    game = small_game(more, players=3, given={"hand": [[], ["red-1", "blue-5"], []]})
    assert game.view(0)["seats"][1]["zones"]["hand"]["pieces"] == [
        {"hidden": True, "index": n} for n in (0, 1)
    ]
    game.play({"action": "steal", "index": 1})
    assert ["blue-5" in json.dumps(game.events(viewer)) for viewer in (0, 1, 2)] == [True, True, False]


def test_each_kind_of_visibility_shows_what_it_says():
    more = """
    zones:
      hand: {per: player, seen_by: others}
      pile: {seen_by: top}
      board: {grid: square, seen_by: nobody}
    """
    game = small_game(more, given=TABLE | {"board": [{"kind": "red-5", "cell": [2, 3], "rotation": 1}]})
    assert [len(game.view(viewer)["seats"][0]["zones"]["hand"]["pieces"]) for viewer in VIEWERS] == [0, 3, 0]
    zones = game.view(0)["zones"]
    assert zones["pile"] == {"count": 2, "pieces": [{"kind": "red-4"}]}
    assert zones["board"]["pieces"] == [{"hidden": True, "cell": [2, 3]}]


def test_reveal_shows_only_those_it_names():
    game = after("{reveal: me.hand, to: next_player}", players=3)
    assert ["blue-5" in json.dumps(game.events(viewer)) for viewer in (1, 2, None)] == [True, False, False]
    shown, unseen = (game.events(viewer)[-1]["data"] for viewer in (1, 2))
    assert shown["from"] == {"zone": "hand", "seat": 0} and "from" not in unseen


def test_a_refusal_cannot_tell_a_secret():
    game = small_game(
        "actions: {peek: {rules: [{id: r, require: not pile, else: 'Not {top(stock)}, {first(me.hand)}.'}]}}"
    )
    assert str(refusal(game, action="peek")) == "Not a card, red 1."


def test_a_resampled_game_rests_on_nothing_that_the_seat_cannot_see():
    more = "vars: {bid: {per: player, start: 0, seen_by: owner}}"
    rules = small_game(more).rules
    one, other = (
        rules.new_game(seed=seed, given={"hand": [["joker"], [kind]], "bid": [1, seed]})
        for seed, kind in ((5, "red-1"), (6, "blue-4"))
    )
    worlds = [game.resample(0, random.Random(9)) for game in (one, other)]
    assert worlds[0].snapshot() == worlds[1].snapshot()
    assert worlds[0].view(0) == one.view(0)


@pytest.mark.parametrize("variant", ["hearts", "loose-caboose"])
def test_events_are_the_same_whether_told_as_they_go_or_found_afterwards(variant):
    rules, rng = turnout.load(variant), random.Random(1)
    live, quiet = rules.new_game(seed=4, narrate=True), rules.new_game(seed=4)
    for _ in range(30):
        move = rng.choice(live.legal_moves())
        live.play(move)
        quiet.play(move)
    assert live.log() == quiet.log()
    assert [event["id"] for event in live.events(0, after=3)][:2] == [4, 5]


@pytest.mark.parametrize(("only", "read"), [("true", "red 1 and blue 5"), ("card.number == 1", "2 cards")])
def test_a_chosen_set_is_named_only_once_all_of_it_has_been_seen(only, read):
    each = {"for_each": "card", "in": "cards", "do": [{"when": only, "move": "card", "to": "pile"}]}
    action = {"choose": [{"id": "cards", "from": "me.hand", "at_least": 2}], "say": "{cards}", "do": [each]}
    game = small_game(actions={"lay": action})
    game.play({"action": "lay", "cards": ["red-1", "blue-5"]})
    assert set(texts(game, 1)[0].split(" and ")) == set(read.split(" and "))


def test_a_transfer_that_another_sentence_covers_is_marked_as_told():
    draw = "move: 1, from: stock, to: me.hand"
    game = after(f"{{{draw}}}", f"{{{draw}, say: ''}}", f"{{repeat: 1, do: [{{{draw}}}], say: One more.}}")
    transfers = [event for event in game.events(1) if event["type"] == "transfer"]
    assert [event["data"].get("told", False) for event in transfers] == [False, True, True]
