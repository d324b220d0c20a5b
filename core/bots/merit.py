"""What the seats are playing for, as numbers in which more is better."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from turnout.core.bots.stakes import is_for_stakes

if TYPE_CHECKING:
    from turnout import Game


class Merit:
    def __init__(self, game: Game) -> None:
        book, players = game.rules.rulebook, game.players
        match = game.view(None).get("match")
        self.sign = -1 if (match or book.get("scoring", {})).get("wins") == "lowest" else 1
        self.sides = min(book.get("teams") or players, players)
        self._players, self.even_share = players, 1 / max(2, self.sides)
        self.plays_for_stakes = is_for_stakes(game.rules, players)

    def leads(self, values: Sequence[float], sign: float) -> list[float]:
        """How far each side is ahead of the mean of the others. With no others, how far it has come."""
        sides, players = self.sides, len(values)
        if sides != players:
            means = [sum(team := values[side::sides]) / len(team) for side in range(sides)]
            values = [means[seat % sides] for seat in range(players)]
        if sides == 1:
            return [sign * value for value in values]
        mean, scale = sum(values[:sides]) / sides, sign * sides / (sides - 1)
        return [scale * (value - mean) for value in values]

    def shares(self, result: dict[str, Any]) -> list[float]:
        """Each seat's share of the win. Partners each have their side's."""
        winners = result["winners"]
        share = 1 / len({seat % self.sides for seat in winners}) if winners else 0.0
        return [share if seat in winners else 0.0 for seat in range(self._players)]

    def rewards(self, result: dict[str, Any]) -> list[float]:
        """The stakes won or lost; or else 1, shared among the winners."""
        if self.plays_for_stakes:
            return [float(self.sign * score) for score in result["scores"]]
        winners = result["winners"]
        return [1 / len(winners) if seat in winners else 0.0 for seat in range(self._players)]

    def wins_outright(self, result: dict[str, Any], seat: int) -> bool:
        return not self.plays_for_stakes and self.sides > 1 and self.shares(result)[seat] == 1

    def goes_by_score(self, result: dict[str, Any]) -> bool:
        """False for an ending that overrules the scores."""
        scores = result["scores"]
        best = max(scores) if self.sign > 0 else min(scores)
        return (
            self.sides == 1 or any(scores[seat] == best for seat in result["winners"]) or len({*scores}) == 1
        )
