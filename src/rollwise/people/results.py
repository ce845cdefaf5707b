"""Finished games as the standings count them: who played, and where each finished."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from rollwise.games import Game, new_game, stored_game
from rollwise.games.errors import UnreadableError
from rollwise.match import Seat
from rollwise.match.seats import name_key
from rollwise.people.store import PeopleStore, StoredResult
from rollwise.solvers import Progress
from rollwise.tables.errors import DamagedGameError, NoSuchTableError
from rollwise.tables.room import Room
from rollwise.tables.store import Change, Selection
from rollwise.tables.table import ending_of
from rollwise.text.messages import joined

_BATCH = 200


class Finish(NamedTuple):
    """How one seat ended a game."""

    #: The same for every game of one person. Bots of one level count as one player.
    key: str
    name: str
    is_bot: bool
    #: Without any head start.
    score: int
    #: 1 for a win, a part of that for a shared one, and 0 otherwise or in a game alone.
    won: float
    #: Higher is better, and equal is a tie. A winner is ahead whatever the scores say.
    rank: tuple[bool, int]
    five_alike: int


class Result(NamedTuple):
    id: str
    started: float
    game: Game[Any]
    #: Whether it had more than one player.
    is_contest: bool
    #: Not those who left a pad early, or for whom a bot made moves.
    finishes: list[Finish]
    has_head_starts: bool = False


def note_endings(store: PeopleStore, games: Selection, progress: Progress) -> None:
    """Replay, once, the games that were finished before rows had an `ending`."""
    ids = store.ids(games._replace(statuses=("over",), without_ending=True))
    for first in range(0, len(ids), _BATCH):
        changes = []
        for done, id in enumerate(ids[first : first + _BATCH], first):
            progress(done / len(ids))
            with suppress(NoSuchTableError, DamagedGameError):
                match = Room(store).table(id).match
                changes.append(
                    Change(id, None, fields={"ending": ending_of(match, match.moments[-1])})
                )
        with suppress(NoSuchTableError):
            store.save(*changes)


@lru_cache(256)
def _games(name: str, rules: str, seats: int) -> tuple[Game[Any], Game[Any]]:
    """The game as it was played, and as results are grouped."""
    game = stored_game(name, json.loads(rules), seats)
    return game, game.from_rules(game.standard_rules)


@lru_cache(256)
def rule_set_of(game: Game[Any]) -> str:
    """The name that a game goes by whatever its house rules, such as "pig" or "yatzy"."""
    return str(game.rules.get("rules", game.name))


def title_of(rule_set: str) -> str:
    """Two of Yacht's rule sets have its own title, so those are told apart by their notes."""
    game = new_game(rule_set)
    return joined([game.heading, *game.rule_notes], ", ") if game.rule_sets else game.heading


@lru_cache(1024)
def _player(name: str, bot: str | None) -> tuple[str, str, bool]:
    # No person's key has a line break.
    return f"\n{bot}" if bot else name_key(name), Seat(name, bot).label, bool(bot)


def results(store: PeopleStore, games: Selection) -> Iterator[Result]:
    """The oldest first. A damaged game is left out: the history names it."""
    for stored in store.results(games):
        with suppress(UnreadableError, ValueError, TypeError, LookupError, AttributeError):
            yield result_of(stored)


def result_of(stored: StoredResult) -> Result:
    id, started, name, rules, seats, scores, winners, ending = stored
    left_out = *ending["left"], *ending["stand_in"]
    five_alike = ending["five_alike"] or [0] * len(seats)
    is_contest = len(seats) - len(ending["left"]) > 1
    share = is_contest / len(winners)
    played, standard = _games(name, rules, len(seats))
    finishes = [
        Finish(
            *_player(*seat),
            played.own_score(at, score),
            share * (at in winners),
            (at in winners, score),
            five_alike[at],
        )
        for at, (seat, score) in enumerate(zip(seats, scores, strict=True))
        if score is not None and at not in left_out
    ]
    return Result(id, started, standard, is_contest, finishes, any(played.head_starts))
