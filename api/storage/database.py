"""Runs queries off the event loop: reads on a few threads, and all writes on one."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import sqlalchemy as sa

from turnout.api.problems import Refusal
from turnout.api.storage.connect import READERS, begin_writing, open_engine, parse_url

T = TypeVar("T")
Query = Callable[[sa.Connection], T]

PATIENCE_SECONDS = 15
_ATTEMPTS = 3
_log = logging.getLogger("turnout.storage")


class Database:
    def __init__(self, db: str) -> None:
        self.engine = open_engine(parse_url(db))
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        self._readers = ThreadPoolExecutor(READERS, "turnout-read")
        self._writer = ThreadPoolExecutor(1, "turnout-write")
        self._writing: sa.Connection | None = None
        self._reachable = True

    async def read(self, query: Query[T]) -> T:
        return await self._run(self._readers, self._read, query)

    async def write(self, query: Query[T]) -> T:
        """Runs `query` in one transaction, and returns once that is on disk."""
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
            if self._reachable:
                _log.error("database unavailable", extra={"cause": str(getattr(error, "orig", "too slow"))})
            self._reachable = False
            raise Refusal("unavailable", "The database cannot be reached. Try again shortly.") from None
        if not self._reachable:
            _log.info("database available")
            self._reachable = True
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
        def transaction(connection: sa.Connection) -> T:
            begin_writing(connection)
            return query(connection)

        return self._on_writer(transaction)

    def _on_writer(self, query: Query[T]) -> T:
        attempts = 0
        while True:
            if self._writing is None:
                self._writing = self.engine.connect()
            try:
                result = query(self._writing)
            except Exception as error:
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


def _may_pass(error: Exception) -> bool:
    if not isinstance(error, sa.exc.DBAPIError):
        return False
    deadlock = str(getattr(error.orig, "sqlstate", "")).startswith("40")
    return deadlock or error.connection_invalidated or isinstance(error, sa.exc.IntegrityError)


def _data_version(connection: sa.Connection) -> int:
    # The number is counted for each connection, so a new connection must not look like no news.
    version = connection.exec_driver_sql("PRAGMA data_version").scalar_one()
    return hash((id(connection), version))
