"""Opening the database, SQLite or PostgreSQL, and explaining its faults."""

import json
import os
import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa
from sqlalchemy.engine.interfaces import DBAPICursor

from rollwise.folders import data_folder
from rollwise.games.errors import UnreadableError
from rollwise.store.migrating import migrate, revision
from rollwise.store.privacy import hide, make_private
from rollwise.store.schema import REVISION, tables
from rollwise.tables.errors import StorageError
from rollwise.text.messages import msg

if TYPE_CHECKING:
    from rollwise.store.postgres import Watchdog

CHANNEL = "rollwise"
#: SQLite would take a shorter file for an empty database, and write over it.
_SMALLEST_FILE = 512
_MIGRATION_LOCK = 0x526F6C6C


class Database:
    """The database at a URL; by default the one in ROLLWISE_DATABASE, or the user's own file."""

    def __init__(self, url: str | None = None) -> None:
        self.url = _parse_url(url or os.environ.get("ROLLWISE_DATABASE"))
        #: Whether it is PostgreSQL, which several servers may share.
        self.shared = self.url.get_backend_name() == "postgresql"
        #: The file or the URL, as messages show it.
        self.place = _without_passwords(self.url) if self.shared else str(self.url.database)
        #: Tells this process's notifications and presence from those of other servers.
        self.writer_id = secrets.token_hex(8)
        # SQLite makes rival writers sleep and retry; within one process a queue is faster.
        self._writer: AbstractContextManager[Any] = (
            nullcontext() if self.shared else threading.Lock()
        )
        self._watchdog: Watchdog | None = None
        was_public = False
        with self._explained():
            if self.shared:
                self.engine, self._watchdog = _postgres(self.url)
            else:
                self._require_whole_file()
                was_public = make_private(Path(self.place))
                self.engine = _sqlite(self.url)
        try:
            if self._revision() != REVISION:
                self._migrate()
            if was_public:
                self._make_records_private()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """A connection on which each statement is a transaction of its own."""
        watched = self._watchdog.watching() if self._watchdog else nullcontext()
        with self._explained(), watched, self.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """One transaction: all of it is committed when the block ends, or none of it."""
        with self._writer, self.reading() as connection:
            connection.exec_driver_sql("BEGIN" if self.shared else "BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    @contextmanager
    def writing_directly(self) -> Iterator[DBAPICursor]:
        """The driver's own cursor, for a move: SQLAlchemy would double the work of storing one."""
        watched = self._watchdog.watching() if self._watchdog else nullcontext()
        with self._writer, self._explained(), watched:
            try:
                # On its return to the pool, the connection rolls back what was not committed.
                with closing(self.engine.raw_connection()) as connection:
                    yield connection.cursor()
            except self.engine.dialect.loaded_dbapi.Error as error:
                raise sa.exc.DBAPIError(None, None, error) from error

    def check(self) -> None:
        """Raise StorageError unless the database answers."""
        self._revision()

    def close(self) -> None:
        if self._watchdog:
            self._watchdog.stop()
        self.engine.dispose()

    def _require_whole_file(self) -> None:
        path = Path(self.place)
        if path.is_file() and 0 < path.stat().st_size < _SMALLEST_FILE:
            raise self.damaged("the file is too short")

    def _make_records_private(self) -> None:
        with self.reading() as connection:
            paths = connection.scalars(sa.select(tables.c.record).where(tables.c.record != ""))
            for path in paths:
                hide(Path(path))

    def _read_only_part(self) -> str | None:
        """If the SQLite file or its folder is read-only, a phrase that says which."""
        if self.shared:
            return None
        path = Path(self.place).absolute()
        folder = next(filter(os.path.exists, path.parents))
        if folder.is_dir() and not os.access(folder, os.W_OK):
            return msg("the folder {folder} is read-only", folder=str(folder))
        if os.access(path, os.F_OK) and not os.access(path, os.W_OK):
            return msg("the file is read-only")
        return None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Turn the driver's errors into a StorageError that a player can act on."""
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
                msg(
                    "Cannot use the database {place}: {cause}. Every move made so far is kept.",
                    place=self.place,
                    cause=self._read_only_part() or first_line,
                )
            ) from error

    def damaged(self, cause: object) -> StorageError:
        return StorageError(
            msg(
                "The database {place} is damaged ({cause}). It has been left as it is: "
                "restore it from a backup, or move it away to start afresh.",
                place=self.place,
                cause=str(cause),
            )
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
        # With an @ in the password, the rest of it would be shown as the host.
        if url.get_backend_name() in ("postgres", "postgresql") and "@" not in (url.host or ""):
            return url.set(drivername="postgresql+psycopg")
        if url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
            return url
    except (sa.exc.ArgumentError, ValueError):
        pass
    # The text is not repeated: it may hold a password.
    raise UnreadableError(
        msg(
            "The database must be given as postgresql://USER@HOST/NAME or sqlite:///FILE. "
            "In a password, write @ as %40."
        )
    )


# Both engines leave transactions to `writing`, so that a read costs one round trip.
def _sqlite(url: sa.URL) -> sa.Engine:
    engine = sa.create_engine(
        url,
        isolation_level="AUTOCOMMIT",
        connect_args={"timeout": 30},
        pool_size=16,
        max_overflow=-1,
        pool_use_lifo=True,  # A connection forgets its cached pages when another one writes.
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def _(connection: Any, _record: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves writes in a cache

    return engine


def _postgres(url: sa.URL) -> "tuple[sa.Engine, Watchdog]":
    try:
        from rollwise.store.postgres import Watchdog, engine_for
    except ImportError as error:
        raise StorageError(
            msg("PostgreSQL needs the postgres extra. In the checkout: pip install '.[postgres]'")
        ) from error
    return (engine := engine_for(url)), Watchdog(engine)


def _without_passwords(url: sa.URL) -> str:
    secret = [key for key in url.query if "password" in key.lower()]
    return url.difference_update_query(secret).render_as_string()
