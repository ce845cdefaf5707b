"""An evening's tally: the wins and the points of games that the same people played in a row."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import TypedDict

from rollwise.match.details import if_dated
from rollwise.match.dice import SheetDice
from rollwise.match.seats import name_key
from rollwise.people.results import Result, result_of, rule_set_of
from rollwise.people.store import StoredResult
from rollwise.tables.courses import other_courses
from rollwise.tables.errors import DamagedGameError
from rollwise.tables.room import Room
from rollwise.tables.store import Selection, TableRow
from rollwise.tables.table import Table, ending_of
from rollwise.text.messages import figure, joined, listed, msg

#: Games that begin further apart than this are of two evenings, unless one is the other's rematch.
_LONGEST_PAUSE = 6 * 3600
#: The search for an earlier game of the evening ends after this many games of other people.
_PAGE = 50


class PlayerTally(TypedDict):
    name: str
    #: A shared win counts as its share.
    wins: float
    #: None if the games were of different kinds.
    points: int | None


class TallyView(TypedDict):
    """The evening up to and including one game."""

    #: How many of its games are finished, and which of them this one is or will be.
    games: int
    number: int
    best_of: int | None
    #: Whether a best of so many has been won, or played out. The next game begins a new tally.
    decided: bool
    #: Most wins first.
    players: list[PlayerTally]
    #: Empty until there is something to tell.
    sentence: str


def _players(row: TableRow) -> set[str]:
    return {name_key(row.seats[at].label) for at in row.scored}


def _earlier_games(room: Room, games: Selection, row: TableRow) -> Iterator[TableRow]:
    """The finished games of a game's evening that came before it, the latest first."""
    uncounted, is_found = other_courses(room.store, games), True
    while is_found:
        wanted = games._replace(older_than=(row.started, row.id), not_ids=uncounted)
        is_found = False
        for other in room.history(wanted, _PAGE, lambda _: None):
            # A sheet's games have no real time of day.
            is_sheet = other.dice_source == SheetDice.source or not if_dated(other.started)
            is_close = row.started - other.started < _LONGEST_PAUSE and not is_sheet
            if other.rematch == row.id or (is_close and _players(other) == _players(row)):
                row, is_found = other, True
                if other.over:
                    yield other


def _result(room: Room, row: TableRow) -> Result:
    if not (ending := row.ending):
        match = Table(room.store, row).match
        ending = ending_of(match, match.moments[-1])
    # Two bots of one level are two players here.
    seats = [(seat.label, None) for seat in row.seats]
    stored = row.id, row.started, row.game, json.dumps(row.rules), seats, row.scores, row.winners
    return result_of(StoredResult(*stored, {**ending, "stand_in": []}))


class _Series:
    def __init__(self) -> None:
        self.best_of: int | None = None
        self.games, self._kinds = 0, set[str]()
        self._names: dict[str, str] = {}
        self._wins, self._points = defaultdict[str, float](float), Counter[str]()

    def add(self, result: Result) -> None:
        self.games += 1
        self._kinds.add(rule_set_of(result.game))
        for finish in result.finishes:
            self._names[finish.key] = finish.name
            self._wins[finish.key] += finish.won
            self._points[finish.key] += finish.score

    @property
    def players(self) -> list[PlayerTally]:
        order = sorted(
            self._names, key=lambda key: (-round(self._wins[key], 9), -self._points[key])
        )
        return [
            {
                "name": self._names[key],
                "wins": round(self._wins[key], 9),
                "points": self._points[key] if len(self._kinds) == 1 else None,
            }
            for key in order
        ]

    @property
    def is_decided(self) -> bool:
        """Whether nobody can catch the leader in the games that are left."""
        first, second, *_ = [*(each["wins"] for each in self.players), 0, 0]
        left = (self.best_of or 0) - self.games
        return bool(self.best_of) and (left <= 0 or first - second > left)

    def sentence(self) -> str:
        if len(players := self.players) < 2:
            return ""
        first, second = (figure(each["wins"], ".3g") for each in players[:2])
        top = [each["name"] for each in players if each["wins"] == players[0]["wins"]]
        if len(top) > 1 and self.is_decided:
            return msg(
                "{players} share the best of {games}.", players=listed(top), games=self.best_of
            )
        if len(top) > 1:
            return msg(
                "{players} are level, {won} to {lost}.", players=listed(top), won=first, lost=second
            )
        said = {"player": top[0], "won": first, "lost": second}
        if self.is_decided:
            return msg(
                "{player} wins the best of {games}, {won} to {lost}!", games=self.best_of, **said
            )
        return msg("{player} leads {won} to {lost}.", **said)


def tally(room: Room, games: Selection, row: TableRow) -> TallyView:
    """Only the caller's own `games` count, so a watcher learns nothing of the others."""
    series = _Series()
    for each in [*reversed(list(_earlier_games(room, games, row))), row]:
        series = _Series() if series.is_decided else series
        if each.best_of or "best_of" in each.changed:
            series.best_of = each.best_of
        if each.over and not each.challenge:
            with suppress(DamagedGameError):
                series.add(_result(room, each))
    number, best_of = series.games + (not row.over), series.best_of
    game = msg("Game {number} of {games}.", number=number, games=best_of)
    is_worth_telling = len(row.seats) > 1 and not row.challenge and bool(best_of or number > 1)
    said = [game if best_of and not series.is_decided else None, series.sentence()]
    return {
        "games": series.games,
        "number": number,
        "best_of": best_of,
        "decided": series.is_decided,
        "players": series.players,
        "sentence": joined(said) if is_worth_telling else "",
    }
