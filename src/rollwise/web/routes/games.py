"""The games themselves: what can be chosen, how to play, and advice on any position."""

from fastapi import APIRouter, Response

from rollwise.coach import coach_for, read_position
from rollwise.games import new_game
from rollwise.games.game import Json
from rollwise.tables.catalogue import describe_rules, list_games
from rollwise.web.routes.bodies import Position, RulesAndSeats
from rollwise.web.visitor import AnyVisitor

router = APIRouter(prefix="/api/games", tags=["games"])


@router.get("")
async def catalogue() -> list[Json]:
    """Every game, with its usual rules and what a table may choose."""
    return list_games()


@router.post("/{name}/rules")
async def rules(name: str, body: RulesAndSeats) -> Json:
    """Check a choice of rules, and say how to play by them."""
    return describe_rules(name, body.rules, body.seats)


@router.post("/{name}/advice")
async def advice(name: str, body: Position, visitor: AnyVisitor) -> Response:
    """Every legal move of a position from a real table, best first."""
    game, state = read_position(new_game(name, body.rules), body.position)
    coach = coach_for(game)
    return await visitor.coach_answer(coach, lambda: coach.advise(state).as_json())
