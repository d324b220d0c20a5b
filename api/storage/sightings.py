"""When each worker last heard from each token. Losing these loses no game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from turnout.api.storage.database import Database, upsert
from turnout.api.storage.schema import sightings

_IDS_IN_A_QUERY = 500


class Sighting(NamedTuple):
    game_id: str
    token_hash: str
    worker: str
    at: float
    streaming: bool


async def note(database: Database, seen: Sequence[Sighting]) -> None:
    def write(connection: sa.Connection) -> None:
        adding = upsert(connection, sightings)
        newer = {"at": adding.excluded.at, "streaming": adding.excluded.streaming}
        statement = adding.on_conflict_do_update(index_elements=list(sightings.primary_key), set_=newer)
        connection.execute(statement, [each._asdict() for each in seen])

    await database.write(write)


async def of_games(database: Database, game_ids: Sequence[str]) -> list[Sighting]:
    def look_up(connection: sa.Connection) -> list[Sighting]:
        batches = (game_ids[at : at + _IDS_IN_A_QUERY] for at in range(0, len(game_ids), _IDS_IN_A_QUERY))
        queries = (sightings.select().where(sightings.c.game_id.in_(some)) for some in batches)
        return [Sighting(*row) for query in queries for row in connection.execute(query)]

    return await database.read(look_up)


async def any_before(database: Database, before: float) -> bool:
    query = sa.select(sa.exists().where(sightings.c.at < before))
    return await database.read(lambda connection: bool(connection.scalar(query)))


async def forget(database: Database, before: float) -> None:
    query = sightings.delete().where(sightings.c.at < before)
    await database.write(lambda connection: connection.execute(query).close())
