"""The end of an online game: it joins this machine's history, and its dice are checked."""

import time
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from rollwise.folders import records_folder
from rollwise.games.errors import RollwiseError
from rollwise.match import export
from rollwise.store import opened_room
from rollwise.store.records import write_record
from rollwise.tables.importing import import_game
from rollwise.tables.records import record_text
from rollwise.terminal.console import BAD, FAINT, GOOD, say, say_whole
from rollwise.terminal.online.answers import making_sense
from rollwise.terminal.online.checking import check_dice
from rollwise.terminal.online.client import patiently
from rollwise.terminal.online.mirror import Mirror
from rollwise.terminal.streams import complain


def keep_and_verify(mirror: Mirror, if_undone: ExitStack) -> bool:
    """Say whether the dice pass. A watcher's history stays as it is.

    Closing `if_undone` drops what was kept, for when the ending is taken back.
    """
    record = patiently(partial(mirror.client.fetch, "/record"))
    with making_sense():
        document = export.parse(record)
    # What counts is the game that was shown here, whatever the server now says it was.
    document = document._replace(
        id=mirror.ticket.id, game=mirror.match.game, events=export.played(mirror.match)
    )
    if mirror.yours:
        _keep(document, if_undone)
    if not mirror.ticket.commitment:
        return True
    check = check_dice(document)
    say(check.headline, style=GOOD if check.fair else f"bold {BAD}")
    say(check.detail, style=FAINT)
    return check.fair


def _keep(document: export.Document, if_undone: ExitStack) -> None:
    try:
        with opened_room() as room:
            table, outcome = import_game(room, document)
            fresh, text = outcome != "known", record_text(table.match)
            path = write_record(text, time.time(), records_folder()) if fresh else None
            if path:
                if_undone.callback(_drop, table.id, path)
            if path := path or table.write_record():
                say_whole(f"Record: {path}", style=FAINT)
        say_whole(f"The game is in your history as {table.id}.", style=FAINT)
    except RollwiseError as error:
        complain(f"{error}\nThe server still has the game: join again to keep it.")


def _drop(id: str, record: Path) -> None:
    with suppress(RollwiseError, OSError), opened_room() as room:
        room.delete(id)
        record.unlink()
