"""`turnout games`: what a server has stored. The server may be running."""

from __future__ import annotations

import asyncio
import contextlib
import math
from collections.abc import Iterator
from datetime import datetime
from typing import TYPE_CHECKING, Any

import click
import msgspec

from turnout.api.settings import in_units
from turnout.cli.options import json_option
from turnout.cli.output import CHECK_FAILED, console, counted, fail, print_json, say, styled, table
from turnout.cli.serve_flags import database_flag, database_url

if TYPE_CHECKING:
    from turnout.api.storage.store import Store


@click.group("games")
def games() -> None:
    """List a server's stored games, or delete some. The server may be running."""


@games.command("list")
@database_flag
@click.option("--status", type=click.Choice(["waiting", "playing", "finished"]), help="Only such games.")
@click.option("--variant", help="Only games of this variant.")
@click.option("--creator", help="Only games made from one address, as this list names it.")
@click.option("--metadata", metavar="NAME=VALUE", multiple=True, help="Only games with this metadata.")
@click.option("--order", type=click.Choice(["largest", "newest"]), default="largest", show_default=True)
@click.option("--limit", type=click.IntRange(1), default=50, show_default=True, help="The most to list.")
@json_option
def list_stored(db: str | None, as_json: bool, metadata: tuple[str, ...], **asked: Any) -> None:
    """List games with their sizes."""
    from turnout.api.inventory import page_of_games
    from turnout.api.wire.operator import StoredGamesQuery

    if odd := [pair for pair in metadata if "=" not in pair]:
        raise click.BadParameter(f"Write NAME=VALUE, not '{odd[0]}'.", param_hint="--metadata")
    wanted = dict(pair.split("=", 1) for pair in metadata)
    with _opened(db) as store:
        found, more = asyncio.run(page_of_games(store.database, StoredGamesQuery(**asked), wanted))
    if as_json:
        return print_json({"ok": True, "games": msgspec.to_builtins(found), "more": more is not None})
    listing = table("Game", "Size", "Status", "Variant", "Creator", "Last change")
    listing.columns[1].justify = "right"
    for game in found:
        changed = f"{datetime.fromtimestamp(game.changed_at):%Y-%m-%d %H:%M}"
        cells = (game.id, in_units(game.bytes), game.status, game.variant, game.creator or "", changed)
        listing.add_row(*map(styled, cells))
    if found:
        out = console()
        out.width = 1000  # an id that is folded cannot be copied
        out.print(listing)
    total = f"{counted(len(found), 'game')}, {in_units(sum(game.bytes for game in found))}."
    say(f"{total} There are more: raise --limit." if more else total)


@games.command("delete")
@database_flag
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@json_option
def delete_stored(db: str | None, ids: tuple[str, ...], as_json: bool) -> None:
    """Delete games, and all their history. If any ID is unknown, none is deleted."""

    async def delete(store: Store) -> list[str]:
        known = await store.seqs(ids)
        if unknown := [each for each in ids if each not in known]:
            fail(f"There is no game {', '.join(unknown)}. Nothing was deleted.", CHECK_FAILED)
        return [each for each in known if await store.delete(each, math.inf)]

    with _opened(db) as store:
        deleted = asyncio.run(delete(store))
    if as_json:
        print_json({"ok": True, "deleted": deleted})
    else:
        say(f"Deleted {counted(len(deleted), 'game')}.")


@contextlib.contextmanager
def _opened(db: str | None) -> Iterator[Store]:
    from turnout.api.problems import Refusal
    from turnout.api.storage.connect import check_exists, connected, parse_url
    from turnout.api.storage.migrate import check_current
    from turnout.api.storage.store import Store

    url = parse_url(database_url(db))
    check_exists(url)
    with connected(url) as connection:
        check_current(connection, url)
    store = Store(database_url(db))
    try:
        yield store
    except Refusal as refusal:
        fail(refusal.detail, CHECK_FAILED)
    finally:
        store.database.close()
