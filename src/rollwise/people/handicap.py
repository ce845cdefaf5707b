"""The head starts for an even game between some people and bots, and each seat's chance."""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict

from rollwise.coach.even.odds import EvenOdds, Strength
from rollwise.coach.even.search import closest
from rollwise.games import Game
from rollwise.match import Seat
from rollwise.people.store import PeopleStore
from rollwise.people.strength import Played, strength
from rollwise.tables.store import Selection
from rollwise.text.messages import plural

Experience = Literal["child", "beginner", "regular", "expert"]
_PLAYS_LIKE = {"child": "child", "beginner": "easy", "regular": "medium", "expert": "hard"}


class HandicapSeat(TypedDict):
    #: What the seat's strength goes by. With "dice", the game has no choices.
    basis: Literal["bot", "dice", "told", "level", "scores", "unknown"]
    #: For a level or scores: that in words, with the number of games.
    words: str


class HandicapView(TypedDict):
    """By seat, in the order of play. While a seat's basis is unknown, there are no figures."""

    head_starts: list[int]
    chances: list[float]
    exact: bool
    seats: list[HandicapSeat]


def seat_strength(
    store: PeopleStore,
    games: Selection,
    odds: EvenOdds,
    seat: Seat,
    told: Experience | None,
    played: Played,
) -> tuple[Strength, HandicapSeat]:
    """What the players were `told` comes before the history."""
    if not odds.game.has_choices:
        return 0.0, {"basis": "dice", "words": ""}
    if seat.bot:
        return seat.bot, {"basis": "bot", "words": ""}
    if told:
        return odds.value_of(_PLAYS_LIKE[told]), {"basis": "told", "words": ""}
    if not (known := strength(store, games, odds, played)):
        return 0.0, {"basis": "unknown", "words": ""}
    words = plural("Going by {count} game", "Going by {count} games", known.games)
    return known.value, {"basis": known.basis, "words": words}


def handicap(
    odds: EvenOdds, seats: Sequence[tuple[Strength, HandicapSeat]], given: Game[Any] | None
) -> HandicapView:
    """The even head starts, or else those of the `given` game, with the chances under them."""
    views = [view for _, view in seats]
    if any(view["basis"] == "unknown" for view in views):
        return {"head_starts": [], "chances": [], "exact": False, "seats": views}
    chances, exact = odds.odds([each for each, _ in seats])
    found = (
        given.head_starts if given else closest(chances, odds.game.possible_head_starts, len(seats))
    )
    return {
        "head_starts": list(found),
        "chances": list(chances(found)),
        "exact": exact,
        "seats": views,
    }
