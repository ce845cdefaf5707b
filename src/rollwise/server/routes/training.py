"""Puzzles, and the strategy on one page. The level and the leaks are among the statistics."""

from functools import partial
from typing import Any

from fastapi import APIRouter, Response
from pydantic import Field

from rollwise.coach.training.new_puzzles import SEARCHED
from rollwise.people.practice import USUAL_COUNT, Practice, chart, training_coach
from rollwise.server.routes.bodies import Rules
from rollwise.server.routes.coaching import summarise_new_games
from rollwise.server.visitor import AnyVisitor

router = APIRouter(prefix="/api/games", tags=["training"])

_TURNS_A_GAME, _TURNS_A_CHART = 20, 400


class Learner(Rules):
    name: str | None = Field(None, description="By default, whoever last finished such a game")


class Session(Learner):
    count: int = USUAL_COUNT
    seed: int | None = None


class PuzzleAnswer(Learner):
    puzzle: dict[str, Any] = Field(description="A puzzle's `puzzle`, as it was given")
    move: str | None = Field(description="Null to give up")


class Chart(Rules):
    step: int | None = Field(None, description="In Pig, the gap between totals")


@router.post("/{name}/practice")
async def puzzles(name: str, body: Session, visitor: AnyVisitor) -> Response:
    """Some puzzles: your own errors that are due, and fresh positions."""
    visitor.browser_hashes()
    coach = training_coach(name, body.rules)
    work = partial(Practice(visitor.player, coach.game, body.name).puzzles, body.count, body.seed)
    await visitor.try_rules(coach)
    await summarise_new_games(visitor, wait=False)
    cost = SEARCHED * _TURNS_A_GAME * coach.costs.turn
    return visitor.with_cookie(await visitor.trial_answer(coach, work, min(cost, 1)))


@router.post("/{name}/practice/answer")
async def answer(name: str, body: PuzzleAnswer, visitor: AnyVisitor) -> Response:
    """Grade an answer, and schedule its puzzle."""
    visitor.browser_hashes()
    practice = Practice(visitor.player, training_coach(name, body.rules).game, body.name)
    coach, work = practice.prepare_answer(body.puzzle, body.move)
    return visitor.with_cookie(await visitor.trial_answer(coach, work))


@router.post("/{name}/chart")
async def strategy(name: str, body: Chart, visitor: AnyVisitor) -> Response:
    """The strategy on one page."""
    coach = training_coach(name, body.rules)
    cost = min(_TURNS_A_CHART * coach.costs.turn, 1)
    return await visitor.trial_answer(coach, partial(chart, coach, body.step), cost)
