"""Every game in the store, as the operator's route and command list them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import msgspec
import sqlalchemy as sa

from turnout.api.storage.database import Database
from turnout.api.storage.rows import GameRow, as_label
from turnout.api.storage.schema import DELETED, games, labels
from turnout.api.tables.tables import documents_of
from turnout.api.wire.games import Result
from turnout.api.wire.operator import StoredGame, StoredGamesQuery

# A cursor holds a whole number, so times are compared in microseconds.
_RANKS: dict[str, sa.ColumnElement[Any]] = {
    "newest": sa.cast(games.c.changed_at * 1_000_000, sa.BigInteger),
    "largest": games.c.stored_bytes,
}


class _Snapshot(msgspec.Struct):
    result: Result | None


async def page_of_games(
    database: Database, query: StoredGamesQuery, metadata: Mapping[str, object]
) -> tuple[list[StoredGame], str | None]:
    """With the cursor of the next page."""
    rank = _RANKS[query.order]
    found = sa.select(rank.label("rank"), games.c.id).where(games.c.status != DELETED)
    for column, wanted in (("status", query.status), ("variant", query.variant), ("payer", query.creator)):
        if wanted is not None:
            found = found.where(games.c[column] == wanted)
    for name, value in metadata.items():
        labelled = sa.select(labels.c.game_id).where(labels.c.name == name, labels.c.value == as_label(value))
        found = found.where(games.c.id.in_(labelled))
    if query.cursor is not None:
        below, _, game_id = query.cursor.partition("-")
        place = sa.tuple_(sa.literal(int(below), sa.BigInteger), sa.literal(game_id))
        found = found.where(sa.tuple_(rank, games.c.id) < place)
    page = found.order_by(rank.desc(), games.c.id.desc()).limit(query.limit + 1).subquery()
    whole = sa.select(page.c.rank, games).join(page, page.c.id == games.c.id)
    whole = whole.order_by(page.c.rank.desc(), games.c.id.desc())
    rows = await database.read(lambda connection: connection.execute(whole).all())
    shown = rows[: query.limit]
    following = f"{shown[-1].rank}-{shown[-1].id}" if len(rows) > len(shown) else None
    return [_entry(GameRow(*row[1:])) for row in shown], following


def _entry(row: GameRow) -> StoredGame:
    setup, state = documents_of(row)
    return StoredGame(
        id=row.id,
        variant=row.variant,
        title=setup.title,
        status=state.status,
        players=setup.players,
        names=[seat.name for seat in state.seats],
        seq=row.seq,
        bytes=row.stored_bytes,
        creator=row.payer,
        created_at=setup.created_at,
        changed_at=row.changed_at,
        metadata=setup.metadata,
        result=msgspec.json.decode(row.snapshot, type=_Snapshot).result if row.snapshot else None,
        bots=[seat.bot for seat in state.seats],
        conceded=[number for number, seat in enumerate(state.seats) if seat.conceded],
        rematch=state.rematch,
    )
