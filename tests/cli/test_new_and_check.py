import json
import shlex
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from support.command_line import forbid, report_of, turnout_command, write_house_rule

import turnout


def edit(name, old, new):
    text = Path(name).read_text()
    assert old in text
    Path(name).write_text(text.replace(old, new))


@pytest.mark.parametrize(("kind", "scenarios"), [("game", 1), ("deck", 0), ("house-rule", 1)])
def test_a_new_file_passes_its_check_and_points_at_its_schema(kind, scenarios):
    turnout_command(["new", kind, "Zoë's first"])
    (checked,) = report_of("check zoes-first.yaml")["checked"]
    assert len(checked["scenarios"]) == scenarios
    text = Path("zoes-first.yaml").read_text()
    address = text.splitlines()[0].removeprefix("# yaml-language-server: $schema=")
    schema = json.loads(Path(url2pathname(urlparse(address).path)).read_text())
    assert schema["title"].lower().endswith({"game": "rulebook"}.get(kind, kind.replace("-", " ")))


@pytest.mark.parametrize("game", [entry.id for entry in turnout.Library().variants()])
def test_a_house_rule_can_be_started_for_any_game(game):
    turnout_command(f"new house-rule short --for {game}")
    assert report_of("check short.yaml --games 1")["checked"][0]["scenarios"][0]["ok"]


@pytest.mark.parametrize("name", ["no", "007", "null"])
def test_a_name_that_yaml_would_misread_still_makes_a_game(name):
    turnout_command(["new", "game", name])
    assert turnout.load(f"{name}.yaml").id == name


def test_new_never_overwrites_a_file_or_hides_a_shipped_one():
    Path("mine.yaml").write_text("precious")
    assert "already exists" in turnout_command("new game mine", code=2).stderr
    assert Path("mine.yaml").read_text() == "precious"
    assert "already has a game" in turnout_command("new game hearts", code=2).stderr
    assert "letters or digits" in turnout_command("new game '!!'", code=2).stderr


def test_all_problems_of_all_files_come_in_one_run():
    for line in ("new game climb", "new deck cards", "new house-rule again"):
        turnout_command(line)
    edit("climb.yaml", "count(pile) > 0", "count(pyle) > 0")
    edit("climb.yaml", "say: The pile is cleared.", "sya: The pile is cleared.")
    edit("cards.yaml", '"{colour}-{number}"', '"{color}-{number}"')
    edit("again.yaml", "- again: me", "- agian: me")
    Path("empty.yaml").write_text("")
    problems = report_of("check climb.yaml cards.yaml again.yaml empty.yaml", code=1)["problems"]
    messages = " ".join(problem["message"] for problem in problems)
    assert all(f"'{cure}'" in messages for cure in ("pile", "say", "colour", "again")), messages
    assert sorted(problem["source"] for problem in problems) == [
        *("again.yaml", "cards.yaml", "climb.yaml", "climb.yaml", "empty.yaml")
    ]
    assert "5 problems found." in turnout_command("check .", code=1).output


def test_a_house_rule_is_checked_against_every_game_that_it_is_for():
    rule = write_house_rule("small", "crazy-eights, tic-tac-toe", forbid("mark", "false"))
    (checked,) = report_of(f"check {rule}", code=1)["checked"]
    assert checked["variants"] == ["tic-tac-toe"]
    assert "mark" in checked["problems"][0]["message"]


def test_a_house_rule_for_a_part_is_checked_against_the_games_made_of_it():
    variants = report_of("check youngest-wins-ties --games 0")["checked"][0]["variants"]
    assert {"rivers-roads-rails", "loose-caboose-colours"} <= set(variants)
    assert len(variants) == len(set(variants))


def test_a_house_rule_for_no_known_game_is_told_the_nearest():
    rule = write_house_rule("lost", "haerts", "{set: options.target.default, to: 5}")
    assert "lost.yaml:4:7: There is no game called 'haerts'. Did you mean 'hearts'?" in (
        turnout_command(f"check {rule}", code=1).output
    )


def test_a_part_is_checked_through_the_games_that_include_it():
    Path("extra.yaml").write_text("turnout: 1\npart: extra\nendings: [{id: odd, when: nonsense > 1}]\n")
    assert "no game includes" in turnout_command("check extra.yaml").output
    turnout_command("new game climb")
    edit("climb.yaml", "players: {", "include: [extra]\nplayers: {")
    part, _ = report_of("check extra.yaml climb.yaml", code=1)["checked"]
    assert "nonsense" in part["problems"][0]["message"]


def test_a_part_is_not_passed_on_the_strength_of_a_shipped_one_with_its_id():
    Path("mine.yaml").write_text(
        "turnout: 1\npart: fewest-pieces\nendings: [{id: odd, when: nonsense > 1}]\n"
    )
    assert "no game includes" in turnout_command("check mine.yaml").output


def test_a_failing_scenario_fails_the_check_at_its_line():
    Path("examples.yaml").write_text(
        "turnout: 1\nfor: tic-tac-toe\nscenarios:\n"
        "  - {name: right, then: {to_move: [0]}}\n  - {name: wrong, then: {to_move: [1]}}\n"
    )
    output = turnout_command("check examples.yaml", code=1).output
    assert "1 of 2 scenarios passed" in output
    assert "Scenario 'wrong':\nexamples.yaml:5:" in output


def test_rules_that_are_fine_alone_and_stuck_together_are_shown_with_a_seed():
    one = write_house_rule("no-first-pass", "kuhn-poker", forbid("pass", "turn_number == 1"))
    other = write_house_rule("no-first-bet", "kuhn-poker", forbid("bet", "turn_number == 1"))
    *alone, together = report_of(f"check {one} {other}", code=1)["checked"]
    assert [checked["ok"] for checked in alone] == [True, True]
    (trouble,) = together["trouble"]
    assert trouble["kind"] == "stuck"
    assert f"--seed {trouble['seed']}" in trouble["watch"]
    assert "Game over (stuck)" in turnout_command(shlex.split(trouble["watch"])[1:]).output


def test_conflicting_house_rules_fail_when_named_together_but_may_share_a_folder():
    one, other = (
        write_house_rule(f"to-{n}", "hearts", f"{{set: options.target.default, to: {n}}}") for n in (5, 6)
    )
    together = turnout_command(f"check {one} {other} --games 0", code=1).output.split("FAIL")[1]
    assert f"{one}:6" in together and f"{other}:6" in together
    turnout_command("check . --games 0")


def test_a_rule_that_fails_in_play_fails_the_check():
    oops = "{id: oops, when: 1 // (3 - count(board)) > 5, end: turn}"
    rule = write_house_rule("divide", "tic-tac-toe", f"{{add: actions.mark.do, item: {oops}}}")
    (trouble,) = report_of(f"check {rule}", code=1)["checked"][0]["trouble"]
    assert (trouble["kind"], trouble["house_rule"], trouble["moves"]) == ("rule_fault", "divide", 2)


def test_records_and_reports_in_a_folder_are_not_taken_for_rule_files():
    turnout_command("new deck cards")
    turnout_command("play kuhn-poker --watch --bot random --record game.json")
    assert [checked["name"] for checked in report_of("check .")["checked"]] == ["cards.yaml"]


@pytest.mark.parametrize("name", ["mine.yaml", "."])
def test_the_ending_that_notepad_adds_is_pointed_out(name):
    Path("mine.yaml.txt").write_text("turnout: 1\n")
    assert "Take '.txt' off the name of 'mine.yaml.txt'" in turnout_command(f"check {name}", code=2).stderr
