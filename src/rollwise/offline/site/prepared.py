"""What is worked out when the site is built, so that a device need not: values, and answers."""

import json
from collections.abc import Iterator

from rollwise.api.catalogue import GameListing, list_games
from rollwise.coach import coach_for
from rollwise.games import new_game
from rollwise.games.game import Json
from rollwise.offline import Engine, values
from rollwise.solvers import Progress, part_of
from rollwise.text.languages import ENGLISH, catalogues

#: In a coach's expected seconds. Values that take longer are too large to send to every device.
_LONGEST_SOLVE = 6


def _named_rules(game: GameListing) -> list[Json]:
    return [{"rules": each["name"]} for each in game["rule_sets"]] or [game["rules"]]


def solved_values(progress: Progress | None = None) -> dict[str, bytes]:
    """The packed values of the named rule sets, for any number of players, by their names."""
    wanted: list[Json] = [
        {"game": game["name"], "rules": rules, "seats": seats}
        for game in list_games()
        for rules in _named_rules(game)
        if coach_for(new_game(game["name"], rules, 2)).solver.costs.solve < _LONGEST_SOLVE
        for seats in range(game["seats"]["min"], game["seats"]["max"] + 1)
    ]
    # Three or more players add almost nothing to solve, so the progress does not count them.
    slow = [needs for needs in wanted if needs["seats"] <= 2]
    for at, needs in enumerate(slow):
        step = part_of(progress, at / len(slow), (at + 1) / len(slow))
        if needs["seats"] == 1:
            coach_for(new_game(needs["game"], needs["rules"], 1)).solver.distribution(progress=step)
        values.solve(json.dumps(needs), step)
    names = {name for needs in wanted for name in values.solve(json.dumps(needs))}
    return {name: values.pack(name) for name in sorted(names)}


def _first_requests() -> Iterator[tuple[str, str, str | None]]:
    yield "GET", "/games", None
    for game in list_games():
        for rules in ({}, *_named_rules(game)):
            body = json.dumps({"rules": rules}, separators=(",", ":"))
            yield "POST", f"/games/{game['name']}/rules", body


def first_answers() -> dict[str, bytes]:
    """What home and set-up ask, by the request, so that they work before the engine has arrived."""
    engine = Engine()
    requests = [
        (method, path + query, body)
        for method, path, body in _first_requests()
        for query in ("", *(f"?lang={tag}" for tag in (ENGLISH, *catalogues())))
    ]
    return {" ".join(filter(None, each)): engine.handle(*each).encode() for each in requests}
