"""What a release stored opens in every later one.

The fixtures are never regenerated: add new ones beside them.
"""

import json
from pathlib import Path

import pytest

import turnout

FIXTURES = sorted((Path(__file__).parent / "fixtures").glob("format-*.json"))


def stored(path=FIXTURES[0]):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
def test_a_stored_record_replays_and_a_stored_snapshot_plays_on_to_the_same_end(path):
    record, snapshot = stored(path)["record"], stored(path)["snapshot"]
    whole = turnout.replay(record)
    game = turnout.Rules.from_resolved(record["rules"]).restore(snapshot)
    assert 0 < game.seq < whole.seq
    for step in record["moves"][game.seq :]:
        game.play(step["move"], step["seat"])
    assert game.result == record["result"] is not None
    assert game.position() == whole.position()


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda record: record.update(format=2), "newer Turnout"),
        (lambda record: record["rules"].update(format=3), "newer Turnout"),
        (lambda record: record.pop("moves"), "damaged"),
        (lambda record: record["setup"].pop("seed"), "no 'seed'"),
        (lambda record: record["setup"].update(players=99), "damaged"),
        (lambda record: record["rules"]["rulebook"].update(zones=[1]), "damaged"),
        (lambda record: record["rules"]["rulebook"]["actions"].update(x={"do": 7}), "damaged"),
        (lambda record: record["moves"][2].update(move={"action": "cheat"}), "Move 3"),
        (lambda record: record["chance"][0]["order"].reverse(), "chance"),
        (lambda record: record["result"].update(winners=[9]), "result"),
    ],
)
def test_a_record_that_was_tampered_with_is_refused(damage, said):
    record = stored()["record"]
    damage(record)
    with pytest.raises(turnout.RecordError, match=said):
        turnout.replay(record)


def test_a_snapshot_of_another_game_is_refused():
    with pytest.raises(turnout.RecordError, match="not of these rules"):
        turnout.load("tic-tac-toe").restore(stored()["snapshot"])
