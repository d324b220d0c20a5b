"""Better weights for some habits, from games that were played by them."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from statistics import fmean
from typing import NamedTuple

from turnout.core.bots.habits import Case, Weights, traits_of

_FADING = 0.7  # the part of the later changes of score that is put down to a move, at each change
_STEP, _LARGEST_STEP, _DOUBT = 7.0, 1.0, 100.0


class Decision(NamedTuple):
    seat: int
    cases: list[tuple[Case, ...]]  # by move
    odds: list[float]
    chosen: int


Stretch = tuple[list[Decision], list[float]]  # decisions, and the gains in lead that followed


def improved(weights: Weights, games: list[list[Stretch]], caution: float) -> Weights:
    """One step along the policy gradient, scaled for each weight by how much was seen of its trait.

    So many standard errors of each slope as `caution` says are put down to luck.
    """
    slopes, evidence = defaultdict[Hashable, float](float), defaultdict[Hashable, float](float)
    for case, (slope, seen) in _by_case(_judged(games)).items():
        for trait, amount in traits_of(case):
            slopes[trait] += slope * amount
            evidence[trait] += seen * amount * amount
    weights = dict(weights)
    for trait, slope in slopes.items():
        sure = max(0.0, abs(slope) - caution * math.sqrt(evidence[trait]))
        step = min(_LARGEST_STEP, _STEP * sure / (evidence[trait] + _DOUBT))
        weights[trait] = weights.get(trait, 0.0) + math.copysign(step, slope)
    return weights


def _judged(games: list[list[Stretch]]) -> list[tuple[Decision, float]]:
    judged: list[tuple[Decision, float]] = []
    for stretches in games:
        later: Sequence[float] = ()
        for decisions, gains in reversed(stretches):
            later = (
                [gain + _FADING * more for gain, more in zip(gains, later, strict=True)] if later else gains
            )
            judged += [(decision, later[decision.seat]) for decision in decisions]
    return judged


def _by_case(judged: list[tuple[Decision, float]]) -> dict[Case, list[float]]:
    """The slope for each case, and how much was seen of it."""
    outcomes = [outcome for _, outcome in judged] or [0.0]
    mean = fmean(outcomes)
    spread = math.sqrt(fmean([(outcome - mean) ** 2 for outcome in outcomes])) or 1.0
    tallies: defaultdict[Case, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for (_, cases, odds, chosen), outcome in judged:
        surprise, total = (outcome - mean) / spread, sum(odds)
        for number, odd in enumerate(odds):
            chance = odd / total
            slope, seen = surprise * ((number == chosen) - chance), chance * (1 - chance)
            for case in cases[number]:
                tally = tallies[case]
                tally[0] += slope
                tally[1] += seen
    return tallies
