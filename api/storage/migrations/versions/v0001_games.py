"""Rulebooks, games, their changes, and the replies to moves."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "rulebooks",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("resolved", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("variant", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, sa.ForeignKey("rulebooks.digest"), nullable=False),
        sa.Column("listed_at", sa.BigInteger),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("due_at", sa.Double),
        sa.Column("setup", sa.LargeBinary, nullable=False),
        sa.Column("state", sa.LargeBinary, nullable=False),
        sa.Column("snapshot", sa.LargeBinary),
    )
    op.create_index("games_by_digest", "games", ["digest"])
    op.create_index("games_by_change", "games", ["changed_at"])
    for name, columns in (("games_due", ["due_at"]), ("games_listed", ["listed_at", "id"])):
        present = sa.text(f"{columns[0]} IS NOT NULL")
        op.create_index(name, "games", columns, sqlite_where=present, postgresql_where=present)
    op.create_table(
        "changes",
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("heard", sa.LargeBinary, nullable=False),
        sa.Column("play", sa.LargeBinary),
        sa.Column("log", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "replies",
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
