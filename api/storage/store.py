"""Every question that the server asks of its database."""

from __future__ import annotations

import asyncio
import math
import time
from collections.abc import Callable, Mapping, Sequence

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from turnout.api.storage import deleting
from turnout.api.storage.advances import Advances
from turnout.api.storage.database import Database
from turnout.api.storage.rows import ChangeRow, GameRow, ReplyRow, as_label
from turnout.api.storage.schema import (
    DELETED,
    changes,
    games,
    labels,
    replies,
    rulebooks,
    sightings,
    unless_locked,
)

_IDS_IN_A_QUERY = 500
_REST_WHILE_DELETING = 4  # times as long as the work took, so that moves get the database in between

_GAME = games.select().where(games.c.id == sa.bindparam("id"), games.c.status != DELETED)
_OF_GAME = changes.c.game_id == sa.bindparam("id")
_CHANGES = (
    changes.select()
    .where(_OF_GAME, changes.c.seq.between(sa.bindparam("first"), sa.bindparam("last")))
    .order_by(changes.c.seq)
)
_HEARD = sa.select(changes.c.heard).where(_OF_GAME, changes.c.seq == sa.bindparam("seq"))
_DUE = (
    sa.select(games.c.id, games.c.due_at)
    .where(games.c.due_at <= sa.bindparam("now"))
    .order_by(games.c.due_at)
    .limit(sa.bindparam("most"))
)
_CLAIM = (
    games.update()
    .where(unless_locked(sa.bindparam("game")), games.c.due_at == sa.bindparam("was"))
    .values(due_at=sa.bindparam("until"))
)


