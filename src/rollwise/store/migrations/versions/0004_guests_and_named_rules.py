"""The devices that were let in to a seat, and the house rules that people have named."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("tables", sa.Column("guests", sa.JSON, nullable=False, server_default="[]"))
    op.add_column("requests", sa.Column("device", sa.Text, nullable=False, server_default=""))
    op.create_table(
        "named_rules",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("key", sa.String(32), primary_key=True),
        sa.Column("named", sa.JSON, nullable=False),
    )
