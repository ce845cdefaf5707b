"""Puzzles, and the strategy on one page."""

from functools import partial
from typing import Annotated

from msgspec import Meta

from rollwise.api.caller import Caller
from rollwise.api.operation import Operation
from rollwise.api.parameters import Rules
from rollwise.coach.training.new_puzzles import SEARCHED
from rollwise.games import new_game
from rollwise.games.game import Json
from rollwise.people import training
from rollwise.people.practice import (
    USUAL_COUNT,
    Practice,
    PracticeProgress,
    PuzzleResult,
    PuzzleSession,
)
from rollwise.people.training import ChartView, training_coach

_TURNS_A_GAME, _TURNS_A_CHART = 20, 400

Learner = Annotated[str | None, Meta(description="By default, whoever last finished such a game")]
Leak = Annotated[str | None, Meta(description="A leak's `kind`, to practise only that one")]


@Operation("POST /games/{game}/practice", cancellable=True)
async def puzzles(
    caller: Caller,
    game: str,
    rules: Rules = None,
    name: Learner = None,
    count: int = USUAL_COUNT,
    seed: int | None = None,
    leak: Leak = None,
) -> PuzzleSession:
    """Some puzzles: your own errors that are due, and fresh positions."""
    caller.remember()
    coach = training_coach(game, rules)
    session = Practice(caller.store, caller.player.games, coach.game, name, leak)
    await caller.wait_for_values(coach, trial=True)
    await caller.review_new_games("solved")
    cost = min(SEARCHED * _TURNS_A_GAME * coach.solver.costs.turn, 1)
    return await caller.coach_work(coach, partial(session.puzzles, count, seed), cost, trial=True)


@Operation("POST /games/{game}/practice/answer")
async def answer_puzzle(
    caller: Caller,
    game: str,
    puzzle: Annotated[Json, Meta(description="A puzzle's `puzzle`, as it was given")],
    move: Annotated[str | None, Meta(description="Null to give up")],
    rules: Rules = None,
    name: Learner = None,
    leak: Leak = None,
) -> PuzzleResult:
    """Grade an answer, and schedule its puzzle."""
    caller.remember()
    played = training_coach(game, rules).game
    session = Practice(caller.store, caller.player.games, played, name, leak)
    coach, grade = session.prepare_answer(puzzle, move)
    return await caller.coach_work(coach, grade, trial=True)


@Operation("POST /games/{game}/practice/progress")
async def practice_progress(
    caller: Caller, game: str, rules: Rules = None, name: Learner = None
) -> PracticeProgress:
    """How many puzzles are learnt, and how many wait. It reviews no game and solves nothing."""
    session = Practice(caller.store, caller.player.games, new_game(game, rules), name)
    return await caller.work(session.progress)


@Operation("POST /games/{game}/chart", cancellable=True)
async def chart(
    caller: Caller,
    game: str,
    rules: Rules = None,
    step: Annotated[int | None, Meta(description="In Pig, the gap between totals")] = None,
) -> ChartView:
    """The strategy on one page."""
    coach = training_coach(game, rules)
    cost = min(_TURNS_A_CHART * coach.solver.costs.turn, 1)
    return await caller.coach_work(coach, partial(training.chart, coach, step), cost, trial=True)
