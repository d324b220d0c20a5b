import json
import subprocess
import sys
from pathlib import Path

import pytest
from support.command_line import report_of, turnout_command, write_house_rule

import turnout
from turnout.cli.main import COMMANDS

GAMES = [entry.id for entry in turnout.Library().variants()]
MARKUP = "[bold]loud[/bold] [/nothing] :smile:"
ESCAPES = "\x1b]0;owned\x07\x1b[31m\x9b\u202e"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command):
    assert f"turnout {command}" in turnout_command([command, "--help"]).output


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("lsit", "Did you mean 'list'?"),
        ("explain haerts", "Did you mean 'hearts'?"),
        ("explain missing.yaml", "missing.yaml: There is no such file."),
        ("explain hearts --house-rule exactly-10", "Did you mean 'exactly-100'?"),
        ("explain hearts --option target", "name=value"),
        ("explain hearts --option traget=5", "Did you mean 'target'?"),
        ("explain hearts --option target=lots", "target"),
        ("play hearts --players 3", "for 4 players"),
        ("play tic-tac-toe --humans 3", "for 2 players"),
        ("play tic-tac-toe --players 2 --seat 2", "Seats count from 0"),
        ("play tic-tac-toe --watch --humans 1", "only one of"),
        ("play tic-tac-toe --seed x", "whole number"),
        ("play tic-tac-toe --record nowhere/game.json", "not a folder"),
        ("playtest hearts --players 9", "for 4 players"),
        ("playtest hearts --games 0", "--games"),
        ("check hold-fiev", "Did you mean 'hold-five'?"),
        ("check .", "no rule files"),
        ("replay missing.json", "missing.json"),
        ("new deck nowhere/cards", "No such file or directory"),
        ("list --rules nowhere", "does not exist"),
    ],
)
def test_a_wrong_call_exits_with_2_and_says_why(line, words):
    assert words in turnout_command(line, code=2).stderr


def test_a_broken_file_exits_with_1_and_its_problems_come_as_json_too():
    rule = write_house_rule("typo", "hearts", "{set: options.traget.default, to: 5}")
    report = report_of(f"explain hearts --house-rule {rule}", code=1)
    assert not report["ok"]
    assert [(problem["source"], problem["line"]) for problem in report["problems"]] == [(rule, 6)]


@pytest.mark.parametrize(
    "line",
    [
        "list --rules .",
        "explain tic-tac-toe --house-rule loud.yaml",
        "play tic-tac-toe --house-rule loud.yaml --bot random",
        "play tic-tac-toe --house-rule loud.yaml --bot random --watch",
        "playtest tic-tac-toe --house-rule loud.yaml --games 2 --workers 1",
        "check loud.yaml",
    ],
)
def test_text_from_a_rule_file_is_never_markup(line):
    words = f'"{MARKUP}"'
    Path("loud.yaml").write_text(
        f"turnout: 1\nhouse_rule: loud\ntitle: {words}\nfor: [tic-tac-toe]\nchanges:\n"
        f"  - {{set: title, to: {words}}}\n"
        f"  - {{add: actions.mark.do, item: {{id: shout, say: {words}}}}}\n"
        f"  - {{add: endings, item: {{id: never, when: false, about: {words}}}}}\n"
        f"scenarios: [{{name: {words}, then: {{board: 5}}}}]\n"
    )
    output = turnout_command(line, "1\n" * 5, code=int(line.startswith("check"))).output
    assert MARKUP in output


def test_escapes_in_a_file_its_name_or_a_record_never_reach_the_terminal():
    Path(f"{ESCAPES}.yaml").write_text(f"turnout: 1\nid: x {ESCAPES}\n", encoding="utf-8")
    record = turnout.load("kuhn-poker").new_game().record()
    Path("game.json").write_text(json.dumps(record).replace("Kuhn poker", json.dumps(ESCAPES)[1:-1]))
    for line, code in (("check .", 1), ("list --rules .", 0), ("replay game.json --show", 0)):
        output = turnout_command(line, code=code).output
        assert "owned" in output and not set(output) & set("\x1b\x07\x9b\u202e")


def test_list_shows_each_game_with_the_house_rules_on_offer():
    listed = report_of("list")
    games = {game["id"]: game for game in listed["variants"]}
    assert list(games) == GAMES
    assert games["hearts"]["house_rules"] == ["exactly-100", "moon-choice"]
    assert next(rule for rule in listed["house_rules"] if rule["id"] == "stacking")["requires"] == [
        "draw-two"
    ]


def test_list_shows_a_folder_s_rules_and_its_broken_files():
    write_house_rule("mine", "hearts", "{set: options.target.default, to: 5}")
    Path("broken.yaml").write_text("turnout: 1\nid: [")
    result = turnout_command("list --rules .")
    assert "The rule mine" in result.stdout
    assert "broken.yaml:2" in result.stderr


def test_a_small_command_loads_no_web_framework():
    program = (
        "import sys; from turnout.cli.main import main; main(['check', 'kuhn-poker'], standalone_mode=False);"
        "assert not {'litestar', 'sqlalchemy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)


def test_a_console_without_unicode_gets_the_rules_all_the_same(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    command = [sys.executable, "-m", "turnout", "explain", "hearts", "--house-rule", "exactly-100"]
    assert b"follow the suit" in subprocess.run(command, check=True, capture_output=True).stdout
