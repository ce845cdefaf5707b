"""What one finished game tells of each seat's play, in a form small enough to keep."""

from random import Random
from typing import Any

from rollwise.coach import coach_for
from rollwise.coach.account import Account, StepValues, add_up, step_values
from rollwise.coach.base import Coach
from rollwise.coach.grades import ERRORS, grade
from rollwise.coach.training.trainer import Trainer, ends_a_turn, trainer_for
from rollwise.games.game import Json, S, Step
from rollwise.match import Match

#: The graded bots that make mistakes, the weakest first.
BOTS = Coach.levels[:-1]


def studied(match: Match[S]) -> list[tuple[Account, Json | None]]:
    """Each seat's account, and its study if the game is one to learn from.

    A study has the seat's `loss`, what the `bots` lose in the same turns, any `usual` losses of
    theirs, and the `gifts` of its opponents. For each kind of its `errors`, and for the `slips`
    that are too small to be errors, it has their count, their cost and the worst.
    """
    game, coach, trainer = match.game, coach_for(match.game), trainer_for(match.game)
    if not trainer.applies:
        return [(account, None) for account in add_up(match, list(step_values(match)))]
    studies: list[Json] = [
        {"seats": game.seats, "loss": 0.0, "bots": dict.fromkeys(BOTS, 0.0), "errors": {}}
        for _ in match.seats
    ]
    turn_losses = {level: trainer.turn_loss(coach, level) for level in BOTS}
    usual = trainer.usual_losses(BOTS)
    dice, values = Random(repr((match.scores, len(match.steps)))), []
    for at, (step, valued) in enumerate(zip(match.steps, step_values(match), strict=True)):
        values.append(valued)
        study = studies[step.seat]
        if not at or ends_a_turn(game, match.steps[at - 1].before, step.before):
            for level, turn_loss in turn_losses.items():
                study["bots"][level] += turn_loss(step.before, dice)
        if valued.mover_loss > valued.for_the_win and not valued.stand_in:
            _note_loss(study, coach, trainer, at, step, valued)
    return [
        (account, study | {"usual": usual, "gifts": account.gifts})
        for account, study in zip(add_up(match, values), studies, strict=True)
    ]


def _note_loss(
    study: Json,
    coach: Coach[S, Any],
    trainer: Trainer[S],
    at: int,
    step: Step[S],
    valued: StepValues,
) -> None:
    state, loss, own = step.before, valued.mover_loss, valued.mover_loss - valued.for_the_win
    best = next(iter(coach.move_values(state)))
    none_yet = {"count": 0, "cost": 0.0, "worst": {"loss": 0.0}}
    study["loss"] += own
    # An error is one in the review, and also one in a puzzle, which is played for points alone.
    in_review = coach.grade(state, step.move, coach.advise(state))
    if in_review in ERRORS and grade(coach.unit, loss) in ERRORS:
        errors = study["errors"].setdefault(trainer.kind_of(state, step.move, best), none_yet)
    elif grade(coach.unit, loss) != "best":
        errors = study.setdefault("slips", none_yet)
    else:
        return
    errors["count"] += 1
    errors["cost"] += own
    if loss > errors["worst"]["loss"]:
        moves = {"move": str(step.move), "best": str(best)}
        errors["worst"] = {"loss": loss, "step": at, "puzzle": trainer.write(state), **moves}
