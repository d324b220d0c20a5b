"""The heartbeat in the database, whose gaps are outages."""

from __future__ import annotations

import os
import time
from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa

from turnout.api import clock
from turnout.api.storage.database import upsert
from turnout.api.storage.schema import changes, games, outages, pulse, replies, unless_locked

QUICK_SECONDS = 0.5  # between beats while any clock is running
SLOW_SECONDS = 10
EVERY_GAME = ""
_MISSED_BEATS = 3
_BALLAST_BYTES = 128 * 1024
_ANY_DUE = sa.select(games.c.id).where(games.c.due_at.is_not(None)).order_by(games.c.due_at).limit(1)


class Outage(NamedTuple):
    game_id: str
    began: float
    ended: float


class Beat(NamedTuple):
    quick: bool  # the next is promised soon
    outages: list[Outage]
    freed: list[str]  # of the stalled games


def beat(
    connection: sa.Connection, quick: bool, prove_room: bool, stalled: Mapping[str, float], known_until: float
) -> Beat:
    """Fails if a move would. `stalled` has the games that could not be written to, and since when."""
    for table in (games, changes, replies):  # a lock on any of them would stop a move
        connection.execute(table.delete().where(sa.false()))
    last = connection.execute(sa.select(pulse.c.beat_at, pulse.c.next_by).with_for_update()).first()
    now, games_now = _time_of(connection), clock.now()
    if last is None:  # the last sign of a server that had no pulse
        if changed_at := connection.scalar(sa.select(sa.func.max(games.c.changed_at))):
            note(connection, Outage(EVERY_GAME, changed_at, games_now))
    elif now > last.next_by:
        note(connection, Outage(EVERY_GAME, games_now - (now - last.beat_at), games_now))
    quick = quick or connection.scalar(_ANY_DUE) is not None
    next_by = now + _MISSED_BEATS * (QUICK_SECONDS if quick else SLOW_SECONDS)
    row = {"beat_at": now, "next_by": next_by, "ballast": os.urandom(_BALLAST_BYTES) if prove_room else None}
    adding = upsert(connection, pulse).values(id=1, **row)
    connection.execute(adding.on_conflict_do_update(index_elements=["id"], set_=row))

    freed = []
    for game_id, since in stalled.items():
        note(connection, Outage(game_id, since, games_now))
        free = sa.select(unless_locked(game_id).is_(True)).where(games.c.id == game_id)
        if connection.scalar(free) is not False:
            freed.append(game_id)
    found = connection.execute(outages.select().where(outages.c.ended > known_until))
    return Beat(quick, [Outage(*each) for each in found], freed)


def note(connection: sa.Connection, outage: Outage) -> None:
    adding = upsert(connection, outages).values(outage._asdict())
    connection.execute(
        adding.on_conflict_do_update(index_elements=["game_id", "began"], set_={"ended": outage.ended})
    )


def _time_of(connection: sa.Connection) -> float:
    """By the database's own clock, or servers whose clocks differ would see gaps between their beats."""
    if connection.dialect.name == "sqlite":
        return time.time()
    return float(connection.exec_driver_sql("SELECT extract(epoch FROM clock_timestamp())").scalar_one())
