"""The shortest way to write a house rule must go on working against the ids of the shipped rulebook."""

import turnout
from turnout.core.scenarios import run_scenarios

SEVENS_SWAP = """
turnout: 1
house_rule: sevens-swap
title: Whoever plays a seven swaps hands with a player of their choice
for: [loose-caboose-colours]
changes:
  - add: actions.play.choose
    item: {id: target, from: others, when: piece.number == 7}
  - add: actions.play.do
    before: next
    item: {id: swap-hands, when: piece.number == 7, swap: [me.hand, target.hand]}
scenarios:
  - name: a seven swaps
    given: {discard: [red-2], hand: [[red-7, blue-1], [green-4, green-5]]}
    moves: [{action: play, piece: red-7, target: 1}]
    then: {hand: [[green-4, green-5], [blue-1]]}
"""


def test_a_seven_swaps_hands():
    rules = turnout.load("loose-caboose-colours", house_rules=[turnout.RuleText(SEVENS_SWAP)])
    game = rules.new_game(given={"discard": ["red-2"], "hand": [["red-7", "blue-1"], ["green-4", "green-5"]]})
    game.play({"action": "play", "piece": "red-7", "target": 1})
    assert game.position()["hand"] == [["green-4", "green-5"], ["blue-1"]]


def test_its_own_scenario_passes():
    [outcome] = run_scenarios(turnout.RuleText(SEVENS_SWAP))
    assert outcome.ok, outcome.problems
