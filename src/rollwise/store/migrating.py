"""Bringing a database to the present schema."""

import threading
from pathlib import Path

import sqlalchemy as sa

from rollwise.store.schema import REVISION, metadata
from rollwise.tables.errors import StorageError
from rollwise.text.messages import msg

_alembic_lock = threading.Lock()  # Alembic keeps its context in a global
_revisions = sa.Table(
    "alembic_version",
    sa.MetaData(),
    sa.Column("version_num", sa.String(32), nullable=False),
    sa.PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)


def revision(connection: sa.Connection) -> str | None:
    """The database's revision; None while it is empty."""
    if not sa.inspect(connection).has_table(_revisions.name):
        return None
    return connection.scalar(_revisions.select())


def migrate(connection: sa.Connection, place: str) -> None:
    """Create or upgrade the schema, in a transaction that the caller has locked."""
    found = revision(connection)
    if found is None:
        # A new database is made without Alembic, whose import would delay the first game.
        metadata.create_all(connection, checkfirst=False)
        _revisions.create(connection)
        connection.execute(_revisions.insert().values(version_num=REVISION))
    elif found != REVISION:
        upgrade(connection, place)


def upgrade(connection: sa.Connection, place: str) -> None:
    """Run the migrations that a database lacks. Raises StorageError if it is ahead of them."""
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    folder = str(Path(__file__).with_name("migrations"))
    known = {script.revision for script in ScriptDirectory(folder).walk_revisions()}
    if revision(connection) not in {None, *known}:
        raise StorageError(
            msg(
                "The database {place} was written by a newer Rollwise. Upgrade to use it.",
                place=place,
            )
        )
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", folder.replace("%", "%%"))
    with _alembic_lock:
        command.upgrade(config, "head")
