"""What a move is like, in the terms of any card game: its action, its choices, and how its piece compares
with the one that it would go on.
"""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from turnout import Move

Trait = tuple[Hashable, float]  # and how much of it a move has
_MOST_KEPT = 4096


class Traits:
    """A kind's suit, and its height from -1 to 1, are whichever of its attributes look most like those."""

    def __init__(self, deck: list[dict[str, Any]]) -> None:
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
        self.copies = {entry["kind"]: entry["count"] for entry in deck}
        self.suit = {kind: each.get(suit) for kind, each in kinds.items()}
        self.height = {
            kind: scale.get(each.get(height), 0.0) if scale else 0.0 for kind, each in kinds.items()
        }
        self.of = lru_cache(_MOST_KEPT)(self._of)
        self.piece_of = lru_cache(_MOST_KEPT)(self._first_piece)

    def compared(self, move: Move, top: str | None) -> str:
        piece = self.piece_of(move)
        if piece is None or top is None:
            return "leads"
        if self.suit[piece] != self.suit[top]:
            return "is apart"
        return "beats" if self.height[piece] > self.height[top] else "follows"

    def _first_piece(self, move: Move) -> str | None:
        _, *values = move.to_dict().values()
        return next((value for value in values if isinstance(value, str) and value in self.suit), None)

    def _of(self, move: Move, compared: str) -> list[Trait]:
        (_, action), *choices = move.to_dict().items()
        traits: list[Trait] = [(action, 1.0)]
        traits += [((action, name, len(v) if isinstance(v, list) else v), 1.0) for name, v in choices]
        if piece := self.piece_of(move):
            suit, height, how = self.suit[piece], self.height[piece], f"{action} {compared}"
            traits += [
                (how, 1.4),  # learnt twice as fast as the rest
                ((how, "height"), height),
                ((how, "suit", suit), 1.0),
                ((how, "height", suit), height),
                ((how, "kind", piece), 1.0),
            ]
        return traits
