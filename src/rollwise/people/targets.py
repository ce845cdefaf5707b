"""The total to aim at when a player asks for a target without giving a number."""

from random import Random
from typing import Any, NotRequired, TypedDict

from rollwise.coach import Coach, coach_for
from rollwise.games.game import Game
from rollwise.match.seats import name_key
from rollwise.tables.courses import counted
from rollwise.tables.room import Room
from rollwise.tables.store import Selection

_GAMES_SAMPLED = 12


class UsualTarget(TypedDict):
    target: int
    #: The player's best total so far under these rules.
    record: int | None
    #: Present if the target is only a rough figure, because the game is not solved yet.
    guess: NotRequired[bool]


def record_to_beat(room: Room, game: Game[Any], name: str, wanted: Selection) -> int | None:
    """A person's best total under a game's rules, if they have finished any such game."""
    rules, who = game.standard_rules, name_key(name)
    totals = [
        played.own_score(at, score)
        for row in room.history(counted(room.store, wanted)._replace(game=game.name))
        if (played := row.read_game()).standard_rules == rules
        for at, score in row.scored.items()
        if not ((seat := row.seats[at]).bot or seat.away) and name_key(seat.name) == who
    ]
    return max(totals, default=None)


def usual_target(room: Room, game: Game[Any], name: str, wanted: Selection) -> UsualTarget:
    """One more than the player's record. If they have none, it is perfect play's average."""
    if (record := record_to_beat(room, game, name, wanted)) is not None:
        return {"target": record + 1, "record": record}
    coach = coach_for(game.from_rules(game.standard_rules, 1))
    return {"target": round(coach.values(coach.game.start())[0]), "record": None}


def guessed_target(coach: Coach[Any, Any]) -> UsualTarget:
    """A substitute for perfect play's average: the rounded average of a few rule-of-thumb games."""
    from rollwise.coach.training.trainer import after_move

    game, bot, dice, total = coach.game, coach.bots.by_rule_of_thumb("best"), Random(0), 0
    for _ in range(_GAMES_SAMPLED):
        state = game.start()
        while state.to_move is not None:
            state = after_move(game, state, bot(state), dice)
        total += game.scores(state)[0]
    target = max(round(total // _GAMES_SAMPLED, -1), 10)
    return {"target": target, "record": None, "guess": True}
