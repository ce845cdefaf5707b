"""Every table in one store: opening new ones, and finding, listing and deleting them."""

import logging
import secrets
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import product
from operator import attrgetter
from pathlib import Path
from typing import Any

from rollwise.coach import DEFAULT_LEVEL, coach_for
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Game, Json
from rollwise.games.parsing import quote, tidy
from rollwise.match import Event, Match, Seat
from rollwise.match.dice import DiceSource
from rollwise.match.export import ID
from rollwise.match.kinds import new_match
from rollwise.match.seats import COMPUTER, PERSON, parse_name, seated
from rollwise.tables import guests
from rollwise.tables.errors import (
    DamagedGameError,
    NoSuchTableError,
    NotAllowedError,
    in_the_bin,
    no_such_table,
)
from rollwise.tables.seating import seats_left
from rollwise.tables.store import NewTable, OnDamage, Order, Selection, TableRow, TableStore
from rollwise.tables.table import Table, latest_fields
from rollwise.text.messages import listed, msg

log = logging.getLogger("rollwise")

#: You against the computer.
USUAL_SEATS = (Seat(PERSON), Seat(COMPUTER, DEFAULT_LEVEL))
EVERY_TABLE = Selection()
#: In seconds.
_JUST_NOW = 3600
# An id is also a table's link, so it must be unguessable: twelve of these make 59 bits.
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def parse_seat(text: str) -> Seat:
    """A seat as the command line gives it: a name, `bot` or `bot:LEVEL`."""
    word, _, level = tidy(text).partition(":")
    if word != "bot":
        return Seat(parse_name(text))
    return Seat(bot=level.strip() or DEFAULT_LEVEL)


def checked_seats(game: Game[Any], seats: Iterable[Seat]) -> tuple[Seat, ...]:
    """The seats with names and bots' levels checked. Raises UnreadableError."""
    level = coach_for(game).bots.parse_level
    return seated(seat._replace(bot=level(seat.bot)) if seat.bot else seat for seat in seats)


def new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(12))


def new_row(match: Match[Any], **chosen: Any) -> TableRow:
    """The row of a match that is not stored yet."""
    usual: Json = {
        "id": new_id(),
        "game": match.game.name,
        "rules": match.game.stored_rules,
        "dice": match.dice.as_json(),
        "online": any(seat.open for seat in match.seats),
        "coaching": False,
        "hosted": False,
        "started": time.time(),
        "records_folder": None,
        "record": None,
        "rematch": None,
        "version": match.version,
        "guests": [],
        "seats": match.seats,
    }
    return TableRow(**usual | latest_fields(match) | chosen)


def _start(
    game: Game[Any], seats: Iterable[Seat], dice: DiceSource | None, coaching: bool, **chosen: Any
) -> tuple[Match[Any], TableRow]:
    """A new game and its row. If the coach is on, every person is assisted from the start."""
    match = new_match(game, [Seat(s.name, s.bot, person=s.person) for s in seats], dice)
    coaching = coaching and match.can_be_coached
    match.reseat([seat._replace(assisted=coaching and not seat.bot) for seat in match.seats])
    return match, new_row(match, coaching=coaching, **chosen)


