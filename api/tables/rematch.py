"""The next game at the same table."""

from __future__ import annotations

from msgspec.structs import replace

from turnout.api import clock, settings
from turnout.api.problems import refusal
from turnout.api.tables import seating, tokens
from turnout.api.tables.draft import Draft
from turnout.api.tables.opening import Keys, first_draft, new_seed
from turnout.api.tables.state import Seat
from turnout.api.tables.table import Table
from turnout.api.tables.tables import NoChange, Tables
from turnout.core.messages import message, number_value


async def rematch(tables: Tables, game_id: str, token: str | None, may_create: bool) -> Keys:
    """Opens the next game if nobody has, and claims the caller's place there.

    The new id and tokens follow from the old secrets, so every step is safe to repeat or to race.
    """
    old = await tables.current(game_id)
    caller = old.known_caller(token)
    assert token is not None
    if old.state.status != "finished":
        raise refusal("not_finished", "rematch-too-soon", "There can be a rematch once this game has ended.")
    next_id = old.state.rematch or await _open(tables, old, caller.seat, may_create)

    people = [number for number, seat in enumerate(old.state.seats) if seat.token_hash]
    if not (caller.is_host and old.setup.host_holds_seats):
        people = [seat for seat in people if seat == caller.seat]
    elif people:  # a seat that a newcomer took, or that went to another device, is no longer the host's
        people = [seat for seat in people if not old.state.seats[seat].request]
    handed = {seat: tokens.derived(token, f"{next_id} seat {seat}") for seat in people}
    host_token = tokens.derived(token, f"{next_id} host") if caller.is_host else None

    def claim(draft: Draft) -> None:
        state = draft.state
        if host_token:
            state.host_hash = tokens.hashed(host_token)
        for number, seat_token in handed.items():
            if state.status == "waiting" and state.seats[number].reserved:
                claimed = replace(state.seats[number], token_hash=tokens.hashed(seat_token), reserved=False)
                seating.sit(draft, number, claimed)
        if state == draft.table.state:
            raise NoChange
        draft.start_if_full()

    table = await tables.change(next_id, claim)
    held = {
        seat: new for new in handed.values() if (seat := table.seat_held_by(tokens.hashed(new))) is not None
    }
    if not held and not caller.is_host:
        words = "Your seat in the rematch has been claimed by the host, or given away."
        raise refusal("seat_taken", "rematch-seat-gone", words)
    return Keys(table, host_token, table.invitation() if caller.is_host else None, held)


async def _open(tables: Tables, old: Table, asker: int | None, may_create: bool) -> str:
    keyless = 0 if may_create else old.setup.keyless_rematches + 1
    if keyless > settings.KEYLESS_REMATCHES:
        words = "This table has had {most} rematches. Another needs the operator's key, as a new game does."
        raise refusal("forbidden", "no-more-rematches", words, most=number_value(settings.KEYLESS_REMATCHES))
    next_id = tokens.derived(old.setup.secret, "rematch")[: len(old.id)]
    setup = replace(
        old.setup,
        created_at=clock.now(),
        seed=new_seed(),
        forced={},
        secret=tokens.new_token(),
        posted_rules=old.setup.has_posted_rules,
        opener=old.started().opener + 1,
        keyless_rematches=keyless,
    )
    draft = first_draft(next_id, setup, old.rulebook, tuple(map(_kept, old.state.seats)))
    draft.state.barred = old.state.barred
    await tables.add(draft)

    def point_to_it(draft: Draft) -> None:
        if draft.state.rematch:
            raise NoChange
        draft.state.rematch = next_id
        draft.tell("rematch", asker, message("table.rematch", "A rematch is on."), id=next_id)

    await tables.change(old.id, point_to_it)
    return next_id


def _kept(seat: Seat) -> Seat:
    if seat.token_hash:
        return Seat(seat.name, reserved=True, request=seat.request, address=seat.address)
    return Seat(None if seat.conceded else seat.name, seat.bot)
