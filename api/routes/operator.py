"""What only the operator may do."""

from typing import Any

from turnout.api.inventory import page_of_games
from turnout.api.operations import Call, Link, Routes, read_json
from turnout.api.problems import Refusal
from turnout.api.tables.tables import unknown_game
from turnout.api.wire.operator import StoredGames, StoredGamesQuery
from turnout.api.wire.requests import Metadata

route = Routes("Operator")


def _check_there_is_a_key(call: Call) -> None:
    if not call.services.settings.api_key:
        detail = "This needs the operator's key, and the server has none. Start it with --api-key."
        raise Refusal("forbidden", detail)


@route(
    "GET",
    "/v1/operator/games",
    StoredGames,
    key=True,
    refusals=("forbidden", "unavailable"),
    links=(Link("delete_stored_game", {"id": "body#/games/0/id"}),),
)
async def list_stored_games(call: Call, query: StoredGamesQuery) -> Any:
    """List every game, with its size, metadata and result."""
    _check_there_is_a_key(call)
    metadata = read_json("{}" if query.metadata is None else query.metadata, Metadata, "query's 'metadata'")
    games, following = await page_of_games(call.services.store.database, query, metadata)
    return StoredGames(games, following, call.services.budgets.store_bytes)


@route(
    "DELETE",
    "/v1/operator/games/{id}",
    status=204,
    key=True,
    refusals=("forbidden", "unknown_game", "unavailable"),
)
async def delete_stored_game(call: Call) -> None:
    """Delete any game, and all its history."""
    _check_there_is_a_key(call)
    if not await call.services.store.delete(call.id):
        raise unknown_game()
    call.services.streams.deleted(call.id)
    await call.services.budgets.measure()
