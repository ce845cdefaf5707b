"""The review of a match: what was luck and what was play, move by move."""

from rollwise.coach import coach_for
from rollwise.coach.account import Account, add_up, step_values
from rollwise.coach.advice import SeatValues
from rollwise.coach.review.pad import pad_review
from rollwise.coach.review.percentiles import percentiles
from rollwise.coach.review.results import Review, ReviewedMove
from rollwise.coach.verdict import Verdict, judge, verdict_on
from rollwise.games.errors import UnreadableError
from rollwise.games.game import S
from rollwise.games.pad.totals import ONLY_TOTALS, TotalsPad
from rollwise.games.parsing import quote
from rollwise.match import Match
from rollwise.match.pad import PadMatch
from rollwise.text.messages import msg

__all__ = ["Account", "Review", "ReviewedMove", "Verdict", "accounts", "judge", "review"]


def review(match: Match[S]) -> Review:
    """Each seat's account and each move's grade, for a match that is over or still going."""
    if not isinstance(match, Match):
        raise UnreadableError(msg("A review needs a match, not {given}.", given=quote(match)))
    _require_turns(match)
    found = pad_review(match) if isinstance(match, PadMatch) else _move_by_move(match)
    if (ranks := percentiles(match)) is None:
        return found
    by_seat = {each["seat"]: each["percentile"] for each in ranks["seats"]}
    seats = [each._replace(percentile=by_seat.get(at)) for at, each in enumerate(found.seats)]
    return found._replace(seats=seats, standing=ranks)


def _require_turns(match: Match[S]) -> None:
    if isinstance(match.game, TotalsPad):
        raise UnreadableError(ONLY_TOTALS)


def _move_by_move(match: Match[S]) -> Review:
    game = match.game
    coach = coach_for(game)

    def chances(state: S) -> SeatValues | None:
        found = coach.chances(state) if coach.advice_unit != coach.unit else None
        return found.seats if found else None

    start, start_chances = coach.values(game.start()), chances(game.start())
    steps, moves = [], []
    for index, (step, valued) in enumerate(zip(match.steps, step_values(match), strict=True)):
        steps.append(valued)
        moves.append(
            ReviewedMove(
                index=index,
                seat=step.seat,
                dice=step.dice,
                told=game.narrate(step, match.player(step.seat, valued.stand_in)),
                verdict=verdict_on(coach, step.before, step.move, valued.choice),
                luck=valued.luck(step.seat),
                chosen=valued.choice.after_move,
                values=valued.after,
                chances=chances(step.after),
                stand_in=valued.stand_in,
            )
        )
    return Review(
        game=game.name,
        variant=game.variant,
        over=match.over,
        unit=coach.unit,
        exact=coach.exact,
        note=coach.note,
        start=start,
        start_chances=start_chances,
        seats=add_up(match, steps, [move.verdict.grade for move in moves]),
        moves=moves,
    )


def accounts(match: Match[S]) -> list[Account]:
    """Each seat's account with no grades: much quicker than a review."""
    _require_turns(match)
    if isinstance(match, PadMatch):
        return pad_review(match, with_chances=False).seats
    return add_up(match, list(step_values(match)))
