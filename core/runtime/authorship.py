"""Who played each piece, in the zones that some rule asks that of.

A piece is only its kind, so the state keeps beside each such zone what it last held (a pile's pieces, or a
grid's cells) and a seat for each. After an effect has moved pieces, the two are lined up again.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from turnout.core.runtime.layout import PLAYED, State, Zone, pieces_in


class Played(NamedTuple):
    held: tuple[int, ...] = ()
    seats: tuple[int | None, ...] = ()


Ledger = dict[tuple[int, int | None], Played]  # by a zone's slot and owner; replaced, never changed
_NOTHING = Played()


def held_in(contents: Any) -> tuple[int, ...]:
    return tuple(contents if isinstance(contents, list) else contents.pieces)


def _lined_up(before: Played, now: Sequence[int], seat: int | None) -> tuple[int | None, ...]:
    """Of equal pieces, the earliest are taken to have stayed."""
    if now[: len(before.held)] == before.held:
        return before.seats + (seat,) * (len(now) - len(before.held))
    seats, start = [], 0
    for piece in now:
        try:
            start = before.held.index(piece, start) + 1
            seats.append(before.seats[start - 1])
        except ValueError:
            seats.append(seat)
    return tuple(seats)


def note(state: State, zones: Iterable[Zone], seat: int | None, how: tuple[bool, bool, bool]) -> None:
    """Credits the seat with what has arrived.

    `how` says whether the effect took from the bottom, put underneath, and mixed whole piles up.
    """
    took_bottom, put_bottom, mixed = how
    for zone in zones:
        for owner, contents in enumerate(state[zone.slot]) if zone.per else [(None, state[zone.slot])]:
            ledger: Ledger = state[PLAYED] or {}
            before, now = ledger.get((zone.slot, owner), _NOTHING), held_in(contents)
            if now == before.held:
                continue
            if mixed:
                seats: tuple[int | None, ...] = (None,) * len(now)
            elif not zone.frame and (put_bottom if len(now) > len(before.held) else took_bottom):
                seats = _lined_up(Played(before.held[::-1], before.seats[::-1]), now[::-1], seat)[::-1]
            else:
                seats = _lined_up(before, now, seat)
            state[PLAYED] = {**ledger, (zone.slot, owner): Played(now, seats)}


def seats_of(ledger: Ledger | None, slot: int, owner: int | None, contents: Any) -> tuple[int | None, ...]:
    """A seat for each piece, in the zone's order."""
    return _lined_up((ledger or {}).get((slot, owner), _NOTHING), held_in(contents), None)


def _seats_in(state: State, zones: Iterable[Zone], contents: Any) -> tuple[int | None, ...]:
    for zone in zones:
        for owner, held in enumerate(state[zone.slot]) if zone.per else [(None, state[zone.slot])]:
            if held is contents:
                return seats_of(state[PLAYED], zone.slot, owner, contents)
    return (None,) * len(contents)


def at_place(state: State, zones: Iterable[Zone], contents: Any, place: int | None) -> int | None:
    seats = _seats_in(state, zones, contents)
    return seats[place] if place is not None and -len(seats) <= place < len(seats) else None


def of_piece(state: State, zones: Iterable[Zone], contents: Any, piece: int | None) -> int | None:
    """Who played the last of its kind."""
    return dict(zip(pieces_in(contents), _seats_in(state, zones, contents), strict=True)).get(piece or 0)


def at_cell(state: State, zones: Iterable[Zone], contents: Any, cell: int | None) -> int | None:
    cells = () if isinstance(contents, list) else contents.pieces
    return dict(zip(cells, _seats_in(state, zones, contents), strict=False)).get(cell)
