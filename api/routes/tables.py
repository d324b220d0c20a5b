"""Making games, and seating people and bots at them."""

from typing import Any

from turnout.api.operations import Call, Link, Routes
from turnout.api.problems import Refusal
from turnout.api.storage.rows import GameRow
from turnout.api.tables import seating, tokens
from turnout.api.tables.draft import Draft
from turnout.api.tables.table import Table, Viewer
from turnout.api.tables.tables import documents_of
from turnout.api.wire import games as wire
from turnout.api.wire.requests import GamesQuery, Join, NewGame, SeatBot, Start

route = Routes("Tables")

_NEW_ID = {"id": "body#/id"}
_FROM_A_NEW_GAME = (
    *(
        Link(name, _NEW_ID)
        for name in ("get_view", "get_moves", "get_events", "get_game_rules", "create_ticket")
    ),
    *(Link(name, _NEW_ID) for name in ("resign", "seat_bot", "start_game", "delete_game")),
    Link("join_game", _NEW_ID, {"invitation": "body#/invitation"}),
)


async def view_after_bots(call: Call, table: Table, viewer: Viewer) -> bytes:
    return await call.tables.view(await call.services.scheduler.after_bots(table), viewer)


@route(
    "POST",
    "/v1/games",
    wire.Created,
    status=201,
    key=True,
    refusals=("forbidden", "unknown_variant", "invalid_setup", "rule_fault"),
    links=_FROM_A_NEW_GAME,
)
async def create_game(call: Call, body: NewGame) -> Any:
    """Create a game.

    It starts at once, with a token for each seat that has no bot. With `invite` it waits instead, and
    people join with the invitation. It keeps the rules that it began with.
    """
    rulebook = await call.services.rulebooks.load(body.variant, body.options, body.references)
    keys = await seating.open_table(call.tables, rulebook, body)
    await call.services.scheduler.after_bots(keys.table)
    return keys.reply()


@route("GET", "/v1/games", wire.GameList, links=(Link("get_view", {"id": "body#/games/0/id"}),))
async def list_games(call: Call, query: GamesQuery) -> Any:
    """List the public games, newest first."""
    before = None
    if query.cursor is not None:
        listed_at, _, game_id = query.cursor.partition("-")
        before = (int(listed_at), game_id)
    rows = await call.services.store.listed(query.status, query.variant, before, query.limit + 1)
    page = rows[: query.limit]
    following = f"{page[-1].listed_at}-{page[-1].id}" if len(rows) > len(page) else None
    return wire.GameList([_listed(row) for row in page], following)


def _listed(row: GameRow) -> wire.Listed:
    setup, state = documents_of(row)
    free = sum(not seat.taken and not seat.reserved for seat in state.seats)
    names = [seat.name for seat in state.seats]
    return wire.Listed(
        row.id, row.variant, setup.title, state.status, setup.players, free, names, setup.created_at
    )


@route(
    "POST",
    "/v1/games/{id}/join",
    wire.Joined,
    refusals=("forbidden", "seat_taken", "invalid_setup", "rule_fault"),
    links=(Link("get_view", _NEW_ID), Link("free_seat", {**_NEW_ID, "seat": "body#/seat"})),
)
async def join_game(call: Call, body: Join) -> Any:
    """Take a seat.

    Of two who ask for one seat, one gets it. The game starts when the last seat is taken.
    """
    token = tokens.new_token()
    table = await call.tables.change(
        call.id, lambda draft: seating.join(draft, body.invitation, body.seat, body.name, token)
    )
    await call.services.scheduler.after_bots(table)
    return wire.Joined(table.seat_of(token), token, table.id)


_SEATING_BOTS = ("already_started", "invalid_setup", "rule_fault")


@route("POST", "/v1/games/{id}/bots", wire.View, token="required", refusals=("seat_taken", *_SEATING_BOTS))
async def seat_bot(call: Call, body: SeatBot) -> Any:
    """Give a free seat to a bot (host)."""
    return await _add_bots(call, body.bot, body.seat)


@route("POST", "/v1/games/{id}/start", wire.View, token="required", refusals=_SEATING_BOTS)
async def start_game(call: Call, body: Start) -> Any:
    """Fill the free seats with bots, and so start (host)."""
    return await _add_bots(call, body.bot, None)


async def _add_bots(call: Call, bot: str, seat: int | None) -> bytes:
    def add(draft: Draft) -> None:
        draft.table.check_host(call.token)
        seating.add_bots(draft, bot, seat)

    return await view_after_bots(call, await call.tables.change(call.id, add), None)


@route(
    "DELETE",
    "/v1/games/{id}/seats/{seat}",
    wire.View,
    token="required",
    refusals=("invalid_request", "already_started"),
)
async def free_seat(call: Call) -> Any:
    """Free a seat before the start.

    The host can free any, and a player their own. The seat's token stops working.
    """
    seat = call.path["seat"]
    if not (seat.isascii() and seat.isdecimal() and len(seat) < 10):
        raise Refusal("invalid_request", "The seat in the path must be a number, from 0.")
    table = await call.tables.change(call.id, lambda draft: seating.free_seat(draft, call.token, int(seat)))
    return await call.tables.view(table, None)


@route("DELETE", "/v1/games/{id}", status=204, token="required")
async def delete_game(call: Call) -> None:
    """Delete a game and all its history (host)."""
    (await call.tables.current(call.id)).check_host(call.token)
    await call.services.store.delete(call.id)
    call.services.streams.deleted(call.id)


@route(
    "POST",
    "/v1/games/{id}/rematch",
    wire.Rematch,
    token="required",
    refusals=("not_finished", "seat_taken", "invalid_setup", "rule_fault"),
    links=(Link("get_view", _NEW_ID),),
)
async def rematch(call: Call) -> Any:
    """Play again, with the same rules and a new deal.

    The first call opens the next game. A seat's token claims the same seat there. The host token claims the
    host's, and every seat if the host held them. The game starts when all are claimed. It is safe to repeat.
    """
    keys = await seating.rematch(call.tables, call.id, call.token)
    await call.services.scheduler.after_bots(keys.table)
    return keys.reply()
