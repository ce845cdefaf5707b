"""The database as the latest migration leaves it."""

import sqlalchemy as sa

REVISION = "0001"

metadata = sa.MetaData()


def _table_id() -> sa.Column[str]:
    key = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.String(32), key, primary_key=True)


tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("game", sa.String(32), nullable=False),
    sa.Column("rules", sa.JSON, nullable=False),
    sa.Column("dice", sa.JSON, nullable=False),
    sa.Column("online", sa.Boolean, nullable=False),
    sa.Column("coaching", sa.Boolean, nullable=False),
    sa.Column("hosted", sa.Boolean, nullable=False),
    sa.Column("started", sa.Double, nullable=False, index=True),
    sa.Column("updated", sa.Double, nullable=False, index=True),
    sa.Column("records_folder", sa.Text),
    sa.Column("record", sa.Text),
    sa.Column("rematch", sa.String(32)),
    # The rest follows from the events. It is copied here so that a list needs no replay.
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("status", sa.String(16), nullable=False, index=True),
    sa.Column("scores", sa.JSON, nullable=False),
    sa.Column("winners", sa.JSON, nullable=False),
)

seats = sa.Table(
    "seats",
    metadata,
    _table_id(),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("bot", sa.Text),
    sa.Column("assisted", sa.Boolean, nullable=False),
    sa.Column("away", sa.Boolean, nullable=False),
)

# The key is what settles a race: of two writers of one version, one fails.
events = sa.Table(
    "events",
    metadata,
    _table_id(),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("kind", sa.String(16), nullable=False),
    sa.Column("seat", sa.Integer, nullable=False),
    sa.Column("move", sa.Text, nullable=False),
    sa.Column("dice", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)

holders = sa.Table(
    "holders",
    metadata,
    _table_id(),
    sa.Column("token_hash", sa.String(64), primary_key=True, index=True),
    sa.Column("seat", sa.Integer, primary_key=True),
)

# Who is connected to which server. A server that dies leaves rows that nobody keeps fresh.
presence = sa.Table(
    "presence",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("server", sa.String(32), primary_key=True),
    sa.Column("seen", sa.Double, nullable=False),
)

# Each seat's review of a finished game in brief, for the statistics. Any row can be computed again.
summaries = sa.Table(
    "summaries",
    metadata,
    _table_id(),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("method", sa.Integer, nullable=False),
    sa.Column("summary", sa.JSON, nullable=False),
)
