"""Looking at a game and moving in it."""

import zlib
from typing import Any

import msgspec

from turnout.api.operations import KEY_CHARACTERS, Call, Link, Routes, read_json, replayed
from turnout.api.posted_rules import with_audits
from turnout.api.problems import refusal
from turnout.api.routes.tables import view_after_bots
from turnout.api.routes.variants import described
from turnout.api.tables import history, moves, playing, undo
from turnout.api.tables.table import with_field
from turnout.api.wire import games as wire
from turnout.api.wire.requests import MakeMove, MovesQuery, RefusalQuery, ReplayQuery, UndoAnswer, ViewQuery
from turnout.api.wire.variants import Variant
from turnout.core.errors import IllegalMove

route = Routes("Play")

_MANY_MOVES = 2_000  # to go through on the event loop
_SAME_GAME = {"id": "$request.path.id"}
_ONLY_IN_PLAY = ("not_started", "game_over", "rule_fault")
_IDEMPOTENCY_KEY = {
    "description": "Unique to this move. A retry with the same key and body gets the first reply again.",
    "schema": {"type": "string", "maxLength": KEY_CHARACTERS},
}


def _then(*names: str) -> tuple[Link, ...]:
    return tuple(Link(name, _SAME_GAME) for name in names)


@route(
    "GET", "/v1/games/{id}", wire.View, token="optional", refusals=("rule_fault",), links=_then("get_moves")
)
async def get_view(call: Call, query: ViewQuery) -> Any:
    """See the game, as a seat or as a spectator."""
    table = await call.tables.current(call.id)
    caller, metadata = table.caller(call.token), table.setup.metadata
    view = await moves.view_with_moves(call.tables, table, caller.seat, query.moves)
    return with_field(view, "metadata", metadata) if metadata and caller.is_host else view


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
        return msgspec.json.encode(moves.listing(table, seat, partial, query.limit))

    if table.game is not None and len(table.game.legal_moves()) > _MANY_MOVES:
        return await call.tables.slowly(table, answer)
    return await call.tables.compute(table, answer)


def _partial(text: str) -> dict[str, Any]:
    return read_json(text, dict[str, Any], "query's 'partial'")


@route("GET", "/v1/games/{id}/refusal", wire.Verdict, token="required", refusals=_ONLY_IN_PLAY)
async def get_refusal(call: Call, query: RefusalQuery) -> Any:
    """Ask why a move, or the start of one, would be refused. It is never made."""
    partial = _partial(query.partial)
    table = await call.tables.current(call.id)
    seat, game = table.seat_of(call.token), table.started()
    try:
        await call.tables.compute(table, lambda: game.choices(partial, seat))
    except IllegalMove as why:
        return {
            "refused": True,
            "rule": why.rule,
            "house_rule": why.house_rule,
            "detail": str(why),
            "message": why.message,
        }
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
async def make_move(call: Call, body: MakeMove, query: ViewQuery) -> Any:
    """Make a move.

    The reply comes once the move is safely stored. With `seq`, a stale move is refused; others' moves in the
    same simultaneous step do not make it stale.
    """
    key = call.idempotency_key
    moved = await playing.move(call.tables, call.id, call.token, body.move, body.seq, key)
    if (earlier := moved.earlier_reply) is not None:
        if query.moves is None:
            return replayed(earlier)
        table = await call.tables.current(call.id)
        if table.seq != msgspec.json.decode(earlier)["seq"]:
            return replayed(with_field(earlier, "moves", None))
        return replayed(await moves.view_with_moves(call.tables, table, moved.seat, query.moves))
    table = await call.services.scheduler.after_bots(moved.table)
    if key is not None and table is not moved.table:
        view = zlib.compress(await call.tables.view(table, moved.seat), 1)
        await call.services.store.amend_reply(
            table.id, playing.stored_key(moved.table, moved.seat, key), view
        )
    return await moves.view_with_moves(call.tables, table, moved.seat, query.moves)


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

    With two sides left the game ends, and the best-scoring seats of the other win. With more, a bot plays
    the seat, which cannot win.
    """
    table = await call.tables.change(
        call.id, lambda draft: draft.concede(draft.table.player_of(call.token), "resigned")
    )
    return await view_after_bots(call, table, table.seat_of(call.token))


_UNDOING = ("undo_refused", *_ONLY_IN_PLAY)


@route(
    "POST", "/v1/games/{id}/undo", wire.View, token="required", refusals=_UNDOING, links=_then("answer_undo")
)
async def ask_to_undo(call: Call) -> Any:
    """Ask to take back your last move, and all since.

    Every other person at the table must agree; bots always do. Any move cancels the request. It makes no
    move stale and stops the others' clocks, and once refused it cannot be made again for that move.
    """
    table = await call.tables.change(call.id, lambda draft: undo.ask(call.tables, draft, call.token))
    return await view_after_bots(call, table, table.seat_of(call.token))


@route("POST", "/v1/games/{id}/undo/answer", wire.View, token="required", refusals=_UNDOING)
async def answer_undo(call: Call, body: UndoAnswer) -> Any:
    """Agree to an undo, or decline it."""
    table = await call.tables.change(
        call.id, lambda draft: undo.answer(call.tables, draft, call.token, body.agree)
    )
    return await view_after_bots(call, table, table.seat_of(call.token))


@route("GET", "/v1/games/{id}/rules", Variant)
async def get_game_rules(call: Call) -> Any:
    """Describe the variant as this game plays it.

    House rules are merged in, and each rule says where it came from. One that was posted as text has an
    `audit`, which says what it does in words that its author did not choose.
    """
    table = await call.tables.current(call.id)
    description = await described(call, table.rulebook)
    if table.setup.posted_rules is None and table.setup.has_posted_rules:  # format 1 did not say which
        return await call.tables.slowly(
            table, lambda: with_audits(description, table.rulebook.rules, of_all=True)
        )
    return description


@route(
    "GET",
    "/v1/games/{id}/record",
    wire.Record,
    token="optional",
    cost=10,
    refusals=("not_finished", "forbidden", "rule_fault"),
)
async def get_record(call: Call) -> Any:
    """Get all that is needed to replay a finished game anywhere.

    If it would show what stayed hidden, it is for the seats and the host alone, unless the game is public.
    """
    table = await call.tables.current(call.id)
    table.caller(call.token)
    if table.state.status != "finished":
        words = "The record holds the seed and every hand, so it waits for the end."
        raise refusal("not_finished", "record-too-soon", words)
    plays = await history.plays_of(call.tables, table)
    for_anybody = call.token is None and not table.setup.public
    record = await call.tables.slowly(table, lambda: history.record(table, plays, for_anybody))
    if record is None:
        words = "This record shows what stayed hidden, so it is for the players and the host."
        raise refusal("forbidden", "record-private", words)
    return record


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
