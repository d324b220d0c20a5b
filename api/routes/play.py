"""Looking at a game and moving in it."""

import zlib
from itertools import islice
from typing import Any

import msgspec
from litestar import Response

from turnout.api.operations import JSON, Call, Link, Routes, read_json
from turnout.api.problems import Refusal
from turnout.api.routes.tables import view_after_bots
from turnout.api.routes.variants import described
from turnout.api.tables import history, playing
from turnout.api.tables.table import Table, Viewer
from turnout.api.wire import games as wire
from turnout.api.wire.requests import MakeMove, MovesQuery, RefusalQuery, ReplayQuery, UndoAnswer
from turnout.api.wire.variants import Variant
from turnout.core import limits
from turnout.core.errors import IllegalMove

route = Routes("Play")

_KEY_CHARACTERS = 255
_MANY_MOVES = 2_000  # to go through on the event loop
_SAME_GAME = {"id": "$request.path.id"}
_ONLY_IN_PLAY = ("not_started", "game_over", "rule_fault")
_IDEMPOTENCY_KEY = {
    "description": "Unique to this move. A retry with the same key and body gets the first reply again.",
    "schema": {"type": "string", "maxLength": _KEY_CHARACTERS},
}


def _then(*names: str) -> tuple[Link, ...]:
    return tuple(Link(name, _SAME_GAME) for name in names)


@route(
    "GET", "/v1/games/{id}", wire.View, token="optional", refusals=("rule_fault",), links=_then("get_moves")
)
async def get_view(call: Call) -> Any:
    """See the game, as a seat or as a spectator."""
    table = await call.tables.current(call.id)
    return await call.tables.view(table, table.caller(call.token).seat)


@route(
    "GET",
    "/v1/games/{id}/moves",
    wire.Moves,
    token="optional",
    refusals=("illegal_move", "not_your_turn", "game_over", "rule_fault"),
    links=(Link("make_move", _SAME_GAME, {"move": "body#/moves/0", "seq": "body#/seq"}),),
)
async def get_moves(call: Call, query: MovesQuery) -> Any:
    """List the caller's legal moves.

    Each distinct outcome is there once. A flat list can run to tens of thousands, so with `partial` the
    reply gives only the values open for the next choice.
    """
    partial = None if query.partial is None else _partial(query.partial)
    table = await call.tables.current(call.id)
    seat = table.caller(call.token).seat

    def answer() -> bytes:
        return msgspec.json.encode(_moves(table, seat, partial, query.limit))

    if table.game is not None and len(table.game.legal_moves()) > _MANY_MOVES:
        return await call.tables.slowly(table, answer)
    return await call.tables.compute(table, answer)


def _partial(text: str) -> dict[str, Any]:
    return read_json(text, dict[str, Any], "query's 'partial'")


def _moves(table: Table, seat: Viewer, partial: dict[str, Any] | None, limit: int) -> dict[str, Any]:
    reply: dict[str, Any] = {"seq": table.seq, "moves": []}
    if seat is None or table.game is None or table.game.result is not None:
        return reply if partial is None else {**reply, "choice": "action", "values": [], "complete": False}
    if partial is None:
        return {**reply, "moves": [move.to_dict() for move in table.game.legal_moves(seat)]}
    reply |= table.game.choices(partial, seat)
    if limit and (partial or len(table.game.legal_moves(seat)) <= limit):
        moves = (move.to_dict() for move in table.game.legal_moves(seat))
        found = list(
            islice((move for move in moves if _extends(move, partial)), min(limit, limits.LEGAL_MOVES) + 1)
        )
        reply["moves"] = found if len(found) <= limit else []
    return reply


def _extends(move: dict[str, Any], partial: dict[str, Any]) -> bool:
    def same(made: Any, asked: Any) -> bool:
        if made == asked or not (isinstance(made, list) and isinstance(asked, list)):
            return bool(made == asked or (made is None and asked == []))
        # A set may come in any order, but a cell is a pair of numbers and may not.
        is_cell = len(made) == 2 and all(isinstance(each, int) for each in made)
        return not is_cell and sorted(map(repr, made)) == sorted(map(repr, asked))

    return all(same(move.get(choice), value) for choice, value in partial.items())


@route("GET", "/v1/games/{id}/refusal", wire.Verdict, token="required", refusals=_ONLY_IN_PLAY)
async def get_refusal(call: Call, query: RefusalQuery) -> Any:
    """Ask why a move, or the start of one, would be refused. It is never made."""
    partial = _partial(query.partial)
    table = await call.tables.current(call.id)
    seat, game = table.seat_of(call.token), table.started()
    try:
        await call.tables.compute(table, lambda: game.choices(partial, seat))
    except IllegalMove as refusal:
        return wire.Verdict(True, refusal.rule, refusal.house_rule, str(refusal))
    return wire.Verdict(False, None, None, None)


