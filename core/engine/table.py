"""The table as a plugin sees it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from turnout.core.engine.narration import Narrator
from turnout.core.engine.positions import spell_zone
from turnout.core.errors import did_you_mean
from turnout.core.language.types import CELL, PIECE, SEAT, Type
from turnout.core.runtime import chance, layout, pieces
from turnout.core.runtime.codec import from_public, to_public
from turnout.core.runtime.grid import Grid
from turnout.core.runtime.layout import Holder, State

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine

Held = TypeVar("Held", bound=Holder)
Place = str | tuple[str, int]  # a shared zone, or a zone and a seat


class Table:
    """A game's whole state, secrets included.

    It can be changed only during set-up and in a plugin's effect.
    """

    __slots__ = ("_machine", "_state", "_writable")

    def __init__(self, machine: Machine, state: State, writable: bool = False) -> None:
        self._machine, self._state, self._writable = machine, state, writable

    @property
    def variant(self) -> str:
        return self._machine.rules.id

    @property
    def options(self) -> dict[str, Any]:
        return self._machine.rules.options

    @property
    def players(self) -> int:
        return self._machine.players

    @property
    def current(self) -> int:
        return int(self._state[layout.CURRENT])

    @property
    def turn_number(self) -> int:
        return int(self._state[layout.TURN])

    def attributes(self, kind: str) -> dict[str, Any]:
        return self._machine.deck.attributes_of(self.from_public(PIECE, kind))

    def zone(self, name: str, seat: int | None = None) -> list[Any]:
        """A pile's kinds from bottom to top, or a grid's `{kind, cell, rotation}` in the order placed."""
        return spell_zone(self._contents(name if seat is None else (name, seat)), self._machine.deck)

    def var(self, name: str, seat: int | None = None) -> Any:
        var, _ = self._find(self._machine.layout.vars, name, seat)
        return self.to_public(var.type, self._machine.read(self._state, var, seat))

    def set_var(self, name: str, value: Any, seat: int | None = None) -> None:
        self._check_writable()
        var, owner = self._find(self._machine.layout.vars, name, seat)
        if var.derived:
            raise ValueError(f"'{name}' is always worked out, and cannot be set.")
        var.store(self._state, owner, self.from_public(var.type, value))

    def move(
        self,
        source: Place,
        target: Place,
        kind: str | None = None,
        cell: Sequence[int] | None = None,
        rotation: int = 0,
    ) -> None:
        """Moves the top piece, or the topmost of that kind. A grid as the target needs a cell."""
        self._check_writable()
        giver, taker = self._contents(source), self._contents(target)
        held = layout.pieces_in(giver)
        if not held:
            raise ValueError(f"{source!r} is empty.")
        piece = held[-1] if kind is None else self.from_public(PIECE, kind)
        at = self.from_public(CELL, cell) if isinstance(taker, Grid) else None
        place = pieces.place_of(giver, piece)
        piece = pieces.lift(giver, place)
        taker.append(piece) if at is None else taker.put(piece, at, rotation % 4)
        if isinstance(narrator := self._state[layout.LISTENER], Narrator) and narrator.listening:
            how, whence = "named" if kind else "top", place if isinstance(giver, Grid) else None
            narrator.moved(self._state, self.current, giver, taker, [piece], how, True, whence, at or -1)

    def shuffle(self, name: str, seat: int | None = None) -> None:
        """By the game's own chance, so that it replays."""
        self._check_writable()
        pile = self._contents(name if seat is None else (name, seat))
        chance.shuffle(self._state, pile)
        if isinstance(narrator := self._state[layout.LISTENER], Narrator) and narrator.listening:
            narrator.shuffled(self._state, self.current, pile, None)

    def writable(self) -> Table:
        return Table(self._machine, self._state, writable=True)

    def to_public(self, type: Type, value: Any) -> Any:
        return to_public(type, value, self._machine.deck.kinds)

    def from_public(self, type: Type, value: Any) -> Any:
        return from_public(type, value, self._machine.deck.numbers, self.players)

    def _check_writable(self) -> None:
        if not self._writable:
            raise ValueError("The table can be changed only during set-up and in an effect.")

    def _contents(self, place: Place) -> Any:
        name, seat = (place, None) if isinstance(place, str) else place
        zone, owner = self._find(self._machine.layout.zones, name, seat)
        return zone.held(self._state, owner)

    def _find(self, holders: dict[str, Held], name: str, seat: int | None) -> tuple[Held, int | None]:
        if name not in holders:
            raise ValueError(f"{self.variant} has no '{name}'.{did_you_mean(name, holders)}")
        holder = holders[name]
        if bool(holder.per) != (seat is not None):
            raise ValueError(
                f"'{name}' needs a seat." if holder.per else f"'{name}' is shared, so it takes no seat."
            )
        return holder, None if seat is None else holder.owner_for(self.from_public(SEAT, seat))
