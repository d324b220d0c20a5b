"""Openers, matches, and partners who win together."""

import json
import random

import pytest
from support.conformance import shipped
from support.small_games import problems_of, rulebook

import turnout
from turnout.core.scenarios import run_scenarios

POINTS = """
vars: {points: {per: player, start: 0}, ever: {start: 0, resets: match}}
actions:
  take:
    choose: [{id: who, from: players}, {id: amount, from: 'numbers(0, 9)'}]
    do: [{set: who.points, to: amount}, {increase: ever}, {end: game, ending: done}]
endings: [{id: done}]
scoring: {score: me.points}
"""


def match_of(variant, terms):
    rule = {"turnout": 1, "house_rule": "match", "for": "any", "changes": [{"set": "match", "to": terms}]}
    return turnout.load(variant, house_rules=[turnout.RuleText(json.dumps(rule))])


def after_deals(terms, *deals, players=2, given=None, **sections):
    game = turnout.load(rulebook(POINTS, match=terms, **sections)).new_game(players, seed=1, given=given)
    for who, amount in deals:
        game.play({"action": "take", "who": who, "amount": amount})
    return game


def played_out(game, moves=3000):
    rng = random.Random(1)
    while game.result is None and game.seq < moves:
        game.play(rng.choice(game.legal_moves()))
    return game


def test_best_of_stops_once_the_leader_cannot_be_caught():
    assert after_deals({"best_of": 3}, (1, 5), (1, 1)).result == {
        "winners": [1],
        "scores": [0, 2],
        "reason": "match-over",
    }
    assert after_deals({"best_of": 3}, (1, 9), (0, 1)).result is None
    assert after_deals({"best_of": 3}, (1, 9), (0, 1), (0, 1)).result["winners"] == [0]
    assert after_deals({"best_of": 3}, (0, 1), (1, 1), (2, 1), players=3).result["winners"] == [0, 1, 2]
    lowest = {"score": "me.points", "wins": "lowest"}
    assert after_deals({"best_of": 3}, (1, 5), (1, 1), scoring=lowest).result["winners"] == [0]


def test_first_to_so_many_wins_goes_on_for_as_long_as_that_takes():
    assert after_deals({"won": 2}, (0, 1), (1, 1), (2, 1), players=3).result is None
    assert after_deals({"won": 2}, (0, 1), (1, 1), (2, 1), (1, 1), players=3).result["scores"] == [1, 2, 1]


def test_scores_add_up_to_a_target_or_over_so_many_deals():
    lowest = {"score": "me.points", "wins": "lowest"}
    assert after_deals({"to": 10}, (0, 9), (1, 4)).result is None
    assert after_deals({"to": 10}, (0, 9), (1, 4), (0, 1)).result["winners"] == [0]
    assert after_deals({"to": 10}, (0, 9), (1, 4), (0, 1), scoring=lowest).result["winners"] == [1]
    assert after_deals({"deals": 2}, (0, 3), (1, 4)).result["scores"] == [3, 4]
    options = {"goal": {"type": "int", "default": 3}}
    assert after_deals({"to": "goal"}, (0, 3), options=options).result["scores"] == [3, 0]


def test_a_player_alone_must_win_more_than_half():
    alone = {"players": 1, "scoring": {"winners": "me if me.points else none"}}
    for amounts, winners in (([1, 0, 0], []), ([0, 0], []), ([1, 1], [0]), ([0, 1, 1], [0])):
        game = turnout.load(rulebook(POINTS, match={"best_of": 3}, **alone)).new_game(1)
        for amount in amounts:
            game.play({"action": "take", "who": 0, "amount": amount})
        assert game.result["winners"] == winners


def test_each_deal_starts_afresh_with_the_next_opener_and_is_shown():
    game = after_deals({"to": 20}, (0, 3), players=3)
    first = {"deal": 1, "opener": 0, "winners": [0], "scores": [3, 0, 0], "reason": "done"}
    terms = {"kind": "to", "target": 20, "wins": "highest"}
    assert game.view()["match"] == terms | {"deal": 2, "opener": 1, "totals": [3, 0, 0], "results": [first]}
    position = game.position()
    assert (game.to_move, game.opener, game.turn_number) == ((1,), 0, 1)
    assert (position["points"], position["ever"], len(position["stock"])) == ([0, 0, 0], 1, 6)
    assert position["hand"] != after_deals({"to": 20}, players=3).position()["hand"]
    events = [event for event in game.events() if event["seq"]]
    assert [event["type"] for event in events][:4] == ["move", "deal_end", "deal_start", "shuffle"]
    assert events[1]["data"] == first | {"totals": [3, 0, 0]}
    assert events[1]["text"] == "Deal 1 is over: done. Seat 0 wins it. The totals are 3, 0 and 0."
    assert events[2]["data"] == {"deal": 2, "opener": 1}
    assert game.rules.restore(json.loads(json.dumps(game.snapshot()))).view(1) == game.view(1)