@route(
    "POST",
    "/v1/games/{id}/moves",
    wire.View,
    token="required",
    headers={"Idempotency-Key": _IDEMPOTENCY_KEY},
    refusals=("illegal_move", "not_your_turn", "stale_seq", "idempotency_mismatch", *_ONLY_IN_PLAY),
    links=_then("get_moves", "get_events", "ask_to_undo", "resign"),
)
async def make_move(call: Call, body: MakeMove) -> Any:
    """Make a move.

    The reply comes once the move is safely stored. With `seq`, a stale move is refused; others' moves in the
    same simultaneous step do not make it stale.
    """
    key = call.header(b"idempotency-key") or None
    if key is not None and len(key) > _KEY_CHARACTERS:
        raise Refusal("invalid_request", f"Idempotency-Key may have at most {_KEY_CHARACTERS} characters.")
    moved = await playing.move(call.tables, call.id, call.token, body.move, body.seq, key)
    if moved.earlier_reply is not None:
        return Response(moved.earlier_reply, media_type=JSON, headers={"Idempotent-Replayed": "true"})
    table = await call.services.scheduler.after_bots(moved.table)
    view = await call.tables.view(table, moved.seat)
    if key is not None and table is not moved.table:
        await call.services.store.amend_reply(
            table.id, playing.stored_key(moved.seat, key), zlib.compress(view, 1)
        )
    return view


@route(
    "POST",
    "/v1/games/{id}/resign",
    wire.View,
    token="required",
    refusals=_ONLY_IN_PLAY,
    links=_then("get_record", "get_replay", "rematch"),
)
async def resign(call: Call) -> Any:
    """Resign.

    The game ends, and the best-scoring seats outside the caller's team win.
    """
    table = await call.tables.change(
        call.id, lambda draft: draft.concede(draft.table.seat_of(call.token), "resigned")
    )
    return await call.tables.view(table, table.seat_of(call.token))


_UNDOING = ("undo_refused", *_ONLY_IN_PLAY)


@route(
    "POST", "/v1/games/{id}/undo", wire.View, token="required", refusals=_UNDOING, links=_then("answer_undo")
)
async def ask_to_undo(call: Call) -> Any:
    """Ask to take back your last move, and all since.

    Every other person at the table must agree; bots always do. Any move cancels the request.
    """
    table = await call.tables.change(
        call.id, lambda draft: playing.ask_to_undo(call.tables, draft, call.token)
    )
    return await view_after_bots(call, table, table.seat_of(call.token))


@route("POST", "/v1/games/{id}/undo/answer", wire.View, token="required", refusals=_UNDOING)
async def answer_undo(call: Call, body: UndoAnswer) -> Any:
    """Agree to an undo, or decline it."""
    table = await call.tables.change(
        call.id, lambda draft: playing.answer_undo(call.tables, draft, call.token, body.agree)
    )
    return await view_after_bots(call, table, table.seat_of(call.token))


@route("GET", "/v1/games/{id}/rules", Variant)
async def get_game_rules(call: Call) -> Any:
    """Describe the variant as this game plays it.

    House rules are merged in, and each rule says where it came from.
    """
    table = await call.tables.current(call.id)
    return await described(call, table.rulebook)


@route(
    "GET",
    "/v1/games/{id}/record",
    wire.Record,
    token="optional",
    cost=10,
    refusals=("not_finished", "rule_fault"),
)
async def get_record(call: Call) -> Any:
    """Get all that is needed to replay a finished game anywhere."""
    table = await call.tables.current(call.id)
    table.caller(call.token)
    if table.state.status != "finished":
        raise Refusal("not_finished", "The record holds the seed and every hand, so it waits for the end.")
    plays = await history.plays_of(call.tables, table)
    return await call.tables.slowly(table, lambda: history.record(table, plays))


@route(
    "GET",
    "/v1/games/{id}/replay",
    wire.Replay,
    token="optional",
    cost=10,
    refusals=("not_started", "rule_fault"),
)
async def get_replay(call: Call, query: ReplayQuery) -> Any:
    """Step through the game, as the caller saw it."""
    table = await call.tables.current(call.id)
    viewer = table.caller(call.token).seat
    table.started()
    plays = await history.plays_of(call.tables, table)
    frames = await call.tables.slowly(
        table, lambda: history.frames(table, plays, viewer, query.start, query.limit)
    )
    return {"total": len(plays) + 1, "frames": frames}
