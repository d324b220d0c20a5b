"""Taking a move back, by consent."""

from __future__ import annotations

from msgspec.structs import replace

from turnout.api.problems import Refusal, refusal
from turnout.api.tables import history
from turnout.api.tables.draft import Draft
from turnout.api.tables.state import UndoRequest
from turnout.api.tables.tables import Tables
from turnout.core.messages import message, seat_value


async def ask(tables: Tables, draft: Draft, token: str | None) -> None:
    table = draft.table
    seat = table.player_of(token)
    game = table.playing()
    table.check_room_for_change()
    if reason := table.why_no_undo(seat):
        raise Refusal("undo_refused", reason)
    others = tuple(number for number, each in enumerate(table.state.seats) if number != seat and each.person)
    request = UndoRequest(seat, game.seq - table.state.last_move[seat] + 1, others)
    if not others:
        return await _take_back(tables, draft, request)
    words = message("table.undo-asked", "{seat} asks to take back their last move.", seat=seat_value(seat))
    draft.tell("undo_asked", seat, words, moves=request.moves)
    draft.open_undo(request)


async def answer(tables: Tables, draft: Draft, token: str | None, agree: bool) -> None:
    table = draft.table
    seat = table.player_of(token)
    table.playing()
    request = table.state.undo
    if request is None:
        raise refusal("undo_refused", "undo-not-asked", "Nobody is asking to take a move back.")
    if not agree:
        draft.close_undo()
        draft.state.no_undo += (request.seat,)
        words = message("table.undo-declined", "{seat} wants the move to stand.", seat=seat_value(seat))
        return draft.tell("undo_declined", seat, words)
    if seat not in request.waiting_for:
        raise refusal("undo_refused", "undo-agreed-already", "Your consent has been given already.")
    draft.tell("undo_agreed", seat, message("table.undo-agreed", "{seat} agrees.", seat=seat_value(seat)))
    if waiting_for := tuple(other for other in request.waiting_for if other != seat):
        draft.state.undo = replace(request, waiting_for=waiting_for)
    else:
        await _take_back(tables, draft, request)


async def _take_back(tables: Tables, draft: Draft, request: UndoRequest) -> None:
    plays = await history.plays_by_seq(tables, draft.table)
    kept, undone = list(plays.values())[: -request.moves], list(plays)[-request.moves :]
    await tables.slowly(
        draft.table, lambda: draft.take_back(request.seat, history.rewound(draft.table, kept), kept, undone)
    )
