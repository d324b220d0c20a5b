"""The order of play: its direction, turns to miss, extra turns and seats that are out.

The state holds None for as long as there is nothing of the kind, and then play passes on without this module.
A `ring` lists who follows each seat by the rulebook's own `next_player`, and is None where there is none.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from turnout.core import limits
from turnout.core.messages import Message, message, number_value, seat_value
from turnout.core.runtime.faults import Fault
from turnout.core.runtime.hearing import announce, is_heard
from turnout.core.runtime.layout import CURRENT, LISTENER, NEXT, ORDER, State
from turnout.core.runtime.operations import burn

Ring = Sequence[int | None] | None
Seats = tuple[int, ...]


class Order(msgspec.Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """A seat is in `skips` and `extra_turns` once for each turn."""

    direction: int = 1
    skips: Seats = ()
    extra_turns: Seats = ()
    out: Seats = ()
    passed: int = 0  # how many of the last `skips` fell on "the next player" in this turn
    staying: bool = False  # this turn has had `next: me`
    waiting: int | None = None  # the seat that `next` named, while extra turns are taken


PLAIN = Order()
BACKWARDS = Order(direction=-1)
_ONE_SKIP = {  # the commonest change of all, made once
    way: [Order(way, (seat,), passed=1) for seat in range(limits.PLAYERS)] for way in (1, -1)
}
_STEPS_A_TURN = 400  # of fuel, to find a seat in a rulebook's own order and to pass over it


def _store(state: State, order: Order) -> None:
    if max(len(order.skips), len(order.extra_turns)) > limits.TURNS_OWED:
        raise Fault(f"there may be {limits.TURNS_OWED:,} turns to miss, or extra turns, at most")
    if (size := len(order.skips) + len(order.extra_turns) + len(order.out)) > 1:
        burn(state, _STEPS_A_TURN * size)
    state[ORDER] = None if order == PLAIN else BACKWARDS if order == BACKWARDS else order


def _less_one(seats: Seats, seat: int) -> Seats:
    index = seats.index(seat)
    return seats[:index] + seats[index + 1 :]


def _beside(seat: int, direction: int, players: int, ring: Ring) -> int:
    if ring is not None:
        if direction > 0:
            found = ring[seat]
        else:  # of the seats that lead here, one that play can reach
            earlier = [s % players for s in range(seat - 1, seat - players, -1) if ring[s % players] == seat]
            found = next((s for s in earlier if s in ring), earlier[0] if earlier else None)
        if found is not None:
            return found
    return (seat + direction) % players


def following(order: Order | None, seat: int, players: int, ring: Ring, way: int = 1) -> int:
    """The next seat that is not out or, with `way` -1, the one before. Turns to miss do not count."""
    order = order or PLAIN
    direction, found = order.direction * way, seat
    for _ in range(players):
        found = _beside(found, direction, players, ring)
        if found not in order.out:
            return found
    round_the_table = ((seat + direction * step) % players for step in range(1, players + 1))
    return next((other for other in round_the_table if other not in order.out), seat)


def direction_of(order: Order | None) -> int:
    return order.direction if order else 1


def active(order: Order | None, players: int) -> list[int]:
    return [seat for seat in range(players) if not order or seat not in order.out]


def turns_to_miss(order: Order | None, seat: int) -> int:
    return order.skips.count(seat) if order else 0


def extra_turns(order: Order | None, seat: int) -> int:
    return order.extra_turns.count(seat) if order else 0


def _tell(state: State, change: str, seats: Iterable[int], said: Message, **more: Any) -> None:
    announce(state, "order", None, {"change": change, "seats": [*seats], **more}, said)


def _owe(state: State, change: str, seats: Iterable[int], turns: int, one: str, many: str) -> Seats:
    out = (state[ORDER] or PLAIN).out
    owing = tuple(seat for seat in dict.fromkeys(seats) if seat is not None and seat not in out and turns > 0)
    for seat in owing if is_heard(state) else ():
        if turns == 1:
            said = message(f"order.{change}.one", one, seat=seat_value(seat))
        else:
            said = message(f"order.{change}.many", many, seat=seat_value(seat), turns=number_value(turns))
        _tell(state, change, [seat], said, turns=turns)
    return owing * min(turns, limits.TURNS_OWED + 1)


def skip(state: State, seats: Iterable[int], turns: int) -> None:
    owed = _owe(state, "skip", seats, turns, "{seat} will miss a turn.", "{seat} will miss {turns} turns.")
    order = state[ORDER] or PLAIN
    _store(state, replace(order, skips=owed + order.skips))


def _run_of(order: Order, first: int, count: int, players: int, ring: Ring) -> Seats:
    """So many seats in the order of play."""
    seats = [first]
    while len(seats) < min(count, limits.TURNS_OWED + 1):
        seats.append(following(order, seats[-1], players, ring))
    return tuple(seats)


def skip_next(state: State, me: int, count: int, players: int, ring: Ring) -> None:
    """Each skip of a turn falls on the player after the last one's."""
    order = state[ORDER] or PLAIN
    if count == 1 and ring is None and (order is PLAIN or order is BACKWARDS) and state[LISTENER] is None:
        state[ORDER] = _ONE_SKIP[order.direction][(me + order.direction) % players]
    elif (
        count == 1 and ring and order is PLAIN and state[LISTENER] is None and (seat := ring[me]) is not None
    ):
        state[ORDER] = _ONE_SKIP[1][seat]
    elif count > 0:
        first = following(order, order.skips[-1] if order.passed else me, players, ring)
        seats = _run_of(order, first, count, players, ring)
        _store(state, replace(order, skips=order.skips + seats, passed=order.passed + len(seats)))
        if is_heard(state):
            said = message("order.skip.next", "The next player is skipped.")
            if count > 1:
                said = message(
                    "order.skip.several", "{count} players are skipped.", count=number_value(count)
                )
            _tell(state, "skip", seats, said, turns=1)


