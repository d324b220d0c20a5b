"""Making a move, once and only once."""

from __future__ import annotations

import zlib
from typing import Any, NamedTuple

import msgspec

from turnout.api.problems import Refusal
from turnout.api.tables import tokens
from turnout.api.tables.draft import Draft
from turnout.api.tables.table import Table
from turnout.api.tables.tables import Receipt, Tables
from turnout.core.errors import RuleFault, TurnoutError
from turnout.core.messages import message


class Moved(NamedTuple):
    table: Table
    seat: int
    earlier_reply: bytes | None = None  # set when the move had already been made under its key


def stored_key(table: Table, seat: int, idempotency_key: str) -> str:
    """Each player has keys of their own, so that none can get at another's reply."""
    held = table.state.seats[seat]
    return tokens.hashed(f"{held.token_hash if held.late else seat} {idempotency_key}")


async def move(
    tables: Tables, game_id: str, token: str | None, made: dict[str, Any], seq: int | None, key: str | None
) -> Moved:
    seat, stored = -1, ""

    def play(draft: Draft) -> None:
        nonlocal seat, stored
        table = draft.table
        seat = table.seat_of(token)
        stored = stored_key(table, seat, key) if key else ""
        table.playing()
        table.check_not_conceded(seat)
        if seq is not None and not table.state.fresh_from[seat] <= seq <= table.seq:
            stale = message("refusal.stale", "The game has moved on. Look at it again before moving.")
            raise Refusal("stale_seq", stale, seq=table.seq)
        table.check_room_for_change()
        draft.mover = None if table.setup.wait_for_bots else seat
        try:
            draft.play(seat, made)
        except RuleFault:
            if not draft.end_if_broken(only_if_sure=True):
                raise

    if key is None:
        return Moved(await tables.change(game_id, play), seat)
    fingerprint = tokens.fingerprint((made, seq))
    try:
        table = await tables.change(game_id, play, lambda: Receipt(stored, fingerprint, seat))
    except (Refusal, TurnoutError) as error:
        # A retry is refused like any repeated move. Only then is it worth looking for the first reply.
        if isinstance(error, Refusal) and (error.status not in (403, 409) or not stored):
            raise
        earlier = await tables.store.reply(game_id, stored)
        if earlier is None:
            raise
        if earlier.fingerprint != fingerprint:
            raise tokens.key_reused() from None
        table, view = await tables.at_least(game_id, 0), msgspec.json.decode(zlib.decompress(earlier.body))
        view.setdefault("posted_rules", table.setup.has_posted_rules)  # format 1 stored views without it
        return Moved(table, seat, msgspec.json.encode(view))
    return Moved(table, seat)
