"""The coach at a table: when it may speak, what it says, and whose seats count as assisted.

Whatever asks the coach may wait for a solve.
"""

from collections.abc import Iterable
from typing import Any, TypedDict

from rollwise.coach import Advice
from rollwise.coach import review as reviews
from rollwise.coach.account import AccountView
from rollwise.coach.advice import ChancesView
from rollwise.coach.review.percentiles import PercentilesView, percentiles
from rollwise.coach.verdict import RunnerUpView, VerdictView, judge, runner_up
from rollwise.games.game import State, Step
from rollwise.games.parsing import parse_number
from rollwise.tables.errors import NotAllowedError
from rollwise.tables.store import Change
from rollwise.tables.table import Table
from rollwise.text.messages import msg

COACH_CLOSED = msg("At this table, hints and the review open when the game ends.")


def is_open(table: Table) -> bool:
    """Whether hints and the review may be seen now."""
    row = table.row
    return row.coaching or row.over or not (row.online or row.challenge)


def require_open(table: Table) -> None:
    if not is_open(table):
        raise NotAllowedError(COACH_CLOSED)


def chances_open(table: Table) -> bool:
    """Whether win chances may be seen now. In a game without choices, they help nobody."""
    return is_open(table) or not (table.match.game.has_choices or table.row.challenge)


def require_chances(table: Table) -> None:
    if not chances_open(table):
        raise NotAllowedError(COACH_CLOSED)


def start(table: Table) -> None:
    """Turn the coach on for the rest of a game on one device."""
    require_open(table)
    if table.match.can_be_coached:
        _mark_assisted(table, table.match.people, coaching=True)


def advice(table: Table) -> Advice:
    """Every move of the seat to move, the best first. It marks no seat as assisted."""
    require_open(table)
    if table.match.over:
        raise NotAllowedError(msg("The game is over, so there is no move to advise."))
    return table.coach.advise(table.match.state)


def hint(table: Table) -> Advice:
    """The `advice`, shown to the player who is to move."""
    found = advice(table)
    note_hint(table, table.match.state.to_move, found)
    return found


def note_hint(table: Table, seat: int, shown: Advice) -> None:
    """Mark a seat as assisted, unless the advice that it saw had only one move."""
    if len(shown.moves) > 1:
        _mark_assisted(table, [seat])


def _mark_assisted(table: Table, seats: Iterable[int], **fields: object) -> None:
    stored = table.row.seats
    marks = {at: {"assisted": True} for at in seats if not (stored[at].assisted or stored[at].bot)}
    if marks or fields:
        table.save(Change(table.id, None, fields=fields, seats=marks))


class WarningView(TypedDict):
    version: int
    warning: str | None


def warning(table: Table, move: str) -> WarningView:
    """What a move that is not made yet would cost, if the coach is on and it is a mistake."""
    match, coached = table.match, table.row.coaching and table.coach.has_solver
    said = judge(match.game, match.state, move).warning if coached else None
    return {"version": table.row.version, "warning": said or None}


def chances_at(table: Table, state: State, quick: bool) -> ChancesView | None:
    """The win chances in a position, if they may be seen. `quick` never waits for them."""
    found = table.coach.chances(state, quick=quick) if chances_open(table) else None
    return found.as_json() if found else None


class TableChancesView(TypedDict):
    version: int
    chances: ChancesView | None


def chances(table: Table) -> TableChancesView:
    require_chances(table)
    found = chances_at(table, table.match.state, quick=False)
    return {"version": table.row.version, "chances": found}


def review(table: Table) -> reviews.Review:
    """What was luck and what was play, so far."""
    require_open(table)
    return reviews.review(table.match)


class AccountsView(TypedDict):
    """The review's totals for each seat, without its moves."""

    seats: list[AccountView]


def accounts(table: Table) -> AccountsView:
    require_open(table)
    return {"seats": [account.as_json() for account in reviews.accounts(table.match)]}


class TableStandingView(TypedDict):
    """How each finished card compares with perfect play."""

    version: int
    standing: PercentilesView | None


def standing(table: Table) -> TableStandingView:
    return {"version": table.row.version, "standing": percentiles(table.match)}


def verdict(table: Table, step: int, move: str | None = None) -> VerdictView:
    """The grade of the move that was made at a step, or of another move in its place."""
    made = _step(table, step)
    return judge(table.match.game, made.before, made.move if move is None else move).as_json()


def runner_up_at(table: Table, step: int) -> RunnerUpView:
    """The second-best move at a step."""
    if found := runner_up(table.match.game, _step(table, step).before):
        return found
    raise NotAllowedError(msg("No move is worse than the best here."))


def _step(table: Table, step: int) -> Step[Any]:
    require_open(table)
    if not table.match.can_be_coached:
        raise NotAllowedError(msg("A score pad has no moves to try again. See its review."))
    if not (steps := table.match.steps):
        raise NotAllowedError(msg("No move has been made yet."))
    return steps[parse_number(step, 0, len(steps) - 1, msg("The move's number"))]
