"""How many puzzles are due again. Counting them reviews no game and needs no solved values."""

import json
import time

from rollwise.games import stored_game
from rollwise.games.game import Json
from rollwise.games.in_words import RulesInWords, rules_in_words
from rollwise.match.seats import name_key
from rollwise.people.attempts import attempts_of
from rollwise.people.owners import owner_of
from rollwise.people.puzzles import puzzle_key
from rollwise.people.store import PeopleStore
from rollwise.people.you import name_meant, your_name
from rollwise.tables.store import Selection


class DuePuzzles(RulesInWords):
    """One person's puzzles under one choice of rules. Practice takes the first three keys."""

    name: str
    game: str
    rules: Json
    due: int


def due_puzzles(store: PeopleStore, wanted: Selection) -> list[DuePuzzles]:
    """For each person and game with any that are due, the most first."""
    owner, now = owner_of(wanted), time.time()
    you = your_name(store, owner)
    # As in practice, the later answer stands if both you and "Player" have tried a puzzle.
    groups: dict[tuple[str, str, str], dict[str, bool]] = {}
    names = {}
    for each in attempts_of(store, owner):
        name = name_meant(you, each.name)
        names[name_key(name)] = name
        group = name_key(name), each.game, json.dumps(each.rules, sort_keys=True)
        groups.setdefault(group, {})[puzzle_key(each.puzzle)] = each.is_due(now)
    found: list[DuePuzzles] = []
    for (who, name, rules), puzzles in groups.items():
        if due := sum(puzzles.values()):
            game = stored_game(name, json.loads(rules))
            about = rules_in_words(game)
            found.append(
                {"name": names[who], "game": name, "rules": game.rules, "due": due, **about}
            )
    return sorted(found, key=lambda each: -each["due"])
