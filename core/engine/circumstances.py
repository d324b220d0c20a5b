"""What the engine keeps beside the zones and vars, in public terms and read back: the order of play, the
tally of a match, and who played each piece. A game has only those that its rules use.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec

from turnout.core import limits
from turnout.core.runtime import authorship
from turnout.core.runtime.asking import Pause
from turnout.core.runtime.authorship import Played
from turnout.core.runtime.layout import MATCH, ORDER, PAUSE, PLAYED, Layout, State
from turnout.core.runtime.match import Match
from turnout.core.runtime.order import PLAIN, Order

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine

_Turns = list[Annotated[int, msgspec.Meta(ge=0, le=limits.TURNS_OWED)]]
_Total = Annotated[int, msgspec.Meta(ge=-limits.NUMBER, le=limits.NUMBER)]


class _GivenOrder(msgspec.Struct, forbid_unknown_fields=True):
    direction: Literal[1, -1] | None = None
    skips: _Turns = []
    extra_turns: _Turns = []
    out: list[int] = []


class _GivenMatch(msgspec.Struct, forbid_unknown_fields=True):
    deal: Annotated[int, msgspec.Meta(ge=1, le=limits.DEALS)] = 1
    totals: list[_Total] | None = None


def names_in_use(layout: Layout) -> list[str]:
    """As keys of `given`. A zone or var of the same name hides one."""
    used = {"order": layout.ordered, "match": layout.match, "played_by": layout.watched}
    return [name for name, use in used.items() if use and name not in (*layout.zones, *layout.vars)]


def spell_order(machine: Machine, state: State) -> dict[str, Any]:
    order: Order = state[ORDER] or PLAIN
    own = machine.layout.direction
    return {
        "direction": order.direction if own is None else -1 if state[own.slot] < 0 else 1,
        "skips": [order.skips.count(seat) for seat in machine.seats],
        "extra_turns": [order.extra_turns.count(seat) for seat in machine.seats],
        "out": [*order.out],
    }


def spell_played_by(machine: Machine, state: State) -> dict[str, Any]:
    spelt = {}
    for zone in machine.layout.watched:
        each = [
            [*authorship.seats_of(state[PLAYED], zone.slot, owner, zone.held(state, owner))]
            for owner in zone.each_owner(machine.players)
        ]
        spelt[zone.name] = each if zone.per else each[0]
    return spelt


def spell(machine: Machine, state: State) -> dict[str, Any]:
    """In the shape of `given`."""
    spelt = {"order": spell_order, "match": _spell_match, "played_by": spell_played_by}
    return {name: spelt[name](machine, state) for name in names_in_use(machine.layout)}


def _spell_match(machine: Machine, state: State) -> dict[str, Any]:
    return {"deal": state[MATCH].deal, "totals": [*state[MATCH].totals]}


def check_seats(machine: Machine, *seats: int | None) -> None:
    if stray := [seat for seat in seats if seat is not None and seat not in machine.seats]:
        raise ValueError(f"There is no seat {stray[0]}.")


def _check_one_each(machine: Machine, name: str, values: list[int] | tuple[int, ...]) -> None:
    if len(values) != machine.players:
        raise ValueError(f"'{name}' needs a number for each of the {machine.players} seats.")


def give_order(machine: Machine, state: State, written: Any) -> None:
    given = msgspec.convert(written, _GivenOrder, strict=False)
    check_seats(machine, *given.out)
    owed = []
    for name, counts in (("skips", given.skips), ("extra_turns", given.extra_turns)):
        _check_one_each(machine, name, counts or machine.seats)
        owed.append(
            tuple(seat for seat, count in enumerate(counts) for _ in range(count) if seat not in given.out)
        )
    direction = given.direction or 1
    if own := machine.layout.direction:
        state[own.slot], direction = given.direction or state[own.slot], 1
    order = Order(direction, owed[0], owed[1], tuple(sorted(set(given.out))))
    state[ORDER] = None if order == PLAIN else order


def give_match(machine: Machine, state: State, written: Any) -> None:
    given = msgspec.convert(written, _GivenMatch, strict=False)
    totals = [0] * machine.players if given.totals is None else given.totals
    _check_one_each(machine, "totals", totals)
    state[MATCH] = Match(given.deal, tuple(totals))


def give_played_by(machine: Machine, state: State, written: Any) -> None:
    """The zones must be laid out first. Nobody played the pieces of one that is left out."""
    watched = {zone.name: zone for zone in machine.layout.watched}
    if not isinstance(written, Mapping) or written.keys() - watched.keys():
        raise ValueError(f"It maps a zone to a seat for each piece. The rules ask of: {', '.join(watched)}.")
    state[PLAYED] = None
    authorship.note(state, watched.values(), None, (False, False, True))
    ledger = dict(state[PLAYED] or {})
    for name, value in written.items():
        zone = watched[name]
        lists = msgspec.convert(value if zone.per else [value], list[list[int | None]], strict=False)
        for owner, seats in zip(zone.each_owner(machine.players), lists, strict=False):
            held = authorship.held_in(zone.held(state, owner))
            check_seats(machine, *seats)
            if len(seats) != len(held):
                raise ValueError(f"'{name}' holds {len(held)}, so it needs as many seats, not {len(seats)}.")
            ledger[zone.slot, owner] = Played(held, tuple(seats))
    state[PLAYED] = ledger


GIVERS = {"order": give_order, "match": give_match, "played_by": give_played_by}


def restore_pause(machine: Machine, state: State, pause: Pause | None) -> None:
    if pause is not None:
        check_seats(machine, pause.mover)
        if pause.ending not in range(len(machine.endings)) or pause.go_to not in (
            None,
            *range(len(machine.phases)),
        ):
            raise ValueError("it waits to reach a phase or an ending that is not there.")
    state[PAUSE] = pause


def restore_order(machine: Machine, state: State, order: Order | None) -> None:
    if order is not None:
        check_seats(machine, *order.skips, *order.extra_turns, *order.out, order.waiting)
        if abs(order.direction) != 1 or not 0 <= order.passed <= len(order.skips):
            raise ValueError("its order of play makes no sense.")
    state[ORDER] = order


def restore_match(machine: Machine, state: State, match: Match | None) -> None:
    if (match is None) != (machine.layout.match is None):
        raise ValueError("only one of the two is of a match.")
    if match is not None:
        _check_one_each(machine, "totals", match.totals)
    state[MATCH] = match
