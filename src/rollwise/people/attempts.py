"""Each player's answers to each puzzle, and when that puzzle is due again.

docs/reference/formats.md describes the JSON of `Attempts`, which is a released format.
"""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from rollwise.coach.training.trainer import trainer_for
from rollwise.games import stored_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.parsing import parse_number
from rollwise.match.export import parse_id
from rollwise.match.seats import name_key, parse_stored_name
from rollwise.match.stamps import LATEST_TIME
from rollwise.people.persons import Person, Persons, first_id
from rollwise.people.puzzles import read_puzzle
from rollwise.people.store import PeopleStore
from rollwise.text.messages import msg

#: A puzzle that would not be due for this long has been learnt, and does not come back.
LEARNT_AFTER = timedelta(days=21)
_AGAIN_AFTER = timedelta(minutes=10)


class Attempts(NamedTuple):
    """One player's answers to one puzzle."""

    name: str
    game: str
    #: The game's `stored_rules`.
    rules: Json
    puzzle: Json
    tries: int = 0
    right: int = 0
    answered: float = 0
    #: When it comes back. None once it is learnt.
    due: float | None = 0
    #: The FSRS scheduler's measures of how well it is remembered.
    stability: float | None = None
    difficulty: float | None = None
    #: The player's id. Records from before persons had ids lack it.
    person: str = ""

    @property
    def key(self) -> str:
        named = [self.person, self.game, self.rules, self.puzzle]
        return hashlib.sha256(json.dumps(named, sort_keys=True).encode()).hexdigest()[:32]

    def is_due(self, now: float) -> bool:
        # No wait is as long as `LEARNT_AFTER`, so a time past that came from a wrong clock.
        return self.due is not None and not 0 < self.due - now <= LEARNT_AFTER.total_seconds()

    def after(self, right: bool, now: float, own_error: bool) -> "Attempts":
        """The record after one more answer. A fresh puzzle that is solved at once is learnt."""
        from fsrs import Card, Rating, Scheduler, State

        moment = datetime.fromtimestamp(now, UTC)
        card = Card(0, due=moment)
        if self.stability is not None:
            last = datetime.fromtimestamp(min(self.answered, now), UTC)
            card = Card(0, State.Review, None, self.stability, self.difficulty, moment, last)
        scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
        card, _ = scheduler.review_card(card, Rating.Good if right else Rating.Again, moment)
        wait = card.due - moment if right else _AGAIN_AFTER
        learnt = right and (wait >= LEARNT_AFTER or not (self.tries or own_error))
        return self._replace(
            tries=self.tries + 1,
            right=self.right + right,
            answered=max(now, self.answered + 0.001),
            due=None if learnt else now + wait.total_seconds(),
            stability=card.stability,
            difficulty=card.difficulty,
        )


def attempts_of(store: PeopleStore, owner: str | None) -> list[Attempts]:
    """Oldest first, under present names, and as this release would store them."""
    stored = store.items("practice", owner).values()
    persons = Persons.of(store, owner)
    return latest(_up_to_date(Attempts(**each), persons) for each in stored)


def _up_to_date(old: Attempts, persons: Persons) -> Attempts:
    id, rules = old.person or first_id(old.name), _as_stored_today(old.game, json.dumps(old.rules))
    return old._replace(person=id, name=persons.name_of(id, old.name), rules=rules)


def latest(records: Iterable[Attempts]) -> list[Attempts]:
    """Of each person's records of one puzzle, the one with the later answer. Oldest first."""
    by_key = {each.key: each for each in sorted(records, key=lateness)}
    return sorted(by_key.values(), key=lateness)


def lateness(record: Attempts) -> tuple[float, ...]:
    return record.answered, record.tries, record.right


@lru_cache
def _as_stored_today(game: str, rules: str) -> Json:
    return stored_game(game, json.loads(rules)).stored_rules


def keep(store: PeopleStore, owner: str, attempts: Collection[Attempts]) -> None:
    store.keep_items("practice", owner, {each.key: each._asdict() for each in attempts})


def newer(store: PeopleStore, owner: str, exported: Iterable[Attempts]) -> list[Attempts]:
    """Those that were answered later than the copy here."""
    here = {each.key: lateness(each) for each in attempts_of(store, owner)}
    return [each for each in latest(exported) if lateness(each) > here.get(each.key, ())]


def hand_over(store: PeopleStore, owner: str, old: str, new: Person) -> None:
    """Make the attempts that are under one name another person's."""

    def handed(each: Attempts) -> Attempts:
        is_theirs = name_key(each.name) == name_key(old)
        return each._replace(person=new.id, name=new.name) if is_theirs else each

    _rewrite(store, owner, handed)


def give_new_ids(store: PeopleStore, owner: str, new: Mapping[str, str]) -> None:
    _rewrite(store, owner, lambda each: each._replace(person=new.get(each.person, each.person)))


def _rewrite(store: PeopleStore, owner: str, change: Callable[[Attempts], Attempts]) -> None:
    persons, stored = Persons.of(store, owner), store.items("practice", owner)
    found = {key: _up_to_date(Attempts(**each), persons) for key, each in stored.items()}
    changed = {key: now for key, each in found.items() if (now := change(each)) != each}
    keep(store, owner, latest(changed.values()))
    store.keep_items("practice", owner, dict.fromkeys(changed))


def read_attempts(exported: object) -> Attempts:
    """Attempts from a file. Raises UnreadableError."""
    damaged = UnreadableError(msg("A record of practice is damaged."))
    if not (isinstance(exported, dict) and {*exported, "person"} >= set(Attempts._fields)):
        raise damaged
    given = Attempts(**{field: exported[field] for field in Attempts._fields if field in exported})
    ranges = (
        (given.answered, 0, LATEST_TIME),
        (given.due or 0, 0, LATEST_TIME),
        (given.stability, 0.001, 100_000),
        (given.difficulty, 1, 10),
    )
    if not isinstance(given.rules, dict) or not all(
        isinstance(value, int | float) and low <= value <= high for value, low, high in ranges
    ):
        raise damaged
    game, state = read_puzzle(stored_game(given.game, given.rules), given.puzzle)
    tries = parse_number(given.tries, 1, 1_000_000, msg("The number of tries"))
    return given._replace(
        name=(name := parse_stored_name(given.name)),
        person=parse_id(given.person or first_id(name)),
        game=game.name,
        rules=game.stored_rules,
        puzzle=trainer_for(game).write(state),
        tries=tries,
        right=parse_number(given.right, 0, tries, msg("The number of right answers")),
        due=None if given.due is None else given.due or 0,
    )
