"""Every table in one database: opening new ones, and finding, renaming and dropping old ones."""

import logging
import secrets
import time
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from rollwise.coach import DEFAULT_LEVEL, coach_for
from rollwise.games import new_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Game, Json, rotated
from rollwise.games.parsing import quote, tidy
from rollwise.match import Event, Match, Seat
from rollwise.match.dice import DiceSource
from rollwise.match.export import ID
from rollwise.match.seats import COMPUTER, PERSON, name_key, parse_name, parse_stored_name, seated
from rollwise.messages import listed
from rollwise.store import games, holders
from rollwise.store.database import Database
from rollwise.store.errors import DamagedGameError, NoSuchTableError, StorageError
from rollwise.store.games import OnDamage, Row
from rollwise.store.schema import tables
from rollwise.tables.table import NotAllowedError, Table, standing

log = logging.getLogger("rollwise")

#: You against the computer.
USUAL_SEATS = (Seat(PERSON), Seat(COMPUTER, DEFAULT_LEVEL))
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


def new_row(match: Match, **chosen: Any) -> Row:
    """The row of a match that is not in the database yet."""
    usual: Json = {
        "id": "".join(secrets.choice(_ID_LETTERS) for _ in range(12)),
        "game": match.game.name,
        "rules": match.game.rules,
        "dice": match.dice.as_json(),
        "online": any(seat.open for seat in match.seats),
        "coaching": False,
        "hosted": False,
        "started": time.time(),
        "records_folder": None,
        "record": None,
        "rematch": None,
        "version": match.version,
        "seats": match.seats,
    }
    return Row(**usual | standing(match, match.seats, match.state) | chosen)


def summary(row: Row) -> Json:
    """A table as the history lists it."""
    return {
        "id": row.id,
        "game": row.game,
        "over": row.over,
        "seats": [seat.name for seat in row.seats],
        "scores": list(row.scores),
        "winners": list(row.winners),
        "rules": row.rules,
        "variant": new_game(row.game, row.rules).variant,
        "bots": [seat.bot for seat in row.seats],
        "online": row.online,
        "to_move": row.to_move if row.status in ("person", "bot") else None,
        "started": row.started,
        "updated": row.updated,
    }