def test_rules_can_read_the_match_and_a_test_can_start_in_the_middle_of_one():
    start = [{"say": "Deal {deal_number}: {me} has {match_total(me)} and {score(me)}."}]
    game = after_deals({"to": 100}, (1, 5), given={"match": {"deal": 3, "totals": [90, 40]}}, start=start)
    said = [event["text"] for event in game.events() if event["type"] == "say"]
    assert said == ["Deal 3: Seat 0 has 90 and 0.", "Deal 4: Seat 1 has 45 and 0."]
    with pytest.raises(turnout.SetupError, match="each of the 2 seats"):
        after_deals({"to": 100}, given={"match": {"totals": [1]}})


def test_whoever_leads_wins_a_match_that_another_gives_up():
    game = after_deals({"to": 20}, (0, 9), (2, 3), players=3)
    game.concede(0)
    assert game.result == {"winners": [2], "scores": [9, 0, 3], "reason": "resigned"}


def test_matches_that_make_no_sense_are_refused_or_stopped():
    assert "just one of" in problems_of(POINTS, match={"to": 5, "best_of": 3})[0]
    assert "from 1 to 500" in problems_of(POINTS, match={"best_of": 0})[0]
    with pytest.raises(turnout.RuleFault, match="before anybody could move"):
        after_deals({"to": 5}, endings=[{"id": "done", "when": "true"}])
    assert len(after_deals({"to": 5}, *[(0, 0)] * 500).view()["match"]["results"]) == 500


@pytest.mark.parametrize(
    "scoring", [{"score": "me.points"}, {"winners": "with_highest(p.points for p in players)"}]
)
def test_partners_win_together(scoring):
    game = turnout.load(rulebook(POINTS, teams=2, scoring=scoring)).new_game(4, seed=1)
    game.play({"action": "take", "who": 3, "amount": 1})
    assert game.result["winners"] == [1, 3]
    stored = game.record() | {"result": {"winners": [3], "scores": [0, 0, 0, 1], "reason": "done"}}
    assert turnout.replay(stored).result == game.result
    with pytest.raises(turnout.RecordError):
        turnout.replay(stored | {"result": stored["result"] | {"winners": [2]}})
    for terms in ({"best_of": 3}, {"to": 2}):
        assert after_deals(terms, (3, 1), (3, 1), players=4, teams=2, scoring=scoring).result["winners"] == [
            1,
            3,
        ]


def test_the_opener_begins_and_is_stored():
    rules = turnout.load("tic-tac-toe")
    rules.new_game()
    game = rules.new_game(opener=1)
    assert (game.to_move, game.view()["opener"], rules.new_game().to_move) == ((1,), 1, (0,))
    for cell in ([0, 0], [1, 0], [2, 0], [1, 1], [0, 1], [2, 1], [1, 2], [0, 2], [2, 2]):
        game = rules.restore(game.snapshot())
        game.play({"action": "mark", "cell": cell})
    assert (game.result["reason"], len(game.position()["board"])) == ("board-full", 9)
    for wrong in (2, -1, "1", True, None):
        with pytest.raises(turnout.SetupError, match="The opener is a seat from 0 to 1"):
            rules.new_game(opener=wrong)


@pytest.mark.parametrize("variant", shipped.variants())
def test_every_shipped_game_plays_as_a_match_from_its_last_seat(variant):
    rules = match_of(variant, {"deals": 2})
    game = played_out(rules.new_game(seed=3, opener=min(max(rules.min_players, 2), rules.max_players) - 1))
    results = game.view()["match"]["results"]
    assert game.result["reason"] == "match-over"
    assert [result["opener"] for result in results] == [game.players - 1, 0]
    assert game.result["scores"] == [
        sum(scores) for scores in zip(*(r["scores"] for r in results), strict=True)
    ]
    assert game.pieces() == rules.new_game().pieces()
    assert turnout.replay(game.record()).snapshot() == game.snapshot()


def test_a_scenario_can_give_and_expect_the_opener_the_order_and_the_match():
    text = """
turnout: 1
house_rule: ours
for: [crazy-eights]
changes:
  - {set: match, to: {to: 100}}
  - {add: actions.play.do, before: next, item: {when: "played_by(discard, -2) == seat(0)", reverse: yes}}
scenarios:
  - name: the order
    opener: 2
    given:
      discard: [5-hearts, 6-hearts]
      hand: [[3-clubs], [4-clubs], [Q-hearts, 2-clubs]]
      order: {out: [1]}
      played_by: {discard: [none, 0]}
    moves: [{action: play, piece: Q-hearts}]
    then: {to_move: [0], order: {direction: -1}, played_by: {discard: [none, 0, 2]}}
  - name: the match
    given: {discard: [5-hearts], hand: [[Q-hearts], [K-clubs]], match: {totals: [0, 80]}}
    moves: [{action: play, piece: Q-hearts}]
    then: {match: {deal: 2, totals: [0, 91]}}
"""
    order, match = run_scenarios(turnout.RuleText(text))
    assert list(order.problems) == []
    assert [each.message for each in match.problems] == [
        "Expected match.totals to be [0, 91], but found [0, 90]."
    ]
