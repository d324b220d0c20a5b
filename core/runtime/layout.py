"""Where everything lives in a game's state, and who may see it.

A state is one flat list: the engine's own slots below, then a slot for each zone and var. A per-seat or
per-team slot holds a list by owner. Piles and grids change in place; every other value is replaced, so copies
can share it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from turnout.core.language.types import Type
from turnout.core.limits import PLAYERS
from turnout.core.runtime.grid import Frame

if TYPE_CHECKING:
    from turnout.core.runtime.match import Terms

State = list[Any]

FUEL, CURRENT, TURN, ROUND, PHASE, STEP, CHANCE, ASIDE, LISTENER = range(9)
ENDS, NEXT, GO_TO, ENDING = range(9, 13)  # what effects have asked for; ENDING counts from 1
OPENER, ORDER, PAUSE, MATCH, PLAYED = range(13, 18)  # all but the first are None unless the rules use them
FIRST_FREE_SLOT = 18
ENDS_TURN, ENDS_PHASE = 1, 2

# An audience is a bit for each seat, and one for spectators.
SPECTATORS = 1 << PLAYERS
EVERYONE = SPECTATORS | SPECTATORS - 1
NOBODY = 0


def audience_of(seat: int | None) -> int:
    return SPECTATORS if seat is None else 1 << seat


@dataclass(eq=False)
class Holder:
    """A zone or a var."""

    name: str
    slot: int
    per: str | None
    seen_by: str
    teams: int | None
    node: dict[str, Any]

    def owners(self, players: int) -> int:
        return self.teams if self.per == "team" and self.teams else players

    def owner_for(self, seat: int) -> int:
        return seat % self.teams if self.per == "team" and self.teams else seat

    def held(self, state: State, owner: int | None) -> Any:
        return state[self.slot] if owner is None else state[self.slot][owner]

    def store(self, state: State, owner: int | None, value: Any) -> None:
        if owner is None:
            state[self.slot] = value
        else:
            state[self.slot][owner] = value

    def each_owner(self, players: int) -> Iterator[int | None]:
        return iter(range(self.owners(players)) if self.per else (None,))

    def audience(self, owner: int | None, players: int) -> int:
        """Who sees all that it holds. Every view, event, refusal and bot goes by this."""
        if self.seen_by == "all":
            return EVERYONE
        if self.seen_by in ("nobody", "top") or owner is None:
            return NOBODY
        sides = self.teams if self.teams and (self.per == "team" or self.seen_by == "team") else players
        owning = 1 << owner if sides == players else sum(1 << s for s in range(owner % sides, players, sides))
        # Spectators are left out of `others`, or the owner would only have to watch.
        return (1 << players) - 1 & ~owning if self.seen_by == "others" else owning


@dataclass(eq=False)
class Zone(Holder):
    frame: Frame | None = None
    fanned: bool = False

    @cached_property
    def is_closed(self) -> bool:
        """Whether those who may not see it get only its count."""
        return self.seen_by != "top" and not (self.fanned or self.frame)


@dataclass(eq=False)
class Var(Holder):
    type: Type = field(kw_only=True)
    derived: bool = False

    @cached_property
    def is_plain(self) -> bool:
        """Whether its values are spelt as they are held."""
        return self.type.name in ("int", "bool", "text", "seat")


@dataclass
class Layout:
    zones: dict[str, Zone] = field(default_factory=dict)
    vars: dict[str, Var] = field(default_factory=dict)
    rows: dict[str, list[Zone]] = field(default_factory=dict)  # zones that were declared as several piles
    size: int = FIRST_FREE_SLOT
    ordered: bool = False  # some effect changes the order of play
    direction: Var | None = None  # the rulebook's own var for it, which `reverse` then turns
    match: Terms | None = None
    watched: list[Zone] = field(default_factory=list)  # the zones of which a rule asks who played a piece

    def claim_slot(self) -> int:
        self.size += 1
        return self.size - 1

    def all_zones(self, state: State, players: int) -> Iterator[tuple[Zone, int | None, Any]]:
        for zone in self.zones.values():
            for owner in zone.each_owner(players):
                yield zone, owner, zone.held(state, owner)


def pieces_in(contents: Any) -> list[int]:
    """A pile itself, or a grid's pieces in the order placed."""
    return contents if isinstance(contents, list) else list(contents.pieces.values())
