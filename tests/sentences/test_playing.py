"""Sentences play as they say, and what is no rule is refused."""

import json
from pathlib import Path

import pytest
import yaml
from support.readings import rules_of

import turnout
from turnout.core.scenarios import run_scenarios

HERE = Path(__file__).parent
RULES = yaml.safe_load((HERE / "house_rules.yaml").read_text(encoding="utf-8"))
EDGE_CASES = yaml.safe_load((HERE / "edge_cases.yaml").read_text(encoding="utf-8"))
NOT_RULES = yaml.safe_load((HERE / "not_rules.yaml").read_text(encoding="utf-8"))


def ids(rule):
    return rule["id"]


@pytest.mark.parametrize("rule", RULES, ids=ids)
def test_both_wordings_play_as_the_scenarios_say(rule):
    careful, casual = ([r.rules for r in rules_of(rule["game"]).reader.read_all(s)] for s in rule["says"])
    for says in rule["says"][: 1 if careful == casual else 2]:
        plays_as_its_scenarios_say(rule, says)


@pytest.mark.parametrize("rule", EDGE_CASES, ids=ids)
def test_a_reading_plays_as_it_is_said_back(rule):
    plays_as_its_scenarios_say(rule, rule["says"])


def plays_as_its_scenarios_say(rule, says):
    heading = {"turnout": 1, "house_rule": "ours", "for": [rule["game"]]}
    text = json.dumps({**heading, "rules": says, "scenarios": rule["scenarios"]}, indent=1)
    outcomes = run_scenarios(turnout.RuleText(text))
    assert len(outcomes) == len(rule["scenarios"])
    assert [str(problem) for outcome in outcomes for problem in outcome.problems] == []


@pytest.mark.parametrize("rule", [rule for rule in RULES if "views" in rule], ids=ids)
def test_open_hands_are_seen(rule):
    for says in rule["says"]:
        rules = turnout.load(rule["game"], house_rules=turnout.Sentences(says))
        for seen in rule["views"]:
            view = rules.new_game(seen["players"], seed=1).view(seen["seat"])
            assert [len(seat["zones"]["hand"]["pieces"]) for seat in view["seats"]] == seen["sees"]["hand"]
            assert not view["zones"]["stock"].get("pieces")


@pytest.mark.parametrize("rule", NOT_RULES, ids=ids)
def test_what_is_no_rule_is_refused(rule):
    with pytest.raises(turnout.RulebookError) as refused:
        turnout.load(rule["game"], house_rules=turnout.Sentences(rule["says"]))
    assert (refused.value.file, refused.value.line) == ("sentences", len(rule["says"]))
