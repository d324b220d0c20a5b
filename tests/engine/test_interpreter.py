"""The compiler is held to the interpreter, on generated rulebooks and on real ones. `soak.py` runs longer."""

from collections import Counter
from pathlib import Path

import pytest
from support.lockstep import Lockstep, play_generated
from support.planted import FAULTS, faulty, planted

import turnout
from turnout.core.checker.effects import EFFECTS
from turnout.core.language.functions import FUNCTIONS, NAMES

GAMES = 40
STRANGERS = sorted((Path(__file__).parent / "fixtures" / "written-from-the-manual" / "games").iterdir())


def test_generated_rules_mean_the_same_however_they_are_run_and_keep_their_secrets():
    tally = Counter()
    reached = set().union(*(play_generated(seed, tally) for seed in range(GAMES)))
    assert {*FUNCTIONS, *NAMES, *EFFECTS} - reached == set()
    assert tally["games"] >= 0.9 * GAMES and tally["moves"] >= 5 * GAMES
    assert min(tally["exchanges"], tally["refusals"], tally["placeholders"]) >= 5 * GAMES


@pytest.mark.parametrize(
    "variant", [entry.id for entry in turnout.Library().variants()] + STRANGERS, ids=lambda v: Path(v).stem
)
def test_a_real_game_means_the_same_however_it_is_run(variant):
    options = {"width": 3, "height": 2} if variant == "closed-rectangle" else {}
    lockstep = Lockstep(lambda: turnout.load(variant, options), seed=1)
    lockstep.play(4 if options or "gin" in str(variant) else 12)
    assert lockstep.tally["moves"] >= 1


@pytest.mark.parametrize(
    "fault", ["pieces go on top, not under", "a refusal tests no rule", "a hidden var is said"]
)
def test_the_generated_games_catch_a_planted_fault(fault):
    with planted(fault), pytest.raises(AssertionError):
        for seed in range(GAMES):
            play_generated(seed)


def test_every_planted_fault_still_has_its_place():
    assert all(function.__code__ != code for function, code in map(faulty, FAULTS))
