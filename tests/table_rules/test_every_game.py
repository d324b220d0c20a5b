"""Every kind of table rule, in every shipped game, is refused with a reason or plays without a fault.

A short run tries a few in each game. TURNOUT_GAMES above 1 tries them all.
"""

import json
import zlib
from pathlib import Path

import pytest
import yaml
from support.conformance import shipped
from support.table_rules import load

import turnout
from turnout.core.playtest.games import play_game

SAMPLER = yaml.safe_load((Path(__file__).parent / "sampler.yaml").read_text(encoding="utf-8"))
EVERY = 1 if shipped.GAMES > 1 else 13
MOVES = 120


@pytest.mark.parametrize("variant", shipped.variants())
def test_a_table_rule_is_refused_with_a_reason_or_plays(variant):
    vocabulary = turnout.load(variant).vocabulary
    for rule in SAMPLER[shipped.variants().index(variant) % EVERY :: EVERY]:
        if reason := vocabulary.refusal(rule):
            with pytest.raises(turnout.RulebookError):
                load(variant, json.dumps(rule))
            assert reason.endswith((".", "?"))
            continue
        rules = load(variant, json.dumps(rule))
        players = min(max(3, rules.min_players), rules.max_players)
        trouble = play_game(rules, players, str(zlib.crc32(variant.encode())), max_moves=MOVES).trouble
        assert trouble is None or trouble.kind == "endless", (rule, trouble)
