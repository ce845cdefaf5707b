"""House rules that somebody has given a name. They are kept, and backed up, with the history."""

import hashlib
import json
import time
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple, TypedDict

from rollwise.games import new_game, stored_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Game, Json
from rollwise.match.seats import name_key
from rollwise.people.store import PeopleStore
from rollwise.text.messages import msg

MOST_NAMED = 200


class NamedRulesView(TypedDict):
    game: str
    rules: Json
    kept: float


class NamedRules(NamedTuple):
    game: str
    #: The game's `stored_rules`, which include the name.
    rules: Json
    #: When they were last saved, in seconds since 1970.
    kept: float

    @property
    def key(self) -> str:
        return _key(self.game, self.rules["name"])

    def as_json(self) -> NamedRulesView:
        rules = stored_game(self.game, self.rules).rules
        return {"game": self.game, "rules": rules, "kept": self.kept}


def _key(game: str, name: str) -> str:
    return hashlib.sha256(json.dumps([game, name]).encode()).hexdigest()[:32]


def _named(game: Game[Any], kept: float) -> NamedRules:
    if not game.rules.get("name"):
        raise UnreadableError(msg("Give the rules a name first."), field="name")
    return NamedRules(game.name, game.stored_rules, kept)


def _all(store: PeopleStore, owner: str) -> list[NamedRules]:
    return [NamedRules(**each) for each in store.items("rules", owner).values()]


def listed(store: PeopleStore, owner: str | None) -> list[NamedRulesView]:
    """Somebody's named rules, the last saved first. A visitor with no token has none."""
    found = [] if owner is None else _all(store, owner)
    return [each.as_json() for each in sorted(found, key=lambda each: -each.kept)]


def keep(
    store: PeopleStore, owner: str, game: object, rules: Mapping[str, object] | None
) -> NamedRulesView:
    """Save rules under their name, replacing any that have it. Raises UnreadableError."""
    named = _named(chosen := new_game(game, rules), time.time())
    if name_key(name := named.rules["name"]) in map(name_key, chosen.rule_sets.values()):
        raise UnreadableError(
            msg("A rule set is called {name} already. Choose another name.", name=name),
            field="name",
        )
    if len(store.items("rules", owner).keys() | {named.key}) > MOST_NAMED:
        raise UnreadableError(
            msg("You can keep {most} named rules. Forget some first.", most=MOST_NAMED)
        )
    store.keep_items("rules", owner, {named.key: named._asdict()})
    return named.as_json()


def forget(store: PeopleStore, owner: str, game: str, name: str) -> None:
    store.keep_items("rules", owner, {_key(game, name): None})


def read_named(exported: object) -> NamedRules:
    """Named rules from a file. Raises UnreadableError."""
    match exported:
        case {"game": str(game), "rules": dict(rules), "kept": int(kept) | float(kept)} if kept > 0:
            # A time in the future would make these win over every later change.
            return _named(stored_game(game, rules), min(kept, time.time()))
    raise UnreadableError(msg("Named rules need a game, the rules and a time."))


def restore(store: PeopleStore, owner: str, exported: Collection[NamedRules]) -> tuple[int, int]:
    """Store those that are newer than the copy here. Return how many, and how many had no room."""
    here = {each.key: each for each in _all(store, owner)}
    newer, no_room = {}, 0
    for each in sorted(exported, key=lambda each: -each.kept):
        old = here.get(each.key)
        if not old and len(here) >= MOST_NAMED:
            no_room += 1
        elif not old or (each.kept > old.kept and each.rules != old.rules):
            here[each.key] = each
            newer[each.key] = each._asdict()
    store.keep_items("rules", owner, newer)
    return len(newer), no_room
