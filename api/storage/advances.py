"""Stores moves. Those that arrive during one commit share the next, and so share its wait for the disk."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from functools import partial
from operator import attrgetter
from typing import Any

import sqlalchemy as sa

from turnout.api.storage.connect import begin_writing
from turnout.api.storage.database import Database, Locked, patiently
from turnout.api.storage.notices import announce
from turnout.api.storage.rows import Advance, ChangeRow, ReplyRow
from turnout.api.storage.schema import changes, games, replies, unless_locked

_MOST_IN_A_COMMIT = 200
_ROWS_IN_A_STATEMENT = 32  # the driver keeps a statement of each length, with the values that it last had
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
# SQLite's driver contends with the event loop for the interpreter five times in each statement. So a whole
# commit is one statement, on a view whose trigger does the rest, and which fails if any of its moves loses.
_ADVANCING = (*ChangeRow._fields, *_CHANGING[1:], *ReplyRow._fields[1:])
_MAKE_ADVANCING = (
    f"CREATE TEMP VIEW IF NOT EXISTS advancing AS SELECT NULL AS {', NULL AS '.join(_ADVANCING)}",
    f"""
    CREATE TEMP TRIGGER IF NOT EXISTS advance INSTEAD OF INSERT ON advancing BEGIN
        UPDATE games SET {", ".join(f"{name} = new.{name}" for name in _CHANGING)}
        WHERE id = new.game_id AND seq = new.seq - 1;
        SELECT RAISE(ABORT, 'lost') WHERE changes() = 0;
        INSERT INTO changes ({", ".join(ChangeRow._fields)}) VALUES (new.{", new.".join(ChangeRow._fields)});
        INSERT INTO replies ({", ".join(ReplyRow._fields)})
        SELECT new.{", new.".join(ReplyRow._fields)} WHERE new.key IS NOT NULL;
    END
    """,
)
_BLANKS = f"({','.join('?' * len(_ADVANCING))})"
_NO_REPLY = (None,) * len(ReplyRow._fields)
_changing = attrgetter(*_CHANGING[1:])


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
            won = await self._database.commit_as_it_is(
                partial(_write, advances=[advance for advance, _ in batch])
            )
        except Exception as error:
            for _, stored in batch:
                if not stored.done():
                    stored.set_exception(error)
            return
        for (_, stored), outcome in zip(batch, won, strict=True):
            if not stored.done():
                stored.set_result(outcome)


def _write(connection: sa.Connection, advances: Sequence[Advance]) -> list[bool | None]:
    all_win = _all_win_in_sqlite if connection.dialect.name == "sqlite" else _all_win_in_postgres
    if all_win(connection, advances):
        return [True] * len(advances)
    # That does not tell which lost, so it has been taken back.
    begin_writing(connection)
    won = [_wins(connection, _update(advance)) for advance in advances]
    _add_history(connection, [advance for advance, outcome in zip(advances, won, strict=True) if outcome])
    return won


def _wins(connection: sa.Connection, update: dict[str, Any]) -> bool | None:
    """None if the game's row is locked."""
    if connection.execute(_MOVE_ON, update).rowcount:
        return True
    return None if connection.scalar(_WAS_LOCKED, update) else False


def _all_win_in_sqlite(connection: sa.Connection, advances: Sequence[Advance]) -> bool:
    if "advancing" not in connection.info:
        for statement in _MAKE_ADVANCING:
            connection.exec_driver_sql(statement)
        connection.info["advancing"] = True
    if len(advances) > _ROWS_IN_A_STATEMENT:
        begin_writing(connection)
    try:
        for first in range(0, len(advances), _ROWS_IN_A_STATEMENT):
            some, values = advances[first : first + _ROWS_IN_A_STATEMENT], list[object]()
            for game, change, reply in some:
                values += (*change, *_changing(game), *(reply or _NO_REPLY)[1:])
            rows = ",".join([_BLANKS] * len(some))
            connection.exec_driver_sql(f"INSERT INTO advancing VALUES {rows}", tuple(values))
    except sa.exc.IntegrityError:
        connection.rollback()
        return False
    return True


def _all_win_in_postgres(connection: sa.Connection, advances: Sequence[Advance]) -> bool:
    if connection.execute(_MOVE_ON, [_update(advance) for advance in advances]).rowcount != len(advances):
        connection.rollback()
        return False
    _add_history(connection, advances)
    return True


def _add_history(connection: sa.Connection, winners: Sequence[Advance]) -> None:
    if winners:
        connection.execute(changes.insert(), [advance.change._asdict() for advance in winners])
        if answered := [advance.reply._asdict() for advance in winners if advance.reply]:
            connection.execute(replies.insert(), answered)
        announce(connection, [(advance.game.id, advance.game.seq) for advance in winners])


def _update(advance: Advance) -> dict[str, Any]:
    game = advance.game
    where = {"game": game.id, "before": game.seq - 1, "used": advance.reply.key if advance.reply else ""}
    return where | {name: getattr(game, name) for name in _CHANGING}
