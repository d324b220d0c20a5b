"""What each piece costs the side that takes it in a trick, found by fitting the scores of practice games."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

_SWEEPS = 12
_USUAL = 0.9  # the share of hauls that the fit heeds; the rest may have met a bonus, such as for taking all
_ALL = 4.0  # what the costs add up to, signs aside


class Haul(NamedTuple):
    pieces: list[str]
    loss: float  # of lead


class Costs(NamedTuple):
    by_kind: dict[str, float]  # below 0 for a piece that is worth having
    trust: float  # the share of the scores that they explain

    @property
    def tone(self) -> float:
        """From 1, where tricks are to be avoided, to -1, where they are to be won."""
        return sum(self.by_kind.values()) / _ALL


UNKNOWN = Costs({}, 0.0)


def fitted(hauls: Sequence[Haul]) -> Costs:
    kinds = len({kind for haul in hauls for kind in haul.pieces})
    if not kinds or len(hauls) < 2 * kinds or not (scale := fmean([abs(haul.loss) for haul in hauls])):
        return UNKNOWN
    costs, usual = defaultdict[str | None, float](float), hauls

    def miss(haul: Haul) -> float:
        return haul.loss - costs[None] - sum([costs[kind] for kind in haul.pieces])

    for _ in range(3):
        _refine(costs, usual, [miss(haul) for haul in usual])
        usual = sorted(hauls, key=lambda haul: abs(miss(haul)))[: math.ceil(_USUAL * len(hauls))]
    # Each cost that is fitted explains a little by chance.
    trust = 1 - fmean([abs(miss(haul)) for haul in hauls]) / scale * len(hauls) / (len(hauls) - kinds)
    whole = sum([abs(cost) for kind, cost in costs.items() if kind])
    if trust <= 0 or not whole:
        return UNKNOWN
    return Costs({kind: _ALL * cost / whole for kind, cost in costs.items() if kind}, trust)


def _refine(costs: defaultdict[str | None, float], hauls: Sequence[Haul], misses: list[float]) -> None:
    """Least squares, one cost at a time. None stands for what an empty haul loses."""
    holders = defaultdict[str, list[int]](list)
    for number, haul in enumerate(hauls):
        for kind in haul.pieces:
            holders[kind].append(number)
    total = sum(misses)
    for _ in range(_SWEEPS):
        for kind, numbers in holders.items():
            step = sum([misses[number] for number in numbers]) / len(numbers) - total / len(misses)
            costs[kind] += step
            total -= step * len(numbers)
            for number in numbers:
                misses[number] -= step
    costs[None] += total / len(misses)
