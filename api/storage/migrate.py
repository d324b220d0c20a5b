"""Brings a database to this release's schema, or refuses it untouched."""

from __future__ import annotations

from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from turnout.api.storage.connect import DatabaseError, begin_writing, open_engine, parse_url, shown

_MIGRATION_LOCK = 0x7475726E  # servers that start together take turns


def migrate(db: str) -> None:
    url = parse_url(db)
    if url.get_backend_name() == "sqlite":
        path = Path(str(url.database))
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # it will hold every hand and seed
    engine = open_engine(url)
    try:
        with engine.connect() as connection:
            _upgrade(connection, shown(url))
    except sa.exc.DBAPIError as error:
        raise DatabaseError(f"Cannot use the database {shown(url)}: {error.orig}") from None
    finally:
        engine.dispose()


def _upgrade(connection: sa.Connection, name: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    begin_writing(connection)
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    if unknown := set(MigrationContext.configure(connection).get_current_heads()) - known:
        raise DatabaseError(
            f"The database {name} has schema {min(unknown)}, from a newer version of Turnout; this one "
            f"knows up to {max(known)}. Nothing was changed. Upgrade Turnout, or use another --db."
        )
    command.upgrade(config, "head")
    connection.commit()
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
