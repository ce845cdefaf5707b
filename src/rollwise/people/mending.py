"""Mending a game afterwards, and adding a past one of which only the totals are known."""

import time
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from rollwise.games.errors import UnreadableError, about
from rollwise.games.game import Game, Json
from rollwise.games.pad.totals import TotalsPad, parse_total
from rollwise.games.parsing import quote
from rollwise.match import Event, Match, Seat
from rollwise.match.dice import TotalsDice
from rollwise.match.kinds import new_match
from rollwise.match.seats import name_key, parse_name, seated
from rollwise.match.stamps import stamp_after
from rollwise.people.owners import owner_of
from rollwise.people.persons import Persons
from rollwise.people.store import PeopleStore
from rollwise.tables import bin
from rollwise.tables.courses import courses_of
from rollwise.tables.errors import NotAllowedError
from rollwise.tables.player import Player
from rollwise.tables.room import new_row
from rollwise.tables.store import Change, NewTable, TableRow, seat_changes
from rollwise.tables.table import Table, latest_fields
from rollwise.text.messages import joined, listed, msg


def mend(
    store: PeopleStore,
    player: Player,
    details: Mapping[str, Any],
    names: Mapping[str, str],
    totals: Mapping[str, object],
    table: Table,
) -> None:
    """Change all of these, or none. `names` and `totals` go by the seats' present names."""
    row = table.row
    player.require_listed(row)
    # An evening's `best_of` may come from an earlier game, so it is stored even if it is None.
    fields: Json = {k: v for k, v in details.items() if v != getattr(row, k) or k == "best_of"}
    if (fields.keys() - {"best_of"} or totals) and not player.may_mend(row):
        raise NotAllowedError(msg("Other people share this game, so only your name can change."))
    seats = seat_changes(row.seats, _reseated(store, player, row, names))
    changes = _new_totals(table, totals) if totals else []
    courses = list(filter(player.may_mend, courses_of(store, player.games, row))) or [row]
    stamp = stamp_after(*(at for course in courses for at in course.changed.values()))
    for course in courses if fields or seats else ():
        changed = {**course.changed, **dict.fromkeys(fields, stamp)}
        changes.append(Change(course.id, None, fields=fields | {"changed": changed}, seats=seats))
        if course.binned:  # Or the change would bring it back at the next merge.
            seen = (each.get("changed", 0) for each in seats.values())
            changes.append(bin.deletion(store, course._replace(changed=changed), *seen))
    store.save(*changes)
    table.refresh()


def _seat_called(row: TableRow, name: str) -> int:
    columns = [at for at in row.people if at in row.scored]
    for at in columns:
        if name_key(row.seats[at].name) == name_key(name):
            return at
    players = listed(row.seats[at].name for at in columns)
    raise UnreadableError(
        joined(
            [
                msg("No person in this game is called {name}.", name=quote(name)),
                players and msg("It has {players}.", players=players),
            ]
        )
    )


def _reseated(
    store: PeopleStore, player: Player, row: TableRow, names: Mapping[str, str]
) -> tuple[Seat, ...]:
    if not names:
        return row.seats
    persons, seats = Persons.of(store, owner_of(player.games)), list(row.seats)
    for old, typed in names.items():
        if (at := _seat_called(row, old)) not in player.seats_to_name(row):
            raise NotAllowedError(msg("Only {name} can change that name.", name=seats[at].name))
        with about(f"seats.{at}"):
            new = parse_name(typed)
        if new != seats[at].name:
            id, stamp = persons.id_for(new), stamp_after(*(seat.changed for seat in row.seats))
            seats[at] = seats[at]._replace(name=persons.name_of(id, new), person=id, changed=stamp)
    # A removed column gives way to somebody who is seated under its name.
    seated(seats[at] for at in row.scored)  # Raises if a name is there twice.
    if not player.may_mend(row):
        return seated(seats)
    return persons.up_to_date(seats, row.scores)


def _new_totals(table: Table, totals: Mapping[str, object]) -> list[Change]:
    if not isinstance(table.match.dice, TotalsDice):
        raise UnreadableError(msg("This game's totals follow from its turns, so mend a turn."))
    row, match = table.row, table.match.copy()
    given = {_seat_called(row, name): total for name, total in totals.items()}
    # All are written again, so that a merge never mixes two devices' totals.
    _enter(match, row.scored | given, "put total")
    if match.scores == table.match.scores:
        return []
    return [table.change(events=match.events[row.version :], fields=latest_fields(match))]


def _enter(match: Match[Any], totals: Mapping[int, object], move: str) -> None:
    """Enter totals by seat, all at one time. Raises UnreadableError unless a game can end so."""
    now = match.stamped(Event("move", 0))
    for seat, total in totals.items():
        with about(f"seats.{seat}"):
            match.apply(now._replace(seat=seat, move=f"{move} {parse_total(total)}"))
    assert isinstance(match.game, TotalsPad)
    if why := match.game.why_no_ending(match.scores):
        raise UnreadableError(joined([msg("No game ends with these totals."), why]))


def add_past_game(
    store: PeopleStore,
    game: Game[Any],
    totals: Sequence[tuple[str, object]],
    details: Mapping[str, Any],
    tokens: Collection[str],
) -> TableRow:
    """Store a finished game from each player's name and total. Raises UnreadableError."""
    seats = []
    for at, (name, _) in enumerate(totals):
        with about(f"seats.{at}"):
            seats.append(Seat(parse_name(name)))
    match = new_match(game, seated(seats), TotalsDice())
    _enter(match, {at: total for at, (_, total) in enumerate(totals)}, "total")
    row = new_row(match, record="", hosted=bool(tokens), **{"started": time.time(), **details})
    store.save(
        NewTable(row, match.events, {(token, at) for token in tokens for at in match.people})
    )
    return row
