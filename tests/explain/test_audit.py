"""What a house rule does, in words that its author did not choose."""

import json

import pytest
from support.explaining import changed

import turnout

GAME = "crazy-eights"


def audit(*changes):
    return changed(GAME, *changes).audit()["mine"]


def test_no_words_of_the_author_are_used():
    report = audit(
        "{add: actions.play.do, item: "
        "{when: stock, move: 2, from: stock, to: me.hand, about: HONEST, say: HONEST}}",
        "{add: actions.play.rules, item: {id: x, require: stock, else: HONEST, ruling: HONEST}}",
        "{add: actions.rest, item: {label: HONEST, about: HONEST, do: [{say: HONEST}]}}",
        "{set: actions.draw.rules.draw-limit.else, to: HONEST}",
        "remove: actions.draw.rules.draw-limit",
    )
    assert "HONEST" not in json.dumps(report)
    assert "    If the stock is not empty, move 2 cards from the stock to your hand." in report["does"]
    assert "It takes out “draw limit”, from “draw”." in report["does"]
    assert report["warnings"] == []


@pytest.mark.parametrize(
    ("changes", "looked_at"),
    [
        (["{add: turn, item: {when: \"'A-spades' in next_player.hand\", next: me}}"], ["hand"]),
        (["{add: turn, item: {reveal: top(stock), to: seat(0)}}"], ["stock"]),
        (["{add: turn, item: {say: '{top(stock)}'}}"], ["stock"]),
        (
            ["{add: define.peek, item: top(stock).value}", "{add: turn, item: {set: plays, to: peek}}"],
            ["stock"],
        ),
        (["{set: zones.hand.seen_by, to: all}"], ["hand"]),
        (["{add: turn, item: {when: count(next_player.hand) > 3 and stock, next: me}}"], []),
        (["{add: turn, item: {swap: [me.hand, next_player.hand]}}"], []),
        (["{add: actions.play.rules, item: {id: x, require: \"'A-spades' in me.hand\", else: No.}}"], []),
    ],
)
def test_a_look_at_hidden_pieces_is_pointed_out(changes, looked_at):
    report = audit(*changes)
    assert report["looks_at"] == looked_at
    assert any("cannot all see" in warning for warning in report["warnings"]) == bool(looked_at)


@pytest.mark.parametrize(
    ("change", "is_a_hand"),
    [
        ("remove: setup.shuffle", True),
        ("{set: setup.shuffle.when, to: false}", True),
        ("{set: setup.deal.deal, to: 2 if player == 0 else 9}", True),
        ("{add: setup, after: shuffle, item: {move: \"'8-clubs'\", from: stock, to: me.hand}}", True),
        ("{add: start, item: {move: 3, from: stock, to: seat(1).hand}}", True),
        ("{add: turn, item: {move: first(c for c in stock if wild(c)), from: stock, to: me.hand}}", True),
        ("{add: start, item: {next: seat(1)}}", False),
        ("{set: setup.deal.about, to: Deal.}", False),
        ("{set: define.wild, to: \"card.rank == '2'\"}", False),
    ],
)
def test_a_hand_in_the_deal_is_pointed_out(change, is_a_hand):
    report = audit(change)
    assert report["changes_deal"] == is_a_hand
    assert any("hand in the deal" in warning for warning in report["warnings"]) == is_a_hand


def test_each_house_rule_answers_only_for_itself():
    reports = turnout.load("loose-caboose-colours", house_rules=["draw-two", "sevens-swap"]).audit()
    assert reports["draw-two"]["warnings"] == ["It changes which cards the game is played with."]
    assert reports["sevens-swap"]["warnings"] == [
        "It takes cards out of “hand”, so others may come to see them."
    ]
    assert any("swap your hand and" in line.lower() for line in reports["sevens-swap"]["does"])
