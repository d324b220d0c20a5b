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

_MIGRATION_LOCK = 0x7475726E  # servers that start together take turns


def migrate(db: str) -> None:
    with upgraded(parse_url(db)):
        pass


@contextlib.contextmanager
def upgraded(url: sa.URL) -> Iterator[sa.Connection]:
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
        command.upgrade(_config(connection), "head")
        yield connection
        connection.commit()
        if is_sqlite:
            _use_a_write_ahead_log(connection)


def schema_of(connection: sa.Connection, url: sa.URL) -> str | None:
    """None if Turnout has never used the database. One from a newer version is refused."""
    known = {script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()}
    found = set(MigrationContext.configure(connection).get_current_heads())
    if unknown := found - known:
        raise DatabaseError(
            f"The database {shown(url)} has schema {min(unknown)}, from a newer version of Turnout; this one "
            f"knows up to {max(known)}. Nothing was changed. Upgrade Turnout, or use another database."
        )
    return max(found, default=None)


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
