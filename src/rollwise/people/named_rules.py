"""House rules that somebody has given a name. They are kept, and backed up, with the history."""

import hashlib
import json
import time
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypedDict

from rollwise.games import new_game, stored_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Game, Json
from rollwise.match.seats import name_key
from rollwise.match.stamps import LATEST_TIME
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
    #: When they were last saved or forgotten, in seconds since 1970.
    kept: float
    #: Forgotten rules keep a record, so that they do not come back with a backup.
    forgotten: bool = False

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


def _stored(store: PeopleStore, owner: str | None) -> dict[str, NamedRules]:
    return {key: NamedRules(**each) for key, each in store.items("rules", owner).items()}


def _remembered(records: Mapping[str, NamedRules]) -> set[str]:
    return {key for key, each in records.items() if not each.forgotten}


def _replace(store: PeopleStore, owner: str, old: NamedRules | None, new: NamedRules) -> NamedRules:
    """The new record is the later one, even if the old one came from a clock that is ahead."""
    new = new._replace(kept=max(time.time(), old.kept + 0.001 if old else 0))
    store.keep_items("rules", owner, {new.key: new._asdict()})
    return new


def listed(store: PeopleStore, owner: str | None) -> list[NamedRulesView]:
    """Somebody's named rules, the last saved first."""
    found = [each for each in _stored(store, owner).values() if not each.forgotten]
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
    if len(_remembered(here := _stored(store, owner)) | {named.key}) > MOST_NAMED:
        raise UnreadableError(
            msg("You can keep {most} named rules. Forget some first.", most=MOST_NAMED)
        )
    return _replace(store, owner, here.get(named.key), named).as_json()


def forget(store: PeopleStore, owner: str, game: str, name: str) -> None:
    if old := _stored(store, owner).get(_key(game, name)):
        _replace(store, owner, old, old._replace(forgotten=True))


def read_named(exported: object) -> NamedRules:
    """Named rules from a file. Raises UnreadableError."""
    match exported:
        case {"game": str(game), "rules": dict(rules), "kept": int(kept) | float(kept), **more} if (
            0 < kept < LATEST_TIME
        ):
            named = _named(stored_game(game, rules), kept)
            return named._replace(forgotten=more.get("forgotten") is True)
    raise UnreadableError(msg("Named rules need a game, the rules and a time."))


def lateness(record: NamedRules) -> tuple[float, bool, str]:
    return record.kept, record.forgotten, json.dumps(record.rules)


def newer(
    store: PeopleStore, owner: str, exported: Iterable[NamedRules]
) -> tuple[list[NamedRules], int, int]:
    """Those that are later than the copy here; how many of them differ; how many have no room."""
    here, found, differing, no_room = _stored(store, owner), [], 0, 0
    remembered = _remembered(here)
    for each in sorted(exported, key=lateness, reverse=True):
        old = here.get(each.key)
        if old and lateness(each) <= lateness(old):
            continue
        if not each.forgotten and len(remembered | {each.key}) > MOST_NAMED:
            no_room += 1
            continue
        was = old.rules if old and not old.forgotten else None
        differing += was != (None if each.forgotten else each.rules)
        (remembered.discard if each.forgotten else remembered.add)(each.key)
        here[each.key] = each
        found.append(each)
    return found, differing, no_room
