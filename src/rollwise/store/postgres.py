"""Connecting to PostgreSQL, and noticing when it has stopped answering."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
import sqlalchemy as sa

from rollwise.tables.errors import StorageError
from rollwise.text.messages import msg

CONNECT_SECONDS = 5
#: A connection that was used this recently is taken to be alive.
_TRUSTED_SECONDS = 0.1
#: Work that takes longer than the first makes the watchdog test the server, for up to the second.
_SLOW_SECONDS, _PROBE_SECONDS = 1.0, 3


def engine_for(url: sa.URL) -> sa.Engine:
    engine = sa.create_engine(
        url,
        isolation_level="AUTOCOMMIT",
        connect_args={"connect_timeout": CONNECT_SECONDS, "client_encoding": "utf8"},
        pool_size=12,
        max_overflow=4,
        pool_use_lifo=True,
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def _(connection: psycopg.Connection[Any], _record: object) -> None:
        if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
            raise StorageError(
                msg(
                    "The database {name} is encoded in {encoding}, which cannot "
                    "hold every name. Make one with createdb --encoding UTF8 --template template0, "
                    "and move any games there with pg_dump.",
                    name=connection.info.dbname,
                    encoding=encoding,
                )
            )

    # The pool's own check before every use would add a round trip to each of a move's queries.
    @sa.event.listens_for(engine, "checkout")
    def _(connection: psycopg.Connection[Any], record: Any, _proxy: object) -> None:
        now = time.monotonic()
        idle, record.info["used"] = now - record.info.get("used", now), now
        if idle > _TRUSTED_SECONDS:
            try:
                connection.execute("")
            except psycopg.Error as error:
                raise sa.exc.InvalidatePoolError from error

    return engine


def connect(engine: sa.Engine, seconds: int = CONNECT_SECONDS) -> psycopg.Connection[Any]:
    """A connection outside the pool, with all of the options in the engine's URL."""
    _, options = engine.dialect.create_connect_args(engine.url)
    return psycopg.connect(**{**options, "connect_timeout": seconds, "autocommit": True})


class Watchdog:
    """Ends the wait for a server that is frozen, which would otherwise last for ever.

    A time limit on statements would also end those that are merely long, such as a migration.
    So when work is slow, this tries a new connection. If that gets no answer, it cuts the others.
    """

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._frozen = False
        self._stopped = threading.Event()
        self._began: dict[object, float] = {}
        self._sockets: dict[object, socket.socket] = {}
        sa.event.listen(engine, "do_connect", self._require_answers)
        sa.event.listen(engine, "connect", self._opened)
        sa.event.listen(engine, "close", self._closed)
        threading.Thread(target=self._watch, daemon=True).start()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Time some work with the database. Raises TimeoutError at once if the server is frozen."""
        self._require_answers()
        self._began[work := object()] = time.monotonic()
        try:
            yield
        finally:
            del self._began[work]

    def stop(self) -> None:
        self._stopped.set()

    def _require_answers(self, *_: object) -> None:
        if self._frozen:
            raise TimeoutError("it has stopped answering")

    def _opened(self, connection: psycopg.Connection[Any], record: object) -> None:
        self._sockets[record] = socket.socket(fileno=socket.dup(connection.fileno()))

    def _closed(self, _connection: object, record: object) -> None:
        if own := self._sockets.pop(record, None):
            own.close()

    def _watch(self) -> None:
        while not self._stopped.wait(0.25):
            oldest = min(self._began.copy().values(), default=time.monotonic())
            if self._frozen or time.monotonic() - oldest > _SLOW_SECONDS:
                self._frozen = not self._answers()
            if self._frozen:
                for own in self._sockets.copy().values():
                    with suppress(OSError):
                        own.shutdown(socket.SHUT_RDWR)

    def _answers(self) -> bool:
        try:
            connect(self._engine, CONNECT_SECONDS if self._frozen else _PROBE_SECONDS).close()
        except psycopg.Error as error:
            return not isinstance(error, psycopg.errors.ConnectionTimeout)
        return True
