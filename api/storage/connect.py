"""From a database URL to an engine whose commits are durable."""

from __future__ import annotations

import contextlib
import importlib.util
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from turnout.core.errors import SetupError, TurnoutError

READERS = 4
BUSY_SECONDS = 10  # that SQLite waits for another process's lock
LOG_BYTES = 4 * 1024 * 1024  # of SQLite's write-ahead log, before it is copied into the file
_PRAGMAS = (
    f"busy_timeout = {BUSY_SECONDS * 1000}",
    "synchronous = FULL",
    "fullfsync = ON",  # without it, a sync on macOS stops at the drive's cache
    "foreign_keys = ON",
    "temp_store = MEMORY",  # or each savepoint copies its pages to a file
    "wal_autocheckpoint = 0",  # see Database._checkpoint
    f"journal_size_limit = {LOG_BYTES}",
)
_FORMS = "Use sqlite:///path/to/file or postgresql://user:password@host/name."
# A server that has gone quiet must become an error soon, so that callers get 503 and not silence.
_POSTGRES_DEFAULTS = {
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
    "application_name": "turnout",
}


class DatabaseError(TurnoutError):
    """A database that cannot be served or copied."""


def parse_url(text: str, given_as: str = "--db") -> sa.URL:
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise SetupError(f"{given_as} is not a database URL. {_FORMS}") from None
    if url.get_backend_name() == "sqlite":
        if url.database in (None, "", ":memory:") or url.host:
            raise SetupError(
                f"{given_as} needs a file for SQLite, so that games outlive the server. {_FORMS}"
            )
        return url.set(drivername="sqlite")
    if url.get_backend_name() in ("postgresql", "postgres"):
        if url.password is not None and "@" in f"{url.host}{url.database}":
            # The rest of the password would be taken for the host, and shown in messages.
            raise SetupError(f"{given_as} has an @ too many. In a password, write it as %40.")
        if importlib.util.find_spec("psycopg") is None:
            raise SetupError('PostgreSQL needs a driver. In the checkout, run: pip install ".[postgres]"')
        return url.set(drivername="postgresql+psycopg", query={**_POSTGRES_DEFAULTS, **url.query})
    raise SetupError(f"Games cannot be kept in '{url.get_backend_name()}'. {_FORMS}")


def check_exists(url: sa.URL) -> None:
    """SQLite would make an empty file."""
    if url.get_backend_name() == "sqlite" and not Path(str(url.database)).is_file():
        raise SetupError(f"{url.database}: There is no such file.")


def shown(url: sa.URL) -> str:
    """The URL without its password, which may also be in the query."""
    return url.set(drivername=url.get_backend_name(), query={}).render_as_string(hide_password=True)


def open_engine(url: sa.URL) -> sa.Engine:
    is_sqlite = url.get_backend_name() == "sqlite"
    engine = sa.create_engine(
        url,
        pool_size=READERS + 1,
        max_overflow=2,
        hide_parameters=True,  # they hold seeds and hands, so they stay out of error messages
        connect_args={} if is_sqlite else {"prepare_threshold": None},  # a pooler would mix statements up
    )
    if is_sqlite:
        sa.event.listen(engine, "connect", _set_up_sqlite)
    return engine


@contextlib.contextmanager
def connected(url: sa.URL, *, read_only: bool = False) -> Iterator[sa.Connection]:
    """One connection, for a command. What the block does not commit is taken back."""
    opened = url
    if read_only and url.get_backend_name() == "sqlite":
        opened = url.set(
            database=Path(str(url.database)).absolute().as_uri(), query={"mode": "ro", "uri": "true"}
        )
    engine = open_engine(opened)
    try:
        with naming_failures(url), engine.connect() as connection:
            if read_only and connection.dialect.name == "postgresql":
                connection.execution_options(postgresql_readonly=True)
            yield connection
    finally:
        engine.dispose()


@contextlib.contextmanager
def naming_failures(url: sa.URL) -> Iterator[None]:
    try:
        yield
    except sa.exc.DBAPIError as error:
        raise DatabaseError(f"Cannot use the database {shown(url)}: {error.orig}") from None


def _set_up_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # `begin_writing` opens transactions, and reads need none
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def begin_writing(connection: sa.Connection) -> None:
    """SQLite must take its write lock at once: a transaction that asks later fails instead of waiting."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
