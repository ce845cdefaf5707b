"""The games themselves: what can be chosen, how to play, and advice on any position."""

from fastapi import APIRouter

from rollwise.coach import coach_for, position_options, read_position
from rollwise.games import GAMES, new_game
from rollwise.games.game import Json
from rollwise.web.routes.bodies import Position, RulesAndSeats
from rollwise.web.visitor import Asking

router = APIRouter(prefix="/api/games", tags=["games"])


@router.get("")
async def catalogue() -> list[Json]:
    """Every game, with its usual rules and what a table may choose."""
    return [
        {
            "name": game.name,
            "title": game.title,
            "pitch": game.pitch,
            "seats": {"min": game.seat_counts[0], "max": game.seat_counts[-1]},
            "rules": game.rules,
            "rule_sets": [{"name": name, "title": title} for name, title in game.rule_sets.items()],
            "options": [option._asdict() for option in game.options],
            "levels": coach_for(game).levels,
            "position_options": [option._asdict() for option in position_options(game.name)],
        }
        for game in map(new_game, GAMES)
    ]


@router.post("/{name}/rules")
async def rules(name: str, body: RulesAndSeats) -> Json:
    """Check a choice of rules, and say how to play by them."""
    game = new_game(name, body.rules, body.seats)
    return {
        "rules": game.rules,
        "variant": game.variant,
        "how_to_play": game.how_to_play(),
        "scene": game.scene(game.start()),
    }


@router.post("/{name}/advice")
async def advice(name: str, body: Position, visitor: Asking) -> Json:
    """Every legal move of a position from a real table, best first."""
    game, state = read_position(new_game(name, body.rules), body.position)
    coach = coach_for(game)
    return await visitor.hub.thinkers.consult(
        visitor.client, coach, lambda: coach.advise(state).as_json()
    )
