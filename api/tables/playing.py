"""What a seated player can do: move, once and only once, and take a move back by consent."""

from __future__ import annotations

import zlib
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from turnout.api.problems import Refusal
from turnout.api.tables import history, tokens
from turnout.api.tables.draft import Draft
from turnout.api.tables.state import UndoRequest
from turnout.api.tables.table import Table
from turnout.api.tables.tables import Receipt, Tables
from turnout.core.errors import RuleFault, TurnoutError


class Moved(NamedTuple):
    table: Table
    seat: int
    earlier_reply: bytes | None = None  # set when the move had already been made under its key


def stored_key(seat: int, idempotency_key: str) -> str:
    """Each seat has keys of its own, so that none can get at another's reply."""
    return tokens.hashed(f"{seat} {idempotency_key}")


async def move(
    tables: Tables, game_id: str, token: str | None, made: dict[str, Any], seq: int | None, key: str | None
) -> Moved:
    seat = -1

    def play(draft: Draft) -> None:
        nonlocal seat
        table = draft.table
        seat = table.seat_of(token)
        table.playing()
        if seq is not None and not table.state.fresh_from[seat] <= seq <= table.seq:
            detail = f"The game is at seq {table.seq}, not {seq}. Look at it again before moving."
            raise Refusal("stale_seq", detail, seq=table.seq)
        table.check_room_for_change()
        try:
            draft.play(seat, made)
        except RuleFault:
            if not draft.end_if_broken(only_if_sure=True):
                raise

    if key is None:
        return Moved(await tables.change(game_id, play), seat)
    fingerprint = tokens.hashed(msgspec.json.encode((made, seq), order="sorted").decode())
    try:
        table = await tables.change(game_id, play, lambda: Receipt(stored_key(seat, key), fingerprint, seat))
    except (Refusal, TurnoutError) as error:
        # A retry is refused like any repeated move. Only then is it worth looking for the first reply.
        if isinstance(error, Refusal) and error.status != 409:
            raise
        earlier = await tables.store.reply(game_id, stored_key(seat, key))
        if earlier is None:
            raise
        if earlier.fingerprint != fingerprint:
            detail = "This Idempotency-Key was used for a different request. Make a new key for each move."
            raise Refusal("idempotency_mismatch", detail) from None
        return Moved(await tables.at_least(game_id, 0), seat, zlib.decompress(earlier.body))
    return Moved(table, seat)


async def ask_to_undo(tables: Tables, draft: Draft, token: str | None) -> None:
    table = draft.table
    seat = table.seat_of(token)
    game = table.playing()
    table.check_room_for_change()
    if reason := table.why_no_undo(seat):
        raise Refusal("undo_refused", reason)
    others = tuple(number for number, each in enumerate(table.state.seats) if number != seat and not each.bot)
    request = UndoRequest(seat, game.seq - table.state.last_move[seat] + 1, others)
    if others:
        draft.tell("undo_asked", seat, f"Seat {seat} asks to take back their last move.", moves=request.moves)
    await _undo_if_agreed(tables, draft, request)


async def answer_undo(tables: Tables, draft: Draft, token: str | None, agree: bool) -> None:
    table = draft.table
    seat = table.seat_of(token)
    table.playing()
    request = table.state.undo
    if request is None:
        raise Refusal("undo_refused", "Nobody is asking to take a move back.")
    if not agree:
        draft.state.undo = None
        draft.tell("undo_declined", seat, f"Seat {seat} wants the move to stand.")
        return
    if seat not in request.waiting_for:
        raise Refusal("undo_refused", "Your consent has been given already.")
    draft.tell("undo_agreed", seat, f"Seat {seat} agrees.")
    waiting_for = tuple(other for other in request.waiting_for if other != seat)
    await _undo_if_agreed(tables, draft, replace(request, waiting_for=waiting_for))


async def _undo_if_agreed(tables: Tables, draft: Draft, request: UndoRequest) -> None:
    if request.waiting_for:
        draft.state.undo = request
        return
    kept = (await history.plays_of(tables, draft.table))[: -request.moves]
    await tables.slowly(
        draft.table, lambda: draft.take_back(request.seat, history.rewound(draft.table, kept), kept)
    )
