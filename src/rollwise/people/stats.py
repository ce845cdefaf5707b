"""Each player's results, loss and luck, added up from the summaries of their finished games.

Games are added one at a time, so memory does not grow with their number.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from operator import add, attrgetter
from typing import Any, NotRequired, TypedDict

from rollwise.coach.grades import Unit
from rollwise.games import new_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Game, Json
from rollwise.games.in_words import RulesInWords, rules_in_words
from rollwise.games.parsing import FACES, quote
from rollwise.match.seats import Seat, name_key
from rollwise.people.fairness import faces_sentence
from rollwise.people.highlights import Highlights, HighlightsView
from rollwise.people.recent_play import RecentPlay, RecentPlayView
from rollwise.people.rivals import Rivals, RivalView
from rollwise.people.store import PeopleStore, SeatSummary, WinOrLoss
from rollwise.people.summaries import METHOD, RESULTS_ONLY
from rollwise.people.timeline import PeriodView, Timeline
from rollwise.tables.store import Selection
from rollwise.text.messages import msg, plural


class GroupStats(RulesInWords, HighlightsView, RecentPlayView):
    """One player's games under one choice of rules."""

    game: str
    rules: Json
    unit: Unit
    exact: bool
    games: int
    assisted: int
    stand_in: int
    stand_in_sentence: str
    #: The games against at least one opponent: wins, ties and losses together.
    contests: int
    wins: int
    ties: int
    losses: int
    best: int | None
    best_unassisted: int | None
    mean_score: float | None
    decisions: int
    loss_per_decision: float | None
    mean_luck: float | None
    timeline: list[PeriodView]
    on_pad: int
    on_pad_sentence: str
    rivals: list[RivalView]


class PlayerStats(TypedDict):
    name: str
    games: int
    #: How often the player threw each face, and how often fair dice would on average.
    faces: list[int]
    fair: float
    faces_sentence: str
    groups: list[GroupStats]


class StatsView(TypedDict):
    games: int
    players: list[PlayerStats]
    #: A sentence for each game that does not count, saying why.
    left_out: NotRequired[Sequence[str]]
    #: How many games count only for their results so far, because their review is still to come.
    pending: NotRequired[int]
    pending_sentence: NotRequired[str]


def played_by(store: PeopleStore, games: Selection, name: str) -> Selection:
    """Those of some games that have a seat of this name. Raises UnreadableError if none can."""
    key, names = name_key(name), store.names(games.held_by)
    # A bot goes by its label, which is in the reader's language.
    theirs = [each for each in names if key in map(name_key, (each, Seat(each, "bot").label))]
    if not theirs:
        raise _nobody_called(name)
    return games._replace(names=tuple(theirs))


def _nobody_called(name: str) -> UnreadableError:
    return UnreadableError(msg("Nobody called {name} has finished a game.", name=quote(name)))


def added_up(
    store: PeopleStore, name: str | None, wanted: Selection, left_out: Sequence[str] = ()
) -> StatsView:
    """Every person's statistics, or one player's, from the summaries that are already stored.

    `wanted` comes from `courses.counted`. Raises UnreadableError if nobody of that name has
    finished a game.
    """
    named = None if name is None else name_key(name)
    players: dict[str, _Player] = defaultdict(_Player)
    games = pending = 0
    for seats in _games(store, wanted):
        if named is not None and named not in seats:
            continue
        games += 1
        pending += any("pending" in seat.summary for seat in seats.values())
        for who, seat in seats.items():
            if who == named or (named is None and not seat.bot):
                players[who].add(seat, {other: seats[other] for other in seats if other != who})
    if name is not None and not players:
        raise _nobody_called(name)
    listed = sorted((player.as_json() for player in players.values()), key=lambda p: -p["games"])
    view: StatsView = {"games": games, "players": listed}
    if left_out:
        view["left_out"] = left_out
    if pending:
        view["pending"] = pending
        view["pending_sentence"] = _pending_sentence(games - pending, games)
    return view


def _games(store: PeopleStore, wanted: Selection) -> Iterator[dict[str, SeatSummary]]:
    """For each finished game, oldest first, the seats that played to its end, by `name_key`."""
    key = lru_cache(maxsize=1024)(name_key)
    stored = store.summaries(wanted, (METHOD, RESULTS_ONLY), bots=True)
    for _, seats in groupby(stored, attrgetter("id")):
        played = (_labelled(seat) if seat.bot else seat for seat in seats)
        yield {key(seat.name): seat for seat in played if not seat.summary["left"]}


