"""Copies every game from one database to an empty one, of either kind, or to a backup."""

from __future__ import annotations

import contextlib
import os
import tempfile
from collections.abc import Generator
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from turnout.api.storage import schema
from turnout.api.storage.connect import DatabaseError, check_exists, connected, naming_failures, shown
from turnout.api.storage.migrate import check_current, schema_of, upgraded
from turnout.core.errors import SetupError

ROWS_IN_A_BATCH = 200  # one row may hold a megabyte of events


def copy_database(source: sa.URL, target: sa.URL) -> dict[str, int]:
    """Gives the number of rows in each table. The target gets them all or is left as it was."""
    check_exists(source)
    with connected(source, read_only=True) as reading:
        _hold_still(reading)
        _used_schema(reading, source, " The source comes first.")
        check_current(reading, source)
        with upgraded(target) as writing:
            _claim_target(writing, target)
            return _copy(reading, source, writing, schema.lasting_tables())


def back_up(source: sa.URL, file: Path) -> int:
    """Writes the database as it stands to a SQLite file, in whatever schema it has, and counts its games.

    The file appears only once it is whole.
    """
    check_exists(source)
    if source.get_backend_name() == "sqlite" and file.exists() and file.samefile(str(source.database)):
        raise SetupError(f"{file} is the database itself.")
    if Path(f"{file}-wal").exists():
        raise SetupError(f"{file} is a database in use, as {file.name}-wal shows. Choose another name.")
    if not file.parent.is_dir():
        raise SetupError(f"{file.parent}: There is no such folder.")
    with (
        connected(source, read_only=True) as reading,
        tempfile.TemporaryDirectory(prefix=f".{file.name}-", dir=file.parent) as folder,
    ):
        _hold_still(reading)
        draft = Path(folder, "backup")
        with upgraded(sa.URL.create("sqlite", database=str(draft)), _used_schema(reading, source)) as writing:
            tables = sa.MetaData()
            tables.reflect(writing, only=lambda name, _: name != "alembic_version")
            _copy(reading, source, writing, tables.sorted_tables)
            count = sa.select(sa.func.count()).where(schema.games.c.status != schema.DELETED)
            games = writing.execute(count).scalar_one()
        os.replace(draft, file)
    return games


def _copy(
    reading: sa.Connection, source: sa.URL, writing: sa.Connection, tables: list[sa.Table]
) -> dict[str, int]:
    copied = dict.fromkeys((table.name for table in tables), 0)
    for table in tables:
        with contextlib.closing(_batches(reading, source, table)) as batches:
            for rows in batches:
                writing.execute(table.insert(), rows)
                copied[table.name] += len(rows)
    return copied


def _hold_still(reading: sa.Connection) -> None:
    """Every later query sees the database as the first one did, whatever a server writes meanwhile."""
    if reading.dialect.name == "sqlite":
        reading.exec_driver_sql("BEGIN")
    else:
        reading.execution_options(isolation_level="REPEATABLE READ")


def _used_schema(reading: sa.Connection, source: sa.URL, hint: str = "") -> str:
    if (found := schema_of(reading, source)) is None:
        raise DatabaseError(f"Turnout has never used the database {shown(source)}.{hint}")
    return found


def _claim_target(writing: sa.Connection, target: sa.URL) -> None:
    if writing.dialect.name == "postgresql":
        # A new game writes its rulebook first, so none can slip in after the check.
        writing.exec_driver_sql("LOCK TABLE rulebooks IN EXCLUSIVE MODE")
    if writing.scalar(sa.select(schema.games.c.id).limit(1)) is not None:
        raise DatabaseError(
            f"The database {shown(target)} already holds games. Nothing was changed. Copy to an empty one."
        )
    for table in reversed(schema.metadata.sorted_tables):  # of whatever an earlier server left behind
        writing.execute(table.delete())


def _batches(reading: sa.Connection, source: sa.URL, table: sa.Table) -> Generator[list[dict[str, Any]]]:
    query = table.select().execution_options(yield_per=ROWS_IN_A_BATCH)
    with naming_failures(source), reading.execute(query) as result:
        for rows in result.mappings().partitions(ROWS_IN_A_BATCH):
            yield [dict(row) for row in rows]
