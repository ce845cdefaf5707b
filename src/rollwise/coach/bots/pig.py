"""Pig's bots. Each is a plan for a turn, made from the totals alone."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from rollwise.coach.base import pseudo_random
from rollwise.games.errors import UnreadableError
from rollwise.games.game import ROLL, Move, rotated
from rollwise.games.parsing import parse_number, parse_word, tidy
from rollwise.games.pig import HOLD, Pig, PigState
from rollwise.solvers.pig import supported_model
from rollwise.solvers.pig.model import TurnModel
from rollwise.text.messages import msg

#: For the totals in the order of play, the mover's first: whether to hold at each turn score.
#: Past the end, it holds.
Plan = Callable[[tuple[int, ...]], bytes]

#: The break-even score of the game for which the levels' targets were chosen.
_USUAL_BREAK_EVEN = 20
_BYTES_REMEMBERED = 2_000_000


def parse_level(text: object, levels: Sequence[str]) -> str:
    """A level, `keep-pace` or `hold-at-N`. Raises UnreadableError."""
    word = re.sub(r"[ _]", "-", tidy(text)) if isinstance(text, str) else ""
    if word.startswith("hold-at"):
        if not (number := word.removeprefix("hold-at").removeprefix("-")):
            raise UnreadableError(msg("Say where the bot holds, such as hold-at-20."))
        target = parse_number(number, 1, 1000, msg("The N of hold-at-N"))
        return f"hold-at-{target}"
    return parse_word(word or text, (*levels, "keep-pace", "hold-at-20"), msg("pig bot"))


def for_each_seat(game: Pig, plan_for: Callable[[int], Plan]) -> list[Plan]:
    """Each seat's plan. Where the seat makes no difference they share one, and its memory."""
    if game.equal_turns:
        return [plan_for(seat) for seat in range(game.seats)]
    return [plan_for(0)] * game.seats


def following(game: Pig, plan: Plan | Sequence[Plan]) -> Callable[[PigState], Move]:
    """The bot that plays to a plan, or to one for each seat, as far as the rules let it."""
    plans = [plan] * game.seats if callable(plan) else plan

    def move(state: PigState) -> Move:
        totals, turn_score, seat = state
        assert seat is not None
        if len(legal := game.legal_moves(state)) == 1:
            return legal[0]
        holds = plans[seat](rotated(totals, seat))
        return HOLD if turn_score >= len(holds) or holds[turn_score] else ROLL

    return move


def perfect_plan(game: Pig, holds: Callable[[tuple[int, ...]], list[bool]]) -> Plan:
    """The plan of `best`, from the solver's choices."""
    return lru_cache(_BYTES_REMEMBERED // game.goal)(lambda totals: bytes(holds(totals)[:-1]))


def simple_plan(game: Pig, level: str, seat: int = 0) -> Plan:
    """The plan of any other level that `parse_level` has read: it rolls up to a target.

    `keep-pace` and `hold-at-N` can play under any rules. The rest need rules that the solver
    supports, and raise RollwiseError otherwise.
    """
    model = supported_model(game) if level in _TARGETS else None

    @lru_cache(_BYTES_REMEMBERED // game.goal)
    def holds(totals: tuple[int, ...]) -> bytes:
        me, leader = totals[0], max(totals[1:])
        if model:
            target = _TARGETS[level](model, me, leader)
        elif level == "keep-pace":
            target = _keep_pace(game.goal, me, leader)
        else:
            target = int(level.removeprefix("hold-at-"))
        need = max(game.goal - me, 0)
        plan = bytes(min(max(target, 1), need)).ljust(need, b"\1")
        return _finishing(game, level, seat, totals, plan) if game.equal_turns else plan

    return holds


def _finishing(game: Pig, level: str, seat: int, totals: tuple[int, ...], plan: bytes) -> bytes:
    """A plan for equal turns: it never stops behind in the last round, nor just ahead of one."""
    me, best, to_come = totals[0], max(totals), totals[1 : game.seats - seat]
    safe = max(to_come) + _MARGINS.get(level, 0) if to_come else 0
    if best >= game.goal:
        return bytes(max(best + 1, safe) - me)
    return plan.ljust(safe - me, b"\0")


def _scaled(model: TurnModel, target: int) -> int:
    """A target that suits the usual game, in proportion to this game's break-even score."""
    return round(target * model.break_even / _USUAL_BREAK_EVEN)


def _easy(model: TurnModel, me: int, leader: int) -> int:
    """Timid, now and then greedy, and blind to the other totals."""
    draw = pseudo_random("easy", me, leader)
    return _scaled(model, 7 + int(draw * 8) if draw < 0.85 else 32 + int((draw - 0.85) * 60))


def _medium(model: TurnModel, me: int, leader: int) -> int:
    """Holds at about 18, and later when somebody is about to win."""
    extra = 8 if model.goal - leader <= 15 else 0
    return _scaled(model, 13 + int(pseudo_random("medium", me, leader) * 11) + extra)


def _hard(model: TurnModel, me: int, leader: int) -> int:
    """Keeps pace, give or take a few points, and knows that wipeout is all or nothing."""
    target = _keep_pace(model.goal, me, leader)
    if not model.busts or target == model.goal:
        return model.goal
    # In a long game the gap can grow so wide that keeping pace would bank 2, or chase 100.
    target = min(max(target, 14), 35)
    return _scaled(model, target + int(pseudo_random("hard", me, leader) * 7) - 3)


def _keep_pace(goal: int, me: int, leader: int) -> int:
    """Neller and Presser's "keep pace and end race"."""
    if goal - max(me, leader) <= 29:
        return goal
    return 21 + (leader - me + 4) // 8


_TARGETS = {"easy": _easy, "medium": _medium, "hard": _hard}
#: Under equal turns, how far ahead of those still to come a level likes to finish.
_MARGINS = {"medium": 10, "hard": 20, "keep-pace": 20}
