"""The examples of the README and of the pages on games, Python and plugins.

Other pages are tested with their parts.
"""

import doctest
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support.command_line import turnout_command
from support.http import need

import turnout
from turnout.api.testing import running_server

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", ["python.md", "plugins.md", "messages.md"])
def test_the_python_examples_give_what_they_show(page):
    outcome = doctest.testfile(str(ROOT / "docs" / page), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def test_the_readmes_game_by_curl_makes_a_move():
    need(shutil.which("curl") and shutil.which("bash"), "curl")
    (script,) = blocks("README.md", "bash")
    with running_server() as server:
        script = script.replace("http://127.0.0.1:8000", server.url)
        assert subprocess.check_output(["bash", "-euo", "pipefail", "-c", script], text=True) == "[1]\n"


def test_the_readmes_house_rule_swaps_hands():
    (text,) = blocks("README.md", "yaml")
    rules = turnout.load("loose-caboose-colours", house_rules=[turnout.RuleText(text)])
    game = rules.new_game(players=2, given={"hand": [["red-1", "blue-2"], ["green-4"]], "discard": ["red-5"]})
    game.play({"action": "play", "piece": "red-1", "partner": 1})
    assert game.position()["hand"] == [["green-4"], ["blue-2"]]


def test_the_game_of_the_manual_passes_its_own_commands():
    Path("nines.yaml").write_text(blocks("docs/writing-a-game.md", "yaml")[0], encoding="utf-8")
    commands = blocks("docs/writing-a-game.md", "sh")[0].splitlines()
    _, explained, playtested = (turnout_command(line.removeprefix("turnout ")).output for line in commands)
    assert "The total may not pass 30." in explained
    assert "three-points" in playtested


def test_the_manuals_game_with_phases_passes_its_scenario():
    Path("one-trick.yaml").write_text(blocks("docs/writing-a-game.md", "yaml")[1], encoding="utf-8")
    assert "1 scenario" in turnout_command("check one-trick.yaml").output


@pytest.mark.parametrize("game", turnout.Library().variants(), ids=lambda entry: entry.id)
def test_a_game_printed_as_yaml_is_the_same_game(game):
    Path("copy.yaml").write_text(turnout_command(f"explain {game.id} --yaml").stdout, encoding="utf-8")
    assert turnout.load("copy.yaml").resolved() == turnout.load(game.id).resolved()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert page.name == "README.md" or f"docs/{page.name}" in PAGES[0].read_text(encoding="utf-8")
