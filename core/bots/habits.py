"""A quick way to pick a move without looking ahead: a weight for each of its traits, learnt in practice."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from turnout.core.bots.traits import Case, Situation, Traits

if TYPE_CHECKING:
    from turnout import Game, Move

MOST_WEIGHED = 100  # moves at one point
_MOST_KEPT = 20_000
_WHIMSY = 0.65  # practice explores with 1; simulations keep closer to habit


class Pile(NamedTuple):
    """The open pile that pieces are played on. A trick is one that is cleared before anyone plays twice."""

    name: str
    is_trick: bool


class Likings(dict["Move", float]):
    """The sum of each move's weights in one situation, worked out when first asked for."""

    def __init__(self, liking: Callable[[Move, Situation], float], situation: Situation) -> None:
        self._liking, self.situation = liking, situation

    def __missing__(self, move: Move) -> float:
        if len(self) > _MOST_KEPT:
            self.clear()
        liking = self[move] = self._liking(move, self.situation)
        return liking


class Whims(dict["Move", float]):
    """A random nudge for each move. The best liking plus whim is a draw from a softmax of the likings.

    Simulations that share their whims play alike, so what differs between them is not mere luck.
    """

    def __init__(self, rng: Random) -> None:
        self._chance = rng.random

    def some_of(self, moves: Sequence[Move]) -> Sequence[Move]:
        """As many as are worth weighing, spread over all of them."""
        if len(moves) <= MOST_WEIGHED:
            return moves
        step = -(-len(moves) // MOST_WEIGHED)
        return moves[int(self._chance() * step) :: step]

    def __missing__(self, move: Move) -> float:
        whim = self[move] = -_WHIMSY * math.log(-math.log(self._chance() or 0.5))
        return whim


class Habits:
    def __init__(self, traits: Traits, pile: Pile | None, weights: dict[Hashable, float]) -> None:
        self.traits, self._pile, self.weights = traits, pile, weights
        self._by_case: dict[Case, float] = {}
        self._by_situation: dict[Situation, Likings] = {}
        self._by_pile: dict[tuple[str, ...], Likings] = {}

    def with_weights(self, weights: dict[Hashable, float]) -> Habits:
        return Habits(self.traits, self._pile, weights)

    def likings(self, game: Game) -> Likings:
        pile = self._pile
        pieces = () if pile is None else tuple(game.zone(pile.name)[0 if pile.is_trick else -1 :])
        likings = self._by_pile.get(pieces)
        if likings is None:
            if len(self._by_pile) > _MOST_KEPT:
                self._by_pile.clear()
            situation = self.traits.situation(pieces)
            if situation not in self._by_situation:
                self._by_situation[situation] = Likings(self._liking, situation)
            likings = self._by_pile[pieces] = self._by_situation[situation]
        return likings

    def pick(self, game: Game, moves: Sequence[Move], whims: Whims) -> Move:
        likings, best, most = self.likings(game), moves[0], -math.inf
        for move in moves if len(moves) <= MOST_WEIGHED else whims.some_of(moves):
            if (urge := likings[move] + whims[move]) > most:
                best, most = move, urge
        return best

    def _liking(self, move: Move, situation: Situation) -> float:
        case = self.traits.case(move, situation)
        liking = self._by_case.get(case)
        if liking is None:
            if len(self._by_case) > _MOST_KEPT:
                self._by_case.clear()
            weight = self.weights.get
            liking = self._by_case[case] = sum(
                [weight(trait, 0.0) * much for trait, much in self.traits.of(case)]
            )
        return liking
