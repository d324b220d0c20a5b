"""`turnout solve`, from rule files to a layout that the engine accepts."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import turnout
from turnout.cli.main import main
from turnout.core.errors import SetupError
from turnout.core.solver import solve

ROOT = Path(__file__).parents[2]
SMALL = ["closed-rectangle", "--option", "width=4", "--option", "height=2"]

# No name here is one that the shipped solitaire uses.
MOSAIC = """
turnout: 1
id: mosaic
title: Mosaic
players: 1
deck:
  pieces:
    - {id: bend, name: "<script>bend</script>", count: 8, attributes: {edges: [ab, ba, .., ..]}}
    - {id: lawn, count: 1, attributes: {edges: [.., .., .., ..]}}
    - {id: lost, count: 0, attributes: {edges: [ab, .., ba, ..]}}
options:
  across: {type: int, default: 2, min: 1, max: 9}
zones:
  bag: {seen_by: all, starts_with: deck}
  floor: {grid: square, width: across, height: 2, seen_by: all}
actions:
  cement:
    choose:
      - {id: spot, from: empty_cells(floor)}
      - {id: stone, from: bag}
      - {id: twist, from: rotations(stone)}
    rules:
      - {id: match, require: "fits(floor, stone, spot, twist)", else: It must match.}
    do:
      - {place: stone, to: floor, at: spot, rotation: twist}
endings:
  - {id: done, when: count(floor) == across * 2, winners: players}
