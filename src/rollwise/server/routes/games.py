"""The games themselves: what can be chosen, how to play, and advice on any position."""

from functools import partial

from fastapi import APIRouter, Response

from rollwise.api.catalogue import (
    coaches_to_compare,
    describe_rules,
    list_games,
    perfect_play,
    prepare_advice,
)
from rollwise.people.targets import guessed_target, record_to_beat, usual_target
from rollwise.server.answers import Answer
from rollwise.server.routes.bodies import Position, Rules, RulesAndPlayer, RulesAndSeats
from rollwise.server.routes.coaching import Wait
from rollwise.server.visitor import AnyVisitor
from rollwise.server.workers import needs_a_solve

router = APIRouter(prefix="/api/games", tags=["games"])


@router.get("")
async def catalogue() -> Response:
    """Every game, with its usual rules and what a table may choose."""
    return Answer(list_games())


@router.post("/{name}/rules")
async def rules(name: str, body: RulesAndSeats) -> Response:
    """Check a choice of rules, and say how to play by them."""
    return Answer(describe_rules(name, body.rules, body.seats, body.rule_file))


@router.post("/{name}/advice")
async def advice(name: str, body: Position, visitor: AnyVisitor) -> Response:
    """Every legal move of a position from a real table, best first."""
    coach, advise = prepare_advice(name, body.rules, body.position)
    return await (visitor.trial_answer(coach, advise) if coach else visitor.slow_answer(advise))


@router.post("/{name}/value")
async def value(name: str, body: Rules, visitor: AnyVisitor) -> Response:
    """What perfect play gets under some rules and under the usual ones, and any long solve."""
    coaches, services = coaches_to_compare(name, body.rules), visitor.services
    for coach in coaches:
        await visitor.try_rules(coach)
    own, usual = [
        await services.workers.run_with_coach(visitor.client, coach, partial(perfect_play, coach))
        for coach in coaches
    ]
    solve = services.long_solves.describe(visitor.client, coaches[0])
    return Answer({**own, "usual": usual["value"], "usual_exact": usual["exact"], "solve": solve})


@router.post("/{name}/target")
async def target(
    name: str, body: RulesAndPlayer, visitor: AnyVisitor, wait: Wait = True
) -> Response:
    """The target to offer a lone player: one more than their record, or else the best average."""
    coach, player = coaches_to_compare(name, body.rules)[0], visitor.player
    asked = player.room, coach.game, body.player, player.games
    if await visitor.services.workers.run(visitor.client, partial(record_to_beat, *asked)) is None:
        if not wait and needs_a_solve(coach):
            return await visitor.slow_answer(partial(guessed_target, coach))
        await visitor.try_rules(coach)
    return await visitor.slow_answer(partial(usual_target, *asked))


@router.post("/{name}/solve", status_code=202)
async def solve(name: str, body: Rules, visitor: AnyVisitor) -> Response:
    """Start the long solve that makes some rules' estimates exact. `value` tells its progress."""
    coach, solves = coaches_to_compare(name, body.rules)[0], visitor.services.long_solves
    solves.start(visitor.client, coach)
    return Answer({"solve": solves.describe(visitor.client, coach)}, 202)
