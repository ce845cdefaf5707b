"""Changing a player's name throughout a history."""

from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import quote
from rollwise.match.seats import name_key, parse_name, parse_stored_name
from rollwise.people import attempts
from rollwise.people.store import PeopleStore
from rollwise.tables.room import EVERY_TABLE, log
from rollwise.tables.store import Change
from rollwise.text.messages import msg


def rename(store: PeopleStore, old: str, new: str) -> int:
    """Change a name in every game, or in none, and return how many games had it."""
    old, new = parse_stored_name(old), parse_name(new)
    rows = store.rows(EVERY_TABLE, None, log.warning)
    names = {seat.name for row in rows for seat in row.seats}
    # An exact match wins, so that "ana" can be merged into "Ana".
    meant = {old} & names or {name for name in names if name_key(name) == name_key(old)}
    if not meant:
        raise UnreadableError(msg("Nobody in the history is called {name}.", name=quote(old)))
    places = [(r, at) for r in rows for at, seat in enumerate(r.seats) if seat.name in meant]
    for row, at in places:
        others = row.seats[:at] + row.seats[at + 1 :]
        if name_key(new) in (name_key(seat.name) for seat in others):
            raise UnreadableError(
                msg(
                    "Game {id} already has a player called {name}. Choose another name.",
                    id=row.id,
                    name=quote(new),
                )
            )
    store.save(*(Change(row.id, None, seats={at: {"name": new}}) for row, at in places))
    attempts.rename(store, meant, new)
    return len(places)