class Store:
    def __init__(self, db: str) -> None:
        self.database = Database(db)
        self.advance = Advances(self.database).store
        self._read, self._write = self.database.read, self.database.write
        insert = sqlite.insert if self.database.is_sqlite else postgresql.insert
        self._add_rulebook = insert(rulebooks).on_conflict_do_nothing()
        self._add_game = insert(games).on_conflict_do_nothing().execution_options(preserve_rowcount=True)

    async def add(
        self, game: GameRow, opening: ChangeRow, resolved: bytes, metadata: Mapping[str, object]
    ) -> bool:
        """Stores a new game with its rules, unless there is one with this id."""

        def add(connection: sa.Connection) -> bool:
            connection.execute(self._add_rulebook, {"digest": game.digest, "resolved": resolved})
            if not connection.execute(self._add_game, game._asdict()).rowcount:
                return False
            connection.execute(changes.insert(), opening._asdict())
            for name, value in metadata.items():
                connection.execute(
                    labels.insert(), {"game_id": game.id, "name": name, "value": as_label(value)}
                )
            return True

        return await self._write(add)

    async def game(self, game_id: str) -> GameRow | None:
        row = await self._read(lambda connection: connection.execute(_GAME, {"id": game_id}).first())
        return GameRow(*row) if row else None

    async def resolved(self, digest: str) -> bytes | None:
        query = sa.select(rulebooks.c.resolved).where(rulebooks.c.digest == digest)
        resolved: bytes | None = await self._read(lambda connection: connection.scalar(query))
        return resolved

    async def changes(self, game_id: str, first: int, last: int) -> list[ChangeRow]:
        span = {"id": game_id, "first": first, "last": last}
        rows = await self._read(lambda connection: connection.execute(_CHANGES, span).all())
        return [ChangeRow(*row) for row in rows]

    async def first_change(self, game_id: str, last: int, reached: Callable[[bytes], bool]) -> int:
        """The lowest seq whose `heard` has `reached` some mark, found by halving."""

        def search(connection: sa.Connection) -> int:
            low, high = 0, last
            while low < high:
                middle = (low + high) // 2
                heard = connection.scalar(_HEARD, {"id": game_id, "seq": middle})
                low, high = (low, middle) if heard is None or reached(heard) else (middle + 1, high)
            return low

        return await self._read(search)

    async def plays(self, game_id: str, last: int) -> list[tuple[int, bytes]]:
        query = (
            sa.select(changes.c.seq, changes.c.play)
            .where(changes.c.game_id == game_id, changes.c.seq <= last, changes.c.play.is_not(None))
            .order_by(changes.c.seq)
        )
        return await self._read(lambda connection: list(map(tuple, connection.execute(query))))

    async def reply(self, game_id: str, key: str) -> ReplyRow | None:
        query = replies.select().where(replies.c.game_id == game_id, replies.c.key == key)
        row = await self._read(lambda connection: connection.execute(query).first())
        return ReplyRow(*row) if row else None

    async def amend_reply(self, game_id: str, key: str, body: bytes) -> None:
        query = replies.update().where(replies.c.game_id == game_id, replies.c.key == key).values(body=body)
        await self._write(lambda connection: connection.execute(query).close())

    async def seqs(self, game_ids: Sequence[str]) -> dict[str, int]:
        def look_up(connection: sa.Connection) -> dict[str, int]:
            found: dict[str, int] = {}
            for start in range(0, len(game_ids), _IDS_IN_A_QUERY):
                some = games.c.id.in_(game_ids[start : start + _IDS_IN_A_QUERY])
                rows = connection.execute(
                    sa.select(games.c.id, games.c.seq).where(some, games.c.status != DELETED)
                )
                found.update((game_id, seq) for game_id, seq in rows)
            return found

        return await self._read(look_up)

    async def listed(
        self,
        status: str | None,
        variant: str | None,
        before: tuple[int, str] | None,
        lately: float,
        most: int,
    ) -> list[GameRow]:
        """Public games, newest first: those that are finished, or that somebody has been at `lately`."""
        attended = sa.exists().where(sightings.c.game_id == games.c.id, sightings.c.at > lately)
        alive = sa.or_(games.c.status == "finished", games.c.changed_at > lately, attended)
        query = games.select().where(games.c.listed_at.is_not(None), alive)
        if status is not None:
            query = query.where(games.c.status == status)
        if variant is not None:
            query = query.where(games.c.variant == variant)
        if before is not None:
            place = sa.tuple_(sa.literal(before[0], sa.BigInteger), sa.literal(before[1]))
            query = query.where(sa.tuple_(games.c.listed_at, games.c.id) < place)
        query = query.order_by(games.c.listed_at.desc(), games.c.id.desc()).limit(most)
        rows = await self._read(lambda connection: connection.execute(query).all())
        return [GameRow(*row) for row in rows]

    async def claim_due(self, now: float, lease: Callable[[str], float], most: int) -> list[str]:
        """Games that need a bot or a timer. Each is due again after its lease, in case this worker dies."""
        due = await self._read(lambda connection: connection.execute(_DUE, {"now": now, "most": most}).all())
        claims = [{"game": game_id, "was": at, "until": now + lease(game_id)} for game_id, at in due]

        def claim(connection: sa.Connection) -> list[str]:
            return [each["game"] for each in claims if connection.execute(_CLAIM, each).rowcount]

        return await self.database.commit(claim) if due else []

    async def postpone(self, game_id: str, seq: int, until: float | None) -> None:
        """Unless the game has moved on, it is next due then, or not at all."""
        query = games.update().where(games.c.id == game_id, games.c.seq == seq).values(due_at=until)
        await self._write(lambda connection: connection.execute(query).close())

    async def delete(self, game_id: str, seconds: float = 1) -> bool:
        """The game is gone at once. Its history goes a little at a time, and a scheduler clears away what is
        left after so many seconds.
        """
        found = await self._write(lambda connection: deleting.mark(connection, game_id, sa.true()))
        await self.clear_away(game_id, seconds)
        return found

    async def clear_away(self, game_id: str, seconds: float = math.inf) -> None:
        stop_at = time.monotonic() + seconds
        while (began := time.monotonic()) < stop_at:
            if not await self._write(lambda connection: deleting.clear_some(connection, game_id)):
                return
            await asyncio.sleep(_REST_WHILE_DELETING * (time.monotonic() - began))

    async def expire(self, before: float, most: int) -> list[str]:
        """Deletes unfinished games that have not changed since then, and leaves them to be cleared away."""
        idle = sa.and_(games.c.changed_at < before, games.c.status.not_in(("finished", DELETED)))
        query = sa.select(games.c.id).where(idle).limit(most)
        found = await self._read(lambda connection: list(connection.scalars(query)))

        def mark(connection: sa.Connection) -> list[str]:
            return [each for each in found if deleting.mark(connection, each, idle & unless_locked(each))]

        return await self._write(mark) if found else []
