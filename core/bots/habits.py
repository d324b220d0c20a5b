"""A quick way to pick a move without looking ahead: a weight for each of its traits, learnt in practice."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from turnout.core.bots.traits import Trait, Traits

if TYPE_CHECKING:
    from turnout import Game, Move

MOST_WEIGHED = 100  # moves at one point
WHIMS_IN_A_ROW = 512
_MOST_KEPT = 20_000
_WHIMSY = 0.65  # practice explores with 1; simulations keep closer to habit

Key = TypeVar("Key")
Value = TypeVar("Value")
Weights = dict[Hashable, float]
Case = tuple[Any, ...]  # a function that lists some traits, and its arguments


def traits_of(case: Case) -> list[Trait]:
    traits: list[Trait] = case[0](*case[1:])
    return traits


class Memo(dict[Key, Value]):
    """Values that are worked out when first asked for."""

    def __init__(self, work_out: Callable[[Key], Value]) -> None:
        self._work_out = work_out

    def __missing__(self, key: Key) -> Value:
        if len(self) > _MOST_KEPT:
            self.clear()
        value = self[key] = self._work_out(key)
        return value


def _whim(chance: Callable[[], float]) -> float:
    return -_WHIMSY * math.log(-math.log(chance() or 0.5))


_DRAWN = [*map(_whim, [Random(0).random] * 16 * WHIMS_IN_A_ROW)]


class Whims(dict["Move", float]):
    """A random nudge for each move. The best liking plus whim is a draw from a softmax of the likings.

    Simulations that share their whims play alike, so what differs between them is not mere luck.
    """

    __slots__ = ("_chance", "row")

    def __init__(self, rng: Random) -> None:
        self._chance = rng.random
        first = int(rng.random() * (len(_DRAWN) - WHIMS_IN_A_ROW))
        self.row = _DRAWN[first : first + WHIMS_IN_A_ROW]  # for moves that have been given numbers

    def some_of(self, moves: Sequence[Move]) -> Sequence[Move]:
        """As many as are worth weighing, spread over all of them."""
        if len(moves) <= MOST_WEIGHED:
            return moves
        step = -(-len(moves) // MOST_WEIGHED)
        return moves[int(self._chance() * step) :: step]

    def __missing__(self, move: Move) -> float:
        whim = self[move] = _whim(self._chance)
        return whim


class Player(ABC):
    """Habits at work in one game, for whoever is to move. It must hear of every move, by `pick` or `note`."""

    __slots__ = ()

    @abstractmethod
    def cases(self, moves: Sequence[Move]) -> list[tuple[Case, ...]]:
        """For each move, all that its traits rest on."""

    @abstractmethod
    def pick(self, moves: Sequence[Move], whims: Whims) -> Move: ...

    @abstractmethod
    def note(self, move: Move) -> None: ...

    @abstractmethod
    def for_copy(self, world: Game) -> Player:
        """One that goes on from here in a copy or a sample of the game."""


class Habits(ABC):
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.liking: Mapping[Case, float] = Memo(self.weigh)

    def weigh(self, case: Case) -> float:
        weight = self.weights.get
        return sum([weight(trait, 0.0) * much for trait, much in traits_of(case)])

    @abstractmethod
    def with_weights(self, weights: Weights) -> Habits: ...

    @abstractmethod
    def player(self, game: Game) -> Player:
        """It reads only what all seats see."""

    @abstractmethod
    def likings(self, game: Game, moves: Sequence[Move]) -> Mapping[Move, float]:
        """The sum of each move's weights."""


class PileHabits(Habits):
    """They look only at the top of the open pile that pieces are played on, if there is one."""

    def __init__(self, traits: Traits, pile: str | None, weights: Weights) -> None:
        super().__init__(weights)
        self._traits, self._pile = traits, pile
        self._by_top: Memo[str | None, Memo[Move, float]] = Memo(lambda top: Memo(partial(self._on, top)))

    def with_weights(self, weights: Weights) -> Habits:
        return PileHabits(self._traits, self._pile, weights)

    def player(self, game: Game) -> Player:
        return _PilePlayer(self, game)

    def likings(self, game: Game, moves: Sequence[Move]) -> Mapping[Move, float]:
        return self._by_top[self.top(game)]

    def top(self, game: Game) -> str | None:
        return pieces[-1] if self._pile and (pieces := game.zone(self._pile)) else None

    def case(self, top: str | None, move: Move) -> Case:
        return self._traits.of, move, self._traits.compared(move, top)

    def _on(self, top: str | None, move: Move) -> float:
        return self.liking[self.case(top, move)]


class _PilePlayer(Player):
    def __init__(self, habits: PileHabits, game: Game) -> None:
        self._habits, self._game = habits, game

    def cases(self, moves: Sequence[Move]) -> list[tuple[Case, ...]]:
        top = self._habits.top(self._game)
        return [(self._habits.case(top, move),) for move in moves]

    def pick(self, moves: Sequence[Move], whims: Whims) -> Move:
        best, most = moves[0], -math.inf
        if len(moves) > 1:
            likings = self._habits.likings(self._game, moves)
            for move in moves if len(moves) <= MOST_WEIGHED else whims.some_of(moves):
                if (urge := likings[move] + whims[move]) > most:
                    best, most = move, urge
        return best

    def note(self, move: Move) -> None:
        """The pile is read afresh each time."""

    def for_copy(self, world: Game) -> Player:
        return _PilePlayer(self._habits, world)
