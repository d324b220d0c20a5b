"""The traits of a piece in a game of tricks, and the weights that practice starts them from.

The weights are for tricks that cost points: 90,000 deals of self-play at Hearts gave them. Where tricks gain
points they change sign, and they count only as far as the pieces in tricks explain the scores.
"""

from __future__ import annotations

from turnout.core.bots.costs import Costs
from turnout.core.bots.habits import Weights
from turnout.core.bots.traits import Trait

ROLES = GIVES, LEADS, DISCARDS, DUCKS, BEATS, TAKES = "gives", "leads", "discards", "ducks", "beats", "takes"

# A dear piece is one that costs far more or less than the rest of its suit.
# fmt: off
_BY_TONE = {                 # gives  leads  discards  ducks  beats  takes
    "at all":                  (0,     0,     0,       0,    -3.4,  -3.0),
    "height":                  (3.8,   1.1,   2.2,     3.2,   1.2,   2.5),
    "share of the suit below": (4.0,  -1.9,   2.6,     0,     0.3,   0),
    "none below":              (0,    -0.3,   0,       0,    -1.5,   0),
    "much of the suit is out": (4.0,   1.0,   2.9,     0,     0,     0),
    "short suit":              (4.2,   5.7,   5.7,     0,     0,     0),
    "draws discards":          (0,    -4.6,   0,       0,    -2.0,   0),
}
_BY_COST = {
    "own cost":                (1.5,  -2.4,   2.2,     4.2,  -3.3,  -3.1),
    "stake":                   (0,     0,     0,       0,    -2.8,  -6.5),
    "holds the stake":         (0,     0,     0,       0,    -3.0,   0),
    "dear piece below":        (1.5,  -2.2,   0,       0,    -3.2,   1.8),
    "dear piece above":        (-3.3,  1.5,   0,       0,     0,     0),
    "guards a dear piece":     (-1.3, -1.2,  -1.6,     0,     0,     0),
    "holds with a dear out":   (0,    -0.9,   0,       0,     1.4,   0),
    "draws a dear discard":    (0,    -1.9,   0,       0,    -1.8,   0),
}
# fmt: on


def instincts(costs: Costs) -> Weights:
    return {
        (role, name): weight * scale
        for table, scale in ((_BY_TONE, costs.trust * costs.tone), (_BY_COST, costs.trust))
        for name, weights in table.items()
        for role, weight in zip(ROLES, weights, strict=True)
    }


def of_a_piece(role: str, height: float, cost: float, below: float, above: float, held: float) -> list[Trait]:
    """The last three are the costs of the dear pieces of its suit: those still out, and those in hand."""
    return [
        ((role, "at all"), 1.0),
        ((role, "height"), height),
        ((role, "own cost"), cost),
        ((role, "dear piece below"), below),
        ((role, "dear piece above"), above),
        ((role, "guards a dear piece"), held),
    ]


def of_a_rank(role: str, stake: float, dear: float, below: int, out: int, suit_size: int) -> list[Trait]:
    """For a piece with so many of its suit out, and so many of those below it. `dear` is what is out."""
    share, plenty = below / out if out else 1.0, out / max(1, suit_size - 1)
    holds = share**2  # roughly, the chance that nobody goes over it
    return [
        ((role, "share of the suit below"), share),
        ((role, "none below"), not below),
        ((role, "much of the suit is out"), plenty),
        ((role, "draws discards"), holds * (1 - plenty)),
        ((role, "stake"), stake),
        ((role, "holds the stake"), holds * stake),
        ((role, "holds with a dear out"), holds * dear),
        ((role, "draws a dear discard"), holds * dear * (1 - plenty)),
    ]


def of_a_length(role: str, held: int) -> list[Trait]:
    return [((role, "short suit"), 1 / held)] if held else []
