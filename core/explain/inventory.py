"""The pieces that a game uses, counted from its deck."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable

from turnout.core.explain.phrase import quoted, sentence
from turnout.core.language.deck import Deck
from turnout.core.messages import series, spaced

_KINDS_NAMED = 60


class Inventory:
    """Pieces that no zone starts with are `left_out` of the game, so they are not counted."""

    def __init__(self, deck: Deck, left_out: Iterable[int]) -> None:
        self._deck = deck
        used = Counter(deck.pieces) - Counter(left_out)
        self.total = used.total()
        self._families: dict[str, dict[int, int]] = defaultdict(dict)
        for piece, count in used.items():
            self._families[deck.families[piece]][piece] = count

    def count(self, family: str) -> int:
        return sum(self._families[family].values())

    def whole(self) -> str:
        return f"The game is played with {self._deck.counted(self.total)}."

    def family(self, family: str) -> str:
        if family not in self._deck.families:
            return f"{quoted(family)} adds copies, which are counted with their kinds."
        if not self.count(family):
            return f"None of the {spaced(family)} are used."
        kinds = [(count, self._deck.names[piece]) for piece, count in self._families[family].items()]
        if len({count for count, _ in kinds}) == 1 and (len(kinds) > 1 or kinds[0][0] == 1):
            names = [name for _, name in kinds]
            lead = f"{kinds[0][0]} each of " if len(kinds) > 1 else ""
        else:
            names, lead = [f"{count} × {name}" for count, name in kinds], ""
        if len(names) > _KINDS_NAMED:
            names[_KINDS_NAMED:] = [f"{len(names) - _KINDS_NAMED} more kinds"]
        return sentence(f"{self._deck.counted(self.count(family))}: {lead}{series(names)}")

    def die(self, name: str) -> str:
        faces = series([str(face) for face in self._deck.dice[name]])
        return f"The {quoted(name)} die has the faces {faces}."
