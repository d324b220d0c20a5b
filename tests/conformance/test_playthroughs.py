"""One recorded game of each variant, so that any change of behaviour shows in a diff.

After a change that is meant, record them again and read the diff:

    TURNOUT_UPDATE=1 pytest tests/conformance/test_playthroughs.py
"""

import difflib
import json
import random
import re
import zlib
from pathlib import Path

import pytest
from support.conformance import shipped
from support.conformance.playing import next_move

import turnout

FOLDER = Path(__file__).parent / "playthroughs"
SEED = 1
SHORTER = {"closed-rectangle": {"width": 4, "height": 4}, "hearts": {"deals": 2}}


def spelt(move):
    return json.dumps(move.to_dict(), sort_keys=True)


def playthrough(variant):
    """Moves are picked in the order of their spelling, so the engine's own order does not matter."""
    rules = turnout.load(variant, SHORTER.get(variant))
    players = min(max(3, rules.min_players), rules.max_players)
    game, rng = rules.new_game(players, SEED), random.Random(SEED)
    headings = [f"{variant}, {players} players, seed {SEED}, as seat 0 hears it"]
    while game.result is None:
        seat, move = next_move(game, rng, order=lambda moves: sorted(moves, key=spelt))
        legal = sorted(map(spelt, game.legal_moves(seat)))
        game.play(move, seat)
        digest = zlib.crc32("".join(legal).encode())
        headings.append(f"{game.seq}. seat {seat}: {spelt(move)} of {len(legal)} ({digest:08x})")
    told = [[] for _ in headings]
    for event in game.events(0):
        # A log skips what another sentence has told, which stands in brackets here.
        told[event["seq"]].append(
            f"    ({event['text']})" if event["data"].get("told") else f"    {event['text']}"
        )
    lines = [line for heading, texts in zip(headings, told, strict=True) for line in (heading, *texts)]
    ending = {"result": game.result, **game.position()}
    return [
        *lines,
        *(f"{name}: {json.dumps(value, sort_keys=True)}" for name, value in sorted(ending.items())),
    ]


@pytest.mark.parametrize("variant", shipped.variants())
def test_a_game_plays_as_it_was_recorded(variant):
    path, played = FOLDER / f"{variant}.txt", playthrough(variant)
    if shipped.UPDATE:
        path.write_text("\n".join(played) + "\n", encoding="utf-8")
    assert path.exists(), "Record it with TURNOUT_UPDATE=1."
    recorded = path.read_text(encoding="utf-8").splitlines()
    changes = list(difflib.unified_diff(recorded, played, "recorded", "played", lineterm="", n=1))
    if changes:
        pytest.fail(
            "\n".join([*changes[:40], "If that is meant, record it with TURNOUT_UPDATE=1."]), pytrace=False
        )


@pytest.mark.parametrize("variant", shipped.variants())
def test_only_a_deal_is_told_in_the_stock_words_for_pieces_that_move(variant):
    """After a move they would tell it twice, or tell it as no player would."""
    recorded = (FOLDER / f"{variant}.txt").read_text(encoding="utf-8")
    plain = re.findall(r"^    [^(].* (?:goes|go) from .*", recorded, re.MULTILINE)
    assert [line for line in plain if not re.search(r"from the \w+ to Seat \d's \w+\.$", line)] == []
