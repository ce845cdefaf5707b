"""The games themselves: what can be chosen, how to play, and advice on any position."""

from typing import Annotated, Any, TypedDict

from msgspec import Meta

from rollwise.api import catalogue
from rollwise.api.caller import Caller, LongSolveView, OnlineCaller, WorkerCaller
from rollwise.api.catalogue import DescribedRules, GameListing, PerfectPlay
from rollwise.api.operation import InQuery, Operation
from rollwise.api.parameters import Rules, Wait
from rollwise.coach import coach_for
from rollwise.coach.advice import AdviceView
from rollwise.games import new_game
from rollwise.games.game import Game, Json
from rollwise.people.targets import UsualTarget, guessed_target, record_to_beat, usual_target


class RulesValue(PerfectPlay):
    #: The same figures for the rules that these are based on.
    usual: float | None
    usual_exact: bool
    solve: LongSolveView | None


class StartedSolve(TypedDict):
    solve: LongSolveView | None


@Operation("GET /games")
async def games(caller: Caller) -> list[GameListing]:
    """Every game, with its usual rules and what a table may choose."""
    return catalogue.list_games()


@Operation("POST /games/{game}/rules")
async def describe_rules(
    caller: Caller,
    game: str,
    rules: Rules = None,
    seats: int | None = None,
    rule_file: Annotated[str | None, Meta(description="Its text, in place of rules")] = None,
) -> DescribedRules:
    """Check a choice of rules, and say how to play by them."""
    return catalogue.describe_rules(game, rules, seats, rule_file)


@Operation("POST /games/{game}/advice", cancellable=True, queue="study")
async def advise(
    caller: WorkerCaller, game: str, position: Json, rules: Rules = None
) -> AdviceView:
    """Every legal move of a position from a real table, best first."""
    coach, job = catalogue.prepare_advice(game, rules, position)
    if coach:
        await caller.wait_for_values(coach, trial=True)
    return job()


@Operation("POST /games/{game}/value", cancellable=True)
async def perfect_play(caller: Caller, game: str, rules: Rules = None) -> RulesValue:
    """What perfect play gets under some rules and under the usual ones, and any long solve."""
    chosen = new_game(game, rules)
    own = await caller.in_worker("study", _perfect_play, chosen)
    usual = await caller.in_worker("study", _perfect_play, catalogue.without_house_rules(chosen))
    solve = caller.long_solve(coach_for(chosen))
    return {**own, "usual": usual["value"], "usual_exact": usual["exact"], "solve": solve}


async def _perfect_play(caller: WorkerCaller, game: Game[Any]) -> PerfectPlay:
    await caller.wait_for_values(coach := coach_for(game), trial=True)
    return catalogue.perfect_play(coach)


@Operation("POST /games/{game}/solve", status=202)
async def start_solve(caller: OnlineCaller, game: str, rules: Rules = None) -> StartedSolve:
    """Start the long solve that makes some rules' estimates exact. `value` tells its progress."""
    coach = coach_for(new_game(game, rules))
    caller.start_long_solve(coach)
    return {"solve": caller.long_solve(coach)}


@Operation("POST /games/{game}/target", cancellable=True, queue="study")
async def target(
    caller: WorkerCaller, game: str, player: str, rules: Rules = None, wait: InQuery[Wait] = True
) -> UsualTarget:
    """The target to offer a lone player: one more than their record, or else the best average."""
    coach = coach_for(new_game(game, rules))
    asked = caller.player.room, coach.game, player, caller.player.games
    if record_to_beat(*asked) is None:
        if not (wait or caller.has_values(coach)):
            return guessed_target(coach)
        await caller.wait_for_values(coach, trial=True)
    return usual_target(*asked)
