"""What a history says of the player who is practising: their errors, and their answers so far."""

import json
from collections import deque
from functools import cache, partial
from typing import Any, Literal, NamedTuple, TypedDict

from rollwise.coach.training.level import RECENT
from rollwise.coach.training.trainer import is_slip
from rollwise.games.game import Game, Json
from rollwise.match.seats import PERSON, name_key, spare_names
from rollwise.people.attempts import Attempts, attempts_of
from rollwise.people.owners import owner_of
from rollwise.people.persons import Persons
from rollwise.people.puzzles import puzzle_key
from rollwise.people.recent_play import RecentPlay
from rollwise.people.store import PeopleStore, SeatSummary
from rollwise.people.summaries import METHOD
from rollwise.people.you import name_meant, your_name
from rollwise.tables.store import Selection
from rollwise.text.messages import joined, plural

PuzzleSource = Literal["again", "own", "fresh"]
Chosen = tuple[Json, PuzzleSource]


class PracticeProgress(TypedDict):
    seen: int
    learnt: int
    #: The puzzles that are due again, and the player's own errors that are still untried.
    waiting: int
    tries: int
    right: int
    sentence: str


class Learner(NamedTuple):
    """The player who is practising. Each dict is by `puzzle_key`."""

    name: str
    person: str
    #: Everybody who has finished a game under these rules.
    players: list[str]
    recent: RecentPlay
    attempts: dict[str, Attempts]
    #: The worst error of each kind in each recent game, as a puzzle, the costliest first.
    own_errors: dict[str, Json]
    #: The same for the leak that is being practised, which may be a kind of slip.
    of_leak: dict[str, Json]

    def waiting(self, now: float) -> list[Chosen]:
        """The puzzles that are due again, the most overdue first, and then the untried errors."""
        due = [each for each in self.attempts.values() if each.is_due(now)]
        due.sort(key=lambda each: each.due or 0)
        untried = (puzzle for key, puzzle in self.own_errors.items() if key not in self.attempts)
        return [*((each.puzzle, "again") for each in due), *((each, "own") for each in untried)]

    def within_leak(self) -> "Learner":
        """As if the errors of the leak that is being practised were the only puzzles."""
        attempts = {key: each for key, each in self.attempts.items() if key in self.of_leak}
        return self._replace(attempts=attempts, own_errors=self.of_leak)

    def progress(self, now: float) -> PracticeProgress:
        tried, waiting = self.attempts.values(), len(self.waiting(now))
        learnt = sum(each.due is None for each in tried)
        learnt_words = plural(
            "{learnt} of {count} puzzle learnt.",
            "{learnt} of {count} puzzles learnt.",
            len(tried),
            learnt=learnt,
        )
        waiting_words = plural("{count} error is waiting.", "{count} errors are waiting.", waiting)
        return {
            "seen": len(tried),
            "learnt": learnt,
            "waiting": waiting,
            "tries": sum(each.tries for each in tried),
            "right": sum(each.right for each in tried),
            "sentence": joined([learnt_words if tried else "", waiting_words if waiting else ""]),
        }


def find_learner(
    store: PeopleStore, games: Selection, game: Game[Any], name: str | None, leak: str | None
) -> Learner:
    """With no `name`, whoever last finished such a game. What "Player" did here is yours."""
    owner, rules = owner_of(games), json.dumps(game.rules, sort_keys=True)
    you = your_name(store, owner)
    meant = cache(partial(name_meant, you))
    by_person: dict[str, deque[SeatSummary]] = {}
    latest = None
    for seat in store.summaries(games._replace(game=game.name), [METHOD], bots=False):
        if seat.summary["study"] and seat.summary["rules"] == rules:
            latest = meant(seat.name)
            by_person.setdefault(name_key(latest), deque(maxlen=RECENT)).append(seat)
    name = meant(name or latest or you or _last_to_finish(store, games))

    recent, errors = RecentPlay(), []
    for seat in by_person.get(name_key(name), ()):
        recent.add(seat)
        if assessment := seat.summary["study"]:
            errors += [(kind, tally["worst"]) for kind, tally in assessment["errors"].items()]
    errors.sort(key=lambda error: -error[1]["loss"])
    puzzles = [(kind, worst["puzzle"]) for kind, worst in errors]
    return Learner(
        name,
        person=Persons.of(store, owner).id_for(name),
        players=[meant(seats[-1].name) for seats in by_person.values()],
        recent=recent,
        attempts={
            puzzle_key(each.puzzle): each
            for each in attempts_of(store, owner)
            if name_key(meant(each.name)) == name_key(name)
            and (each.game, each.rules) == (game.name, game.stored_rules)
        },
        own_errors={puzzle_key(each): each for kind, each in puzzles if not is_slip(kind)},
        of_leak={puzzle_key(each): each for kind, each in puzzles if kind == leak},
    )


def _last_to_finish(store: PeopleStore, games: Selection) -> str:
    """A person of the newest finished game, whatever its rules, or else "Player"."""
    latest = store.rows(games._replace(statuses=("over",)), RECENT)
    names = (row.seats[at].name for row in latest for at in reversed(row.people))
    return next(names, next(spare_names(PERSON, ())))
