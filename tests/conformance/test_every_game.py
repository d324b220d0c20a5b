"""The one suite that every variant, option, house rule and pair of house rules must pass.

TURNOUT_GAMES sets how many games are played at each player count. At its default of 1, changed options and
house rules are played only with the fewest and the most players.
"""

import zlib

import pytest
from support.conformance import shipped
from support.conformance.checks import Inspection

import turnout

SHORT_GAME = 1  # a seed; random play with fines can go on for thousands of moves
SMALL_OPTION = 40  # a greater maximum, such as of turns, only makes the same game longer


def conform(rules, every_count=shipped.GAMES > 1, **thoroughness):
    inspection = Inspection(rules, **thoroughness)
    first_seed = zlib.crc32(repr((rules.id, list(rules.house_rules), rules.options)).encode())
    for players in shipped.player_counts(rules) if every_count else {rules.min_players, rules.max_players}:
        for game in range(shipped.GAMES):
            inspection.play(players, first_seed + 100 * game + players)
    return inspection


def other_values(option):
    if option["type"] == "int":
        values = [value for value in (option.get("min"), option.get("max")) if value is not None]
        values = [value for value in values if value <= SMALL_OPTION]
        if values in ([], [option["default"]]):
            values = [option["default"] + 1]
    else:
        values = option.get("values", [True, False])
    return [value for value in values if value != option["default"]]


@pytest.mark.parametrize("variant", shipped.variants())
def test_a_variant_conforms_at_every_player_count(variant):
    inspection = conform(turnout.load(variant), every_count=True, exchanges=4)

    assert inspection.tally["refusals"] > 0
    if "shuffle" in {event["type"] for event in inspection.rules.new_game(seed=0).events()}:
        assert inspection.tally["viewers of an exchange"] > 0


CHANGED_OPTIONS = [
    (variant, name, value)
    for variant in shipped.variants()
    for name, option in shipped.LIBRARY.merge(variant).rulebook.get("options", {}).items()
    for value in other_values(option)
]


@pytest.mark.parametrize(("variant", "option", "value"), CHANGED_OPTIONS)
def test_a_variant_conforms_with_an_option_changed(variant, option, value):
    inspection = conform(turnout.load(variant, {option: value}), closely=0.03, exchanges=0)
    assert inspection.tally["moves"] > 0


def test_every_option_is_played_with_another_value():
    declared = {(variant, name) for variant in shipped.variants() for name in turnout.load(variant).options}
    assert {(variant, name) for variant, name, _ in CHANGED_OPTIONS} == declared


@pytest.mark.parametrize(("variant", "house_rule"), shipped.each_alone())
def test_a_house_rule_conforms(variant, house_rule):
    conform(turnout.load(variant, house_rules=[house_rule]), closely=0.1, exchanges=1)


@pytest.mark.parametrize(("variant", "one", "other"), shipped.pairs())
def test_two_house_rules_conform_together_or_conflict_by_name(variant, one, other):
    try:
        rules = turnout.load(variant, house_rules=[one, other])
    except turnout.RulebookError as error:
        with pytest.raises(turnout.RulebookError):
            shipped.LIBRARY.merge(variant, [one, other])
        assert one in str(error)
        assert other in str(error)
    else:
        conform(rules, closely=0.03, exchanges=1)


@pytest.mark.parametrize(
    "variant", sorted({v for v, r in shipped.house_rules() if shipped.has_table_rules(r)})
)
def test_a_games_table_rules_conform_all_together(variant):
    ours = [rule for game, rule in shipped.house_rules() if game == variant and shipped.has_table_rules(rule)]
    rules = turnout.load(variant, house_rules=ours)
    Inspection(rules, closely=0.02, exchanges=1).play(max(rules.min_players, 2), seed=SHORT_GAME)


def test_every_shipped_house_rule_is_offered_for_some_game():
    offered = {house_rule for _, house_rule in shipped.house_rules()}
    assert offered == {entry.id for entry in shipped.LIBRARY.house_rules()}
