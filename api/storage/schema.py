"""The tables as they are today. A change here needs a migration, and a test compares the two."""

from __future__ import annotations

import sqlalchemy as sa

metadata = sa.MetaData()

DELETED = "deleted"  # the status of a game whose changes are still being cleared away

# Resolved rules, shared by the games that play by them, so that editing a file changes no game under way.
rulebooks = sa.Table(
    "rulebooks",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("resolved", sa.LargeBinary, nullable=False),
)

games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("seq", sa.Integer, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("variant", sa.Text, nullable=False),
    sa.Column("digest", sa.Text, sa.ForeignKey("rulebooks.digest"), nullable=False),
    sa.Column("listed_at", sa.BigInteger),  # microseconds; only public games have one
    sa.Column("changed_at", sa.Double, nullable=False),
    sa.Column("due_at", sa.Double),  # when a bot or a timer needs a worker
    sa.Column("setup", sa.LargeBinary, nullable=False),
    sa.Column("state", sa.LargeBinary, nullable=False),
    sa.Column("snapshot", sa.LargeBinary),
    sa.Column("stored_bytes", sa.BigInteger, nullable=False, server_default="0"),  # with all its history
    sa.Column("payer", sa.Text),  # a digest of the address that made it; none for the operator
    sa.Index("games_by_digest", "digest"),
    sa.Index("games_by_change", "changed_at"),
    sa.Index(
        "games_due",
        "due_at",
        sqlite_where=sa.text("due_at IS NOT NULL"),
        postgresql_where=sa.text("due_at IS NOT NULL"),
    ),
    sa.Index(
        "games_listed",
        "listed_at",
        "id",
        sqlite_where=sa.text("listed_at IS NOT NULL"),
        postgresql_where=sa.text("listed_at IS NOT NULL"),
    ),
)

# One row for each seq of a game. Rows are only ever added, even by an undo.
changes = sa.Table(
    "changes",
    metadata,
    sa.Column("game_id", sa.Text, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("heard", sa.LargeBinary, nullable=False),
    sa.Column("play", sa.LargeBinary),
    sa.Column("log", sa.LargeBinary, nullable=False),
)

# What was answered to a move that came with an Idempotency-Key.
replies = sa.Table(
    "replies",
    metadata,
    sa.Column("game_id", sa.Text, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("fingerprint", sa.Text, nullable=False),
    sa.Column("body", sa.LargeBinary, nullable=False),
)

# When each worker last heard from each token. It has no foreign key, so that it never waits on a game's row.
sightings = sa.Table(
    "sightings",
    metadata,
    sa.Column("game_id", sa.Text, primary_key=True),
    sa.Column("token_hash", sa.Text, primary_key=True),
    sa.Column("worker", sa.Text, primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("streaming", sa.Boolean, nullable=False),
    info={"passing": True},
)

# The creator's metadata, which is also in the game's setup. Here the operator's listing can filter by it.
labels = sa.Table(
    "labels",
    metadata,
    sa.Column("game_id", sa.Text, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
    sa.Index("labels_by_value", "name", "value"),
)


def lasting_tables() -> list[sa.Table]:
    """Those worth copying, each after the ones that it refers to."""
    return [table for table in metadata.sorted_tables if not table.info.get("passing")]


# The bytes that each address's games have stored today.
spending = sa.Table(
    "spending",
    metadata,
    sa.Column("day", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("payer", sa.Text, primary_key=True),
    sa.Column("bytes", sa.BigInteger, nullable=False),
)

# One row, which every worker keeps rewriting. A beat that comes after `next_by` has found an outage.
pulse = sa.Table(
    "pulse",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("beat_at", sa.Double, nullable=False),
    sa.Column("next_by", sa.Double, nullable=False),
    sa.Column("ballast", sa.LargeBinary),  # shows that there is room for a move
)

# Times when no move could be stored: in one game or, with an empty id, in any.
outages = sa.Table(
    "outages",
    metadata,
    sa.Column("game_id", sa.Text, primary_key=True),
    sa.Column("began", sa.Double, primary_key=True),
    sa.Column("ended", sa.Double, nullable=False),
    sa.Index("outages_by_end", "ended"),
)


def unless_locked(game_id: sa.ColumnElement[str] | str) -> sa.ColumnElement[bool]:
    """Picks a game's row, but passes over one that another transaction holds, instead of waiting."""
    free = games.alias("free")
    locking = sa.select(free.c.id).where(free.c.id == game_id)
    return games.c.id == locking.with_for_update(skip_locked=True, key_share=True).scalar_subquery()
