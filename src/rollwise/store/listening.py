"""Hearing of other servers' moves, through PostgreSQL's LISTEN and NOTIFY."""

import threading
from collections.abc import Callable
from contextlib import suppress

from rollwise.store.database import CHANNEL, Database


def listen(database: Database, heard: Callable[[str, int], None], stop: threading.Event) -> None:
    """Call `heard` with each table and version that others announce, until told to stop.

    What is announced while the connection is down is lost, so the caller must also poll.
    """
    import psycopg

    url = database.url.set(drivername="postgresql").render_as_string(hide_password=False)
    while not stop.is_set():
        with (
            suppress(psycopg.Error),
            psycopg.connect(url, autocommit=True, connect_timeout=5) as connection,
        ):
            connection.execute(f"LISTEN {CHANNEL}")
            while not stop.is_set():
                for news in connection.notifies(timeout=0.5):
                    writer, id, version = [*news.payload.split(), "", "", ""][:3]
                    if writer != database.writer_id and version.isdecimal():
                        heard(id, int(version))
        stop.wait(0.5)
