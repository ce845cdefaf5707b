"""Everybody's results at one challenge, ranked by total and by what their choices cost."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypedDict

from rollwise.challenges import links, tries
from rollwise.challenges.challenge import Challenge, ChallengeView
from rollwise.challenges.links import Link
from rollwise.challenges.results import Result, ResultView
from rollwise.match.challenge import ChallengeMatch
from rollwise.match.seats import is_unnamed, name_key
from rollwise.people.owners import owner_of
from rollwise.people.persons import Persons, first_id
from rollwise.people.store import PeopleStore
from rollwise.tables.store import Selection, TableRow
from rollwise.tables.table import Table
from rollwise.text.messages import msg

FOR_FRIENDS = msg("Anybody can work these dice out, so a challenge is for friends.")
#: Costs that agree to so many decimals are a tie.
_DECIMALS = 6


class RankedResult(ResultView):
    #: From 1. Equal results share a place, and a second try has none.
    place_by_total: int | None
    place_by_cost: int | None
    #: Whether it came in a link, and so is no game of this history.
    by_link: bool


class OwnTry(TypedDict):
    id: str
    over: bool


class ScoreboardView(ChallengeView):
    """A challenge, and how everybody did at it."""

    #: The best total first.
    results: list[RankedResult]
    #: What perfect play made of the dice, once anybody has a result.
    perfect: ResultView | None
    #: The key of the result whose link was opened last.
    sender: str | None
    #: Whose the next three are.
    name: str
    #: The try that counts, and one that waits to be finished.
    first_try: OwnTry | None
    unfinished: str | None
    #: Whether another try would be a second one.
    has_tried: bool
    note: str


class Entrants(NamedTuple):
    """Who has played a challenge. Finding them replays nothing."""

    first_tries: list[tries.Try]
    #: The one that was opened last comes first.
    links: list[Link]

    @property
    def finished(self) -> list[TableRow | Link]:
        """Of two that hold one game, the one to keep comes first."""
        sent = sorted(self.links, key=lambda link: (link.again, is_unnamed(link.sender)))
        return [*(each.row for each in self.first_tries if each.row.over), *sent]


def entrants(store: PeopleStore, games: Selection, challenge: Challenge) -> Entrants:
    first = tries.first_tries(store, games, challenge.code)
    sent = sorted(links.received(store, owner_of(games), challenge.code), key=lambda e: -e[1])
    return Entrants(
        [each for each in first if each.challenge == challenge],
        [link for link, _ in sent if link.challenge == challenge],
    )


def key_of(entrant: TableRow | Link) -> str:
    return entrant.key if isinstance(entrant, Link) else entrant.id


def result_of(store: PeopleStore, entrant: TableRow | Link) -> Result:
    """It replays the game. Raises DamagedGameError, or for a link UnreadableError."""
    match = entrant.replayed() if isinstance(entrant, Link) else Table(store, entrant).match
    assert isinstance(match, ChallengeMatch)
    is_again = isinstance(entrant, Link) and entrant.again
    return Result(key_of(entrant), match.seats[0].name, match, counts=not is_again)


def is_repeat(result: Result, earlier: Sequence[Result], persons: Persons) -> bool:
    """Whether a link holds a game that is here already, as one's own link or a club mate's does."""
    names = name_key(result.name), name_key(persons.name_of(first_id(result.name), result.name))
    # A sender may share a game as "Player", give their name, and share it again.
    same_person = (e for e in earlier if name_key(e.name) in names or is_unnamed(result.name))
    return any(each.match.steps == result.match.steps for each in same_person)


def ranked(results: Sequence[ResultView], sent: Sequence[Link]) -> list[RankedResult]:
    link_keys = {link.key for link in sent}

    def by_total(each: ResultView) -> tuple[bool, int, int]:
        return not each["won"], -each["total"], each["against"] or 0

    def by_cost(each: ResultView) -> float:
        return round(each["cost"] or 0, _DECIMALS)

    def place(result: ResultView, key: Callable[[ResultView], Any]) -> int | None:
        ahead = sum(key(each) < key(result) for each in results if each["counts"])
        return ahead + 1 if result["counts"] else None

    return [
        {
            **each,
            "place_by_total": place(each, by_total),
            "place_by_cost": None if each["cost"] is None else place(each, by_cost),
            "by_link": each["key"] in link_keys,
        }
        for each in sorted(results, key=lambda e: (not e["counts"], by_total(e), by_cost(e)))
    ]
