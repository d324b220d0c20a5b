"""How well each seat stands when the scores do not say: by the rulebook's hint, or else by its goals."""

from __future__ import annotations

import statistics
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from turnout.core.bots.budget import Budget
from turnout.core.bots.goals import goals_of
from turnout.core.errors import RulebookError

if TYPE_CHECKING:
    from turnout import Game

_MOST_GOALS = 6  # each is a compilation
_HARD = 0.8  # the share of random tables on which a goal must be unmet


class Standing(NamedTuple):
    """In standard deviations of what random play gives."""

    weights: dict[str, float]  # by expression
    prized: frozenset[str]  # actions that are hard to come by

    def of(self, world: Game, seat: int, budget: Budget) -> float:
        total = 0.0
        for expression, weight in self.weights.items():
            total += weight * (world.evaluate(expression, seat) or 0)
            budget.pay_for_asking(world)
        return total


def standing_for(tables: list[Game], scores_move: bool) -> Standing | None:
    """`tables` are some from games of practice."""
    rulebook = tables[0].rules.rulebook if tables else {}
    if hint := rulebook.get("scoring", {}).get("hint"):
        return Standing({str(hint): 1 / (statistics.pstdev(_values(tables, str(hint))) or 1)}, frozenset())
    weights, prized = {}, set()
    for distance, opens in () if scores_move or not tables else goals_of(rulebook)[:_MOST_GOALS]:
        with suppress(RulebookError):  # such as the difference of two words
            values = _values(tables, distance)
            if sum(value > 0 for value in values) >= _HARD * len(values) and len(set(values)) > 2:
                weights[distance] = -1 / statistics.pstdev(values)
                prized |= {opens} if opens else set()
    return Standing(weights, frozenset(prized)) if weights else None


def _values(tables: list[Game], expression: str) -> list[float]:
    return [table.evaluate(expression, seat) or 0 for table in tables for seat in range(table.players)]
