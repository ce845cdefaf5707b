"""How well a person plays a game, as far as their history tells. An even game goes by it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from statistics import fmean
from typing import Any, Literal, NamedTuple

from rollwise.coach.even import odds_for
from rollwise.coach.even.odds import EvenOdds
from rollwise.coach.training.level import FEWEST
from rollwise.games import Game, Pig, Yacht
from rollwise.games.errors import UnreadableError
from rollwise.games.pad.turns import PigPad
from rollwise.games.pig import HOLD
from rollwise.match.seats import is_unnamed, name_key
from rollwise.people import stats
from rollwise.people.results import Finish, Result, results
from rollwise.people.store import PeopleStore
from rollwise.people.summaries import games_to_review
from rollwise.tables.courses import counted
from rollwise.tables.errors import DamagedGameError, NoSuchTableError
from rollwise.tables.room import Room
from rollwise.tables.store import Selection

#: Children get better, so only this many of the latest games count.
_RECENT = 20
#: A few totals are mostly luck, so a beginner's total is mixed in with this weight, in games.
_DOUBT = 0.5
_FEWEST_HOLDS = 4

Played = list[tuple[Result, Finish]]


class Known(NamedTuple):
    #: On the scale of `EvenOdds.value_of`.
    value: float
    basis: Literal["level", "scores"]
    games: int


def latest_games(store: PeopleStore, games: Selection, game: str, names: list[str]) -> list[Played]:
    """For each name, that person's finished games, the latest first. "Player" could be anybody."""
    found: dict[str, Played] = {
        name_key(name): [] for name in names if name and not is_unnamed(name)
    }
    for result in results(store, counted(store, games)._replace(game=game)) if found else ():
        for finish in result.finishes:
            if finish.key in found:
                found[finish.key].append((result, finish))
    return [found.get(name_key(name), [])[::-1] for name in names]


def games_for_levels(
    store: PeopleStore, games: Selection, game: Game[Any], names: list[str]
) -> set[str]:
    """The ids of the games that these people's levels may rest on."""
    keys = set(map(name_key, filter(None, names)))
    rows = games_to_review(store, games, game)
    return {row.id for row in rows if any(name_key(seat.name) in keys for seat in row.seats)}


def strength(store: PeopleStore, games: Selection, odds: EvenOdds, played: Played) -> Known | None:
    """By their level if it rests on most of their latest games, and otherwise by their scores."""
    if not played:
        return None
    by_scores = (
        _by_totals(odds, played)
        if isinstance(odds.game, Yacht)
        else _by_holds(store, played) or _by_wins(odds, played)
    )
    by_level = _by_level(store, games, odds.game, played[0][1].name)
    if by_level and (not by_scores or 2 * by_level.games >= by_scores.games):
        return by_level
    return by_scores


def _by_level(store: PeopleStore, games: Selection, game: Game[Any], name: str) -> Known | None:
    with suppress(UnreadableError):
        games = counted(store, games._replace(game=game.name))
        for group in stats.added_up(store, name, games)["players"][0]["groups"]:
            level = group["level"]
            if level and group["rules"] == game.standard_rules and level["games"] >= FEWEST:
                return Known(level["value"], "level", level["games"])
    return None


def _by_totals(odds: EvenOdds, played: Played) -> Known | None:
    if not (totals := list(islice(_comparable_totals(odds, played), _RECENT))):
        return None
    mean = (sum(totals) + _DOUBT * odds.value_of("easy")) / (len(totals) + _DOUBT)
    # Nobody is better than perfect play, so anything above that was luck.
    return Known(min(mean, odds.value_of("best")), "scores", len(totals))


def _comparable_totals(odds: EvenOdds, played: Played) -> Iterator[float]:
    """Totals under these rules, and those under another named set in proportion to a bot's."""
    assert isinstance(odds.game, Yacht)
    for result, finish in played:
        assert isinstance(result.game, Yacht)
        if result.game.ruleset == odds.game.ruleset:
            yield finish.score
        elif not (other := odds_for(result.game)).needs([]):
            yield finish.score * odds.value_of("easy") / other.value_of("easy")


def _by_holds(store: PeopleStore, played: Played) -> Known | None:
    """In Pig, what somebody banks shows how they play, far sooner than their wins do."""
    from rollwise.coach.even.pig import share_by_banks

    banks, games = list[int](), 0
    for result, finish in played[:_RECENT]:
        with suppress(NoSuchTableError, DamagedGameError):
            own = _banks(store, result, finish)
            banks, games = banks + own, games + bool(own)
    return Known(share_by_banks(banks), "scores", games) if len(banks) >= _FEWEST_HOLDS else None


def _banks(store: PeopleStore, result: Result, finish: Finish) -> list[int]:
    """The points of each hold but one that reached the goal. Under wipeout they tell nothing."""
    game, match = result.game, Room(store).table(result.id).match
    if not isinstance(game, Pig) or game.wipeout:
        return []
    steps = (
        match.game.steps(match.state.entries, match.state.left)
        if isinstance(match.game, PigPad)
        else match.steps
    )
    return [
        step.before.turn_score
        for step in steps
        if step.move == HOLD and name_key(match.names[step.seat]) == finish.key
        if step.after.totals[step.seat] < game.goal
    ]


def _by_wins(odds: EvenOdds, played: Played) -> Known | None:
    """For games of which only the totals are known. The opponents are taken to be regulars."""
    wins = [
        finish.won * len(result.finishes)
        for result, finish in played[:_RECENT]
        if result.is_contest and not result.has_head_starts
    ]
    if len(wins) < FEWEST:
        return None
    return Known(odds.value_of("medium") * fmean([*wins, *[1.0] * FEWEST]), "scores", len(wins))
