"""How a worker hears of changes made through the others. A notice carries only a game and its seq."""

from __future__ import annotations

import asyncio
import logging
import threading
from collections.abc import Callable, Sequence

import sqlalchemy as sa

from turnout.api.problems import Refusal
from turnout.api.storage.database import Database

GONE = -1  # the seq announced for a deleted game
_CHANNEL = "turnout"
_NOTIFY = sa.text(f"SELECT pg_notify('{_CHANNEL}', notice) FROM unnest(CAST(:notices AS text[])) AS notice")
_POLL_SECONDS = 0.05
_POOLED_POLL_SECONDS = 0.2
_RETRY_SECONDS = 0.5
_log = logging.getLogger("turnout.storage")


def announce(connection: sa.Connection, moved: Sequence[tuple[str, int]]) -> None:
    """PostgreSQL delivers these if, and when, the transaction commits."""
    if connection.dialect.name == "postgresql":
        connection.execute(_NOTIFY, {"notices": [f"{game_id} {seq}" for game_id, seq in moved]})


async def watch(
    database: Database,
    heard: Callable[[str, int], None],
    missed: Callable[[], None],
    wanted: Callable[[], bool],
) -> None:
    """Until cancelled, calls `heard` with each notice, and `missed` when any game may have changed."""
    if database.is_sqlite:
        await _poll(database, missed, wanted)
        return
    loop = asyncio.get_running_loop()
    stop, pooled = threading.Event(), asyncio.Event()

    def soon(callback: Callable[..., None], *arguments: object) -> None:
        if not stop.is_set():
            loop.call_soon_threadsafe(callback, *arguments)

    def listen() -> None:
        _listen(database.engine, stop, lambda *notice: soon(heard, *notice), lambda: soon(missed))
        soon(pooled.set)

    threading.Thread(target=listen, name="turnout-listen", daemon=True).start()
    try:
        await pooled.wait()
        _log.info("a pooler stands before the database, so other workers' moves are polled for")
        while True:
            await asyncio.sleep(_POOLED_POLL_SECONDS)
            missed()
    finally:
        stop.set()


async def _poll(database: Database, missed: Callable[[], None], wanted: Callable[[], bool]) -> None:
    seen = None
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        if not wanted():
            continue
        try:
            version = await database.foreign_commits()
        except Refusal:
            version = None
        if version != seen:
            seen = version
            missed()


def _listen(
    engine: sa.Engine, stop: threading.Event, heard: Callable[[str, int], None], missed: Callable[[], None]
) -> None:
    """Returns when told to stop, or on finding a pooler, which would hand the notices to others."""
    import psycopg

    arguments, keywords = engine.dialect.create_connect_args(engine.url)
    listening = True
    while not stop.is_set():
        try:
            with psycopg.connect(*arguments, **{**keywords, "autocommit": True}) as connection:
                if connection.execute("SELECT pg_backend_pid()").fetchone() != (connection.info.backend_pid,):
                    return
                connection.execute(f"LISTEN {_CHANNEL}")
                if not listening:
                    _log.info("listening for other workers' moves again")
                listening = True
                missed()  # notices are not kept for late listeners
                while not stop.is_set():
                    for notice in connection.notifies(timeout=_RETRY_SECONDS):
                        game_id, _, seq = notice.payload.partition(" ")
                        if seq.removeprefix("-").isdecimal():
                            heard(game_id, int(seq))
        except psycopg.Error as error:
            if listening:
                _log.warning("cannot listen for other workers' moves", extra={"cause": str(error)})
            listening = False
            missed()
            stop.wait(_RETRY_SECONDS)
