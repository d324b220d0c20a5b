"""Making games, and seating people and bots at them."""

from collections.abc import Callable
from typing import Any

from turnout.api import clock, settings
from turnout.api.operations import KEY_CHARACTERS, Call, Link, Routes, replayed
from turnout.api.problems import Refusal
from turnout.api.storage.rows import GameRow
from turnout.api.tables import opening, seating, tokens
from turnout.api.tables.draft import Draft
from turnout.api.tables.rematch import rematch as open_rematch
from turnout.api.tables.table import Table, Viewer
from turnout.api.tables.tables import documents_of
from turnout.api.wire import games as wire
from turnout.api.wire.requests import (
    TITLE_CHARACTERS,
    FreeSeatQuery,
    GamesQuery,
    Join,
    NewGame,
    Reclaim,
    SeatBot,
    Start,
)

route = Routes("Tables")

_NEW_ID = {"id": "body#/id"}
_FROM_A_NEW_GAME = (
    *(
        Link(name, _NEW_ID)
        for name in ("get_view", "get_moves", "get_events", "get_game_rules", "create_ticket")
    ),
    *(Link(name, _NEW_ID) for name in ("resign", "seat_bot", "start_game", "delete_game")),
    *(Link(name, _NEW_ID) for name in ("get_presence", "get_invitation", "hand_over")),
    Link("free_seat", {**_NEW_ID, "seat": "body#/seats/0/seat"}),
    Link("join_game", _NEW_ID, {"invitation": "body#/invitation"}),
)
_SECRET_KEY = {
    "Idempotency-Key": {
        "description": "Random and secret, as a UUID is. A retry gets the same tokens.",
        "schema": {"type": "string", "minLength": tokens.KEY_CHARACTERS, "maxLength": KEY_CHARACTERS},
    }
}
_KEYED = ("idempotency_mismatch", "guessable_key")


def _secret_key(call: Call) -> str | None:
    if (key := call.header(b"idempotency-key")) is not None:
        tokens.check_unguessable(key)
    return call.idempotency_key


async def view_after_bots(call: Call, table: Table, viewer: Viewer) -> bytes:
    return await call.tables.view(await call.services.scheduler.after_bots(table), viewer)


@route(
    "POST",
    "/v1/games",
    wire.Created,
    status=201,
    key=True,
    headers=_SECRET_KEY,
    refusals=("forbidden", "unknown_variant", "invalid_setup", "rule_fault", "store_full", *_KEYED),
    links=_FROM_A_NEW_GAME,
)
async def create_game(call: Call, body: NewGame) -> Any:
    """Create a game.

    It starts at once, with a token for each seat that has no bot. With `invite` it waits instead, and
    people join with the invitation. It keeps the rules that it began with.
    """
    key = _secret_key(call)
    if key is not None and (keys := await opening.opened_before(call.tables, body, key)):
        return replayed(keys.reply(), 201)
    rulebook = await call.services.rulebooks.load(body.variant, body.options, body.references)
    keys = await opening.open_table(call.tables, rulebook, body, key)
    await call.services.scheduler.after_bots(keys.table)
    return keys.reply()


@route("GET", "/v1/games", wire.GameList, links=(Link("get_view", {"id": "body#/games/0/id"}),))
async def list_games(call: Call, query: GamesQuery) -> Any:
    """List the public games, newest first.

    An unfinished game is left out while nobody has been at it for ten minutes.
    """
    before = None
    if query.cursor is not None:
        listed_at, _, game_id = query.cursor.partition("-")
        before = (int(listed_at), game_id)
    lately = call.services.pulse.before(settings.ABANDONED_SECONDS)
    rows = await call.services.store.listed(query.status, query.variant, before, lately, query.limit + 1)
    page = rows[: query.limit]
    following = f"{page[-1].listed_at}-{page[-1].id}" if len(rows) > len(page) else None
    return wire.GameList([_listed(row) for row in page], following)


def _listed(row: GameRow) -> wire.Listed:
    setup, state = documents_of(row)
    free = sum(seat.free and state.status != "finished" for seat in state.seats)
    names = [seat.name for seat in state.seats]
    return wire.Listed(
        row.id,
        row.variant,
        setup.title[:TITLE_CHARACTERS],
        state.status,
        setup.players,
        free,
        names,
        setup.created_at,
        setup.has_posted_rules,
    )


@route(
    "POST",
    "/v1/games/{id}/join",
    wire.Joined,
    headers=_SECRET_KEY,
    refusals=("forbidden", "seat_taken", "game_over", "invalid_setup", "rule_fault", *_KEYED),
    links=(Link("get_view", _NEW_ID), Link("free_seat", {**_NEW_ID, "seat": "body#/seat"})),
)
async def join_game(call: Call, body: Join) -> Any:
    """Take a seat.

    Of two who ask for one seat, one gets it. The game starts when the last seat is taken. A seat that is left
    after the start is taken in the same way.
    """
    key = _secret_key(call) or tokens.new_token()
    return await _seated(call, key, lambda draft: seating.join(draft, body, key))


async def _seated(call: Call, key: str, take_seat: Callable[[Draft], None]) -> Any:
    is_new = False

    def edit(draft: Draft) -> None:
        nonlocal is_new
        is_new = False
        take_seat(draft)
        is_new = True

    table = await call.tables.change(call.id, edit)
    token = seating.token_for(table, key)
    call.services.presence.heard_from(table.id, tokens.hashed(token))
    await call.services.scheduler.after_bots(table)
    joined = wire.Joined(table.seat_of(token), token, table.id)
    return joined if is_new else replayed(joined)


