"""Whose turn it is, requests between players, games put away, and lapsed links."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _table_id() -> sa.Column[str]:
    key = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.String(32), key, primary_key=True)


def upgrade() -> None:
    # Revision 0005 fills this in.
    op.add_column("tables", sa.Column("to_move", sa.Integer))
    op.create_table(
        "put_away",
        _table_id(),
        sa.Column("token_hash", sa.String(64), primary_key=True, index=True),
    )
    op.create_table(
        "requests",
        _table_id(),
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("made", sa.Double, nullable=False),
        sa.Column("tokens", sa.JSON, nullable=False),
    )
    op.create_table(
        "lapsed",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("dropped", sa.Double, nullable=False),
    )
