"""People's tries at challenges. Only a person's first try at one counts."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rollwise.challenges.challenge import Challenge, challenge_of
from rollwise.games.errors import UnreadableError
from rollwise.match.dice import ChallengeDice
from rollwise.match.seats import name_key
from rollwise.tables.courses import other_courses
from rollwise.tables.store import Selection, TableRow, TableStore


class Try(NamedTuple):
    challenge: Challenge
    row: TableRow

    @property
    def name(self) -> str:
        return self.row.seats[0].name

    def is_by(self, name: str) -> bool:
        return name_key(self.name) == name_key(name)


def tries(store: TableStore, games: Selection, code: str = "") -> Iterator[Try]:
    """The tries at one code or at any, the oldest first. A damaged game is left out."""
    for row in reversed(store.rows(games._replace(challenge=code), None, lambda _: None)):
        with suppress(UnreadableError, KeyError):
            yield Try(challenge_of(row), row)


def first_tries(store: TableStore, games: Selection, code: str = "") -> list[Try]:
    """The tries that count, finished or not.

    Two devices that have not synced may each have begun a first try. The earlier one counts.
    """
    wanted = games._replace(without_second_tries=True, not_ids=other_courses(store, games))
    first: dict[tuple[Challenge, str], Try] = {}
    for each in tries(store, wanted, code):
        first.setdefault((each.challenge, name_key(each.name)), each)
    return list(first.values())


def own_tries(store: TableStore, games: Selection, challenge: Challenge, name: str) -> list[Try]:
    """A deleted try is among them if a die was thrown, since the person has seen that die."""
    found = tries(store, games._replace(deleted=None), challenge.code)
    own = (each for each in found if each.challenge == challenge and each.is_by(name))
    return [each for each in own if each.row.version or not each.row.binned]


def unfinished(own: list[Try]) -> TableRow | None:
    """The try to go on with, in place of beginning another."""
    return next((each.row for each in own if not (each.row.over or each.row.binned)), None)


def dice_after(own: list[Try], challenge: Challenge) -> ChallengeDice:
    """The dice for a person's next try."""
    return ChallengeDice(challenge.code, again=bool(own))
