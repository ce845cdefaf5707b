"""Making a `Summary` for each seat of a finished game, so that statistics need no replay."""

import json
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rollwise.coach import coach_for
from rollwise.coach.training.assessment import assess
from rollwise.games.parsing import FACES
from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.match import Match
from rollwise.match.cards import cards_of, ruleset_of
from rollwise.match.pad import PadMatch
from rollwise.people.store import PeopleStore, Result, Summary
from rollwise.tables.errors import DamagedGameError, NoSuchTableError
from rollwise.tables.room import Room
from rollwise.tables.store import Selection
from rollwise.tables.table import Table

#: The version of `summaries_of`. Raise it when its figures change, and every game is redone.
METHOD = 8
#: The method under which a game's results are stored while it waits for its review.
RESULTS_ONLY = -METHOD
_BATCH = 200


def new_games(store: PeopleStore, wanted: Selection) -> list[str]:
    """The ids of the finished games that have not been reviewed and summarised yet."""
    return store.unsummarised(wanted, METHOD)


def summarise(store: PeopleStore, table: Table) -> None:
    """Review one of the `new_games`, and keep its summaries."""
    store.keep_summaries(METHOD, {table.id: summaries_of(table.match)})


def summarise_results(store: PeopleStore, table: Table) -> None:
    """Let one of the `new_games` count in the statistics at once. It stays new until its review."""
    store.keep_summaries(RESULTS_ONLY, {table.id: summaries_of(table.match, pending=True)})


def summarise_new_games(
    store: PeopleStore, wanted: Selection, progress: Callable[[float], None] | None
) -> list[str]:
    """Review all the `new_games`, and return a sentence about each one that is damaged."""
    new, left_out = new_games(store, wanted), []
    for first in range(0, len(new), _BATCH):
        batch = {}
        for done, id in enumerate(new[first : first + _BATCH], start=first + 1):
            try:
                with suppress(NoSuchTableError):
                    batch[id] = summaries_of(Room(store).table(id).match)
            except DamagedGameError as error:
                left_out.append(error.message)
            if progress:
                progress(done / len(new))
        store.keep_summaries(METHOD, batch)
    return left_out


def needs_review(match: Match[Any]) -> bool:
    """False for a score pad or a game with no solver, which have results but no loss or luck."""
    return not isinstance(match, PadMatch) and coach_for(match.game).has_solver


def _boxes(rules: RuleSet, card: Card) -> list[int]:
    """A card's points, and then its bonus if the rules have one."""
    points = [each or 0 for each in card.boxes]
    return [*points, rules.bonus_earned(card)] if rules.bonus else points


def summaries_of(match: Match[Any], pending: bool = False) -> list[Summary]:
    """A summary for each seat. With `pending`, the review is skipped."""
    game, winners = match.game, match.winners
    has_review = needs_review(match) and not pending
    reviewed = assess(match) if has_review else [(None, None)] * game.seats
    on_pad = isinstance(match, PadMatch)
    left = match.state.left if on_pad else ()
    cards, ruleset = cards_of(match), ruleset_of(match)
    rules = json.dumps(game.standard_rules, sort_keys=True)
    won: Result = "ties" if len(winners) > 1 else "wins"
    alone = game.seats - len(left) == 1
    found: list[Summary] = []
    for seat, (account, assessment) in enumerate(reviewed):
        steps = {at: step for at, step in enumerate(match.steps) if step.seat == seat}
        by_bot = match.stand_in_steps.intersection(steps)
        faces = Counter(die for at, step in steps.items() if at not in by_bot for die in step.dice)
        if on_pad and game.has_choices:
            faces.clear()  # A pad sees only the dice that were kept, which are not a fair sample.
        found.append(
            {
                "version": match.version,
                "game": game.name,
                "rules": rules,
                "result": None if alone else won if seat in winners else "losses",
                "score": game.own_score(seat, match.scores[seat]),
                "stand_in": bool(by_bot),
                "pad": on_pad,
                "left": seat in left,
                "boxes": _boxes(ruleset, cards[seat]) if ruleset else [],
                "faces": [faces[face] for face in FACES],
                "unit": account.unit if account else "win",
                "exact": account.exact if account else False,
                "luck": account.luck if account else None,
                "loss": account.own_loss if account else 0.0,
                "decisions": account.decisions if account else 0,
                "expected": account.expected - account.head_start if account else None,
                "study": assessment,
            }
        )
        if any(game.head_starts):
            found[-1]["head_start"] = match.scores[seat] - found[-1]["score"]
        if pending:
            found[-1]["pending"] = True
    return found
