"""The pieces that a game uses, counted from its deck."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import TYPE_CHECKING

from turnout.core.engine.phrasing import quoted
from turnout.core.errors import RuleFault
from turnout.core.messages import series, spaced
from turnout.core.runtime import layout

if TYPE_CHECKING:
    from turnout.core.engine.rules import Rules

_KINDS_NAMED = 60


class Inventory:
    """Pieces that no zone starts with stay out of the game, so they are not counted."""

    def __init__(self, rules: Rules) -> None:
        self._deck = deck = rules.deck
        used = Counter(deck.pieces) - Counter(_left_out(rules))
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
        counted = self._deck.counted(self.count(family))
        return f"{counted[0].upper()}{counted[1:]}: {lead}{series(names)}."

    def die(self, name: str) -> str:
        return (
            f"The {quoted(name)} die has the faces {series([str(face) for face in self._deck.dice[name]])}."
        )


def _left_out(rules: Rules) -> list[int]:
    if any(zone.get("starts_with") == "deck" for zone in rules.rulebook.get("zones", {}).values()):
        return []
    try:
        return list(rules.machine(None).initial[layout.ASIDE])
    except RuleFault:
        return []  # a game that cannot be set up can still be read
