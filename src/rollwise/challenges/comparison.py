"""Two games on the same dice, side by side: where they parted, and who chose better."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple, TypedDict

from rollwise.challenges.challenge import ChallengeView
from rollwise.challenges.results import Result, ResultView, cost_in_words, is_coached
from rollwise.coach import coach_for
from rollwise.coach.grades import grade
from rollwise.games.game import Step
from rollwise.games.yacht import Yacht
from rollwise.games.yacht.moves import Score
from rollwise.games.yacht.scene import card_scene, layout
from rollwise.match.seats import name_key
from rollwise.text.messages import joined, msg


class ComparedRow(TypedDict):
    """A box of the card, or in a game with no card a turn and the total after it."""

    title: str
    cells: list[int | None]
    #: For each cell, whether it was filled in the turn where the games parted.
    parted: list[bool]


class ComparisonView(ChallengeView):
    results: list[ResultView]
    rows: list[ComparedRow]
    #: The turn of the first move that differs, from 1. None if no move does.
    turn: int | None
    #: What each did there, and who chose better there.
    parting: str
    #: Who chose better over the whole game. Empty if the coach cannot say.
    verdict: str


class _Parting(NamedTuple):
    turn: int
    steps: tuple[Step[Any], Step[Any]]


def compared(one: Result, other: Result) -> ComparisonView:
    if name_key(one.name) == name_key(other.name):
        other = other._replace(name=joined([other.name, "(2)"]))
    parting = _parting(one, other)
    turn = parting.turn if parting else None
    rows = _boxes if isinstance(one.match.game, Yacht) else _turns
    is_judged = parting and is_coached(one.challenge)
    return {
        **one.challenge.as_json(),
        "results": [one.as_json(), other.as_json()],
        "rows": list(rows((one, other), turn)),
        "turn": turn,
        "parting": _told(parting, one, other) if parting else msg("Every move was the same."),
        "verdict": _verdict(one, other) if is_judged else "",
    }


def _parting(one: Result, other: Result) -> _Parting | None:
    """Until here the two have seen the same dice, so both chose in the same position."""
    for turn, both in enumerate(zip(one.turns(), other.turns(), strict=False), start=1):
        for first, second in zip(*both, strict=False):
            if first.move != second.move:
                return _Parting(turn, (first, second))
    return None


def _told(parting: _Parting, one: Result, other: Result) -> str:
    (first, second), state = parting.steps, parting.steps[0].before
    if isinstance(one.match.game, Yacht):
        where = msg(
            "The games parted in turn {turn}, with {dice} on the table.",
            turn=parting.turn,
            dice=joined(sorted(state.dice), "\xa0"),
        )
    else:
        where = msg(
            "The games parted in turn {turn}, at a turn score of {points}.",
            turn=parting.turn,
            points=state.turn_score,
        )
    moves = [
        msg("{name}: {move}.", name=result.name, move=step.move.words)
        for result, step in ((one, first), (other, second))
    ]
    if not is_coached(one.challenge):
        return joined([where, *moves])
    if found := _better(one, other, one.cost_of([first]) - other.cost_of([second])):
        name, margin = found
        better = msg("{name} chose better there, by {margin}.", name=name, margin=margin)
        return joined([where, *moves, better])
    return joined([where, *moves, msg("Neither choice was better.")])


def _verdict(one: Result, other: Result) -> str:
    if found := _better(one, other, (one.cost or 0) - (other.cost or 0)):
        name, margin = found
        return msg(
            "{name} chose better over the whole game, by {margin}.", name=name, margin=margin
        )
    return msg("In all, both chose equally well.")


def _better(one: Result, other: Result, more_cost: float) -> tuple[str, str] | None:
    """Who chose better and by how much, if `one` gave up so much more than `other`."""
    coach = coach_for(one.match.game)
    if grade(coach.unit, abs(more_cost)) == "best":
        return None
    return (other if more_cost > 0 else one).name, cost_in_words(coach.game, abs(more_cost))


def _turns(both: tuple[Result, Result], parted: int | None) -> Iterator[ComparedRow]:
    totals = ([e.match.game.scores(steps[-1].after)[0] for steps in e.turns()] for e in both)
    for turn, cells in enumerate(zip_longest(*totals), start=1):
        title = msg("Turn {number}", number=turn)
        yield {"title": title, "cells": list(cells), "parted": [turn == parted] * 2}


def _boxes(both: tuple[Result, Result], parted: int | None) -> Iterator[ComparedRow]:
    game = both[0].match.game
    assert isinstance(game, Yacht)
    blank = layout(game.ruleset)
    cards = [card_scene(game.ruleset, each.match.state.cards[0]) for each in both]
    scored = [parted and list(each.turns())[parted - 1][-1].move for each in both]

    def boxes(upper: bool) -> Iterator[ComparedRow]:
        for box in (each for each in blank["boxes"] if bool(each["face"]) == upper):
            yield {
                "title": box["title"],
                "cells": [card["boxes"][box["name"]] for card in cards],
                "parted": [isinstance(e, Score) and e.box == box["name"] for e in scored],
            }

    def bonus(title: str, cells: list[int | None]) -> ComparedRow:
        return {"title": title, "cells": cells, "parted": [False, False]}

    yield from boxes(upper=True)
    if blank["bonus"]:
        yield bonus(msg("Bonus"), [card["bonus"] for card in cards])
    yield from boxes(upper=False)
    if blank["extra"] and any(card["extra"] for card in cards):
        yield bonus(blank["extra"]["title"], [card["extra"] for card in cards])
