"""Pig's kinds of error, and its chart."""

import math
from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any, ClassVar

from rollwise.coach.base import Coach
from rollwise.coach.pig import PigCoach, bot_losses
from rollwise.coach.pig.position import PigReader
from rollwise.coach.training.chart import HoldGridView, StrategyChart
from rollwise.coach.training.trainer import SMALL_SLIPS, ErrorKind, Trainer
from rollwise.games.game import Json, Move, rotated
from rollwise.games.parsing import parse_number
from rollwise.games.pig import HOLD, Pig, PigState
from rollwise.text.messages import msg

#: A hold that ends within this many points of the goal counts as stopping just short.
_NEAR = 20
_USUAL_ROWS, _MOST_ROWS = 20, 100
_EARLY, _LATE = f"{SMALL_SLIPS}-holding", f"{SMALL_SLIPS}-rolling"


class PigTrainer(Trainer[PigState]):
    game: Pig
    kinds: ClassVar = {
        "banking-behind": ErrorKind(
            msg("Banking too early when behind"),
            msg("The further behind you are, the longer you must roll: small banks lose slowly."),
        ),
        "banking-early": ErrorKind(
            msg("Banking too early when level or ahead"),
            msg("A lead is no reason to stop at once: a small turn score risks little."),
        ),
        "stopping-short": ErrorKind(
            msg("Stopping just short of the goal"),
            msg("Near the goal, roll for the win: a hold gives the others another turn."),
        ),
        "pushing-ahead": ErrorKind(
            msg("Rolling on when ahead"),
            msg("When a hold leaves you in front, bank sooner and let the others take the risks."),
        ),
        "pushing-behind": ErrorKind(
            msg("Rolling too long to catch up"),
            msg("You need not close the gap in one turn: bank a big turn score."),
        ),
        "passing-up-the-win": ErrorKind(
            msg("Rolling when a hold wins"), msg("Add your turn score to your total before a roll.")
        ),
    }
    slips: ClassVar = {
        _EARLY: ErrorKind(
            msg("Holding a little too soon"),
            msg("Each was a close call. The strategy chart shows how far to roll on."),
        ),
        _LATE: ErrorKind(
            msg("Rolling a little too long"),
            msg("Each was a close call. The strategy chart shows where to stop."),
        ),
    }

    def slip_of(self, move: Move) -> str:
        return _EARLY if move == HOLD else _LATE

    def kind_of(self, state: PigState, move: Move, best: Move) -> str:
        me, *others = rotated(state.totals, state.to_move or 0)
        banked, leader = me + state.turn_score, max(others)
        if move != HOLD:
            if self.game.hold_wins(state):
                return "passing-up-the-win"
            return "pushing-ahead" if banked > leader else "pushing-behind"
        if me < leader:
            return "banking-behind"
        near = self.game.goal - banked <= min(_NEAR, self.game.goal // 4)
        return "stopping-short" if near else "banking-early"

    def turn_loss(
        self, coach: Coach[PigState, Any], level: str
    ) -> Callable[[PigState, Random], float]:
        assert isinstance(coach, PigCoach)
        plans = coach.bots.plans(level)
        return lambda state, _: bot_losses.turn_loss(coach, plans[state.to_move or 0], state)

    def usual_losses(self, levels: Iterable[str]) -> dict[str, float]:
        if self.game.seats > 2:
            return {}
        return {level: bot_losses.loss_against_best(self.game, level) for level in levels}

    def write(self, state: PigState) -> Json:
        assert state.to_move is not None
        me, *them = rotated(state.totals, state.to_move)
        seat = {"seat": state.to_move + 1} if self.game.equal_turns else {}
        return {"me": me, "them": them, "turn": state.turn_score, **seat}

    def read(self, written: Mapping[str, Any]) -> tuple[Pig, PigState]:
        return PigReader(self.game).read(written)

    def is_obvious(self, state: PigState) -> bool:
        return state.turn_score < min(14, self.game.goal // 4)

    def chart(self, coach: Coach[PigState, Any], step: int | None) -> StrategyChart:
        assert isinstance(coach, PigCoach)
        goal = self.game.goal
        if step is None:
            step = math.ceil(goal / _USUAL_ROWS)
        step = parse_number(step, math.ceil(goal / _MOST_ROWS), goal, msg("The chart's step"))
        totals = list(range(0, goal, step))
        titles = [msg("When to hold")]
        if self.game.equal_turns:
            titles = [msg("When to hold, if you go first"), msg("When to hold, if you go second")]

        def first_hold(plan: bytes, me: int) -> int | None:
            score = found if (found := plan.find(1, 1)) > 0 else len(plan)
            return None if me + score == goal else score

        grids: list[HoldGridView] = [
            {
                "title": title,
                "hold_at": [[first_hold(plan((me, them)), me) for them in totals] for me in totals],
            }
            for title, plan in zip(titles, coach.bots.plans("best"), strict=False)
        ]
        how = msg(
            "For two players. Find your total and theirs, and hold once your turn score reaches "
            "the number there. Where there is none, roll until you reach the goal."
        )
        return {"how": how, "totals": totals, "grids": grids}
