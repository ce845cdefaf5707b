"""People's tries at challenges. Only a person's first try at one counts."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rollwise.challenges.challenge import Challenge, challenge_of
from rollwise.games.errors import UnreadableError
from rollwise.match.seats import name_key
from rollwise.people.owners import owner_of
from rollwise.people.store import PeopleStore
from rollwise.people.you import name_meant, your_name
from rollwise.tables.courses import later_tries
from rollwise.tables.store import Selection, TableRow


class Try(NamedTuple):
    challenge: Challenge
    #: Whose it is. What was played here as "Player" is yours.
    name: str
    row: TableRow

    def is_by(self, name: str) -> bool:
        return name_key(name) in (name_key(self.name), name_key(self.row.seats[0].name))


def tries(store: PeopleStore, games: Selection, code: str = "") -> Iterator[Try]:
    """The tries at one code or at any, the oldest first. A damaged game is left out."""
    you = your_name(store, owner_of(games))
    for row in reversed(store.rows(games._replace(challenge=code))):
        with suppress(UnreadableError, KeyError):
            yield Try(challenge_of(row), name_meant(you, row.seats[0].name), row)


def first_tries(store: PeopleStore, games: Selection, code: str = "") -> list[Try]:
    """The tries that count: the finished ones, and those that will once they are finished."""
    found = list(tries(store, games, code))
    later = later_tries(store, games, code)
    first: dict[tuple[Challenge, str], Try] = {}
    for each in sorted(found, key=lambda each: not each.row.over):
        if each.row.id not in later:
            first.setdefault((each.challenge, name_key(each.name)), each)
    return list(first.values())


def own_tries(store: PeopleStore, games: Selection, challenge: Challenge, name: str) -> list[Try]:
    """A deleted try is among them if a die was thrown, since the person has seen that die."""
    found = tries(store, games._replace(deleted=None), challenge.code)
    own = (each for each in found if each.challenge == challenge and each.is_by(name))
    return [each for each in own if each.row.version or not each.row.binned]


def unfinished(own: list[Try]) -> TableRow | None:
    """The try to go on with, in place of beginning another."""
    return next((each.row for each in own if not (each.row.over or each.row.binned)), None)


def counts(store: PeopleStore, games: Selection, row: TableRow) -> bool:
    """Whether a finished try is its player's first, as far as this history shows."""
    code = row.challenge or ""
    is_here = any(each.row.id == row.id for each in tries(store, games, code))
    return not is_here or any(each.row.id == row.id for each in first_tries(store, games, code))
