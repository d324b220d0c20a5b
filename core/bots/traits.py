"""What a move is like, in the terms of any card game: its action, its choices, and how its piece compares
with the pile that it would go on.
"""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from turnout import Move

Trait = tuple[Hashable, float]  # and how much of it a move has
Case = tuple["Move", str, bool, bool]  # all that a move's traits rest on
_MOST_KEPT = 4096


class Situation(NamedTuple):
    to_beat: str | None = None
    is_last: bool = False  # to play to the trick
    is_mixed: bool = False  # somebody has not followed


class Traits:
    """A kind's suit, and its height from -1 to 1, are whichever of its attributes look most like those."""

    def __init__(self, deck: list[dict[str, Any]], players: int) -> None:
        kinds = {entry["kind"]: entry["attributes"] for entry in deck}

        def values(name: str, type: type) -> set[Any]:
            return {value for each in kinds.values() if isinstance(value := each.get(name), type)}

        def unlike_a_suit(name: str) -> tuple[int, int]:
            return sum(name not in each for each in kinds.values()), len(values(name, str))

        names = list(dict.fromkeys(name for each in kinds.values() for name in each))
        suit = min((name for name in names if len(values(name, str)) > 1), key=unlike_a_suit, default="")
        height = max(names, key=lambda name: len(values(name, int)), default="")
        heights = sorted(values(height, int))
        scale = {value: 2 * place / max(1, len(heights) - 1) - 1 for place, value in enumerate(heights)}
        self._suit = {kind: each.get(suit) for kind, each in kinds.items()}
        self._height = {
            kind: scale.get(each.get(height), 0.0) if scale else 0.0 for kind, each in kinds.items()
        }
        self._players = players
        self.of = lru_cache(_MOST_KEPT)(self._of)
        self._piece_of = lru_cache(_MOST_KEPT)(self._first_piece)

    def situation(self, pile: tuple[str, ...]) -> Situation:
        if not pile:
            return Situation()
        following = [piece for piece in pile if self._suit[piece] == self._suit[pile[0]]]
        to_beat = max(following, key=self._height.__getitem__)
        return Situation(to_beat, len(pile) == self._players - 1, len(following) < len(pile))

    def case(self, move: Move, situation: Situation) -> Case:
        piece, (to_beat, is_last, is_mixed) = self._piece_of(move), situation
        if piece is None or to_beat is None:
            return move, "leads", False, False
        if self._suit[piece] != self._suit[to_beat]:
            return move, "is apart", is_last, is_mixed
        return move, "beats" if self._height[piece] > self._height[to_beat] else "follows", is_last, is_mixed

    def _first_piece(self, move: Move) -> str | None:
        _, *values = move.to_dict().values()
        return next((value for value in values if isinstance(value, str) and value in self._suit), None)

    def _of(self, case: Case) -> list[Trait]:
        move, compared, is_last, is_mixed = case
        (_, action), *choices = move.to_dict().items()
        traits: list[Trait] = [(action, 1.0)]
        traits += [((action, name, len(v) if isinstance(v, list) else v), 1.0) for name, v in choices]
        if piece := self._piece_of(move):
            suit, height, how = self._suit[piece], self._height[piece], f"{action} {compared}"
            traits += [
                (how, 1.0),
                ((how, is_last, is_mixed), 1.0),
                ((how, "height"), height),
                ((how, "suit", suit), 1.0),
                ((how, "height", suit), height),
                ((how, "kind", piece), 1.0),
            ]
        return traits
