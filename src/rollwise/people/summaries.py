"""Making a `Summary` for each seat of a finished game, so that statistics need no replay."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from rollwise.coach import coach_for
from rollwise.coach.training.assessment import assess
from rollwise.games import Game, stored_game
from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import FACES
from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.match import Match
from rollwise.match.cards import cards_of, ruleset_of
from rollwise.match.pad import PadMatch
from rollwise.people.store import PeopleStore, Summary, WinOrLoss
from rollwise.tables.store import Selection, TableRow

#: The version of `summaries_of`. Raise it when its figures change, and every game is redone.
METHOD = 9
#: The method under which a game's results are stored while it waits for its review.
RESULTS_ONLY = -METHOD


def needs_review(match: Match[Any]) -> bool:
    """False for a score pad or a game with no solver, which have results but no loss or luck."""
    return not isinstance(match, PadMatch) and coach_for(match.game).has_solver


def _boxes(rules: RuleSet, card: Card) -> list[int]:
    """A card's points, and then its bonus if the rules have one."""
    points = [each or 0 for each in card.boxes]
    return [*points, rules.bonus_earned(card)] if rules.bonus else points


def _dice_thrown(match: Match[Any]) -> list[list[int]]:
    """By seat, without those that a stand-in threw."""
    thrown: list[list[int]] = [[] for _ in match.seats]
    for at, step in enumerate(match.steps):
        if at not in match.stand_in_steps:
            thrown[step.seat] += step.dice
    return thrown


def results_of(match: Match[Any]) -> list[Summary]:
    """As much of a game's summaries as takes no review. On a score pad, that is all of them."""
    return summaries_of(match, pending=needs_review(match))


def keep_summaries(store: PeopleStore, games: Mapping[str, Sequence[Summary]]) -> None:
    """Store some games' summaries, by id. A game with `pending` ones stays new."""
    for method, pending in (METHOD, False), (RESULTS_ONLY, True):
        if some := {id: each for id, each in games.items() if ("pending" in each[0]) == pending}:
            store.keep_summaries(method, some)


def games_to_review(store: PeopleStore, wanted: Selection, game: Game[Any]) -> Iterator[TableRow]:
    """The finished games under a game's rules, with any number of seats, the newest first.

    Score pads have no review, and are left out.
    """

    @cache
    def has_the_rules(stored: str, seats: int) -> bool:
        with suppress(UnreadableError):
            return stored_game(game.name, json.loads(stored), seats).rules == game.rules
        return False

    rows = store.rows(wanted._replace(statuses=("over",), game=game.name))
    return (
        row
        for row in rows
        if not row.is_pad and has_the_rules(json.dumps(row.rules), len(row.seats))
    )


def summaries_of(match: Match[Any], pending: bool = False) -> list[Summary]:
    """A summary for each seat. With `pending`, the review is skipped."""
    game, winners = match.game, match.winners
    has_review = not pending and needs_review(match)
    reviewed = assess(match) if has_review else [(None, None)] * game.seats
    on_pad = isinstance(match, PadMatch)
    left = match.state.left if on_pad else ()
    cards, ruleset = cards_of(match), ruleset_of(match)
    rules = json.dumps(game.standard_rules, sort_keys=True)
    won: WinOrLoss = "ties" if len(winners) > 1 else "wins"
    alone = game.seats - len(left) == 1
    found: list[Summary] = []
    # A pad sees only the dice that were kept, which are not a fair sample.
    thrown = [[]] * game.seats if on_pad and game.has_choices else _dice_thrown(match)
    for seat, (account, assessment) in enumerate(reviewed):
        found.append(
            {
                "version": match.version,
                "game": game.name,
                "rules": rules,
                "result": None if alone else won if seat in winners else "losses",
                "score": game.own_score(seat, match.scores[seat]),
                "stand_in": bool(match.moments[-1].stand_in_moves[seat]),
                "pad": on_pad,
                "left": seat in left,
                "boxes": _boxes(ruleset, cards[seat]) if ruleset else [],
                "faces": list(map(thrown[seat].count, FACES)),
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
