"""The layout, the picture and the examples of docs/closed-rectangle.md."""

import json
import re
import shlex
import shutil
from pathlib import Path
from xml.etree import ElementTree

from click.testing import CliRunner

import turnout
from turnout.cli.main import main

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "closed-rectangle.md").read_text(encoding="utf-8")
RECORD = json.loads((DOCS / "closed-rectangle.json").read_text(encoding="utf-8"))
MOVES = [entry["move"] for entry in RECORD["moves"]]
SVG = "{http://www.w3.org/2000/svg}"

ONE_NETWORK = """
turnout: 1
house_rule: one-network
title: Only one network wins
for: [closed-rectangle]
changes:
  - set: endings.filled.when
    to: spaces_left == 0 and connected(board)
"""


def blocks(language):
    found = re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL)
    assert found
    return found


def test_the_shipped_record_replays_to_a_win_with_all_140_tiles():
    game = turnout.replay(RECORD)
    assert (game.result["winners"], game.result["scores"]) == ([0], [0])
    assert len(game.position()["board"]) == 140


def test_the_shipped_layout_is_one_network_of_the_shipped_deck():
    game = turnout.load("closed-rectangle", house_rules=[turnout.RuleText(ONE_NETWORK)]).new_game(1)
    for move in MOVES:
        game.play(move)
    assert game.result["winners"] == [0]


def test_the_picture_shows_the_shipped_layout():
    picture = ElementTree.parse(DOCS / "closed-rectangle.svg")
    names = {f"#{kind.get('id')}": kind.findtext(f".//{SVG}title") for kind in picture.find(f"{SVG}defs")}
    drawn = set()
    for tile in picture.findall(f"{SVG}use"):
        x, y, degrees = map(int, re.findall(r"\d+", tile.get("transform"))[:3])
        drawn.add((names[tile.get("href")], x // 100, y // 100, degrees // 90))
    named = {entry["kind"]: entry["name"] for entry in turnout.load("closed-rectangle").describe()["deck"]}
    assert drawn == {(named[move["piece"]], *move["cell"], move["rotation"]) for move in MOVES}


def test_the_commands_print_what_the_page_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("docs").mkdir()
    shutil.copy(DOCS / "closed-rectangle.json", "docs")
    Path("lost-split.yaml").write_text(blocks("yaml")[0], encoding="utf-8")
    for example in "".join(blocks("console")).split("$ turnout ")[1:]:
        command, _, printed = example.partition("\n")
        result = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        assert printed.strip() in result.stdout


def test_the_python_example_runs():
    exec(blocks("python")[0], {})
