"""Scenarios that hold pass; those that do not, or are malformed, say where and why."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from turnout import Library, RuleText
from turnout.core import scenarios
from turnout.core.scenarios import run_scenarios

MANUAL = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")
HEAD = """\
turnout: 1
for: rivers-roads-rails
scenarios:
  - name: an example
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight, river-straight], [road-curve]]
      stock: []
"""
NEXT_LINE = HEAD.count("\n") + 1
GAME = """\
turnout: 1
id: count-up
title: Count up
players: 2
deck: {pieces: [{id: cards, each: {number: 1..3}, kind: "{number}"}]}
options: {goal: {type: int, default: 2, min: 1, max: 1000000}}
zones: {pile: {seen_by: all, starts_with: deck}}
vars: {total: 0, word: {type: text}}
actions:
  add:
    choose: [{id: name, from: "['7', 'no']"}]
    do: [{increase: total}, {set: word, to: name}, {end: turn}]
endings: [{id: reached, when: total == goal}]
"""


def problems_of(text):
    return [problem for outcome in run_scenarios(RuleText(text, "mine.yaml")) for problem in outcome.problems]


def scenario_file(game, *written):
    return f"turnout: 1\nfor: {game}\nscenarios:\n" + "".join(f"  - {each}\n" for each in written)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("then: {to_move: [1]}", "Expected to_move to be [1], but found [0]."),
        ("then: {stock: 3}", "Expected the number of pieces in stock to be 3, but found 0."),
        (
            "then: {hand: {1: [road-straight]}}",
            "seat 1's hand to be [road-straight], but found [road-curve].",
        ),
        ("then: {hand: [[river-straight, road-straight], null]}", "Only the order differs."),
        ("then: {passes: 1}", "Expected passes to be 1, but found 0."),
        ("then: {phase: tricks}", "Expected phase to be tricks, but found none."),
        ("then: {board: [{kind: road-straight, cell: [0, 0], rotation: 1}]}", "on board, but did not find"),
        ("then: {board: []}", "Found on board, but did not expect: {kind: road-straight, cell: [0, 0]"),
        ("then: {result: {reason: blocked}}", "Expected the game to have ended, but it goes on."),
        ("then: {legal: [{action: pass}]}", "among the legal moves, but did not find: {action: pass}."),
        ("then: {legal: []}", "but did not expect: {action: place, piece: road-straight, cell: [0, -1]"),
        ("moves: [{action: pass}]", "move 1 to be allowed, but 'must-place' refused it: You must lay a tile"),
        ("refused: {move: {action: pass}, rule: other}", "'other' to refuse this move, but 'must-place' did"),
        (
            "refused: {move: {action: place, piece: road-straight, cell: [0, 1], rotation: 0}, rule: no-way}",
            "but it was allowed.",
        ),
        ("then: {hnad: [1, 1]}", "Did you mean 'hand'?"),
        ("then: {stock: [road-stright]}", "Did you mean 'road-straight'?"),
        ("then: {hand: [2, 1, 0]}", "There is no seat 2"),
        ("then: {hand: 2}", "Expected a list with an item for each seat"),
        ("then: {passes: many}", "Expected a whole number here, not many."),
        ("moves: [{action: place, cell: 3}]", "Expected a cell"),
        ("moves: [{action: pass, seat: 9}]", "There is no seat 9"),
        ("options: {hand_size: 99}", "hand_size"),
        ("house_rules: [hold-fife]", "hold-five"),
        ("for: roadblok", "roadblock"),
    ],
)
def test_a_failure_points_at_its_line_and_says_what_was_found(line, message):
    problem = problems_of(f"{HEAD}    {line}\n")[0]
    assert message in problem.message
    assert (problem.source, problem.line) == ("mine.yaml", NEXT_LINE)


@pytest.mark.parametrize(
    ("result", "message"),
    [
        ("none", "Expected the game to go on, but it ended"),
        ("{winners: [0]}", "Expected the winners to be [0], but found []."),
        ("{scores: [1]}", "Expected the scores to be [1], but found [140]."),
        ("{reason: filled}", "Expected the reason to be filled, but found gave-up."),
    ],
)
def test_each_part_of_a_result_is_checked(result, message):
    text = scenario_file(
        "closed-rectangle", f"{{name: x, moves: [{{action: give_up}}], then: {{result: {result}}}}}"
    )
    assert message in problems_of(text)[0].message


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            "sees: {0: {hand: [hidden]}}",
            "Expected seat 0's hand to be hidden from seat 0, who sees [2-clubs].",
        ),
        ("sees: {0: {hand: {1: [3-clubs]}}}", "Expected seat 0 to see seat 1's hand, but it is hidden."),
        ("sees: {0: {hand: {1: []}}}", "Expected seat 0 to see seat 1's hand, but it is hidden."),
        ("sees: {1: {stock: hidden}}", "Expected stock to be hidden from seat 1, who sees []."),
        (
            "sees: {1: {discard: [2-clubs]}}",
            "Expected what seat 1 sees of discard to be [2-clubs], but found",
        ),
        ("sees: {spectator: {reads: goes out}}", "Expected a spectator to read this, but the log ends: "),
        (
            "sees: {1: {never_reads: [nonsense, Begins]}}",
            "Expected seat 1 never to read this, but the log says",
        ),
        ("sees: {2: {stock: 0}}", "'2' is not a viewer of this game. There are: spectator, 0, 1."),
        ("sees: {0: {hnad: []}}", "Did you mean 'hand'?"),
        ("refused: {move: {action: play, piece: 2-clubs}}", "to be refused, but it was allowed."),
        ("refused: {move: {action: paly}}", "it is no move at all: 'paly' is not an action"),
        ("refused: {move: {action: play, piece: 2-club}}", "it is no move at all"),
    ],
)
def test_what_a_seat_sees_and_a_refusal_by_any_rule_can_fail(line, message):
    position = "{hand: [[2-clubs], [3-clubs]], discard: [K-clubs], stock: []}"
    (problem,) = problems_of(scenario_file("crazy-eights", f"name: mine\n    given: {position}\n    {line}"))
    assert (message in problem.message, problem.line) == (True, 6), problem


def test_a_hidden_var_is_seen_by_its_owner_alone():
    game = GAME.replace("{total: 0,", "{bid: {per: player, start: 4, seen_by: owner}, total: 0,")
    assert problems_of(f"{game}scenarios: [{{name: a, sees: {{1: {{bid: [hidden, 4], total: 0}}}}}}]") == []
    assert len(problems_of(f"{game}scenarios: [{{name: a, sees: {{1: {{bid: [4, hidden]}}}}}}]")) == 2


def test_all_that_does_not_hold_is_reported_in_one_run():
    assert len(problems_of(HEAD + "    then: {stock: 3, passes: x, to_move: [1]}\n")) == 3


def test_an_equivalent_rotation_is_the_same_move_and_the_same_board():
    legal = [{"action": "place", "piece": "road-straight", "cell": [0, y], "rotation": 2} for y in (1, -1)]
    then = f"    then: {{legal: {legal}, board: [{{kind: road-straight, cell: [0, 0], rotation: 2}}]}}\n"
    assert problems_of(HEAD + then) == []


def test_values_take_the_types_that_the_game_declares():
    text = f"""{GAME}scenarios:
  - {{name: a, given: {{pile: [3, 1]}}, moves: [{{action: add, name: 7}}], then: {{pile: [3, 1], word: 7}}}}
  - {{name: b, moves: [{{action: add, name: no}}], then: {{word: no, total: "1"}}}}
