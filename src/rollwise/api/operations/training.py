"""Puzzles, and the strategy on one page."""

from typing import Annotated

from msgspec import Meta

from rollwise.api.caller import WorkerCaller
from rollwise.api.new_games import catch_up_on
from rollwise.api.operation import Operation
from rollwise.api.parameters import Rules
from rollwise.games import new_game
from rollwise.games.game import Json
from rollwise.people import training
from rollwise.people.learner import PracticeProgress
from rollwise.people.practice import USUAL_COUNT, Practice, PuzzleResult, PuzzleSession
from rollwise.people.training import ChartView, training_coach

Learner = Annotated[str | None, Meta(description="By default, whoever last finished such a game")]
Leak = Annotated[str | None, Meta(description="A leak's `kind`, to practise only that one")]


@Operation("POST /games/{game}/practice", cancellable=True, queue="study")
async def puzzles(
    caller: WorkerCaller,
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
    await catch_up_on(caller, session.source_games(), "solved")
    return session.puzzles(count, seed)


@Operation("POST /games/{game}/practice/answer", queue="study")
async def answer_puzzle(
    caller: WorkerCaller,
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
    await caller.wait_for_values(coach, trial=True)
    return grade()


@Operation("POST /games/{game}/practice/progress", queue="study")
async def practice_progress(
    caller: WorkerCaller, game: str, rules: Rules = None, name: Learner = None
) -> PracticeProgress:
    """How many puzzles are learnt, and how many wait. It reviews no game and solves nothing."""
    session = Practice(caller.store, caller.player.games, new_game(game, rules), name)
    return session.progress()


@Operation("POST /games/{game}/chart", cancellable=True, queue="study")
async def chart(
    caller: WorkerCaller,
    game: str,
    rules: Rules = None,
    step: Annotated[int | None, Meta(description="In Pig, the gap between totals")] = None,
) -> ChartView:
    """The strategy on one page."""
    coach = training_coach(game, rules)
    await caller.wait_for_values(coach, trial=True)
    return training.chart(coach, step)