def _labelled(bot: SeatSummary) -> SeatSummary:
    return bot._replace(name=Seat(bot.name, bot.bot).label)


class _Player:
    """All of one player's games."""

    def __init__(self) -> None:
        self._name = ""
        self._faces = [0] * len(FACES)
        self._groups: dict[tuple[str, str], _Group] = {}

    def add(self, seat: SeatSummary, others: Mapping[str, SeatSummary]) -> None:
        summary = seat.summary
        self._name = seat.name
        self._faces = list(map(add, self._faces, summary["faces"]))
        rules = summary["game"], summary["rules"]
        if rules not in self._groups:
            self._groups[rules] = _Group(summary["unit"])
        self._groups[rules].add(seat, others)

    def as_json(self) -> PlayerStats:
        groups = [
            group.as_json(new_game(game, json.loads(rules)))
            for (game, rules), group in self._groups.items()
        ]
        return {
            "name": self._name,
            "games": sum(group["games"] for group in groups),
            "faces": self._faces,
            "fair": sum(self._faces) / len(FACES),
            "faces_sentence": faces_sentence(self._faces),
            "groups": sorted(groups, key=lambda group: -group["games"]),
        }


class _Group:
    """One player's games under one choice of rules."""

    def __init__(self, unit: Unit) -> None:
        self._unit, self._exact, self._on_pad = unit, True, 0
        self._results = Counter[WinOrLoss | None]()
        self._best: int | None = None
        self._best_unassisted: int | None = None
        self._timeline, self._recent = Timeline(), RecentPlay()
        self._highlights, self._rivals = Highlights(), Rivals()

    def add(self, seat: SeatSummary, others: Mapping[str, SeatSummary]) -> None:
        summary = seat.summary
        self._timeline.add(seat)
        self._recent.add(seat)
        if summary["pad"]:
            self._on_pad += 1
        elif "pending" not in summary:
            self._unit = summary["unit"]
            self._exact &= summary["exact"]
        if not summary["stand_in"]:
            self._highlights.add(seat)
            self._rivals.add(seat, others)
            self._results[summary["result"]] += 1
            self._best = max(self._best or 0, summary["score"])
            if not seat.assisted:
                self._best_unassisted = max(self._best_unassisted or 0, summary["score"])

    def as_json(self, game: Game[Any]) -> GroupStats:
        whole, results = self._timeline.whole(), self._results
        means = whole.as_json()
        return {
            "game": game.name,
            "rules": game.rules,
            **rules_in_words(game),
            "unit": self._unit,
            "exact": self._exact,
            "games": whole.games,
            "assisted": whole.assisted,
            "stand_in": whole.stand_in,
            "stand_in_sentence": _stand_in_sentence(whole.stand_in),
            "contests": results.total() - results[None],
            "wins": results["wins"],
            "ties": results["ties"],
            "losses": results["losses"],
            "best": self._best,
            "best_unassisted": self._best_unassisted,
            "mean_score": means["score"],
            "decisions": whole.decisions,
            "loss_per_decision": means["loss_per_decision"],
            "mean_luck": means["luck"],
            "timeline": self._timeline.as_json(),
            "on_pad": self._on_pad,
            "on_pad_sentence": _pad_sentence(self._on_pad if self._on_pad < whole.games else 0),
            "rivals": self._rivals.as_json(),
            **self._highlights.as_json(game),
            **self._recent.as_json(game),
        }


def _pending_sentence(done: int, games: int) -> str:
    return plural(
        "So far the coach has looked at {done:,} of {count:,} game. "
        "Loss, luck and the level come later.",
        "So far the coach has looked at {done:,} of {count:,} games, the newest first. "
        "Loss, luck and the level leave out the rest for now.",
        games,
        done=done,
    )


def _stand_in_sentence(games: int) -> str:
    if not games:
        return ""
    return plural(
        "A bot helped finish {count} game. Scores, results and luck leave it out.",
        "A bot helped finish {count} games. Scores, results and luck leave them out.",
        games,
    )


def _pad_sentence(games: int) -> str:
    if not games:
        return ""
    return plural(
        "{count} game was kept on a score pad. Loss and luck leave it out.",
        "{count} games were kept on a score pad. Loss and luck leave them out.",
        games,
    )
