"""A member's seat at a table on the club's server is on each of their devices.

Such a seat is held by its member's mark, which is stored as a token's hash is but matches no
token. By the mark, a device that joins later finds the seats that are its person's.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TypedDict

from rollwise.club.host.store import ClubStore, Member
from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import quote
from rollwise.match.seats import name_key
from rollwise.tables import tokens
from rollwise.tables.history import summary
from rollwise.tables.room import Room
from rollwise.tables.store import UNFINISHED, Change, Selection, TableRow
from rollwise.tables.table import Table
from rollwise.text.messages import msg

_BEING_PLAYED = Selection(UNFINISHED, online=True)
_MOST_LISTED = 50
#: A mark begins with this, which no hash does.
_MARK = "m"


class MemberTable(TypedDict):
    """An unfinished game on the club's server, in which this device's person has a seat."""

    id: str
    title: str
    seats: list[str]
    your_turn: bool
    #: A private link that opens it with that seat.
    link: str


def _mark(club: str, name: str) -> str:
    return _MARK + tokens.hashed(f"{club} {name_key(name)}")[1:]


def _own_tokens(member: Member) -> list[str]:
    return [member.seat_hash, *filter(None, [member.browser_hash])]


def tokens_of(clubs: ClubStore, club: str, name: str) -> list[str]:
    """The hashes that play a member's seat. Raises UnreadableError if there is no such member."""
    theirs = [each for each in clubs.members(club) if name_key(each.name) == name_key(name)]
    if not (name and theirs):
        raise UnreadableError(msg("{name} has no device in the club.", name=quote(name)))
    return [_mark(club, name), *(token for each in theirs for token in _own_tokens(each))]


def give(table: Table, seat: int, hashes: list[str]) -> None:
    """Make a seat of a new table a member's, and nobody else's."""
    table.save(table.change(vacated=seat, tokens=set(product(hashes, [seat]))))


def catch_up(room: Room, member: Member) -> Iterator[tuple[TableRow, set[int]]]:
    """Give a device the seats of its person that it lacks, and yield each table with them."""
    mark = _mark(member.club, member.name)
    wanted = _BEING_PLAYED._replace(held_by=mark)
    for row in room.history(wanted, _MOST_LISTED, order="updated") if member.name else ():
        held = room.store.seat_tokens(row.id)
        seats = {seat for token, seat in held if token == mark}
        if lacking := set(product(_own_tokens(member), seats)) - held:
            room.store.save(Change(row.id, None, tokens=lacking))
        yield row, seats


def listed(row: TableRow, seats: set[int], link: str) -> MemberTable:
    game = summary(row)
    your_turn = row.status == "person" and row.to_move in seats
    return MemberTable(
        id=row.id, title=game["title"], seats=game["seats"], your_turn=your_turn, link=link
    )


def tables_of(room: Room, member: Member) -> set[str]:
    """The unfinished online tables at which a device has a seat."""
    held = (_BEING_PLAYED._replace(held_by=token) for token in _own_tokens(member))
    return {id for wanted in held for id in room.store.ids(wanted)}


def take_from(member: Member, others: Sequence[Member], table: Table) -> None:
    """Take a removed device's seats from it. Its person keeps them, on the `others` devices.

    The device may have been given more tokens than the club knows of, so only known ones stay.
    """
    held = table.store.seat_tokens(table.id)
    seats = {seat for token, seat in held if token in _own_tokens(member)}
    known = {token for each in others for token in _own_tokens(each)}
    known |= {token for token, _ in held if token.startswith(_MARK)}
    table.save(table.change(revoked={(t, at) for t, at in held if at in seats and t not in known}))
