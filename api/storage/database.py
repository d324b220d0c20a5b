"""Runs queries off the event loop: reads on a few threads, and all writes on one."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import os
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from turnout.api.problems import Refusal
from turnout.api.storage.connect import LOG_BYTES, READERS, begin_writing, open_engine, parse_url

T = TypeVar("T")
Query = Callable[[sa.Connection], T]

PATIENCE_SECONDS = 15
LOCK_SECONDS = 5  # that a write keeps trying a locked row
_ATTEMPTS = 3
_NO_LOCK = "55P03"
_log = logging.getLogger("turnout.storage")


class Locked(Exception):
    """Another transaction holds a row. The one thread that writes must not wait for it."""


async def patiently(write: Callable[[], Awaitable[T]]) -> T:
    pause, give_up_at = 0.002, time.monotonic() + LOCK_SECONDS
    while True:
        with contextlib.suppress(Locked):
            return await write()
        if time.monotonic() > give_up_at:
            _log.warning("a row is locked by another transaction")
            raise Refusal("unavailable", "Something else has locked this in the database. Try again shortly.")
        await asyncio.sleep(pause)
        pause = min(pause * 3, 0.5)


def upsert(connection: sa.Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


class Database:
    def __init__(self, db: str) -> None:
        self.engine = open_engine(parse_url(db))
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        self.file = os.path.realpath(str(self.engine.url.database)) if self.is_sqlite else None
        self.failures = 0
        self._readers = ThreadPoolExecutor(READERS, "turnout-read")
        self._writer = ThreadPoolExecutor(1, "turnout-write")
        self._writing: sa.Connection | None = None
        self._failing: set[object] = set()  # the ways of asking that last failed

    async def read(self, query: Query[T]) -> T:
        return await self._run(self._readers, self._read, query)

    async def write(self, query: Query[T]) -> T:
        """Runs `query` in one transaction, and returns once that is on disk. It may be run more than once."""

        def without_waiting(connection: sa.Connection) -> T:
            connection.exec_driver_sql("SET LOCAL lock_timeout = '20ms'")
            return query(connection)

        return await patiently(lambda: self.commit(query if self.is_sqlite else without_waiting))

    async def commit(self, query: Query[T]) -> T:
        """As `write`, for a query that passes over locked rows by itself."""

        def transaction(connection: sa.Connection) -> T:
            begin_writing(connection)
            return query(connection)

        return await self.commit_as_it_is(transaction)

    async def commit_as_it_is(self, query: Query[T]) -> T:
        """As `commit`, for a query that is one statement or calls `begin_writing` itself."""
        return await self._run(self._writer, self._write, query)

    async def foreign_commits(self) -> int:
        """SQLite only: a number that changes whenever another process has written."""
        return await self._run(self._writer, self._on_writer, _data_version)

    def close(self) -> None:
        self._readers.shutdown(cancel_futures=True)
        self._writer.shutdown()
        if self._writing is not None:
            self._writing.close()
        self.engine.dispose()

    async def _run(self, threads: ThreadPoolExecutor, how: Callable[[Query[T]], T], query: Query[T]) -> T:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                result = await asyncio.get_running_loop().run_in_executor(threads, how, query)
        except (sa.exc.DBAPIError, sa.exc.TimeoutError, TimeoutError) as error:
            if not self._failing:
                _log.error("database unavailable", extra={"cause": str(getattr(error, "orig", "too slow"))})
            self._failing.add(how)
            self.failures += 1
            detail = "The database is out of reach, or cannot be written to. Try again shortly."
            raise Refusal("unavailable", detail) from None
        if how in self._failing:
            self._failing.remove(how)
            if not self._failing:
                _log.info("database available")
        return result

    def _read(self, query: Query[T]) -> T:
        try:
            return self._read_once(query)
        except sa.exc.DBAPIError as error:
            if not error.connection_invalidated:
                raise
            return self._read_once(query)  # that connection was older than a restart of the database

    def _read_once(self, query: Query[T]) -> T:
        with self.engine.connect() as connection:
            if not self.is_sqlite:
                connection.execution_options(isolation_level="AUTOCOMMIT")  # saves two round trips
            return query(connection)

    def _write(self, query: Query[T]) -> T:
        result = self._on_writer(query)
        with contextlib.suppress(OSError, sa.exc.DBAPIError):  # the commit stands, whatever becomes of this
            if self.file is not None and os.path.getsize(f"{self.file}-wal") > LOG_BYTES:
                self._on_writer(self._checkpoint)
        return result

    def _checkpoint(self, connection: sa.Connection) -> None:
        """Copies SQLite's log into its file, with the write lock held.

        SQLite's own checkpoints take no such lock, and before 3.51.3 one could lose a commit that another
        process made at the same instant.
        """
        begin_writing(connection)
        with self.engine.connect() as other:
            other.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").close()

    def _on_writer(self, query: Query[T]) -> T:
        attempts = 0
        while True:
            if self._writing is None:
                self._writing = self.engine.connect()
            try:
                result = query(self._writing)
            except Exception as error:
                if _state_of(error) == _NO_LOCK:
                    self._writing.rollback()
                    raise Locked from None
                # Nothing was committed, so after a lost connection or a lost race it is safe to go again.
                self._drop_writer()
                attempts += 1
                if attempts == _ATTEMPTS or not _may_pass(error):
                    raise
                continue
            try:
                self._writing.commit()
            except Exception:
                self._drop_writer()
                raise
            return result

    def _drop_writer(self) -> None:
        connection, self._writing = self._writing, None
        if connection is not None:
            connection.invalidate()
            connection.close()


def _state_of(error: Exception) -> str:
    return str(getattr(getattr(error, "orig", None), "sqlstate", ""))


def _may_pass(error: Exception) -> bool:
    if not isinstance(error, sa.exc.DBAPIError):
        return False
    deadlock = _state_of(error).startswith("40")
    return deadlock or error.connection_invalidated or isinstance(error, sa.exc.IntegrityError)


def _data_version(connection: sa.Connection) -> int:
    # The number is counted for each connection, so a new connection must not look like no news.
    version = connection.exec_driver_sql("PRAGMA data_version").scalar_one()
    return hash((id(connection), version))
