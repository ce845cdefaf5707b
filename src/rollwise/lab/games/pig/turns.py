"""Every way that a turn of Pig can end for a user's own bot."""

from rollwise.games.errors import UnreadableError
from rollwise.games.pig import HOLD, PigState
from rollwise.lab.bots import UserBot
from rollwise.solvers.pig.model import TurnModel
from rollwise.solvers.pig.turns import TurnAt, TurnEndings, walk


def of_user_bot(model: TurnModel, bot: UserBot[PigState]) -> TurnAt:
    """The turns of a user's function, which is asked about every position that it can reach."""

    def turn(mine: int, theirs: int, seat: int) -> TurnEndings:
        totals, decisions, loss = (theirs, mine) if seat else (mine, theirs), 0.0, 0.0

        def should_hold(score: int, chance: float) -> bool:
            nonlocal decisions, loss
            state = PigState(totals, score, seat)
            move = bot.ask(state)
            if bot.ask(state) != move:
                raise UnreadableError(
                    f"{bot.at(state)} gave two different moves.\n"
                    "An exact match-up needs moves that depend on the position alone."
                )
            if (cost := bot.measure(state, move)) is not None:
                decisions, loss = decisions + chance, loss + chance * cost
            return move == HOLD

        walked = walk(model, should_hold, model.goal - mine)
        return walked._replace(decisions=decisions, loss=loss)

    return turn
