"""Deletes a game in short transactions, so that a large one holds up no other game's moves."""

from __future__ import annotations

import sqlalchemy as sa

from turnout.api.storage.notices import GONE, announce
from turnout.api.storage.schema import DELETED, changes, games, outages, replies, rulebooks

_ROWS_AT_A_TIME = 400
_BYTES_AT_A_TIME = 1024 * 1024


def mark(connection: sa.Connection, game_id: str, condition: sa.ColumnElement[bool]) -> bool:
    """Hides the game, and makes it due, so that some worker clears it away."""
    hiding = games.update().values(status=DELETED, seq=GONE, listed_at=None, due_at=0)
    if not connection.execute(
        hiding.where(games.c.id == game_id, games.c.status != DELETED, condition)
    ).rowcount:
        return False
    announce(connection, [(game_id, GONE)])
    return True


def clear_some(connection: sa.Connection, game_id: str) -> bool:
    """Removes part of a marked game, or the last of it. True while there is more."""
    digest = connection.scalar(
        sa.select(games.c.digest).where(games.c.id == game_id, games.c.status == DELETED)
    )
    if digest is None:
        return False
    for table, key, content in (
        (changes, changes.c.seq, changes.c.log),
        (replies, replies.c.key, replies.c.body),
    ):
        ours = table.c.game_id == game_id
        sizes = sa.select(key, sa.func.length(content)).where(ours).order_by(key).limit(_ROWS_AT_A_TIME)
        total = 0
        for count, (last, size) in enumerate(connection.execute(sizes).all(), 1):
            total += size
            if total > _BYTES_AT_A_TIME or count == _ROWS_AT_A_TIME:
                connection.execute(table.delete().where(ours, key <= last))
                return True
    connection.execute(games.delete().where(games.c.id == game_id))
    connection.execute(outages.delete().where(outages.c.game_id == game_id))
    unused = ~sa.exists().where(games.c.digest == digest)
    connection.execute(rulebooks.delete().where(rulebooks.c.digest == digest, unused))
    return False
