"""A rule that fails or runs away names itself, and leaves the game as it was."""

import pytest
import yaml
from support.small_games import problems_of, small_game

import turnout
from turnout.core import limits

MORE = """
vars: {n: 2, items: {start: [1]}, nobody: {type: seat}}
zones: {board: {grid: square, seen_by: all}}
define:
  many: numbers(1, 10000)
"""
RUNAWAYS = {
    "{while: true, do: [{increase: n}]}": "fuel",
    "{while: true, do: []}": "fuel",
    "{while: true, do: [{shuffle: stock}, {say: 'Again {pile}'}]}": "fuel",
    "{while: true, do: [{reveal: stock}]}": "fuel",
    "{repeat: 999999999999, do: [{increase: n}]}": "fuel",
    "{set: n, to: 'sum(1 for a in many for b in many for c in many)'}": "fuel",
    "{let: huge, be: '[many[a:] for a in many]'}": "fuel",
    "{set: n, to: 'count(a for a in many if a in reversed(many))'}": "fuel",
    "{while: true, do: [{set: n, to: n * n}]}": "number grew",
    "{while: true, do: [{increase: n, by: n}]}": "number grew",
    "{while: true, do: [{set: items, to: items + items}]}": "list grew",
    "{roll: cube, count: 999999999, into: items}": "list grew",
    "{set: n, to: 1 // (n - 2)}": "divides by zero",
    "{move: 1, from: nobody.hand, to: pile}": "'nobody' is none",
    "{set: n, to: top(me.hand).number}": "is none",
    "{move: blue-5, from: pile, to: stock}": "not in the zone",
    "{repeat: 2, do: [{place: 1, from: stock, to: board, at: 'cell(0, 0)'}]}": "already taken",
    "{place: 1, from: stock, to: board, at: 'cell(n * 9000, 0)'}": "too far out",
}


@pytest.mark.parametrize("narrate", [False, True])
@pytest.mark.parametrize(("effect", "cause"), RUNAWAYS.items())
def test_a_failing_effect_changes_nothing(effect, cause, narrate):
    effects = [{"move": 1, "from": "stock", "to": "pile"}, {"id": "culprit", **yaml.safe_load(effect)}]
    game = small_game(MORE, actions={"go": {"do": effects}}, narrate=narrate)
    game.play({"action": "wait"})
    game.play({"action": "wait"})
    before, events = game.snapshot(), game.copy().events(0)
    with pytest.raises(turnout.RuleFault, match=cause) as raised:
        game.play({"action": "go"})
    inner = [keyword for each in yaml.safe_load(effect).get("do", ()) for keyword in each]
    assert raised.value.rule in ("culprit", *inner)
    assert (game.snapshot(), game.events(0)) == (before, events)
    assert not game.end_if_broken()


def test_a_rule_that_fails_while_moves_are_listed_ends_the_game():
    rule = {"id": "broken", "require": "1 // (2 - turn_number) > 0", "else": "No."}
    game = small_game(actions={"go": {"rules": [rule]}})
    game.play({"action": "wait"})
    assert (game.result["reason"], game.result["winners"]) == ("rule_fault", [])
    assert "'broken'" in game.fault and "'broken'" in game.events(None)[-1]["text"]
    assert game.rules.restore(game.snapshot()).view(0) == game.view(0)


def test_a_game_whose_every_move_fails_can_be_ended():
    game = small_game(MORE, actions={"wait": {"do": [{"set": "n", "to": "1 // (n - 2)"}]}})
    assert game.end_if_broken() and game.result["reason"] == "rule_fault"
    assert turnout.replay(game.record()).result == game.result


def test_a_sample_of_endless_moves_ends_a_game_unless_certainty_is_asked_for():
    endless = {"choose": [{"id": "a", "from": "numbers(1, 9)"}], "do": [{"while": "a < 9", "do": []}]}
    game = small_game(actions={"wait": endless | {"do": [{"while": "a", "do": []}]}})
    assert not game.end_if_broken(only_if_sure=True)
    assert game.end_if_broken()
    assert not small_game(actions={"wait": endless}).end_if_broken()


def test_a_rule_with_fuel_in_its_name_is_not_taken_to_have_run_out_of_it():
    failing = {"id": "refuel", "set": "n", "to": "1 // (n - 2)"}
    action = {"choose": [{"id": "a", "from": "numbers(1, 9)"}], "do": [failing]}
    assert small_game(MORE, actions={"wait": action}).end_if_broken(only_if_sure=True)


def test_turns_and_phases_that_never_settle_run_out_of_fuel():
    for more in (
        "turn: [{end: turn}]",
        "phases: [{id: a, when: round < 0}]",
        "phases: [{id: a, until: round}]",
    ):
        with pytest.raises(turnout.RuleFault, match="fuel"):
            small_game(more)


@pytest.mark.parametrize(
    "choices",
    [
        [{"id": "a", "from": "numbers(1, 400)"}, {"id": "b", "from": "numbers(1, 400)"}],
        [{"id": "a", "from": "numbers(1, 60)", "at_least": 0}],
    ],
)
def test_too_many_moves_end_the_game(choices):
    assert small_game(actions={"go": {"choose": choices}}).result["reason"] == "rule_fault"


def test_helpers_that_double_at_each_level_are_stopped():
    def doubling(body, levels=13):
        return {"f0(x)": "x + x"} | {f"f{n}(x)": body.format(f"f{n - 1}") for n in range(1, levels)}

    with pytest.raises(turnout.RuleFault, match="fuel"):
        wide = doubling("count([{0}(x), {0}(x), {0}(x), {0}(x), {0}(x)])", 12)
        small_game(define=wide, endings=[{"id": "e", "when": "f11(round) < 0"}])
    with pytest.raises(turnout.RuleFault, match=r"number grew|fuel"):
        small_game(define=doubling("{0}({0}(x + 0))"), endings=[{"id": "e", "when": "f12(round + 0) < 0"}])


def test_a_deck_past_its_limits_is_refused():
    wide = {"id": "wide", "each": dict.fromkeys("abcdef", "1..100")}
    assert "combinations" in problems_of(deck={"pieces": [wide]})[0]
    assert "5,000 pieces" in problems_of(deck={"pieces": [{"id": "many", "count": 10**9}]})[0]


def test_the_log_of_one_move_is_bounded():
    game = small_game(actions={"go": {"do": [{"repeat": 50_000, "do": [{"say": "Again."}]}]}}, narrate=True)
    game.play({"action": "go"})
    events = [event for event in game.events(0) if event["seq"] == 1]
    assert len(events) == limits.EVENTS + 1 and "More happened" in events[-1]["text"]
