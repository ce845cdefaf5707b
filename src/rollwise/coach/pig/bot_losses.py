"""What a Pig bot's choices cost, in one turn or in a game. A player's level is measured by it."""

from functools import lru_cache
from random import Random

from rollwise.coach import coach_for
from rollwise.coach.bots.pig import Plan
from rollwise.coach.pig import PigCoach
from rollwise.coach.training.trainer import after_move
from rollwise.games.game import rotated
from rollwise.games.pig import Pig, PigState

_HIGHEST_EXACT_GOAL = 120
#: Where the loss is not worked out exactly, games are played until either limit is reached.
_TURNS, _MOST_GAMES = 1500, 150


def turn_loss(coach: PigCoach, plan: Plan, state: PigState) -> float:
    """What a plan gives up in the turn that starts here, on average. It is exact."""
    assert state.to_move is not None
    turn, model = coach.solver.solved.at(state)[0], coach.solver.solved.model
    holds, top = plan(rotated(state.totals, state.to_move)), len(turn.holds) - 1
    # `reach` has the chance that the turn comes to each turn score.
    reach, loss = [1.0] + [0.0] * (len(holds) + model.gains[0]), 0.0
    for score, chance in enumerate(reach):
        if not chance:
            continue
        at, held = min(score, top), score and (score >= len(holds) or holds[score])
        if score and bool(held) != turn.holds[at]:
            loss += chance * abs(turn.roll[0][at] - turn.hold[0][at])
        if not held:
            for gain in model.gains:
                reach[score + gain] += chance / len(model.effects)
    return loss


@lru_cache(64)
def loss_against_best(game: Pig, level: str) -> float:
    """What a bot's choices cost in a game against perfect play, going first half the time."""
    from rollwise.solvers.pig.against_best import share_against_best

    if any(game.head_starts):
        return loss_against_best(game.with_head_starts([]), level)
    coach = coach_for(game)
    assert isinstance(coach, PigCoach)
    model = coach.solver.solved.model
    if game.equal_turns or model.all_or_nothing or game.goal > _HIGHEST_EXACT_GOAL:
        return _simulated_loss(coach, level)
    share = share_against_best(model, coach.solver.solved.two_player_wins, coach.bots.plan(level))
    return max(0.0, round(0.5 - share, 5))


def _simulated_loss(coach: PigCoach, level: str) -> float:
    game, plans, dice = coach.game, coach.bots.plans(level), Random(1)
    bot, best = coach.bots.at_level(level), coach.bots.at_level("best")
    games, turns, loss = 0, 0, 0.0
    most_turns = _TURNS * min(100 / game.goal, 1)  # A turn of a long game takes longer to value.
    while games % 2 or (turns < most_turns and games < _MOST_GAMES):
        seat, state = games % 2, game.start()
        while state.to_move is not None:
            if state.to_move == seat and not state.turn_score:
                turns, loss = turns + 1, loss + turn_loss(coach, plans[seat], state)
            state = after_move(game, state, (bot if state.to_move == seat else best)(state), dice)
        games += 1
    return loss / games
