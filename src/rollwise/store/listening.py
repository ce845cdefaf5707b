"""Hearing of other servers' moves, through PostgreSQL's LISTEN and NOTIFY."""

import logging
import threading
from collections.abc import Callable

from rollwise.store.database import CHANNEL, Database

log = logging.getLogger("rollwise")


def listen(database: Database, heard: Callable[[str, int], None], stop: threading.Event) -> None:
    """Call `heard` with each table and version that others announce, until told to stop.

    Whatever is announced while the connection is down is lost, so the caller must also poll.
    """
    import psycopg

    from rollwise.store.postgres import connect

    failing = False
    while not stop.is_set():
        try:
            with connect(database.engine) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                failing = False
                while not stop.is_set():
                    for news in connection.notifies(timeout=0.5):
                        writer, id, version = [*news.payload.split(), "", "", ""][:3]
                        if writer != database.writer_id and version.isdecimal():
                            heard(id, int(version))
        except psycopg.Error as error:
            if not failing:
                cause = str(error).partition("\n")[0]
                log.warning("Other servers' moves will be heard of late: %s", cause)
            failing = True
        stop.wait(0.5)