"""
    assert [outcome.ok for outcome in run_scenarios(RuleText(text))] == [True, True]


def test_a_rulebook_runs_the_scenario_files_and_house_rules_in_its_own_folder(tmp_path):
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "house-rules").mkdir()
    (tmp_path / "rulebook.yaml").write_text(GAME + "scenarios: [{name: inside, then: {total: 0}}]\n")
    (tmp_path / "scenarios.yaml").write_text(scenario_file("count-up", "{name: beside, then: {total: 1}}"))
    (tmp_path / "scenarios" / "more.yml").write_text(
        scenario_file("count-up", "{name: below, house_rules: [head-start], then: {total: 1}}")
    )
    (tmp_path / "scenarios" / "other.yaml").write_text(scenario_file("foursies", "{name: another game's}"))
    (tmp_path / "house-rules" / "head-start.yaml").write_text(
        "turnout: 1\nhouse_rule: head-start\ntitle: A head start\nfor: [count-up]\n"
        "changes: [{set: vars.total.start, to: 1}]\nscenarios: [{name: ahead, then: {total: 1}}]\n"
    )

    outcomes = run_scenarios(tmp_path / "rulebook.yaml")

    assert [(o.name, o.ok) for o in outcomes] == [("inside", True), ("beside", False), ("below", True)]
    assert outcomes[1].problems[0].source.endswith("scenarios.yaml")
    assert [o.ok for o in run_scenarios(tmp_path / "house-rules" / "head-start.yaml")] == [True]


def test_a_house_rule_for_a_part_runs_on_a_game_that_has_the_part():
    text = """\