class Room:
    """All the tables of one store. A room keeps nothing in memory."""

    def __init__(self, store: TableStore) -> None:
        self.store = store

    def open(
        self,
        game: Game[Any],
        seats: Sequence[Seat],
        dice: DiceSource | None = None,
        *,
        coaching: bool = False,
        records: Path | None = None,
        tokens: Collection[str] = (),
        details: Mapping[str, Any] = {},
    ) -> Table:
        """Start a game. A server gives `tokens`: the hashes that play every named person's seat."""
        folder = str(records.expanduser().absolute()) if records else None
        seats = checked_seats(game, seats)
        match, row = _start(game, seats, dice, coaching, records_folder=folder, hosted=bool(tokens))
        row = row._replace(**details)
        self.store.save(NewTable(row, tokens=set(product(tokens, row.people))))
        return Table(self.store, row, match)

    def rematch(
        self, table: Table, seat: int = 0, same_day: bool = False, games: Selection = EVERY_TABLE
    ) -> Table:
        """The next game with the same players and rules. Asking twice gives the same game.

        `seat` is the one that asks. The seat of anybody else who had left is open again.
        `same_day` is for past games that are being copied in. `games` are the asker's.
        """
        old, was = table.row, table.match
        if not old.over:
            raise NotAllowedError(msg("A rematch has to wait until this game is over."))
        if old.rematch:
            with suppress(NoSuchTableError):
                return self.table(old.rematch)
        order, left = was.rematch_order(), seats_left(table) - {seat}
        match, row = _start(
            was.rematch_game(),
            (Seat() if at in left else old.seats[at] for at in order),
            was.dice.for_rematch(was.thrown),
            old.coaching,
            online=old.online,
            slow=old.slow,
            hosted=old.hosted,
            records_folder=old.records_folder,
            guests=guests.in_rematch(old, order, left),
            started=old.started + 0.001 if same_day else time.time(),
        )
        if old.is_pad and not same_day and (begun := self._just_begun(row, old, games)):
            return Table(self.store, begun)
        tokens = {
            (token, order.index(at))
            for token, at in self.store.seat_tokens(old.id)
            if at in set(order) - left
        }
        change = table.change_for(Event("rematch", seat), rematch=row.id)
        table.save(change, NewTable(row, tokens=tokens))
        return Table(self.store, row, match)

    def _just_begun(self, new: TableRow, old: TableRow, games: Selection) -> TableRow | None:
        """The same rematch, if another device of a club has started it. A link does not travel."""
        since = max(old.started, time.time() - _JUST_NOW)
        begun = self.history(games._replace(statuses=("person",), game=old.game, since=since))
        setting = attrgetter("rules", "dice")
        same = (row for row in begun if setting(row) == setting(new))
        names = [seat.name for seat in new.seats]
        return next((row for row in same if [seat.name for seat in row.seats] == names), None)

    def row(self, id: str, even_deleted: bool = False) -> TableRow:
        """The row with exactly this id. Raises NoSuchTableError."""
        if not ID.fullmatch(id):
            raise no_such_table(id)
        if (row := self.store.row(id)).binned and not even_deleted:
            raise in_the_bin(id)
        return row

    def table(self, id: str) -> Table:
        return Table(self.store, self.row(id))

    def find_id(self, typed: str, deleted: bool | None = False) -> str:
        """The id that somebody means by `last`, or by its first letters."""
        word = tidy(typed)
        if word == "last" and deleted:
            if not (rows := self.history(Selection(deleted=True))):
                raise NoSuchTableError(msg("The bin is empty."))
            found = [max(rows, key=lambda row: row.binned or 0).id]
        elif word == "last":
            if not (found := self.store.ids(EVERY_TABLE, limit=1)):
                raise NoSuchTableError(msg("There are no games yet. Start one with rollwise play."))
        else:
            plain = word.isascii() and word.isalnum()
            wanted = Selection(id_starts_with=word, deleted=deleted)
            found = self.store.ids(wanted, limit=6) if plain else []
            if plain and not found:  # The game's own error then says where it is.
                found = self.store.ids(wanted._replace(deleted=None), limit=6)
        if not found:
            raise NoSuchTableError(
                msg("There is no game {id}. See rollwise history.", id=quote(typed))
            )
        if len(found) > 1 and word not in found:
            raise UnreadableError(
                msg("{id} could be {ids}. Say which.", id=quote(typed), ids=listed(found, "or"))
            )
        return word if word in found else found[0]

    def find(self, typed: str) -> Table:
        return self.table(self.find_id(typed))

    def latest_unfinished(self) -> Table | None:
        """The game that `resume` goes on with: the latest unfinished one that is not online."""
        found = self.store.ids(Selection(("person", "bot"), online=False), limit=1)
        return self.table(found[0]) if found else None

    def history(
        self,
        wanted: Selection = EVERY_TABLE,
        limit: int | None = None,
        on_damage: OnDamage = log.warning,
        order: Order = "started",
    ) -> list[TableRow]:
        """The latest tables, newest first. Damaged ones are left out, and older ones fill up."""
        spare = 0  # How many more rows than the limit to ask for.
        while True:
            damage: list[DamagedGameError] = []
            rows = self.store.rows(wanted, limit and limit + spare, damage.append, order)
            intact = [row for row in rows if _has_known_rules(row, damage.append)]
            if limit is None or len(damage) <= spare:
                break
            spare = 2 * len(damage)
        for error in damage:
            on_damage(error)
        return intact[:limit]


def _has_known_rules(row: TableRow, on_damage: OnDamage) -> bool:
    try:
        row.read_game()
    except UnreadableError as error:
        on_damage(DamagedGameError(row.id, error))
        return False
    return True
