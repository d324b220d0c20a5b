"""Every rule and every ending that we ship has a scenario, and words that a player can read."""

import functools

import pytest
from support.conformance import shipped

import turnout
from turnout.core.scenarios import find_scenarios


def shown_by(path):
    """The rules that a file's scenarios are refused by, and the endings that they reach."""
    shown = set()
    for scenario in find_scenarios(path):
        refused = scenario.data.get("refused", [])
        for refusal in refused if isinstance(refused, list) else [refused]:
            rule = "asked" if refusal["rule"] == "not-asked" else f"rules.{refusal['rule']}"
            shown.add(f"actions.{refusal['move']['action']}.{rule}")
        result = scenario.data.get("then", {}).get("result")
        if isinstance(result, dict) and "reason" in result:
            shown.add(f"endings.{result['reason']}")
    return shown


@functools.cache
def shown_for(variant):
    """A game that extends another leaves what it has not changed to that one's scenarios."""
    lineage = shipped.LIBRARY.merge(variant).lineage
    folders = [entry.path.parent for entry in shipped.LIBRARY.variants() if entry.id in lineage]
    files = [
        path for folder in folders for path in (*folder.glob("*.yaml"), *folder.glob("scenarios/*.yaml"))
    ]
    return set().union(*map(shown_by, files))


def rules_and_endings(rules):
    return [rule for rule in rules.describe()["rules"] if rule["type"] in ("rule", "ending")]


@pytest.mark.parametrize("variant", shipped.variants())
def test_every_rule_and_ending_of_a_rulebook_has_a_scenario(variant):
    paths = {rule["path"] for rule in rules_and_endings(turnout.load(variant))}
    assert paths
    assert sorted(paths - shown_for(variant)) == []


@pytest.mark.parametrize("entry", shipped.LIBRARY.house_rules(), ids=lambda entry: entry.id)
def test_a_house_rule_has_scenarios_and_one_for_each_rule_and_ending_that_it_adds(entry):
    variant = next(variant for variant, house_rule in shipped.house_rules() if house_rule == entry.id)
    rules = rules_and_endings(turnout.load(variant, house_rules=[entry.id]))
    assert find_scenarios(entry.path)
    assert sorted({rule["path"] for rule in rules if rule["source"] == entry.id} - shown_by(entry.path)) == []


@pytest.mark.parametrize("variant", shipped.variants())
def test_everything_that_a_player_meets_has_words(variant):
    met = ("option", "zone", "action", "rule", "ending", "tie")
    rules = [rule for rule in turnout.load(variant).describe()["rules"] if rule["type"] in met]
    assert [rule["path"] for rule in rules if not (rule["text"] or rule.get("ruling"))] == []
