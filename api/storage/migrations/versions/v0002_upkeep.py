"""What each game takes and who pays for it, and the times when no move could be stored."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("games", sa.Column("stored_bytes", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("games", sa.Column("payer", sa.Text))
    op.execute(
        """
        UPDATE games SET stored_bytes = length(setup) + length(state) + coalesce(length(snapshot), 0)
        + (SELECT coalesce(sum(64 + length(heard) + coalesce(length(play), 0) + length(log)), 0)
           FROM changes WHERE game_id = games.id)
        + (SELECT coalesce(sum(256 + length(body)), 0) FROM replies WHERE game_id = games.id)
        """
    )
    op.create_table(
        "spending",
        sa.Column("day", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("payer", sa.Text, primary_key=True),
        sa.Column("bytes", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "pulse",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("beat_at", sa.Double, nullable=False),
        sa.Column("next_by", sa.Double, nullable=False),
        sa.Column("ballast", sa.LargeBinary),
    )
    op.create_table(
        "outages",
        sa.Column("game_id", sa.Text, primary_key=True),
        sa.Column("began", sa.Double, primary_key=True),
        sa.Column("ended", sa.Double, nullable=False),
    )
    op.create_index("outages_by_end", "outages", ["ended"])
