"""The moves that a search is weighing, and what the simulations say of them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from turnout.core.bots.simulation import Worth
from turnout.core.bots.tree import Node

if TYPE_CHECKING:
    from turnout import Move

_SURE_AT = 3.0  # standard errors
_DOUBT_OF_THE_FAR = 3.0
_FORCE_OF_HABIT = 6.0


class Candidate:
    """Its lists have an item for each deal, and the same deal is at the same place for every candidate."""

    def __init__(self, move: Move | None, liking: float) -> None:
        self.move, self.liking, self.tree = move, liking, Node()
        self.near: list[float] = []
        self.later: list[float] = []  # what was gained after that, in the deals that were played further

    def note(self, worth: Worth, went_further: bool) -> None:
        self.near.append(worth.near)
        if went_further:
            self.later.append(worth.far - worth.near)


def best_first(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Habit has a say for as long as luck blurs the results. What comes long after a move is mostly luck,
    and counts only as far as the moves differ in it by more than that.
    """
    _, blur = _spread([each.near for each in candidates])
    seen, luck = _spread([each.later for each in candidates])
    trust = max(0.0, 1 - _DOUBT_OF_THE_FAR * luck / seen) if seen and len(candidates[0].later) > 1 else 0.0

    def promise(each: Candidate) -> float:
        return _mean(each.near) + trust * _mean(each.later) + _FORCE_OF_HABIT * blur * each.liking

    return sorted(candidates, key=promise, reverse=True)


def still_in_the_running(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Without those that surely trail the best, or that always did just the same."""
    leader, *others = best_first(candidates)

    def trails(other: Candidate) -> bool:
        (near, near_error), (later, later_error) = (
            _gap(leader.near, other.near),
            _gap(leader.later, other.later),
        )
        return near + later >= _SURE_AT * math.hypot(near_error, later_error)

    return [leader, *(other for other in others if not trails(other))]


def _spread(results: list[list[float]]) -> tuple[float, float]:
    """The variance of the moves' means, and how much of that luck would account for."""
    usual = [sum(deal) / len(deal) for deal in zip(*results, strict=True)]
    gaps, others = [_gap(each, usual) for each in results], max(1, len(results) - 1)
    return sum([gap**2 for gap, _ in gaps]) / others, sum([error**2 for _, error in gaps]) / others


def _mean(worths: list[float]) -> float:
    """Later deals count for up to three times as much, since by then the tree has found the replies."""
    count = len(worths)
    weighted = sum([worth * weight for weight, worth in enumerate(worths, count // 2 + 1)])
    return weighted / (count * (count // 2 + (count + 1) / 2)) if count else 0.0


def _gap(ahead: list[float], behind: list[float]) -> tuple[float, float]:
    """The mean difference, and its standard error."""
    gaps = [one - other for one, other in zip(ahead, behind, strict=True)] or [0.0]
    mean = sum(gaps) / len(gaps)
    return mean, math.sqrt(sum([(gap - mean) ** 2 for gap in gaps])) / len(gaps)
