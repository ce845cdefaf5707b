"""Each player's answers to each puzzle, and when that puzzle is due again.

docs/training.md describes the JSON of `Attempts`, which is a released format.
"""

import hashlib
import json
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from rollwise.coach.training.trainer import trainer_for
from rollwise.games import stored_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.parsing import parse_number
from rollwise.match.seats import name_key, parse_stored_name
from rollwise.people.owners import OWNER
from rollwise.people.puzzles import read_puzzle
from rollwise.people.store import PeopleStore
from rollwise.text.messages import msg

#: A puzzle that would not be due for this long has been learnt, and does not come back.
LEARNT_AFTER = timedelta(days=21)
_AGAIN_AFTER = timedelta(minutes=10)
#: The start of the year 3000. No time in a file may be later.
_LATEST = 32_503_766_400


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

    @property
    def key(self) -> str:
        named = [name_key(self.name), self.game, self.rules, self.puzzle]
        return hashlib.sha256(json.dumps(named, sort_keys=True).encode()).hexdigest()[:32]

    def is_due(self, now: float) -> bool:
        return self.due is not None and self.due <= now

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
            answered=now,
            due=None if learnt else now + wait.total_seconds(),
            stability=card.stability,
            difficulty=card.difficulty,
        )


def attempts_of(store: PeopleStore, owner: str | None) -> list[Attempts]:
    """Oldest first. Rules that an earlier release stored are rewritten, so that they compare."""
    stored = () if owner is None else store.items("practice", owner).values()
    found = sorted((Attempts(**each) for each in stored), key=lambda each: each.answered)
    return [e._replace(rules=_as_stored_today(e.game, json.dumps(e.rules))) for e in found]


@lru_cache
def _as_stored_today(game: str, rules: str) -> Json:
    return stored_game(game, json.loads(rules)).stored_rules


def keep(store: PeopleStore, owner: str, attempts: Collection[Attempts]) -> None:
    store.keep_items("practice", owner, {each.key: each._asdict() for each in attempts})


def restore(store: PeopleStore, owner: str, exported: Collection[Attempts]) -> int:
    """Store those that were answered later than the copy here, and return how many."""
    here = {each.key: each.answered for each in attempts_of(store, owner)}
    newer = [each for each in exported if each.answered > here.get(each.key, -1)]
    keep(store, owner, newer)
    return len(newer)


def rename(store: PeopleStore, old: Collection[str], new: str) -> None:
    """Move the attempts of some names to a new one. For a shared puzzle, the later answer wins."""
    theirs = {key for key, each in store.items("practice", OWNER).items() if each["name"] in old}
    renamed = [each._replace(name=new) for each in attempts_of(store, OWNER) if each.name in old]
    restore(store, OWNER, renamed)
    store.keep_items("practice", OWNER, dict.fromkeys(theirs - {each.key for each in renamed}))


def read_attempts(exported: object) -> Attempts:
    """Attempts from a file. Raises UnreadableError."""
    damaged = UnreadableError(msg("A record of practice is damaged."))
    if not (isinstance(exported, dict) and exported.keys() >= set(Attempts._fields)):
        raise damaged
    given = Attempts(*(exported[field] for field in Attempts._fields))
    ranges = (
        (given.answered, 0, _LATEST),
        (given.due or 0, 0, _LATEST),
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
        name=parse_stored_name(given.name),
        game=game.name,
        rules=game.stored_rules,
        puzzle=trainer_for(game).write(state),
        tries=tries,
        right=parse_number(given.right, 0, tries, msg("The number of right answers")),
        due=None if given.due is None else given.due or 0,
    )