def go_again(state: State, seats: Iterable[int], turns: int) -> None:
    owed = _owe(
        state, "go_again", seats, turns, "{seat} gets another turn.", "{seat} gets {turns} more turns."
    )
    order = state[ORDER] or PLAIN
    _store(state, replace(order, extra_turns=order.extra_turns + owed))


def stay(state: State) -> None:
    """Marks `next: me` as another turn. A jump that comes round to the same seat is not one."""
    state[ORDER] = replace(state[ORDER] or PLAIN, staying=True)


def reverse(state: State, slot: int | None) -> None:
    """`slot` is that of the rulebook's own direction var, if it has one."""
    if slot is None and (state[ORDER] is None or state[ORDER] is BACKWARDS):
        state[ORDER], direction = (None, 1) if state[ORDER] else (BACKWARDS, -1)
    elif slot is None:
        order = state[ORDER] or PLAIN
        _store(state, replace(order, direction=-order.direction))
        direction = -order.direction
    else:
        direction = state[slot] = -state[slot]
    if is_heard(state):
        _tell(state, "reverse", (), message("order.reverse", "Play turns round."), direction=direction)


def drop_out(state: State, seats: Iterable[int]) -> None:
    """A seat that is out owes nothing and is owed nothing."""
    for seat in seats:
        order = state[ORDER] or PLAIN
        if seat is not None and seat not in order.out:
            older = len(order.skips) - order.passed
            skips = tuple(s for index, s in enumerate(order.skips) if s != seat or index >= older)
            extra = tuple(s for s in order.extra_turns if s != seat)
            out = tuple(sorted((*order.out, seat)))
            _store(state, replace(order, out=out, skips=skips, extra_turns=extra))
            _tell(
                state, "drop_out", [seat], message("order.drop_out", "{seat} is out.", seat=seat_value(seat))
            )


def rejoin(state: State, seats: Iterable[int]) -> None:
    for seat in seats:
        order = state[ORDER] or PLAIN
        if seat in order.out:
            _store(state, replace(order, out=_less_one(order.out, seat)))
            _tell(
                state, "rejoin", [seat], message("order.rejoin", "{seat} is back in.", seat=seat_value(seat))
            )


def close_turn(state: State, me: int, players: int, ring: Ring) -> int:
    """Ends the turn of `me`, and gives the seat that play comes to, which may have a turn to miss."""
    order: Order = state[ORDER]
    named, state[NEXT] = state[NEXT], None
    skips, extra = order.skips, order.extra_turns
    if named == me and order.staying:
        named, extra = None, extra if me in order.out else (*extra, me)
    if named is not None and order.passed:  # "the next player" is the one that `next` names
        first = named if named not in order.out else following(order, named, players, ring)
        skips = skips[: -order.passed] + _run_of(order, first, order.passed, players, ring)
    skips = tuple(seat for seat in skips if seat not in order.out) if order.out else skips
    named = order.waiting if named is None else named
    while me in extra and me in skips:
        skips, extra = _less_one(skips, me), _less_one(extra, me)
        _tell_missed(state, me)
    if me in extra:
        _store(state, Order(order.direction, skips, _less_one(extra, me), order.out, waiting=named))
        return me
    _store(state, Order(order.direction, skips, extra, order.out))
    return following(order, me, players, ring) if named is None else named


def pass_on(state: State, me: int, in_turn: bool, players: int, ring: Ring) -> int:
    """Whose turn opens now: after that of `me`, or else the first of a game or a phase."""
    order: Order = state[ORDER]
    way = order.direction
    if in_turn and state[NEXT] is None:
        if ring is None and order is _ONE_SKIP[way][(me + way) % players]:
            state[ORDER] = None if way > 0 else BACKWARDS
            return (me + 2 * way) % players
        skipped = ring[me] if ring else None
        if (
            ring
            and skipped is not None
            and order is _ONE_SKIP[1][skipped]
            and (seat := ring[skipped]) is not None
        ):
            state[ORDER] = None
            return seat
    if in_turn:
        seat = close_turn(state, me, players, ring)
    else:
        seat, state[NEXT] = state[CURRENT] if state[NEXT] is None else state[NEXT], None
    order = state[ORDER] or PLAIN
    if seat in order.out:
        seat = following(order, seat, players, ring)
    skips, extra = order.skips, order.extra_turns
    while seat in skips:
        skips = _less_one(skips, seat)
        _tell_missed(state, seat)
        if seat in extra:
            extra = _less_one(extra, seat)
        else:
            seat = following(order, seat, players, ring)
    _store(state, Order(order.direction, skips, extra, order.out, waiting=order.waiting))
    return seat


def _tell_missed(state: State, seat: int) -> None:
    if is_heard(state):
        said = message("missed_turn", "{seat} misses a turn.", seat=seat_value(seat))
        announce(state, "missed_turn", seat, {}, said)
