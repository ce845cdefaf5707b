"""Pig's bots. Each plans its whole turn from the totals alone."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from rollwise.coach.bots import DEFAULT_LEVEL, LEVELS, Bot, Bots, pseudo_random
from rollwise.coach.solver import Solver
from rollwise.games.errors import UnreadableError
from rollwise.games.game import ROLL, Move, rotated
from rollwise.games.parsing import parse_number, parse_word, tidy
from rollwise.games.pig import HOLD, Pig, PigState
from rollwise.solvers.pig import supported_model
from rollwise.solvers.pig.model import TurnModel
from rollwise.text.messages import msg

if TYPE_CHECKING:
    from rollwise.solvers.pig.odds import PigOdds

#: A plan takes the totals in the order of play, the mover's first. It gives a byte for each turn
#: score from 0 up: 1 to hold there, and 0 to roll. Any higher turn score means hold.
Plan = Callable[[tuple[int, ...]], bytes]

#: The turn score at which another roll gains nothing on average, under the usual rules.
_USUAL_BREAK_EVEN = 20
_BYTES_REMEMBERED = 2_000_000


class PigBots(Bots[PigState]):
    game: Pig
    _solver: Solver[PigState, "PigOdds"]

    def parse_level(self, text: object) -> str:
        return parse_level(text, LEVELS)

    def at_level(self, level: str = DEFAULT_LEVEL) -> Bot[PigState]:
        return following(self.game, self.plans(level))

    def needs_values(self, level: str) -> bool:
        return level == "best" and self._solver.available

    def by_rule_of_thumb(self, level: str) -> Bot[PigState]:
        return self.at_level("hard" if level == "best" else level)

    def plan(self, level: str, seat: int = 0) -> Plan:
        """A level's plan in one seat. Without a solver, `best` plays as `hard`."""
        level = self.parse_level(level)
        if not self.needs_values(level):
            return simple_plan(self.game, "hard" if level == "best" else level, seat)

        @lru_cache(_BYTES_REMEMBERED // self.game.goal)
        def holds(totals: tuple[int, ...]) -> bytes:
            turn, _ = self._solver.solved.at(PigState(rotated(totals, -seat), 0, seat))
            return bytes(turn.holds[:-1])

        return holds

    def plans(self, level: str) -> list[Plan]:
        """A level's plan for each seat."""
        return for_each_seat(self.game, partial(self.plan, level))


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
    """Each seat's plan. Only equal turns make the seat matter. Otherwise one plan serves all."""
    if game.equal_turns:
        return [plan_for(seat) for seat in range(game.seats)]
    return [plan_for(0)] * game.seats


def following(game: Pig, plan: Plan | Sequence[Plan]) -> Bot[PigState]:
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


def simple_plan(game: Pig, level: str, seat: int = 0) -> Plan:
    """The plan of a level other than `best`: it rolls until the turn score reaches a target.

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
        return _with_equal_turns(game, level, seat, totals, plan) if game.equal_turns else plan

    return holds


def _with_equal_turns(
    game: Pig, level: str, seat: int, totals: tuple[int, ...], plan: bytes
) -> bytes:
    """A plan adjusted for equal turns.

    In the last round it rolls until it leads. It also wants a margin over those still to play.
    """
    me, best, to_come = totals[0], max(totals), totals[1 : game.seats - seat]
    safe = max(to_come) + _MARGINS.get(level, 0) if to_come else 0
    if best >= game.goal:
        return bytes(max(best + 1, safe) - me)
    return plan.ljust(safe - me, b"\0")


def _scaled(model: TurnModel, target: int) -> int:
    """A target that was chosen for the usual rules, scaled by this game's break-even score."""
    return round(target * model.break_even / _USUAL_BREAK_EVEN)


def _draw(level: str, me: int, leader: int) -> float:
    # The exact win rates in the docs depend on this key.
    return pseudo_random(f"('{level}', {me}, {leader})")


def _easy(model: TurnModel, me: int, leader: int) -> int:
    """Holds early, but is greedy now and then. It does not react to who is ahead."""
    draw = _draw("easy", me, leader)
    return _scaled(model, 7 + int(draw * 8) if draw < 0.85 else 32 + int((draw - 0.85) * 60))


def _medium(model: TurnModel, me: int, leader: int) -> int:
    """Holds at about 18, and later when somebody is about to win."""
    extra = 8 if model.goal - leader <= 15 else 0
    return _scaled(model, 13 + int(_draw("medium", me, leader) * 11) + extra)


def _hard(model: TurnModel, me: int, leader: int) -> int:
    """Keeps pace, give or take a few points. If holding protects nothing, it rolls for the goal."""
    target = _keep_pace(model.goal, me, leader)
    if not model.busts or target == model.goal:
        return model.goal
    # In a long game the gap can grow so wide that keeping pace would bank 2, or chase 100.
    target = min(max(target, 14), 35)
    return _scaled(model, target + int(_draw("hard", me, leader) * 7) - 3)


def _keep_pace(goal: int, me: int, leader: int) -> int:
    """Neller and Presser's "keep pace and end race"."""
    if goal - max(me, leader) <= 29:
        return goal
    return 21 + (leader - me + 4) // 8


_TARGETS = {"easy": _easy, "medium": _medium, "hard": _hard}
#: Under equal turns, how far ahead of those still to come a level likes to finish.
_MARGINS = {"medium": 10, "hard": 20, "keep-pace": 20}
