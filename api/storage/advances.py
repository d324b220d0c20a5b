"""Stores moves. Those that arrive during one commit share the next, and so share its wait for the disk."""

from __future__ import annotations

import asyncio
import sqlite3
from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Any

import sqlalchemy as sa

from turnout.api.storage.database import Database, Locked, patiently
from turnout.api.storage.notices import announce
from turnout.api.storage.rows import Advance, ChangeRow, ReplyRow
from turnout.api.storage.schema import changes, games, replies, unless_locked

_MOST_IN_A_COMMIT = 200
_ROWS_IN_A_STATEMENT = 25  # the driver keeps a statement of each length, with the values that it last had
_CHANGING = ("seq", "status", "changed_at", "due_at", "state", "snapshot", "stored_bytes")

# The seq settles races between workers. A used Idempotency-Key loses in the same way.
_MAY_WIN = sa.and_(
    games.c.seq == sa.bindparam("before"),
    ~sa.exists().where(replies.c.game_id == sa.bindparam("game"), replies.c.key == sa.bindparam("used")),
)
_MOVE_ON = (
    games.update()
    .where(unless_locked(sa.bindparam("game")), _MAY_WIN)
    .values({name: sa.bindparam(name) for name in _CHANGING})
)
_WAS_LOCKED = sa.select(games.c.id).where(games.c.id == sa.bindparam("game"), _MAY_WIN)
# The same for many rows, each with the values of `_update` in their order.
_ALL_MOVE_ON = f"""
    UPDATE games SET {", ".join(f"{name} = moved.column{at}" for at, name in enumerate(_CHANGING, 4))}
    FROM ({{rows}}) AS moved
    WHERE id = moved.column1 AND seq = moved.column2
    AND NOT EXISTS (SELECT 1 FROM replies WHERE game_id = moved.column1 AND key = moved.column3)
""".strip()
_UPDATE_FROM = (3, 33)  # the first SQLite that has it


class Advances:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[tuple[Advance, asyncio.Future[bool | None]]] = []
        self._committing: asyncio.Task[None] | None = None

    async def store(self, advance: Advance) -> bool:
        """True once the change is on disk; False if another change got there first."""
        return await patiently(partial(self._try, advance))

    async def _try(self, advance: Advance) -> bool:
        stored: asyncio.Future[bool | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((advance, stored))
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_all())
        if (won := await stored) is None:
            raise Locked
        return won

    async def _commit_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:_MOST_IN_A_COMMIT], self._waiting[_MOST_IN_A_COMMIT:]
                await self._commit(batch)
        finally:
            self._committing = None

    async def _commit(self, batch: list[tuple[Advance, asyncio.Future[bool | None]]]) -> None:
        try:
            won = await self._database.commit(partial(_write, advances=[advance for advance, _ in batch]))
        except Exception as error:
            for _, stored in batch:
                if not stored.done():
                    stored.set_exception(error)
            return
        for (_, stored), outcome in zip(batch, won, strict=True):
            if not stored.done():
                stored.set_result(outcome)


def _write(connection: sa.Connection, advances: Sequence[Advance]) -> list[bool | None]:
    won: list[bool | None] = [True] * len(advances)
    if len(advances) == 1 or not _all_win(connection, advances):
        won = [_wins(connection, _update(advance)) for advance in advances]
    winners = [advance for advance, outcome in zip(advances, won, strict=True) if outcome]
    if winners:
        _insert(connection, changes, [advance.change for advance in winners])
        if answered := [advance.reply for advance in winners if advance.reply]:
            _insert(connection, replies, answered)
        announce(connection, [(advance.game.id, advance.game.seq) for advance in winners])
    return won


def _wins(connection: sa.Connection, update: dict[str, Any]) -> bool | None:
    """None if the game's row is locked."""
    if connection.execute(_MOVE_ON, update).rowcount:
        return True
    return None if connection.scalar(_WAS_LOCKED, update) else False


def _all_win(connection: sa.Connection, advances: Sequence[Advance]) -> bool:
    """Tries them in one statement. That does not tell which lost, so then it is taken back."""
    updates = [_update(advance) for advance in advances]
    connection.exec_driver_sql("SAVEPOINT together")
    if _takes_rows_together(connection):
        moved = _with_rows(connection, _ALL_MOVE_ON, [tuple(update.values()) for update in updates])
    else:
        moved = connection.execute(_MOVE_ON, updates).rowcount
    if moved != len(updates):
        connection.exec_driver_sql("ROLLBACK TO SAVEPOINT together")
    return moved == len(updates)


def _insert(connection: sa.Connection, table: sa.Table, rows: Sequence[ChangeRow | ReplyRow]) -> None:
    if _takes_rows_together(connection):
        _with_rows(connection, f"INSERT INTO {table.name} ({', '.join(rows[0]._fields)}) {{rows}}", rows)
    else:
        connection.execute(table.insert(), [row._asdict() for row in rows])


def _takes_rows_together(connection: sa.Connection) -> bool:
    """Given rows one by one, SQLite's driver contends with the event loop for the interpreter at each."""
    return connection.dialect.name == "sqlite" and sqlite3.sqlite_version_info >= _UPDATE_FROM


def _with_rows(connection: sa.Connection, statement: str, rows: Sequence[tuple[Any, ...]]) -> int:
    changed, blanks = 0, f"({','.join('?' * len(rows[0]))})"
    for first in range(0, len(rows), _ROWS_IN_A_STATEMENT):
        some = rows[first : first + _ROWS_IN_A_STATEMENT]
        text = statement.format(rows=f"VALUES {','.join([blanks] * len(some))}")
        changed += connection.exec_driver_sql(text, tuple(chain.from_iterable(some))).rowcount
    return changed


def _update(advance: Advance) -> dict[str, Any]:
    game = advance.game
    where = {"game": game.id, "before": game.seq - 1, "used": advance.reply.key if advance.reply else ""}
    return where | {name: getattr(game, name) for name in _CHANGING}
