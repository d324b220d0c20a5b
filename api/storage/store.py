"""Every question that the server asks of its database."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from turnout.api.storage.advances import Advances
from turnout.api.storage.database import Database
from turnout.api.storage.notices import GONE, announce
from turnout.api.storage.rows import ChangeRow, GameRow, ReplyRow
from turnout.api.storage.schema import changes, games, replies, rulebooks, sightings

_IDS_IN_A_QUERY = 500

_GAME = games.select().where(games.c.id == sa.bindparam("id"))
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


class Store:
    def __init__(self, db: str) -> None:
        self.database = Database(db)
        self.advance = Advances(self.database).store
        self._read, self._write = self.database.read, self.database.write
        insert = sqlite.insert if self.database.is_sqlite else postgresql.insert
        self._add_rulebook = insert(rulebooks).on_conflict_do_nothing()
        self._add_game = insert(games).on_conflict_do_nothing().execution_options(preserve_rowcount=True)

    async def ping(self) -> None:
        await self._read(lambda connection: connection.execute(sa.select(games.c.id).limit(1)).all())

    async def add(self, game: GameRow, opening: ChangeRow, resolved: bytes) -> bool:
        """Stores a new game with its rules, unless there is one with this id."""

        def add(connection: sa.Connection) -> bool:
            connection.execute(self._add_rulebook, {"digest": game.digest, "resolved": resolved})
            if not connection.execute(self._add_game, game._asdict()).rowcount:
                return False
            connection.execute(changes.insert(), opening._asdict())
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
        return await self._read(lambda connection: list(connection.execute(query).tuples()))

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
                rows = connection.execute(sa.select(games.c.id, games.c.seq).where(some))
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

    async def claim_due(self, now: float, lease: float, most: int) -> list[str]:
        """Games that need a bot or a timer. Each is due again after the lease, in case this worker dies."""
        due = await self._read(lambda connection: connection.execute(_DUE, {"now": now, "most": most}).all())

        def claim(connection: sa.Connection) -> list[str]:
            renew = games.update().values(due_at=now + lease)
            return [
                game_id
                for game_id, at in sorted(map(tuple, due))
                if connection.execute(renew.where(games.c.id == game_id, games.c.due_at == at)).rowcount
            ]

        return await self._write(claim) if due else []

    async def delete(self, game_id: str) -> None:
        await self._write(lambda connection: _delete(connection, game_id, sa.true()))

    async def expire(self, before: float, most: int) -> list[str]:
        """Deletes unfinished games that have not changed since then."""
        idle = sa.and_(games.c.changed_at < before, games.c.status != "finished")
        query = sa.select(games.c.id).where(idle).limit(most)
        found = await self._read(lambda connection: sorted(connection.scalars(query)))
        if not found:
            return []
        return await self._write(lambda connection: [one for one in found if _delete(connection, one, idle)])


def _delete(connection: sa.Connection, game_id: str, condition: sa.ColumnElement[bool]) -> bool:
    digest = connection.scalar(sa.select(games.c.digest).where(games.c.id == game_id))
    if not connection.execute(games.delete().where(games.c.id == game_id, condition)).rowcount:
        return False
    unused = ~sa.exists().where(games.c.digest == digest)
    connection.execute(rulebooks.delete().where(rulebooks.c.digest == digest, unused))
    announce(connection, [(game_id, GONE)])
    return True
