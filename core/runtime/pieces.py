"""A piece as a rule holds it: which one it is, where it was read from, and who may see its face.

In the state a piece is only its kind's number. `Held` and `Token` are that number too, so they pass through
every list, helper and table unchanged.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from turnout.core.runtime.faults import Fault
from turnout.core.runtime.grid import Grid
from turnout.core.runtime.layout import State
from turnout.core.runtime.operations import burn

Contents = list[int] | Grid
_STEPS_TO_HOLD = 4


class Secret:
    """Who may know something: those who have been `told`, and those who may know all its `parts`, if any."""

    __slots__ = ("parts", "told")

    def __init__(self, told: int, parts: Sequence[Secret] = ()) -> None:
        self.told, self.parts = told, parts


class Token(int):
    """Takes a piece's place in its zone once a rule has read it, to tell it from its twins."""

    __slots__ = ()


class Held(int):
    zone: Contents | None = None
    place: int | None = None  # as it was read: an index from the bottom, or a cell
    token: Token | None = None
    face: Secret | None = None  # None if all may see it
    chosen = False

    @classmethod
    def like(cls, piece: int, face: Secret | None, chosen: bool = False) -> Held:
        twin = cls(piece)
        if isinstance(piece, Held):
            twin.zone, twin.place, twin.token = piece.zone, piece.place, piece.token
            chosen = chosen or piece.chosen
        twin.face, twin.chosen = face, chosen
        return twin


class Lens:
    """Reads pieces out of zones as `Held`. Only in a deck with twins do they need tokens."""

    def __init__(self, twins: bool) -> None:
        self.twins = twins

    def face(self, state: State, zone: Contents, place: int) -> Secret | None:
        return None

    def _hold(self, state: State, zone: Contents, place: int) -> Held:
        held = _held_at(zone, place, self.twins)
        held.face = self.face(state, zone, place)
        return held

    def pieces(self, state: State, zone: Contents) -> list[Held]:
        burn(state, _STEPS_TO_HOLD * len(zone))
        return [self._hold(state, zone, place) for place in places_of(zone)]

    def at(self, state: State, zone: Contents, place: int | None) -> Held | None:
        if place is None:
            return None
        if isinstance(zone, list):
            return self._hold(state, zone, place % len(zone)) if -len(zone) <= place < len(zone) else None
        return self._hold(state, zone, place) if place in zone.pieces else None

    def end(self, state: State, zone: Contents, top: bool) -> Held | None:
        places = places_of(zone)
        return self.at(state, zone, next(reversed(places) if top else iter(places), None))

    def grid(self, state: State, grid: Grid) -> Grid:
        """A copy whose pieces are held."""
        twin = grid.copy()
        twin.pieces = dict(zip(grid.pieces, self.pieces(state, grid), strict=True))
        return twin


def places_of(zone: Contents) -> range | dict[int, int]:
    return range(len(zone)) if isinstance(zone, list) else zone.pieces


def _held_at(zone: Contents, place: int, twins: bool) -> Held:
    slots: Any = zone if isinstance(zone, list) else zone.pieces
    piece = slots[place]
    held = Held(piece)
    held.zone, held.place = zone, place
    if twins:
        held.token = slots[place] = piece if type(piece) is Token else Token(piece)
    return held


def chosen_from(zone: Contents, chosen: Any, twins: bool) -> Any:
    """A move's piece or set, among all that lie in that zone."""
    if isinstance(zone, list) and not isinstance(chosen, tuple):
        return _held_at(zone, zone.index(chosen), twins) if chosen in zone else chosen
    lying = [_held_at(zone, place, twins) for place in places_of(zone)]
    return chosen_among(lying if isinstance(chosen, tuple) else lying[::-1], chosen)


def chosen_among(offered: Sequence[int], chosen: Any) -> Any:
    """A move's piece as the first of its kind on offer, or its set as the last."""
    left = list(reversed(offered) if isinstance(chosen, tuple) else offered)
    found = [left.pop(left.index(kind)) if kind in left else kind for kind in each_of(chosen)]
    return tuple(found) if isinstance(chosen, tuple) else found[0]


def each_of(value: Any) -> Iterator[int]:
    """The pieces of a value: one, none, or a list, which may hold lists."""
    if isinstance(value, int):
        yield value
    else:
        for item in value or ():
            yield from each_of(item)


def held_in(value: Any) -> list[Held]:
    """Those of a value's pieces that were read from somewhere."""
    if isinstance(value, int):
        return [value] if isinstance(value, Held) else []
    held = []
    for item in value or ():
        held += [item] if isinstance(item, Held) else held_in(item)
    return held


def zone_of(piece: int) -> Contents:
    zone = piece.zone if isinstance(piece, Held) else None
    if zone is None:
        raise Fault("there is no telling which zone the piece should come from")
    return zone


def place_of(zone: Contents, piece: int, topmost: bool = True) -> int:
    """Where that very piece lies or, failing that, the topmost of its kind, or else the lowest."""
    token = piece.token if isinstance(piece, Held) else None
    if isinstance(zone, list) and zone.count(piece) == 1:
        return zone.index(piece)
    lying = enumerate(zone) if isinstance(zone, list) else zone.pieces.items()
    equal = [(place, other) for place, other in lying if other == piece]
    if not equal:
        raise Fault("the piece is not in the zone that it should come from")
    return next((place for place, other in equal if other is token), equal[-topmost][0])


def lift(zone: Contents, place: int) -> int:
    return zone.pop(place) if isinstance(zone, list) else zone.lift(place)


def lift_named(state: State, zone: Contents, named: Sequence[int]) -> list[int]:
    burn(state, len(named) * (60 + 4 * len(zone)))
    return [lift(zone, place_of(zone, piece)) for piece in list(named)]


def by_zone(named: Sequence[int]) -> list[tuple[Contents, list[int]]]:
    """The pieces in runs that were read from one zone."""
    runs = [list(run) for _, run in groupby(named, lambda piece: id(zone_of(piece)))]
    return [(zone_of(run[0]), run) for run in runs]
