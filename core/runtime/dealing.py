"""Gathering pieces in, and dealing them out unevenly."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from turnout.core.runtime.hearing import is_heard
from turnout.core.runtime.layout import LISTENER, State, Zone, pieces_in
from turnout.core.runtime.operations import burn

_STEPS_TO_LIFT = 80


def gather(state: State, me: int, zones: Iterable[Zone], pile: list[int]) -> None:
    """Empties every owner's part of each zone onto the pile, in order."""
    for zone in zones:
        for contents in state[zone.slot] if zone.per else [state[zone.slot]]:
            if contents is pile or not len(contents):
                continue
            pieces = pieces_in(contents)[:]
            burn(state, len(pieces) * (_STEPS_TO_LIFT if zone.frame else 1))
            if zone.frame:
                for cell in [*contents.pieces]:
                    contents.lift(cell)
            else:
                contents.clear()
            pile += pieces
            if is_heard(state):
                state[LISTENER].moved(state, me, contents, pile, pieces, "all")


def receivers(counts: Sequence[int], most: int) -> list[int]:
    """The seat that each piece goes to, when they go round one at a time. There are about `most` at most."""
    seats: list[int] = []
    for dealt in range(max(counts)):
        if len(seats) >= most:
            break
        seats += [seat for seat, count in enumerate(counts) if count > dealt]
    return seats


def owner_of(state: State, zone: Zone, pile: list[int], me: int, players: int) -> int | None:
    """The first seat from `me` on whose part of that zone the pile is, if it is one."""
    seats = (seat % players for seat in range(me, me + players))
    return next((seat for seat in seats if zone.held(state, zone.owner_for(seat)) is pile), None)
