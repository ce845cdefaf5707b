"""One person's days: which they played, and how many in a row."""

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import count, takewhile
from typing import TypedDict

from rollwise.challenges import links, tries
from rollwise.challenges.challenge import Challenge, ChallengeView
from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import quote
from rollwise.match.details import parse_when
from rollwise.people.owners import owner_of
from rollwise.people.store import PeopleStore
from rollwise.tables.store import Selection
from rollwise.text.messages import msg

_DAY = timedelta(days=1)
_MOST_RECENT = 6


class PlayedDay(ChallengeView):
    id: str
    #: None until the game is over.
    total: int | None


class DaysView(TypedDict):
    name: str
    #: The days in a row with a finished game, up to today or yesterday.
    streak: int
    #: The month's first tries, the oldest first.
    days: list[PlayedDay]
    #: Their game of the latest day that they played, in any month.
    latest: PlayedDay | None
    #: The latest challenges that are not a day's game, by anybody in the history or in a link.
    recent: list[ChallengeView]


def parse_day(text: str | None) -> date:
    """Today, unless a day is given. Raises UnreadableError."""
    day = date.today() if text is None else date.fromtimestamp(parse_when(text))
    if day > date.today() + _DAY:  # Tomorrow is today somewhere.
        problem = msg("{given} is still to come. Check the year.", given=quote(text))
        raise UnreadableError(problem)
    return day


def days_of(store: PeopleStore, games: Selection, name: str, today: date, month: str) -> DaysView:
    """`month` is such as 2024-03."""
    first = tries.first_tries(store, games)
    # Any date can be typed as a code, but only a day that has come is in the calendar.
    own = [e for e in first if (e.challenge.day or date.max) <= today and e.is_by(name)]
    sent = [(when, link.challenge) for link, when in links.received(store, owner_of(games))]
    return {
        "name": name,
        "streak": len(streak(own, today)),
        "days": [_played(each) for each in own if each.challenge.code.startswith(f"{month}-")],
        "latest": _played(max(reversed(own), key=lambda e: e.challenge.code)) if own else None,
        "recent": _recent([*sent, *((each.row.started, each.challenge) for each in first)]),
    }


def streak(own: Iterable[tries.Try], today: date) -> list[date]:
    """The days in a row. A day's game counts if it was begun within a day of its date.

    So yesterday can be caught up, and a server in another time zone counts the same days.
    """
    days = {
        day
        for each in own
        if (day := each.challenge.day) and each.row.over
        if abs(date.fromtimestamp(each.row.started) - day) <= _DAY
    }
    last = today if today in days else today - _DAY
    return list(takewhile(days.__contains__, (last - back * _DAY for back in count())))


def _played(each: tries.Try) -> PlayedDay:
    total = each.row.scores[0] if each.row.over else None
    return {**each.challenge.as_json(), "id": each.row.id, "total": total}


def _recent(timed: list[tuple[float, Challenge]]) -> list[ChallengeView]:
    latest = (each for _, each in sorted(timed, key=lambda pair: -pair[0]) if not each.day)
    return [each.as_json() for each in list(dict.fromkeys(latest))[:_MOST_RECENT]]
