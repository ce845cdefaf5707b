"""Each seat's review of a finished game in brief, kept so that statistics replay nothing."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from rollwise.coach import coach_for
from rollwise.coach.training.assessment import assess
from rollwise.games.game import Game, Json
from rollwise.games.pad.yacht import YachtPad
from rollwise.games.parsing import FACES
from rollwise.games.yacht import Yacht
from rollwise.games.yacht.rulesets import Card
from rollwise.match import Match
from rollwise.match.pad import PadMatch
from rollwise.tables.errors import DamagedGameError, NoSuchTableError
from rollwise.tables.room import Room
from rollwise.tables.store import Selection
from rollwise.tables.table import Table

#: Raise this when `summaries_of` would give other figures, and the kept ones are computed again.
METHOD = 7
#: A game that waits for its review has summaries of its results alone, kept under this.
RESULTS_ONLY = -METHOD
_BATCH = 200


def new_games(room: Room, wanted: Selection) -> list[str]:
    """The finished games that are yet to be summarised."""
    return list(room.store.unsummarised(wanted, METHOD))


def summarise(table: Table) -> None:
    """Review one of the `new_games`, and keep its summaries."""
    table.store.keep_summaries(METHOD, {table.id: summaries_of(table.match)})


def summarise_results(table: Table) -> None:
    """Let one of the `new_games` count in the statistics at once. It stays new until its review."""
    table.store.keep_summaries(RESULTS_ONLY, {table.id: summaries_of(table.match, pending=True)})


def summarise_new_games(
    room: Room, wanted: Selection, progress: Callable[[float], None] | None
) -> list[str]:
    """Review all the `new_games`, and give a sentence for each that is damaged."""
    new, left_out = new_games(room, wanted), []
    for first in range(0, len(new), _BATCH):
        batch = {}
        for done, id in enumerate(new[first : first + _BATCH], start=first + 1):
            try:
                with suppress(NoSuchTableError):
                    batch[id] = summaries_of(room.table(id).match)
            except DamagedGameError as error:
                left_out.append(error.message)
            if progress:
                progress(done / len(new))
        room.store.keep_summaries(METHOD, batch)
    return left_out


def needs_review(match: Match[Any]) -> bool:
    """A score pad, and a game without a coach, have results but no account."""
    return not isinstance(match, PadMatch) and coach_for(match.game).has_solver


def cards_of(match: Match[Any]) -> Sequence[Card]:
    """Each seat's Yacht card; none in the other games."""
    return match.state.cards if match.game.name == Yacht.name else ()


def _boxes(game: Game[Any], card: Card) -> list[int | None]:
    """A card's points, and then its bonus if the rules have one."""
    assert isinstance(game, Yacht | YachtPad)
    return [*card.boxes, *[game.ruleset.bonus_earned(card)] * bool(game.ruleset.bonus)]


def summaries_of(match: Match[Any], pending: bool = False) -> list[Json]:
    game, winners = match.game, match.winners
    has_review = needs_review(match) and not pending
    reviewed = assess(match) if has_review else [(None, None)] * game.seats
    on_pad = isinstance(match, PadMatch)
    left = match.state.left if on_pad else ()
    cards = cards_of(match)
    # As text, which the statistics can group by.
    rules = json.dumps(game.standard_rules, sort_keys=True)
    found = []
    for seat, (account, study) in enumerate(reviewed):
        steps = {at: step for at, step in enumerate(match.steps) if step.seat == seat}
        by_bot = match.stand_in_steps.intersection(steps)
        faces = Counter(die for at, step in steps.items() if at not in by_bot for die in step.dice)
        if on_pad and game.has_choices:
            faces.clear()  # Dice that were kept for their faces say nothing of fairness.
        won = "ties" if len(winners) > 1 else "wins"
        alone = game.seats - len(left) == 1
        found.append(
            {
                "version": match.version,
                "game": game.name,
                "rules": rules,
                "result": None if alone else won if seat in winners else "losses",
                "score": match.scores[seat],
                "stand_in": bool(by_bot),
                "pad": on_pad,
                "left": seat in left,
                "boxes": _boxes(game, cards[seat]) if cards else [],
                "faces": [faces[face] for face in FACES],
                "unit": account.unit if account else "win",
                "exact": account.exact if account else False,
                "luck": account.luck if account else None,
                "loss": account.own_loss if account else 0.0,
                "decisions": account.decisions if account else 0,
                "expected": account.expected if account else None,
                "study": study,
            }
            | ({"pending": True} if pending else {})
        )
    return found
