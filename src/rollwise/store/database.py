"""Opening the database, SQLite or PostgreSQL, and explaining its faults."""

import json
import os
import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from rollwise.folders import data_folder
from rollwise.games.errors import UnreadableError
from rollwise.store.errors import StorageError
from rollwise.store.migrating import migrate, revision
from rollwise.store.schema import REVISION

CHANNEL = "rollwise"
#: A connection that was used this recently is taken to be alive.
_TRUSTED_SECONDS = 0.1
_MIGRATION_LOCK = 0x526F6C6C


class Database:
    """The database at a URL; by default the one in ROLLWISE_DATABASE, or the user's own file."""

    def __init__(self, url: str | None = None) -> None:
        self.url = _parse_url(url or os.environ.get("ROLLWISE_DATABASE"))
        self.shared = self.url.get_backend_name() == "postgresql"
        self.place = self.url.render_as_string() if self.shared else str(self.url.database)
        self.writer_id = secrets.token_hex(8)
        # SQLite makes rival writers sleep and retry; within one process a queue is faster.
        self._writer: AbstractContextManager[Any] = (
            nullcontext() if self.shared else threading.Lock()
        )
        with self._explained():
            self.engine = _postgres(self.url) if self.shared else _sqlite(self.url)
        if self._revision() != REVISION:
            self._migrate()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """A connection on which each statement is a transaction of its own."""
        with self._explained(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """One transaction: all of it is committed when the block ends, or none of it."""
        with self._writer, self.reading() as connection:
            connection.exec_driver_sql("BEGIN" if self.shared else "BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def check(self) -> None:
        """Raise StorageError unless the database answers."""
        self._revision()

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sa.exc.IntegrityError:
            raise
        except (sa.exc.DBAPIError, sa.exc.TimeoutError, OSError, json.JSONDecodeError) as error:
            cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
            name = getattr(cause, "sqlite_errorname", "")
            first_line = str(cause).partition("\n")[0]
            if isinstance(cause, ValueError) or name.startswith(
                ("SQLITE_CORRUPT", "SQLITE_NOTADB")
            ):
                raise self.damaged(first_line) from error
            raise StorageError(
                f"Cannot use the database {self.place}: {first_line}. "
                "Every move made so far is kept."
            ) from error

    def damaged(self, cause: object) -> StorageError:
        return StorageError(
            f"The database {self.place} is damaged ({cause}). It has been left as it is: "
            "restore it from a backup, or move it away to start afresh."
        )

    def _revision(self) -> str | None:
        with self.reading() as connection:
            return revision(connection)

    def _migrate(self) -> None:
        from filelock import FileLock

        others = nullcontext() if self.shared else FileLock(f"{self.place}.lock")
        with self._explained(), others:
            if not self.shared:
                with self.reading() as connection:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            with self.writing() as connection:
                if self.shared:
                    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
                migrate(connection, self.place)


def among(
    connection: sa.Connection, column: sa.ColumnElement[str], values: Sequence[str]
) -> sa.ColumnElement[bool]:
    """`column IN values`. PostgreSQL's driver is far quicker with one array than with many."""
    if connection.dialect.name == "postgresql":
        return column == sa.any_(sa.literal(list(values), sa.ARRAY(sa.Text)))
    return column.in_(values)


def _parse_url(text: str | None) -> sa.URL:
    if not text:
        return sa.URL.create("sqlite", database=str(data_folder() / "rollwise.db"))
    try:
        url = sa.make_url(text)
        if url.get_backend_name() in ("postgres", "postgresql"):
            return url.set(drivername="postgresql+psycopg")
        if url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
            return url
    except (sa.exc.ArgumentError, ValueError):
        pass
    # The text is not repeated: it may hold a password.
    raise UnreadableError(
        "The database must be given as postgresql://USER@HOST/NAME or sqlite:///FILE."
    )


# Both engines leave transactions to `writing`, so that a read costs one round trip.
def _sqlite(url: sa.URL) -> sa.Engine:
    Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
    engine = sa.create_engine(
        url,
        isolation_level="AUTOCOMMIT",
        connect_args={"timeout": 30},
        pool_size=16,
        max_overflow=-1,
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def _(connection: Any, _record: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")

    return engine


def _postgres(url: sa.URL) -> sa.Engine:
    try:
        engine = sa.create_engine(
            url,
            isolation_level="AUTOCOMMIT",
            connect_args={"connect_timeout": 5},
            pool_size=12,
            max_overflow=4,
            pool_use_lifo=True,
            hide_parameters=True,
        )
    except ImportError as error:
        raise StorageError(
            "PostgreSQL needs the postgres extra. In the checkout: pip install '.[postgres]'"
        ) from error

    # The pool's own check before every use would add a round trip to each of a move's queries.
    @sa.event.listens_for(engine, "checkout")
    def _(connection: Any, record: Any, _proxy: object) -> None:
        now = time.monotonic()
        idle, record.info["used"] = now - record.info.get("used", now), now
        if idle > _TRUSTED_SECONDS:
            try:
                connection.execute("")
            except engine.dialect.loaded_dbapi.Error as error:
                raise sa.exc.InvalidatePoolError from error

    return engine
