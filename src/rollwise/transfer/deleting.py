"""Deleting a game for good. Its id is kept, so that no merge brings it back."""

import time
from contextlib import suppress
from typing import NamedTuple

from rollwise.games.errors import UnreadableError
from rollwise.match.export import parse_id
from rollwise.match.log import MOST_EVENTS, PLAY
from rollwise.match.pad import PadMatch
from rollwise.match.stamps import parse_stamp
from rollwise.people.owners import OWNER
from rollwise.people.store import PeopleStore
from rollwise.tables import bin
from rollwise.tables.courses import courses_of
from rollwise.tables.errors import NoSuchTableError, NotAllowedError
from rollwise.tables.room import EVERY_TABLE
from rollwise.tables.store import Selection, TableRow
from rollwise.text.messages import msg
from rollwise.transfer.merge import Copy
from rollwise.transfer.sheets.stored import content_id_of


class Deleted(NamedTuple):
    """All that is left of a game."""

    id: str
    #: The stamp of its deletion.
    deleted: int
    #: How many moves it had. Thrown moves have no stamps, so this shows if a copy was played on.
    moves: int = 0

    def merged(self, other: "Deleted | None") -> "Deleted":
        other = other or self
        return Deleted(self.id, max(self.deleted, other.deleted), max(self.moves, other.moves))

    def applied_to(self, copy: Copy) -> Copy:
        is_played_on = len(copy.moves) > self.moves and not isinstance(copy.match, PadMatch)
        return copy if is_played_on else copy.with_stamp("deleted", self.deleted)


def deleted_games(store: PeopleStore, owner: str) -> dict[str, Deleted]:
    return {id: Deleted(**each) for id, each in store.items("deleted", owner).items()}


def read_deleted(exported: object) -> Deleted:
    """Raises UnreadableError."""
    match exported:
        case {"id": id, "deleted": stamp, "moves": int(moves)}:
            return Deleted(parse_id(id), parse_stamp(stamp), min(moves, MOST_EVENTS))
    raise UnreadableError(msg("The record of a deleted game is damaged."))


def _has_another_course(store: PeopleStore, row: TableRow) -> bool:
    return any(not e.binned and e.id != row.id for e in courses_of(store, EVERY_TABLE, row))


def delete_for_good(store: PeopleStore, row: TableRow) -> None:
    """Refused for one of several courses, since the id that is left would stand for them all."""
    if _has_another_course(store, row):
        raise NotAllowedError(msg("This course stays in the bin while its game has another."))
    stamp = row.changed.get("deleted", 0) if row.binned else bin.deletion_stamp(store, row)
    log = store.events(row.id, 0, row.version)
    moves = sum(event.kind in PLAY for event in log)
    # A sheet that has been mended or renumbered gives the game another id.
    content = content_id_of(row, log)
    as_in_sheet = {content: Deleted(content, stamp, moves)._asdict()} if content else {}
    for owner in {OWNER, *(token for token, _ in store.seat_tokens(row.id))}:
        gone = Deleted(row.id_for(owner), stamp, moves)
        earlier = deleted_games(store, owner).get(gone.id) if row.shared_id else None
        store.keep_items("deleted", owner, {gone.id: gone.merged(earlier)._asdict()} | as_in_sheet)
    store.delete(row.id)


def empty_old(store: PeopleStore, games: Selection) -> None:
    """Delete for good the games that have waited their time in the bin."""
    due = Selection(held_by=games.held_by, deleted=True)
    due = due._replace(binned_before=time.time() - bin.SECONDS_IN_BIN)
    for row in store.rows(due):
        with suppress(NotAllowedError, NoSuchTableError):
            delete_for_good(store, row)
