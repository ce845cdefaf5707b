"""Every table in one store: opening new ones, and finding, renaming and dropping old ones."""

import logging
import secrets
import time
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any

from rollwise.coach import DEFAULT_LEVEL, coach_for
from rollwise.games import GAMES, new_game, stored_game
from rollwise.games.errors import StaleVersionError, UnreadableError
from rollwise.games.game import Game, Json, rotated
from rollwise.games.parsing import quote, tidy
from rollwise.match import Event, Match, Seat
from rollwise.match.dice import DiceSource
from rollwise.match.export import ID
from rollwise.match.pad import new_match
from rollwise.match.seats import COMPUTER, PERSON, parse_name, seated
from rollwise.match.target import with_next_target
from rollwise.tables import guests
from rollwise.tables.errors import (
    DamagedGameError,
    NoSuchTableError,
    NotAllowedError,
    StorageError,
    no_such_table,
)
from rollwise.tables.seating import seats_left
from rollwise.tables.store import NewTable, OnDamage, Order, Row, Selection, Store
from rollwise.tables.table import Table, derived_fields
from rollwise.text.messages import listed, msg

log = logging.getLogger("rollwise")

#: You against the computer.
USUAL_SEATS = (Seat(PERSON), Seat(COMPUTER, DEFAULT_LEVEL))
EVERY_TABLE = Selection()
# An id is also a table's link, so it must be unguessable: twelve of these are 59 bits.
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def parse_seat(text: str) -> Seat:
    """A seat as the command line gives it: a name, `bot` or `bot:LEVEL`."""
    word, _, level = tidy(text).partition(":")
    if word != "bot":
        return Seat(parse_name(text))
    return Seat(bot=level.strip() or DEFAULT_LEVEL)


def checked_seats(game: Game[Any], seats: Iterable[Seat]) -> tuple[Seat, ...]:
    """The seats with names and bots' levels checked. Raises UnreadableError."""
    level = coach_for(game).parse_level
    return seated(seat._replace(bot=level(seat.bot)) if seat.bot else seat for seat in seats)


def new_row(match: Match[Any], **chosen: Any) -> Row:
    """The row of a match that is not stored yet."""
    usual: Json = {
        "id": "".join(secrets.choice(_ID_LETTERS) for _ in range(12)),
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
    return Row(**usual | derived_fields(match, match.seats, match.state) | chosen)


def _fresh_seats(seats: Iterable[Seat], coaching: bool) -> list[Seat]:
    return [Seat(seat.name, seat.bot, assisted=coaching and not seat.bot) for seat in seats]


class Room:
    def __init__(self, store: Store) -> None:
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
    ) -> Table:
        """Start a game. With token hashes it is a server's, and they play the named seats."""
        match = new_match(game, _fresh_seats(checked_seats(game, seats), coaching), dice)
        folder = str(records.expanduser().absolute()) if records else None
        row = new_row(match, coaching=coaching, records_folder=folder, hosted=bool(tokens))
        named = [at for at in match.people if match.seats[at].name]
        self.store.save(NewTable(row, holders=set(product(tokens, named))))
        return Table(self.store, row, match)

    def rematch(self, table: Table, seat: int = 0) -> Table:
        """The next game of the same players and rules. Asking twice gives the same one.

        The seat of anybody who had left is open again.
        """
        old, was = table.row, table.match
        if not old.over:
            raise NotAllowedError(msg("A rematch has to wait until this game is over."))
        if old.rematch:
            with suppress(NoSuchTableError):
                return self.table(old.rematch)
        order = _rematch_order(was)
        if table.is_pad:
            stayed = tuple(at for at in order if at not in was.state.left)
            order = stayed if len(stayed) in GAMES[old.game].seat_counts else order
        left = seats_left(table) - {seat}
        seats = _fresh_seats(
            (Seat() if at in left else old.seats[at] for at in order), old.coaching
        )
        game = new_game(old.game, was.game.rules, len(seats)) if table.is_pad else was.game
        game = with_next_target(game, was.scores)
        match = new_match(game, seats, was.dice.for_rematch(was.thrown))
        kept = ("online", "coaching", "hosted", "records_folder")
        row = new_row(match, **{name: getattr(old, name) for name in kept})
        row = row._replace(guests=guests.in_rematch(old, order, left))
        held = {
            (who, order.index(at))
            for who, at in self.store.holders(old.id)
            if at in set(order) - left
        }
        change = table.change_for(Event("rematch", seat), rematch=row.id)
        table.save(change, NewTable(row, holders=held))
        return Table(self.store, row, match)

    def row(self, id: str) -> Row:
        """The row with exactly this id. Raises NoSuchTableError."""
        if not ID.fullmatch(id):
            raise no_such_table(id)
        return self.store.row(id)

    def table(self, id: str) -> Table:
        return Table(self.store, self.row(id))

    def find_id(self, typed: str) -> str:
        """The id that somebody means by `last`, or by its first letters."""
        word = tidy(typed)
        if word == "last":
            if not (found := self.store.ids(EVERY_TABLE, limit=1)):
                raise NoSuchTableError(msg("There are no games yet. Start one with rollwise play."))
        else:
            plain = word.isascii() and word.isalnum()
            found = self.store.ids(Selection(id_starts_with=word), limit=6) if plain else []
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
        """The game that `resume` goes on with. Online tables belong to their own players."""
        found = self.store.ids(Selection(("person", "bot"), online=False), limit=1)
        return self.table(found[0]) if found else None

    def history(
        self,
        wanted: Selection = EVERY_TABLE,
        limit: int | None = None,
        on_damage: OnDamage = log.warning,
        order: Order = "started",
    ) -> list[Row]:
        """The latest tables, newest first. Damaged ones are left out, and others fill the list."""
        self._note_whose_turn()
        spare = 0
        while True:
            damage: list[DamagedGameError] = []
            rows = self.store.rows(wanted, limit and limit + spare, damage.append, order)
            sound = [row for row in rows if _has_known_rules(row, damage.append)]
            if limit is None or len(damage) <= spare:
                break
            spare = 2 * len(damage)
        for error in damage:
            on_damage(error)
        return sound[:limit]

    def _note_whose_turn(self) -> None:
        """Fill in `to_move` for the games that an earlier release left unfinished."""
        for id in self.store.ids(Selection(("person",), lacking="to_move")):
            with suppress(StorageError, NoSuchTableError, StaleVersionError):
                table = self.table(id)
                table.save(table.change(fields={"to_move": table.match.state.to_move}))

    def delete(self, id: str) -> None:
        """Drop a game. Its text record stays."""
        self.store.delete(id)

    def write_owed_records(self) -> list[Path]:
        """Write the records that a crash or a full disk held up, where that is now possible."""
        written = []
        for id in self.store.ids(Selection(("over",), lacking="record"), limit=20):
            with suppress(StorageError, NoSuchTableError):
                written.append(self.table(id).write_record())
        return list(filter(None, written))


def _has_known_rules(row: Row, on_damage: OnDamage) -> bool:
    try:
        stored_game(row.game, row.rules, len(row.seats))
    except UnreadableError as error:
        on_damage(DamagedGameError(row.id, error))
        return False
    return True


def _rematch_order(match: Match[Any]) -> tuple[int, ...]:
    people = match.people
    first = people[0] if match.game.person_starts and len(people) == 1 else 1
    return rotated(range(len(match.seats)), first)