@route("GET", "/v1/games/{id}/invitation", wire.Invitation, token="required")
async def get_invitation(call: Call) -> Any:
    """Get the table's invitation (host, or a player).

    Removing a guest from the waiting room withdraws it, and this gives the new one.
    """
    table = await call.tables.current(call.id)
    table.known_caller(call.token)
    return wire.Invitation(table.invitation())


@route(
    "POST",
    "/v1/games/{id}/handover",
    wire.Handover,
    status=201,
    token="required",
    links=(Link("reclaim_seat", {"id": "$request.path.id"}, {"code": "body#/code"}),),
)
async def hand_over(call: Call) -> Any:
    """Get a code that carries your seat to another device.

    It works once, within ten minutes. Nothing changes until it is used.
    """
    table = await call.tables.current(call.id)
    expires_at = int(clock.now()) + settings.HANDOVER_SECONDS
    return wire.Handover(table.pass_for(table.seat_of(call.token), expires_at, "handover"), expires_at)


@route(
    "POST",
    "/v1/games/{id}/reclaim",
    wire.Joined,
    headers=_SECRET_KEY,
    refusals=("forbidden", "rule_fault", *_KEYED),
)
async def reclaim_seat(call: Call, body: Reclaim) -> Any:
    """Take your seat on this device. Its old token stops working."""
    key = _secret_key(call) or tokens.new_token()
    return await _seated(call, key, lambda draft: seating.reclaim(draft, body.code, key))


_SEATING_BOTS = ("invalid_setup", "rule_fault")


@route(
    "POST",
    "/v1/games/{id}/bots",
    wire.View,
    token="required",
    refusals=("seat_taken", "game_over", *_SEATING_BOTS),
)
async def seat_bot(call: Call, body: SeatBot) -> Any:
    """Give a free seat to a bot, before the start or after (host)."""
    return await _as_host(call, lambda draft: seating.seat_bot(draft, body.bot, body.seat))


@route(
    "POST", "/v1/games/{id}/start", wire.View, token="required", refusals=("already_started", *_SEATING_BOTS)
)
async def start_game(call: Call, body: Start) -> Any:
    """Start now, with bots in the free seats or without those seats (host).

    Without them, the seats that are left are numbered again from 0, in the same order.
    """
    if body.bot is None:
        table = await call.tables.current(call.id)
        table.check_host(call.token, or_deputy=True)
        came = sum(seat.taken for seat in table.state.seats)
        if came >= table.rulebook.rules.min_players:
            await call.services.rulebooks.prepare(table.rulebook, came)
    return await _as_host(call, lambda draft: seating.start(draft, body.bot))


async def _as_host(call: Call, change: Callable[[Draft], None]) -> bytes:
    def edit(draft: Draft) -> None:
        draft.table.check_host(call.token, or_deputy=True)
        change(draft)

    return await view_after_bots(call, await call.tables.change(call.id, edit), None)


@route(
    "DELETE",
    "/v1/games/{id}/seats/{seat}",
    wire.View,
    token="required",
    refusals=("seat_in_use", "game_over", *_SEATING_BOTS),
)
async def free_seat(call: Call, query: FreeSeatQuery) -> Any:
    """Leave, or free somebody's seat (host).

    The seat's token stops working. Removing a guest before the start also withdraws the invitation. After the
    start, the host can free only the seat of a player who is not present, or of a bot that stands in for one.
    """
    written = call.path["seat"]
    if not (written.isascii() and written.isdecimal() and len(written) < 10):
        raise Refusal("invalid_request", "The seat in the path must be a number, from 0.")
    seat, table = int(written), await call.tables.current(call.id)
    gone = set()
    if seating.needs_presence(table, call.token, seat):
        gone = await call.services.presence.gone_from(table)
    table = await call.tables.change(
        call.id, lambda draft: seating.free_seat(draft, call.token, seat, gone, query.bot)
    )
    return await view_after_bots(call, table, None)


@route("DELETE", "/v1/games/{id}", status=204, token="required")
async def delete_game(call: Call) -> None:
    """Close a table, and delete its game and all its history (host)."""
    (await call.tables.current(call.id)).check_host(call.token)
    await call.services.store.delete(call.id)
    call.services.streams.deleted(call.id)


@route(
    "POST",
    "/v1/games/{id}/rematch",
    wire.Rematch,
    token="required",
    refusals=("not_finished", "seat_taken", "invalid_setup", "rule_fault", "store_full"),
    links=(Link("get_view", _NEW_ID),),
)
async def rematch(call: Call) -> Any:
    """Play again, with the same rules and seats, a new deal and the next opener.

    The first call opens the next game. A seat's token claims the same seat there. The host token claims the
    host's, and every seat if the host held them. The game starts when all are claimed. It is safe to repeat.
    """
    keys = await open_rematch(call.tables, call.id, call.token, may_create=call.has_key)
    for token in keys.seat_tokens.values():
        call.services.presence.heard_from(keys.table.id, tokens.hashed(token))
    await call.services.scheduler.after_bots(keys.table)
    return keys.reply()