class Room:
    def __init__(self, url: str | None = None) -> None:
        self.database = Database(url)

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
        seats = checked_seats(game, seats)
        seats = tuple(seat._replace(assisted=coaching and not seat.bot) for seat in seats)
        match = Match(game, seats, dice)
        folder = str(records.expanduser().absolute()) if records else None
        row = new_row(match, coaching=coaching, records_folder=folder, hosted=bool(tokens))
        named = [at for at, seat in enumerate(seats) if seat.name and not seat.bot]
        with self.database.writing() as connection:
            games.add(connection, row)
            holders.grant(connection, row.id, ((token, at) for token in tokens for at in named))
        return Table(self.database, row, match)

    def rematch(self, table: Table, seat: int = 0) -> Table:
        """The next game of the same players and rules. Asking twice gives the same one.

        The seat of anybody who had left is open again.
        """
        with table.lock:
            old, was = table.row, table.match
            if not old.over:
                raise NotAllowedError("A rematch has to wait until this game is over.")
            if old.rematch:
                with suppress(NoSuchTableError):
                    return self.table(old.rematch)
            order = _rematch_order(was)
            left = {at for at, each in enumerate(old.seats) if each.away and at != seat}
            seats = [
                (Seat() if at in left else old.seats[at])._replace(
                    assisted=old.coaching and not old.seats[at].bot, away=False
                )
                for at in order
            ]
            match = Match(was.game, seats, was.dice.for_rematch(was.thrown))
            kept = ("online", "coaching", "hosted", "records_folder")
            row = new_row(match, **{name: getattr(old, name) for name in kept})
            with table.committing(Event("rematch", seat), rematch=row.id) as connection:
                games.add(connection, row)
                held = (each for each in holders.of(connection, old.id) if each[1] not in left)
                holders.grant(connection, row.id, ((who, order.index(at)) for who, at in held))
            return Table(self.database, row, match)

    def table(self, id: str) -> Table:
        """The table with exactly this id. Raises NoSuchTableError."""
        if not ID.fullmatch(id):
            raise NoSuchTableError(f"There is no game {quote(id)}.")
        with self.database.reading() as connection:
            row = games.row(connection, id)
        return Table(self.database, row)

    def find_id(self, typed: str) -> str:
        """The id that somebody means by `last`, or by its first letters."""
        word = tidy(typed)
        if word == "last":
            found = self._ids(limit=1)
            if not found:
                raise NoSuchTableError("There are no games yet. Start one with rollwise play.")
        else:
            plain = word.isascii() and word.isalnum()
            found = self._ids(tables.c.id.startswith(word), limit=6) if plain else []
        if not found:
            raise NoSuchTableError(f"There is no game {quote(typed)}. See rollwise history.")
        if len(found) > 1 and word not in found:
            raise UnreadableError(f"{quote(typed)} could be {listed(found, 'or')}. Say which.")
        return word if word in found else found[0]

    def find(self, typed: str) -> Table:
        return self.table(self.find_id(typed))

    def latest_unfinished(self) -> Table | None:
        """The game that `resume` goes on with. Online tables belong to their own players."""
        found = self._ids(tables.c.status != "over", ~tables.c.online, limit=1)
        return self.table(found[0]) if found else None

    def _ids(self, *conditions: sa.ColumnElement[bool], limit: int | None = None) -> list[str]:
        with self.database.reading() as connection:
            return games.ids(connection, *conditions, limit=limit)

    def history(
        self,
        token_hash: str | None = None,
        limit: int | None = None,
        viewer: str = "",
        on_damage: OnDamage = log.warning,
    ) -> list[Row]:
        """Every table, or those where a token holds a seat, newest first.

        The games that the viewer's token has put away are left out, and so are damaged ones.
        """
        wanted: sa.ColumnElement[bool] = games.held_by(token_hash) & games.not_put_away_by(viewer)
        if limit is not None:
            wanted = tables.c.id.in_(self._ids(wanted, limit=limit))
        return self._rows(wanted, on_damage)

    def waiting_for(self, token_hash: str) -> list[Row]:
        """The online games where it is a token's turn, newest first."""
        return self._rows(games.waiting_for(token_hash), log.warning)

    def _rows(self, wanted: sa.ColumnElement[bool], on_damage: OnDamage) -> list[Row]:
        def is_playable(row: Row) -> bool:
            try:
                new_game(row.game, row.rules, len(row.seats))
            except UnreadableError as error:
                on_damage(DamagedGameError(row.id, error))
                return False
            return True

        self._note_whose_turn()
        with self.database.reading() as connection:
            return list(filter(is_playable, games.rows(connection, wanted, on_damage)))

    def _note_whose_turn(self) -> None:
        """Fill in `to_move` for the games that an earlier release left unfinished."""
        for id in self._ids(tables.c.status == "person", tables.c.to_move.is_(None)):
            with suppress(StorageError, NoSuchTableError):
                table = self.table(id)
                same = (tables.c.id == id, tables.c.version == table.row.version)
                with self.database.writing() as connection:
                    seat = table.match.state.to_move
                    connection.execute(tables.update().where(*same).values(to_move=seat))

    def delete(self, id: str) -> None:
        """Drop a game. Its text record stays."""
        with self.database.writing() as connection:
            if not games.delete(connection, tables.c.id == id):
                raise NoSuchTableError(f"There is no game {quote(id)}.")

    def rename(self, old: str, new: str) -> int:
        """Change a name in every game, or in none, and say how many games had it."""
        old, new = parse_stored_name(old), parse_name(new)
        with self.database.writing() as connection:
            rows = list(games.rows(connection, sa.true(), log.warning))
            names = {seat.name for row in rows for seat in row.seats}
            # An exact match wins, so that "ana" can be merged into "Ana".
            meant = {old} & names or {name for name in names if name_key(name) == name_key(old)}
            if not meant:
                raise UnreadableError(f"Nobody in the history is called {quote(old)}.")
            places = [
                (r, at) for r in rows for at, seat in enumerate(r.seats) if seat.name in meant
            ]
            for row, at in places:
                others = row.seats[:at] + row.seats[at + 1 :]
                if name_key(new) in (name_key(seat.name) for seat in others):
                    raise UnreadableError(
                        f"Game {row.id} already has a player called {quote(new)}. "
                        "Choose another name."
                    )
                games.change_seat(connection, row.id, at, name=new)
        return len(places)

    def write_owed_records(self) -> list[Path]:
        """Write the records that a crash or a full disk held up, where that is now possible."""
        written = []
        for id in self._ids(tables.c.status == "over", tables.c.record.is_(None), limit=20):
            with suppress(StorageError, NoSuchTableError):
                written.append(self.table(id).write_record())
        return list(filter(None, written))


def _rematch_order(match: Match) -> tuple[int, ...]:
    people = match.people
    first = people[0] if match.game.person_starts and len(people) == 1 else 1
    return rotated(range(len(match.seats)), first)