turnout: 1
house_rule: most-wins
title: The most tiles win
for: [edge-matching]
changes: [{set: scoring.wins, to: highest}]
scenarios: [{name: it starts, then: {result: none}}]
"""
    assert [outcome.ok for outcome in run_scenarios(RuleText(text))] == [True]


@pytest.mark.parametrize("ref", ["no-such-game", Path("no-such-file.yaml"), RuleText("{"), RuleText("")])
def test_a_file_that_cannot_be_read_is_one_failed_outcome(ref):
    (outcome,) = run_scenarios(ref)
    assert not outcome.ok
    assert outcome.problems


@pytest.mark.parametrize("library", [None, Library(paths=False)])
def test_posted_text_cannot_name_a_file(tmp_path, library):
    path = tmp_path / "rulebook.yaml"
    path.write_text(GAME)
    for text in (
        scenario_file(path, "{name: x}"),
        scenario_file("foursies", f"{{name: x, house_rules: [{path}]}}"),
    ):
        (outcome,) = run_scenarios(RuleText(text), library)
        assert "path" in outcome.problems[0].message


def test_a_library_that_takes_no_paths_still_runs_the_scenarios_beside_a_rulebook():
    outcomes = run_scenarios("foursies", Library(paths=False))
    assert len(outcomes) > 1
    assert all(outcome.ok for outcome in outcomes)


def test_posted_text_may_have_only_so_many_scenarios():
    written = [f"{{name: number {number}}}" for number in range(scenarios.POSTED_SCENARIOS + 1)]
    (outcome,) = run_scenarios(RuleText(scenario_file("foursies", *written)))
    assert "at most 100 scenarios" in outcome.problems[0].message


@pytest.mark.parametrize("none", ["none", '"none"', "'None'", "null"])
def test_quotes_round_none_make_no_difference_where_no_word_could_be_meant(none):
    assert not problems_of(scenario_file("foursies", f"{{name: it goes on, then: {{result: {none}}}}}"))
    assert problems_of(scenario_file("foursies", f"{{name: nobody moves, then: {{to_move: {none}}}}}"))


def test_posted_scenarios_share_a_time_limit_and_files_have_none(monkeypatch, tmp_path):
    monkeypatch.setattr(scenarios.runner, "POSTED_SECONDS", 0)
    text = scenario_file("foursies", "{name: one}", "{name: two}")
    (tmp_path / "mine.yaml").write_text(text)

    assert ["were stopped" in problem.message for problem in problems_of(text)] == [True, True]
    assert [outcome.ok for outcome in run_scenarios(tmp_path / "mine.yaml")] == [True, True]


WORDS = "action place pass piece cell rotation seat kind move rule hand board stock turn phase legal result"
NAMES = st.sampled_from(
    [*WORDS.split(), "to_move", "winners", "reason", "road-curve", "hand_size", "0", "²", ""]
)
VALUES = st.recursive(
    NAMES | st.integers(-2, 4) | st.sampled_from([None, True, 1.5, 10**30]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=8,
)
MOVES = st.fixed_dictionaries(
    {"action": st.sampled_from(["place", "pass"])},
    optional=dict.fromkeys(["piece", "cell", "rotation", "seat", "kind"], VALUES),
)
TABLES = st.dictionaries(NAMES, VALUES | st.lists(MOVES, max_size=2), max_size=2)
ENTRIES = (
    st.tuples(st.sampled_from(["given", "then", "stacked", "shuffles", "options"]), TABLES)
    | st.tuples(st.just("moves"), st.lists(MOVES, max_size=2))
    | st.tuples(st.just("refused"), st.fixed_dictionaries({"move": MOVES, "rule": NAMES}))
    | st.tuples(st.sampled_from(scenarios.runner._KEYWORDS), VALUES)
)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(ENTRIES, min_size=1, max_size=2))
def test_a_malformed_scenario_is_an_outcome_and_never_a_traceback(entries):
    written = {"turnout": 1, "for": "foursies", "scenarios": [{"name": "damaged", **dict(entries)}]}
    (outcome,) = run_scenarios(RuleText(yaml.safe_dump(written), "mine.yaml"))
    assert outcome.ok != bool(outcome.problems)
    assert all(problem.source == "mine.yaml" for problem in outcome.problems)


def test_pytest_makes_a_test_of_each_scenario_and_leaves_other_yaml_alone(tmp_path):
    held, broken = "{name: same, then: {marker: 1}}", "{name: same, then: {marker: 2}}"
    (tmp_path / "mine.yml").write_text(scenario_file("foursies", held, broken), encoding="utf-16")
    (tmp_path / "damaged.yaml").write_text("turnout: 1\nscenarios: [\n")
    (tmp_path / "load-test.yaml").write_text("scenarios: [{name: login}]\n")
    (tmp_path / "election.yaml").write_text("turnout: 61\nscenarios: [{name: rain}]\n")
    (tmp_path / "template.yaml").write_text("{{ not yaml")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "turnout.core.scenarios.collector"]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    assert "2 failed, 1 passed" in run.stdout
    assert re.search(
        r"mine.yml:5:\d+: Expected the number of pieces in marker to be 2, but found 1", run.stdout
    )
    assert "Traceback" not in run.stdout


def test_the_examples_in_the_manual_hold():
    examples = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)
    assert [[outcome.ok for outcome in run_scenarios(RuleText(text))] for text in examples] == [
        [True],
        [True],
        [True],
    ]
    (problem,) = problems_of(examples[0].replace("to_move: [1]", "to_move: [0]"))
    assert str(problem) in MANUAL
    exec(re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)[0], {})
