"""How well each seat played one finished game, in a form small enough to store."""

from random import Random
from typing import Any, TypedDict

from rollwise.coach import coach_for
from rollwise.coach.account import Account, StepValues, add_up, step_values
from rollwise.coach.base import Coach
from rollwise.coach.bots import LEVELS
from rollwise.coach.grades import ERRORS, grade
from rollwise.coach.training.trainer import Trainer, trainer_for
from rollwise.games.game import ROLL, Json, S, Step
from rollwise.match import Match

#: The bots that make mistakes, the weakest first.
BOTS = LEVELS[:-1]


class WorstError(TypedDict):
    loss: float
    #: Its place in `Match.steps`.
    step: int
    #: The position, as `Trainer.write` gives it.
    puzzle: Json
    move: str
    best: str


class ErrorTally(TypedDict):
    """A seat's errors of one kind in one game."""

    count: int
    cost: float
    worst: WorstError


class Assessment(TypedDict):
    """How well one seat played one game. It is stored, so its keys must not change."""

    #: How many played.
    seats: int
    #: What the player's own choices gave up, and what the opponents' choices gave them.
    loss: float
    gifts: float
    #: What each bot would have lost in the same turns.
    bots: dict[str, float]
    #: What each bot loses in a game against perfect play. Empty if the opponent does not matter.
    usual: dict[str, float]
    #: By leak: each kind of error, and the slips that cost too little to be errors.
    errors: dict[str, ErrorTally]


def assess(match: Match[S]) -> list[tuple[Account, Assessment | None]]:
    """Each seat's account, and its assessment if the game has training."""
    game, coach, trainer = match.game, coach_for(match.game), trainer_for(match.game)
    if not trainer.applies:
        return [(account, None) for account in add_up(match, list(step_values(match)))]
    usual = trainer.usual_losses(BOTS)
    seats = [
        Assessment(
            seats=game.seats,
            loss=0.0,
            gifts=0.0,
            bots=dict.fromkeys(BOTS, 0.0),
            usual=usual,
            errors={},
        )
        for _ in match.seats
    ]
    turn_losses = {level: trainer.turn_loss(coach, level) for level in BOTS}
    dice, values = Random(f"{list(match.scores)} {len(match.steps)}"), []
    # One pass does it all, while the coach still has each turn's values in memory.
    for at, (step, valued) in enumerate(zip(match.steps, step_values(match), strict=True)):
        values.append(valued)
        # A lone player's turn passes to themselves, and then they can only roll.
        only_a_roll = game.seats == 1 and valued.choice.is_forced and step.move == ROLL
        if not at or step.seat != match.steps[at - 1].seat or only_a_roll:
            for level, turn_loss in turn_losses.items():
                seats[step.seat]["bots"][level] += turn_loss(step.before, dice)
        if valued.choice.loss > valued.for_the_win and not valued.stand_in:
            _add_loss(seats[step.seat], coach, trainer, at, step, valued)
    return [
        (account, {**seat, "gifts": account.gifts})
        for account, seat in zip(add_up(match, values), seats, strict=True)
    ]


def _add_loss(
    seat: Assessment,
    coach: Coach[S, Any],
    trainer: Trainer[S],
    at: int,
    step: Step[S],
    valued: StepValues,
) -> None:
    state, move, loss = step.before, step.move, valued.choice.loss
    own = loss - valued.for_the_win
    seat["loss"] += own
    if (in_a_puzzle := grade(coach.unit, loss)) == "best":
        return
    best = valued.choice.best
    error = WorstError(
        loss=loss, step=at, puzzle=trainer.write(state), move=str(move), best=str(best)
    )
    # A puzzle is played for points alone, while the review may go by the chance of winning.
    # A move counts as an error only if both would call it one.
    is_error = (
        in_a_puzzle in ERRORS
        and coach.grader.grade(state, move, coach.advice_on(state, move)) in ERRORS
    )
    leak = (is_error and trainer.kind_of(state, move, best)) or trainer.slip_of(move)
    seat["errors"][leak] = _tallied(seat["errors"].get(leak), own, error)


def _tallied(so_far: ErrorTally | None, cost: float, error: WorstError) -> ErrorTally:
    if so_far is None:
        return {"count": 1, "cost": cost, "worst": error}
    worst = error if error["loss"] > so_far["worst"]["loss"] else so_far["worst"]
    return {"count": so_far["count"] + 1, "cost": so_far["cost"] + cost, "worst": worst}
