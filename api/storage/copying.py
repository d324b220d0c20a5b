"""Copies every game from one database to an empty one, of either kind."""

from __future__ import annotations

import contextlib
from collections.abc import Generator
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from turnout.api.storage import schema
from turnout.api.storage.connect import DatabaseError, connected, naming_failures, shown
from turnout.api.storage.migrate import latest_schema, schema_of, upgraded
from turnout.core.errors import SetupError

ROWS_IN_A_BATCH = 200  # one row may hold a megabyte of events


def copy_database(source: sa.URL, target: sa.URL) -> dict[str, int]:
    """Gives the number of rows in each table. The target gets them all or is left as it was."""
    if source.get_backend_name() == "sqlite" and not Path(str(source.database)).is_file():
        raise SetupError(f"{source.database}: There is no such file.")
    with connected(source, read_only=True) as reading:
        _hold_still(reading)
        _check_source(reading, source)
        with upgraded(target) as writing:
            _claim_target(writing, target)
            copied = dict.fromkeys((table.name for table in schema.lasting_tables()), 0)
            for table in schema.lasting_tables():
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


def _check_source(reading: sa.Connection, source: sa.URL) -> None:
    found = schema_of(reading, source)
    if found is None:
        raise DatabaseError(f"Turnout has never used the database {shown(source)}. The source comes first.")
    if found != latest_schema():
        raise DatabaseError(
            f"The database {shown(source)} has schema {found}, from an older version of Turnout. "
            "Back it up, and start this version's server on it once to upgrade it."
        )


def _claim_target(writing: sa.Connection, target: sa.URL) -> None:
    if writing.dialect.name == "postgresql":
        # A new game writes its rulebook first, so none can slip in after the check.
        writing.exec_driver_sql("LOCK TABLE rulebooks IN EXCLUSIVE MODE")
    if writing.scalar(sa.select(schema.games.c.id).limit(1)) is not None:
        raise DatabaseError(
            f"The database {shown(target)} already holds games. Nothing was changed. Copy to an empty one."
        )
    writing.execute(schema.rulebooks.delete())  # games deleted at the same moment can leave theirs behind


def _batches(reading: sa.Connection, source: sa.URL, table: sa.Table) -> Generator[list[dict[str, Any]]]:
    query = table.select().execution_options(yield_per=ROWS_IN_A_BATCH)
    with naming_failures(source), reading.execute(query) as result:
        for rows in result.mappings().partitions(ROWS_IN_A_BATCH):
            yield [dict(row) for row in rows]