"""


def run(*arguments):
    return CliRunner().invoke(main, ["solve", *map(str, arguments)], catch_exceptions=False)


def report(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def house_rule(*changes):
    rule = {"turnout": 1, "house_rule": "ours", "title": "Ours", "for": ["closed-rectangle"]}
    return turnout.RuleText(json.dumps(rule | {"changes": changes}))


def frame(width, height, *changes):
    return turnout.load("closed-rectangle", {"width": width, "height": height}, [house_rule(*changes)])


@pytest.fixture
def mosaic(tmp_path):
    path = tmp_path / "mosaic.yaml"
    path.write_text(MOSAIC)
    return path


@pytest.mark.parametrize("flags", [[], ["--connected"]])
def test_all_140_tiles_fill_the_frame(flags):
    found = report("closed-rectangle", "--seed", 4, "--time-limit", 900, *flags)
    assert found["status"] == "solved"
    rules = turnout.load("closed-rectangle")
    game = rules.new_game(1)
    for move in found["moves"]:
        game.play(move)
    assert game.result["winners"] == [0]
    laid = Counter(move["piece"] for move in found["moves"])
    assert laid == {entry["kind"]: entry["count"] for entry in rules.describe()["deck"]}
    assert found["networks"] == 1 or not flags


def test_a_game_with_its_own_names_and_deck_is_solved(mosaic):
    found = report(mosaic)
    assert found["status"] == "solved"
    assert {move["action"] for move in found["moves"]} == {"cement"}
    assert {(move["stone"], *move["spot"], move["twist"]) for move in found["moves"]} == {
        ("bend", 0, 0, 1),
        ("bend", 1, 0, 2),
        ("bend", 1, 1, 3),
        ("bend", 0, 1, 0),
    }


@pytest.mark.parametrize(
    ("across", "flags", "status", "networks"),
    [(4, [], "solved", 2), (4, ["--connected"], "impossible", None), (3, [], "impossible", None)],
)
def test_a_small_deck_gets_its_known_answer(mosaic, across, flags, status, networks):
    found = report(mosaic, "--option", f"across={across}", *flags)
    assert (found["status"], found["networks"]) == (status, networks)
    assert bool(found["moves"]) == (status == "solved")


def test_a_corrected_deck_file_gets_its_own_answer(tmp_path):
    deck = (ROOT / "decks/rivers-roads-rails.yaml").read_text(encoding="utf-8")
    (tmp_path / "my-box.yaml").write_text(deck.replace("count: 8", "count: 7"), encoding="utf-8")
    found = report("closed-rectangle", "--rules", tmp_path)
    assert found["status"] == "impossible"
    assert "the deck has 139" in found["reason"]


def test_running_out_of_time_is_unknown_and_leaves_files_alone(tmp_path):
    (tmp_path / "old.svg").write_text("old")
    result = run("closed-rectangle", "--time-limit", 1e-6, "--svg", tmp_path / "old.svg")
    assert result.exit_code == 0
    assert result.stdout.startswith("unknown: Time ran out")
    assert (tmp_path / "old.svg").read_text() == "old"


def test_the_record_replays_and_names_stay_text_in_the_picture(mosaic, tmp_path):
    result = run(mosaic, "--svg", tmp_path / "a.svg", "--record", tmp_path / "a.json")
    assert result.stdout.startswith("┌─┐\n└─┘\nsolved: 4 tiles")
    assert turnout.replay(json.loads((tmp_path / "a.json").read_text())).result["winners"] == [0]
    tags = Counter(node.tag.partition("}")[2] for node in ElementTree.parse(tmp_path / "a.svg").iter())
    assert (tags["use"], tags["script"]) == (4, 0)


def test_progress_goes_to_standard_error():
    result = run(*SMALL, "--json", "--time-limit", 99)
    assert " of 99 s: " in result.stderr
    assert json.loads(result.stdout)["status"] == "solved"


def test_a_layout_that_a_rule_refuses_is_not_trusted():
    rule = {"id": "not-there", "require": "count(board) < 3", "else": "Three is plenty."}
    answer = solve(frame(2, 2, {"add": "actions.place.rules", "item": rule}))
    assert (answer.status, answer.moves, answer.record) == ("unknown", [], None)
    assert "move 4" in answer.reason and "'not-there'" in answer.reason


def test_a_layout_that_does_not_win_is_not_trusted():
    answer = solve(frame(2, 2, {"set": "endings.filled.winners", "to": "none"}))
    assert answer.status == "unknown"
    assert "does not win" in answer.reason


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"remove": "actions.place.rules.stay-inside"}, "unknown"),
        ({"set": "endings.gave-up.winners", "to": "players"}, "unknown"),
        (
            {"add": "actions.place.rules", "item": {"id": "more", "require": "true", "else": "No."}},
            "impossible",
        ),
        ({"set": "zones.board.width", "to": "3"}, "impossible"),
        ({"remove": "deck.pieces.switches"}, "impossible"),
    ],
)
def test_a_proof_does_not_stand_under_a_house_rule_that_might_loosen_the_puzzle(change, status):
    assert solve(frame(2, 1, change)).status == status


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["hearts"], "cannot be played alone"),
        (["rivers-roads-rails"], "a grid with a size"),
        (["closed-rectangel"], "closed-rectangle"),
        ([*SMALL, "--option", "width=0"], "width"),
        ([*SMALL, "--seed", "x"], "--seed"),
        *(([*SMALL, "--time-limit", limit], "--time-limit") for limit in ("0", "-1", "nan", "inf", "soon")),
        ([*SMALL, "--svg", "nowhere/a.svg"], "'nowhere'"),
        ([*SMALL, "--record", "."], "is a directory"),
        ([*SMALL, "--svg", "a", "--record", "a"], "the same file"),
    ],
)
def test_a_wrong_call_is_told_why(arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*arguments)
    assert result.exit_code == 2
    assert words in result.stderr


def test_a_deck_with_a_piece_that_is_no_tile_is_refused(mosaic):
    mosaic.write_text(MOSAIC.replace(", attributes: {edges: [.., .., .., ..]}", ""))
    result = run(mosaic)
    assert result.exit_code == 2
    assert "'lawn' has no edges" in result.stderr


def test_a_puzzle_too_large_to_model_is_refused():
    rules = frame(60, 60, {"set": "deck.pieces.road-curve.count", "to": 3500})
    with pytest.raises(SetupError, match="at most 500,000"):
        solve(rules)


def test_without_or_tools_it_says_how_to_install_it():
    program = "import sys; sys.modules['ortools'] = None; from turnout.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "solve", *SMALL], capture_output=True, text=True)
    assert done.returncode == 2
    assert "pip install 'turnout[solve]'" in done.stderr
    assert "Traceback" not in done.stderr
