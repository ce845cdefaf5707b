"""One table of everybody, for any period. It reads only rows, so it needs no solver."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf, nextafter
from typing import Any, NamedTuple, TypedDict

from rollwise.games import Game
from rollwise.games.game import Json
from rollwise.games.in_words import RulesInWords, rules_in_words
from rollwise.match.seats import name_key
from rollwise.people.ratings import START, Point, Ratings
from rollwise.people.records import Records, RecordView
from rollwise.people.results import Finish, Result, note_endings, results, rule_set_of, title_of
from rollwise.people.rivals import Rival, RivalView
from rollwise.people.store import PeopleStore
from rollwise.solvers import Progress
from rollwise.tables.courses import counted
from rollwise.tables.store import Selection
from rollwise.text.messages import joined, listed, msg


class Standing(TypedDict):
    name: str
    games: int
    #: A shared win counts as its share, and a game alone as none.
    wins: float
    #: None for the standings of all games together.
    mean: float | None
    best: int | None
    #: None for somebody who has only played alone, or in games with head starts.
    rating: int | None
    #: The rating at each of the standings' `times`. None before their first game.
    ratings: list[int | None]
    rivals: list[RivalView]


class PlayedGame(TypedDict):
    """A game as its players call it, such as Yatzy. `name` is what `standings` takes."""

    name: str
    title: str
    games: int


class PlayedRules(RulesInWords):
    """One choice of house rules within a game."""

    rules: Json
    games: int


class StandingsView(TypedDict):
    title: str
    games: int
    #: The highest rating first.
    players: list[Standing]
    sentence: str
    times: list[float]
    records: list[RecordView]
    #: All that was played in the period, and all the rules of the chosen game. The commonest first.
    played: list[PlayedGame]
    house_rules: list[PlayedRules]


class Choice(NamedTuple):
    """Which games count: all, those of one rule set, or only those of exactly these rules."""

    game: Game[Any] | None = None
    exactly: bool = False
    #: Whether to leave out the players, whose ratings take most of the time.
    only_records: bool = False

    @property
    def title(self) -> str:
        if self.game is None:
            return msg("All games")
        return (
            joined([self.game.heading, *self.game.rule_notes], ", ")
            if self.exactly
            else title_of(rule_set_of(self.game))
        )

    def takes(self, game: Game[Any]) -> bool:
        return game == self.game if self.exactly else self.is_kin(game)

    def is_kin(self, game: Game[Any]) -> bool:
        return self.game is None or rule_set_of(game) == rule_set_of(self.game)


@dataclass(slots=True)
class _Tally:
    name: str = ""
    games: int = 0
    wins: float = 0
    points: int = 0
    best: int = 0
    rivals: defaultdict[str, Rival] = field(default_factory=lambda: defaultdict(Rival))

    def add(self, finish: Finish, people: list[Finish]) -> None:
        self.name = finish.name
        self.games += 1
        self.wins += finish.won
        self.points += finish.score
        if finish.score > self.best:
            self.best = finish.score
        for other in people:
            if other is not finish:
                self.rivals[other.key].add(other.name, finish.rank, other.rank)


class _Sums:
    """All that the standings add up. Games must be added oldest first."""

    def __init__(self, choice: Choice) -> None:
        self._choice, self._takes = choice, lru_cache(None)(choice.takes)
        self._tallies, self._played = defaultdict[str, _Tally](_Tally), Counter[Game[Any]]()
        self._ratings, self._records = Ratings(), Records()
        #: The start of the last game so far, and the store's fingerprint of all up to it.
        self.until: float | None = None
        self.fingerprint: object = None

    def add(self, result: Result) -> None:
        self.until = result.started
        self._played[result.game] += 1
        if not self._takes(result.game):
            return
        self._records.add(result)
        if self._choice.only_records:
            return
        self._ratings.add(result)
        people = [finish for finish in result.finishes if not finish.is_bot]
        for finish in people:
            self._tallies[finish.key].add(finish, people)

    def as_json(self, rivals_of: str) -> StandingsView:
        points, choice, played = self._ratings.points(), self._choice, self._played
        players = sorted(
            (self._standing(k, points, k == rivals_of) for k in self._tallies), key=_place
        )
        return {
            "title": choice.title,
            "games": sum(count for game, count in played.items() if self._takes(game)),
            "players": players,
            "sentence": _sentence(players),
            "times": [each.started for each in points],
            "records": self._records.as_json(),
            "played": _played_games(played),
            "house_rules": [
                {"rules": game.rules, "games": count, **rules_in_words(game)}
                for game, count in played.most_common()
                if choice.game and choice.is_kin(game)
            ],
        }

    def _standing(self, key: str, points: list[Point], with_rivals: bool) -> Standing:
        tally, rated = self._tallies[key], [each.ratings.get(key) for each in points]
        rivals = (rival.as_json(tally.name) for rival in tally.rivals.values() if with_rivals)
        return {
            "name": tally.name,
            "games": tally.games,
            "wins": int(wins) if (wins := round(tally.wins, 9)) % 1 == 0 else wins,
            "mean": tally.points / tally.games if self._choice.game else None,
            "best": tally.best if self._choice.game else None,
            "rating": rated[-1] if rated else None,
            "ratings": rated,
            "rivals": sorted(rivals, key=lambda rival: -rival["games"]),
        }


@lru_cache(16)
def _kept_sums(store: Hashable, games: Selection, choice: Choice) -> deque[_Sums]:
    """Holds the last sums of these games. Whoever uses them takes them out, so threads are safe."""
    return deque(maxlen=1)


def standings(
    store: PeopleStore, games: Selection, choice: Choice, rivals_of: str, progress: Progress
) -> StandingsView:
    """Only the person named by `rivals_of` gets their `rivals`.

    If the games that were added up last time are unchanged, only the later ones are read.
    """
    games, sums = counted(store, games), _Sums(choice)
    new, kept = games, _kept_sums(store, games, choice)
    with suppress(IndexError):
        last = kept.pop()
        if last.until and last.fingerprint == store.fingerprint(games._replace(until=last.until)):
            sums, new = last, games._replace(since=nextafter(last.until, inf))
    note_endings(store, new, progress)
    sums.fingerprint = store.fingerprint(games)
    for result in results(store, new):
        sums.add(result)
    found = sums.as_json(name_key(rivals_of))
    kept.append(sums)
    return found


def _place(player: Standing) -> tuple[float, float, float, str]:
    # Somebody who has won only games with head starts has no rating, and stands where one begins.
    rating = player["rating"] or (START if player["wins"] else 0)
    return -rating, -player["wins"], -(player["mean"] or 0), player["name"]


def _sentence(players: list[Standing]) -> str:
    rated = [each for each in players if each["rating"] is not None]
    if len(rated) < 2 or rated[0] is not players[0]:
        return ""
    top = [each["name"] for each in rated if _place(each)[:2] == _place(rated[0])[:2]]
    if len(top) > 1:
        return msg("{players} share the top of the table.", players=listed(top))
    return msg("{player} is top of the table.", player=top[0])


def _played_games(played: Counter[Game[Any]]) -> list[PlayedGame]:
    counts = Counter[str]()
    for game, count in played.items():
        counts[rule_set_of(game)] += count
    return [
        {"name": name, "title": title_of(name), "games": count}
        for name, count in counts.most_common()
    ]
