"""A quick way to pick a move without looking ahead: a weight for each trait that a move can have.

The traits are those of any card game: the action, its choices, and how a piece compares with the pile that it
would go on. Which of them are good is learnt in practice.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from turnout import Game, Move

Trait = tuple[Hashable, float]  # and how much of it a move has
_MOST_KEPT = 20_000
_WHIMSY = 0.65  # practice explores with 1; simulations keep closer to habit


class Pile(NamedTuple):
    """The open pile that pieces are played on. A trick is one that is cleared before anyone plays twice."""

    name: str
    is_trick: bool


class Situation(NamedTuple):
    to_beat: str | None = None
    is_last: bool = False  # to play to the trick
    is_mixed: bool = False  # somebody has not followed


class Faces:
    """Each kind's suit and its height from -1 to 1, by whichever attributes look most like those."""

    def __init__(self, deck: list[dict[str, Any]]) -> None:
        def values(name: str, type: type) -> set[Any]:
            return {value for entry in deck if isinstance(value := entry["attributes"].get(name), type)}

        def spread(name: str) -> tuple[int, int]:
            return sum(name not in entry["attributes"] for entry in deck), len(values(name, str))

        names = list(dict.fromkeys(name for entry in deck for name in entry["attributes"]))
        suit = min((name for name in names if len(values(name, str)) > 1), key=spread, default="")
        height = max(names, key=lambda name: len(values(name, int)), default="")
        heights = sorted(values(height, int))
        scale = {value: 2 * place / max(1, len(heights) - 1) - 1 for place, value in enumerate(heights)}
        self.suit = {entry["kind"]: entry["attributes"].get(suit) for entry in deck}
        self.height = {
            entry["kind"]: scale.get(entry["attributes"].get(height), 0.0) if scale else 0.0 for entry in deck
        }


class Likings(dict["Move", float]):
    """The sum of each move's weights in one situation, worked out when first asked for."""

    def __init__(self, habits: Habits, situation: Situation) -> None:
        self._habits, self.situation = habits, situation

    def __missing__(self, move: Move) -> float:
        if len(self) > _MOST_KEPT:
            self.clear()
        weights = self._habits.weights
        traits = self._habits.traits(move, self.situation)
        liking = self[move] = sum([weights.get(trait, 0.0) * amount for trait, amount in traits])
        return liking


class Whims(dict["Move", float]):
    """A random nudge for each move. The best liking plus whim is a draw from a softmax of the likings.

    Simulations that share their whims play alike, so what differs between them is not mere luck.
    """

    def __init__(self, rng: Random) -> None:
        self._chance = rng.random

    def __missing__(self, move: Move) -> float:
        whim = self[move] = -_WHIMSY * math.log(-math.log(self._chance() or 0.5))
        return whim


class Habits:
    def __init__(self, faces: Faces, pile: Pile | None, players: int, weights: dict[Hashable, float]) -> None:
        self.weights = weights
        self._faces, self._pile, self._players = faces, pile, players
        self._by_situation: dict[Situation, Likings] = {}
        self._by_pile: dict[tuple[str, ...], Likings] = {}

    def with_weights(self, weights: dict[Hashable, float]) -> Habits:
        return Habits(self._faces, self._pile, self._players, weights)

    def likings(self, game: Game) -> Likings:
        pile = self._pile
        pieces = () if pile is None else tuple(game.zone(pile.name)[0 if pile.is_trick else -1 :])
        likings = self._by_pile.get(pieces)
        if likings is None:
            if len(self._by_pile) > _MOST_KEPT:
                self._by_pile.clear()
            situation = self._situation(pieces)
            if situation not in self._by_situation:
                self._by_situation[situation] = Likings(self, situation)
            likings = self._by_pile[pieces] = self._by_situation[situation]
        return likings

    def pick(self, game: Game, moves: Sequence[Move], whims: Whims) -> Move:
        likings, best, most = self.likings(game), moves[0], -math.inf
        for move in moves:
            if (urge := likings[move] + whims[move]) > most:
                best, most = move, urge
        return best

    def _situation(self, pieces: tuple[str, ...]) -> Situation:
        if not pieces:
            return Situation()
        suit = self._faces.suit
        following = [piece for piece in pieces if suit[piece] == suit[pieces[0]]]
        to_beat = max(following, key=self._faces.height.__getitem__)
        return Situation(to_beat, len(pieces) == self._players - 1, len(following) < len(pieces))

    def traits(self, move: Move, situation: Situation) -> list[Trait]:
        action, faces = move.action, self._faces
        traits: list[Trait] = [(action, 1.0)]
        for choice, value in move.to_dict().items():
            if isinstance(value, list):
                traits.append(((action, choice, len(value)), 1.0))
            elif choice != "action":
                traits.append(((action, choice, value), 1.0))
            if isinstance(value, str) and value in faces.suit and choice != "action":
                suit, height = faces.suit[value], faces.height[value]
                standing = action, self._compared(value, situation.to_beat)
                traits += [
                    (standing, 1.0),
                    ((standing, situation.is_last, situation.is_mixed), 1.0),
                    ((standing, "height"), height),
                    ((standing, "suit", suit), 1.0),
                    ((standing, "height", suit), height),
                    ((standing, "kind", value), 1.0),
                ]
        return traits

    def _compared(self, piece: str, to_beat: str | None) -> str:
        faces = self._faces
        if to_beat is None:
            return "leads"
        if faces.suit[piece] != faces.suit[to_beat]:
            return "is apart"
        return "beats" if faces.height[piece] > faces.height[to_beat] else "follows"
