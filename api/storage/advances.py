"""Stores moves. Those that arrive during one commit share the next, and so share its wait for the disk."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

import sqlalchemy as sa

from turnout.api.storage.database import Database
from turnout.api.storage.notices import announce
from turnout.api.storage.rows import Advance
from turnout.api.storage.schema import changes, games, replies

_MOST_IN_A_COMMIT = 200
_CHANGING = ("seq", "status", "changed_at", "due_at", "state", "snapshot")

# The seq settles races between workers. A used Idempotency-Key loses in the same way.
_MOVE_ON = (
    games.update()
    .where(
        games.c.id == sa.bindparam("game"),
        games.c.seq == sa.bindparam("before"),
        ~sa.exists().where(replies.c.game_id == sa.bindparam("game"), replies.c.key == sa.bindparam("used")),
    )
    .values({name: sa.bindparam(name) for name in _CHANGING})
)
_ADD_CHANGE = changes.insert()
_ADD_REPLY = replies.insert()


class Advances:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[tuple[Advance, asyncio.Future[bool]]] = []
        self._committing: asyncio.Task[None] | None = None

    async def store(self, advance: Advance) -> bool:
        """True once the change is on disk; False if another change got there first."""
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((advance, stored))
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_all())
        return await stored

    async def _commit_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:_MOST_IN_A_COMMIT], self._waiting[_MOST_IN_A_COMMIT:]
                await self._commit(batch)
        finally:
            self._committing = None

    async def _commit(self, batch: list[tuple[Advance, asyncio.Future[bool]]]) -> None:
        batch.sort(key=lambda entry: entry[0].game.id)  # one order of locks, so workers cannot deadlock
        try:
            won = await self._database.write(partial(_write, advances=[advance for advance, _ in batch]))
        except Exception as error:
            for _, stored in batch:
                if not stored.done():
                    stored.set_exception(error)
            return
        for (_, stored), outcome in zip(batch, won, strict=True):
            if not stored.done():
                stored.set_result(outcome)


def _write(connection: sa.Connection, advances: Sequence[Advance]) -> list[bool]:
    updates = [_update(advance) for advance in advances]
    if len(updates) > 1 and _all_win(connection, updates):
        won = [True] * len(updates)
    else:
        won = [connection.execute(_MOVE_ON, update).rowcount == 1 for update in updates]
    winners = [advance for advance, outcome in zip(advances, won, strict=True) if outcome]
    if winners:
        connection.execute(_ADD_CHANGE, [advance.change._asdict() for advance in winners])
        if answered := [advance.reply._asdict() for advance in winners if advance.reply]:
            connection.execute(_ADD_REPLY, answered)
        announce(connection, [(advance.game.id, advance.game.seq) for advance in winners])
    return won


def _all_win(connection: sa.Connection, updates: list[dict[str, Any]]) -> bool:
    """Tries them in one statement. That does not tell which lost, so then it is taken back."""
    connection.exec_driver_sql("SAVEPOINT together")
    if connection.execute(_MOVE_ON, updates).rowcount == len(updates):
        return True
    connection.exec_driver_sql("ROLLBACK TO SAVEPOINT together")
    return False


def _update(advance: Advance) -> dict[str, Any]:
    game = advance.game
    where = {"game": game.id, "before": game.seq - 1, "used": advance.reply.key if advance.reply else ""}
    return where | {name: getattr(game, name) for name in _CHANGING}
