"""Brings a database to this release's schema, or refuses it untouched."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from turnout.api.storage.connect import (
    BUSY_SECONDS,
    DatabaseError,
    begin_writing,
    connected,
    parse_url,
    shown,
)
from turnout.api.storage.schema import metadata

_MIGRATION_LOCK = 0x7475726E  # servers that start together take turns


def migrate(db: str) -> None:
    with upgraded(parse_url(db)):
        pass


@contextlib.contextmanager
def upgraded(url: sa.URL, schema: str = "head") -> Iterator[sa.Connection]:
    """A transaction that begins with the upgrade. If the block fails, the upgrade is taken back with it."""
    is_sqlite = url.get_backend_name() == "sqlite"
    if is_sqlite:
        path = Path(str(url.database))
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # it will hold every hand and seed
    with connected(url) as connection:
        begin_writing(connection)
        if not is_sqlite:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        schema_of(connection, url)
        command.upgrade(_config(connection), schema)
        yield connection
        connection.commit()
        if is_sqlite:
            _use_a_write_ahead_log(connection)


def schema_of(connection: sa.Connection, url: sa.URL) -> str | None:
    """None if Turnout has never used the database. A newer version's is refused, and another program's."""
    known = {script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()}
    found = set(MigrationContext.configure(connection).get_current_heads())
    tables = set(sa.inspect(connection).get_table_names()) - {"alembic_version"}
    if "rulebooks" not in tables and (
        tables & set(metadata.tables) or not _might_be_ours(found, known, tables)
    ):
        raise DatabaseError(
            f"The database {shown(url)} belongs to another program: it has tables of the names that Turnout "
            "uses. Nothing was changed. Give Turnout a database of its own."
        )
    if unknown := found - known:
        raise DatabaseError(
            f"The database {shown(url)} has schema {min(unknown)}, from a newer version of Turnout; this one "
            f"knows up to {max(known)}. Nothing was changed. Upgrade Turnout, or use another database."
        )
    return max(found, default=None)


def _might_be_ours(found: set[str], known: set[str], tables: set[str]) -> bool:
    """Every program that uses Alembic keeps its version in a table of the same name."""
    return not found or (not tables and all(each.isdecimal() and each > max(known) for each in found))


def check_current(connection: sa.Connection, url: sa.URL) -> None:
    """For a command, which leaves upgrading to a server."""
    found = schema_of(connection, url)
    if found is None:
        raise DatabaseError(f"Turnout has never used the database {shown(url)}.")
    if found != latest_schema():
        raise DatabaseError(
            f"The database {shown(url)} has schema {found}, from an older version of Turnout. "
            "Back it up, and start this version's server on it once to upgrade it."
        )


def latest_schema() -> str | None:
    return ScriptDirectory.from_config(_config()).get_current_head()


def _config(connection: sa.Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def _use_a_write_ahead_log(connection: sa.Connection) -> None:
    """For this change SQLite does not wait by itself: it fails at once if another server is writing."""
    give_up_at = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except sa.exc.OperationalError as error:
            if getattr(error.orig, "sqlite_errorname", "") != "SQLITE_BUSY" or time.monotonic() > give_up_at:
                raise
        time.sleep(0.01)
