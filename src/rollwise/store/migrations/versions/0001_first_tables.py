"""Tables, their seats and events, and who holds which seat."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]


def _create_part(name: str, key: dict[str, Any], *columns: sa.Column[Any], **options: Any) -> None:
    op.create_table(
        name,
        *_required(table_id=sa.String(32), **key),
        *columns,
        sa.PrimaryKeyConstraint("table_id", *key),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], ondelete="CASCADE"),
        **options,
    )


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.String(32), primary_key=True),
        *_required(game=sa.String(32), rules=sa.JSON, dice=sa.JSON),
        *_required(online=sa.Boolean, coaching=sa.Boolean, hosted=sa.Boolean),
        *_required(started=sa.Double, updated=sa.Double),
        sa.Column("records_folder", sa.Text),
        sa.Column("record", sa.Text),
        sa.Column("rematch", sa.String(32)),
        *_required(version=sa.Integer, status=sa.String(16), scores=sa.JSON, winners=sa.JSON),
    )
    for column in ("started", "updated", "status"):
        op.create_index(f"ix_tables_{column}", "tables", [column])
    _create_part(
        "seats",
        {"seat": sa.Integer},
        *_required(name=sa.Text, assisted=sa.Boolean, away=sa.Boolean),
        sa.Column("bot", sa.Text),
    )
    _create_part(
        "events",
        {"version": sa.Integer},
        *_required(kind=sa.String(16), seat=sa.Integer, move=sa.Text, dice=sa.Text),
        sqlite_with_rowid=False,
    )
    _create_part("holders", {"token_hash": sa.String(64), "seat": sa.Integer})
    op.create_index("ix_holders_token_hash", "holders", ["token_hash"])
    op.create_table(
        "presence",
        *_required(table_id=sa.String(32), seat=sa.Integer, server=sa.String(32), seen=sa.Double),
        sa.PrimaryKeyConstraint("table_id", "seat", "server"),
    )
    _create_part("summaries", {"seat": sa.Integer}, *_required(method=sa.Integer, summary=sa.JSON))
