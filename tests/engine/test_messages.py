"""Events and refusals as data: the same words as their text, typed, and veiled alike."""

import json
import random
import re
from pathlib import Path

import pytest
from support.conformance import shipped
from support.conformance.playing import next_move

import turnout
from turnout.core.engine.events import seen_by

MANUAL = (Path(__file__).parents[2] / "docs" / "messages.md").read_text(encoding="utf-8")
BOOK = """
turnout: 1
id: small
title: Small
players: 2
deck:
  noun: card
  pieces: [{id: ace, count: 2}, {id: king, count: 2}, {id: eight, name: "8", count: 2}]
zones:
  stock: {seen_by: nobody, starts_with: deck}
  hand: {per: player, seen_by: owner}
  pile: {seen_by: all}
actions:
  go: %s
endings: [{id: all_done, when: count(pile) > 5}]
"""


def played(action, move=None, **given):
    game = turnout.load(turnout.RuleText(BOOK % action)).new_game(2, given=given or {"stock": ["ace"]})
    game.play({"action": "go", **(move or {})})
    return game


def last(game, seat, type):
    return [event for event in game.events(seat) if event["type"] == type][-1]


def filled(message):
    return message["template"].format(**{name: value["text"] for name, value in message["values"].items()})


def refusal(game, move, seat=None):
    with pytest.raises(turnout.IllegalMove) as caught:
        game.play(move, seat)
    assert filled(caught.value.message) == str(caught.value)
    return caught.value


@pytest.mark.parametrize("variant", shipped.variants())
def test_every_event_is_its_template_filled_in_and_names_seats_only_by_value(variant):
    game, rng = turnout.load(variant).new_game(seed=2), random.Random(2)
    while game.result is None and game.seq < 25:
        seat, move = next_move(game, rng)
        game.play(move, seat)
    for event in game.events(0) + game.events(None):
        message = json.loads(json.dumps(event["message"]))
        assert filled(message) == event["text"]
        assert not re.search(r"Seat \d|\[-?\d+, |\w_\w", message["template"])
        assert not re.search(r"\[-?\d+, |\w_\w", event["text"])
        assert re.match(r"say\.|end\.", message["id"]) or f"`{message['id']}`" in MANUAL
        assert all(f"| `{value['type']}` |" in MANUAL for value in message["values"].values())


def test_a_veiled_piece_is_a_count_in_the_same_template():
    game = played('{do: [{move: 1, from: stock, to: me.hand, say: "{me} draws a {moved} {{sic}}."}]}')
    mine, theirs = (last(game, seat, "transfer") for seat in (0, 1))
    assert (mine["text"], theirs["text"]) == ("Seat 0 draws an ace {sic}.", "Seat 0 draws a card {sic}.")
    assert mine["message"]["template"] == theirs["message"]["template"] == "{seat} draws {pieces} {{sic}}."
    assert mine["message"]["values"]["pieces"]["value"] == [
        {"type": "kind", "value": "ace", "text": "an ace"}
    ]
    assert theirs["message"]["values"]["pieces"] == {"type": "count", "value": 1, "text": "a card"}


def test_an_article_goes_with_each_piece():
    game = played('{do: [{move: 2, from: stock, to: pile, say: "See a {moved}"}]}', stock=["eight", "king"])
    assert last(game, 1, "transfer")["text"] == "See a king and an 8"


def test_two_branches_with_the_same_words_cannot_be_told_apart():
    action = "{do: [{if: \"top(stock) == 'ace'\", then: [{say: Hm.}], otherwise: [{say: Hm.}]}]}"
    assert played(action, stock=["ace"]).events(1) == played(action, stock=["king"]).events(1)


def test_a_secret_choice_leaves_no_hole_in_the_template():
    action = "{choose: [{id: bid, from: '[1, 2]', secret: true}], do: [{end: turn}]}"
    assert last(played(action, {"bid": 2}), 0, "move")["message"]["values"]["bid"]["value"] == 2
    assert last(played(action, {"bid": 2}), 1, "move")["message"]["template"] == "{seat}: {action}."


def test_a_transfer_says_where_in_the_pile_the_piece_landed():
    game = played("{do: [{move: top(stock), to: pile}]}", stock=["ace"], pile=["king", "king"])
    event = last(game, 1, "transfer")
    assert event["data"]["to"] == {"zone": "pile", "index": 2}
    assert event["message"]["values"]["to"]["value"] == {"zone": "pile"}


@pytest.mark.parametrize(
    ("reason", "said", "over"),
    [
        ("resigned", "Seat 1 resigns.", "The game is over: Seat 1 resigned. Seat 0 wins."),
        ("timeout", "Seat 1 has run out of time.", "The game is over: Seat 1 ran out of time. Seat 0 wins."),
    ],
)
def test_a_resignation_says_who(reason, said, over):
    game = turnout.load("tic-tac-toe").new_game()
    game.concede(1, reason)
    assert [event["text"] for event in game.events()[-2:]] == [said, over]


def test_an_ending_is_told_by_its_label():
    game = turnout.load("kuhn-poker").new_game(seed=1)
    game.play({"action": "bet"})
    game.play({"action": "pass"})
    end = game.events()[-1]
    assert end["text"] == "The game is over: a player has folded. Seat 0 wins."
    assert (end["message"]["id"], end["message"]["values"]["reason"]["value"]) == ("end.ending.won", "fold")


def test_an_event_stored_with_only_its_text_gets_its_seats_as_values():
    version = {"viewers": [None], "data": {}, "text": "Seat 10 beats Seat 1 {sic}."}
    event = seen_by({"seq": 1, "type": "say", "seat": 0, "versions": [version]}, None)
    assert event["message"]["template"] == "{seat10} beats {seat1} {{sic}}."
    assert filled(event["message"]) == event["text"]


def test_a_refusal_names_things_as_a_player_knows_them():
    game = turnout.load("hearts").new_game(seed=1)
    early = refusal(game, {"action": "play", "piece": "2-clubs"})
    assert (early.rule, str(early)) == ("wrong-phase", '"Play" is not allowed at this point in the game.')
    out_of_turn = refusal(turnout.load("kuhn-poker").new_game(), {"action": "bet"}, 1).message
    assert [seat["value"] for seat in out_of_turn["values"]["seats"]["value"]] == [0]


def test_a_refusal_lists_what_may_be_chosen_by_name():
    rules = turnout.load(turnout.RuleText(BOOK % "{choose: [{id: piece, from: me.hand}], do: [{end: turn}]}"))
    game = rules.new_game(2, given={"hand": [["eight", "king"], []]})
    refused = refusal(game, {"action": "go", "piece": "ace"})
    assert re.fullmatch(r"You cannot choose that card. Choose from: (8 or king|king or 8)\.", str(refused))
    assert {kind["value"] for kind in refused.message["values"]["offered"]["value"]} == {"eight", "king"}
