"""Every way that one bot's turn of Pig can end, with its chance."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from rollwise.coach.pig.bots import Plan
from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import FACES
from rollwise.games.pig import BUST, HOLD, Pig, PigState
from rollwise.lab.bots import UserBot

_GAINS = [face for face in FACES if face != BUST]
#: A bot that rolls this far past the goal has busted, but for a chance under 1e-15.
_OVERSHOOT = 800


class Turn(NamedTuple):
    #: Each turn score that it may hold, with the chance of that. Otherwise it busts.
    banks: list[tuple[int, float]]
    #: Their sum, which keeps its precision where one minus the chance of a bust would not.
    holds: float
    #: On average, the choices that a user's bot makes in the turn and what they give up.
    decisions: float = 0.0
    loss: float = 0.0


class Player(NamedTuple):
    name: str
    #: The turn for the mover's total, the other's total and the mover's seat.
    turn: Callable[[int, int, int], Turn]
    #: Where its choices are counted, if it is a user's.
    own: UserBot[PigState] | None = None


def _walk(holds_at: Callable[[int, float], object], last: int) -> Turn:
    """Follow a turn up to a last turn score, asking only about those that it can reach."""
    reach, banks = {0: 1.0}, []
    for score in range(last + 1):
        if (chance := reach.pop(score, None)) is None:
            if not reach:
                break
        elif holds_at(score, chance):
            banks.append((score, chance))
        else:
            for gain in _GAINS:
                reach[score + gain] = reach.get(score + gain, 0.0) + chance / len(FACES)
    return Turn(banks, sum(chance for _, chance in banks))


def of_plan(level: str, plan: Plan) -> Player:
    """One of our own levels."""

    @lru_cache(20_000)
    def planned(holds: bytes) -> Turn:
        return _walk(lambda score, _: score >= len(holds) or holds[score], len(holds) + FACES[-1])

    return Player(level, lambda mine, theirs, _: planned(plan((mine, theirs))))


def of_user_bot(game: Pig, bot: UserBot[PigState]) -> Player:
    """A user's function, which is asked about every position that it can reach."""

    def turn(mine: int, theirs: int, seat: int) -> Turn:
        totals, decisions, loss = (theirs, mine) if seat else (mine, theirs), 0.0, 0.0

        def holds_at(score: int, chance: float) -> bool:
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

        walked = _walk(holds_at, game.goal - mine + _OVERSHOOT)
        return walked._replace(decisions=decisions, loss=loss)

    return Player(bot.name, turn, bot)
