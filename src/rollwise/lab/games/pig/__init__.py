"""Pig in the lab."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle

from rollwise.coach import coach_for
from rollwise.coach.pig import PigCoach
from rollwise.coach.pig.bots import Plan
from rollwise.games.errors import UnreadableError
from rollwise.games.game import ROLL, Move, replaced, rotated
from rollwise.games.pig import BUST, HOLD, Pig, PigState
from rollwise.lab.bots import UserBot
from rollwise.lab.games.adapter import Adapter, Endings, FastPath, FastTurn
from rollwise.lab.games.pig import exact, turns
from rollwise.messages import listed
from rollwise.solvers import Progress


@lru_cache(8)
def _plan(game: Pig, level: str) -> Plan:
    """One plan for a level in any seat, since a plan remembers what it has worked out."""
    coach = coach_for(game)
    assert isinstance(coach, PigCoach)
    return coach.plan(level)


def _after_turn(game: Pig, total: int, holds: bytes, dice: Iterator[int]) -> int | None:
    """The mover's total after a turn played to a plan, or None if the dice run out."""
    turn_score = 0
    for die in dice:
        if die == BUST:
            return 0 if game.wipeout else total
        turn_score += die
        if turn_score >= len(holds) or holds[turn_score]:
            return total + turn_score
    return None


class PigAdapter(Adapter[PigState]):
    game: Pig

    def describe(self, state: PigState) -> str:
        totals, turn_score, seat = state
        assert seat is not None
        mine, *theirs = rotated(totals, seat)
        return f"total {mine} against {listed(theirs)}, turn score {turn_score}"

    def fast_path(self, levels: Sequence[str]) -> FastPath[PigState]:
        game, goal = self.game, self.game.goal
        plans = list(enumerate(_plan(game, level) for level in levels))

        def play(dice: Iterator[int]) -> PigState | None:
            # In the order of play, as plans take them: the mover's total goes to the back.
            totals = game.start().totals
            for seat, plan in cycle(plans):
                if (total := _after_turn(game, totals[0], plan(totals), dice)) is None:
                    break
                totals = (*totals[1:], total)
                if total >= goal:
                    return PigState(rotated(totals, -seat - 1), 0, None)
            return None

        return play

    def endings(
        self, bots: Sequence[str | UserBot[PigState]], progress: Progress
    ) -> Endings[PigState]:
        if len(bots) != 2:
            raise UnreadableError(f"An exact match-up takes two bots, not {len(bots)}.")
        players = [
            turns.of_plan(bot, _plan(self.game, bot))
            if isinstance(bot, str)
            else turns.of_user_bot(self.game, bot)
            for bot in bots
        ]
        return exact.endings(self.game, players, progress)

    def fast_turn(self, level: str) -> FastTurn[PigState]:
        game, plan = self.game, _plan(self.game, level)

        def play(state: PigState, dice: Iterator[int]) -> PigState:
            totals, _, seat = state
            assert seat is not None
            total = _after_turn(game, totals[seat], plan(rotated(totals, seat)), dice)
            assert total is not None
            to_move = None if total >= game.goal else game.next_seat(seat)
            return PigState(replaced(totals, seat, total), 0, to_move)

        return play

    def actions(self) -> tuple[Move, ...]:
        return ROLL, HOLD

    def observe(self, state: PigState, seat: int) -> Sequence[int]:
        totals, turn_score, to_move = state
        goal = self.game.goal
        if to_move is None or turn_score > goal:
            totals, turn_score = tuple(min(total, goal) for total in totals), min(turn_score, goal)
        return (*rotated(totals, seat), turn_score, to_move == seat)

    def highest(self) -> Sequence[int]:
        return (*[self.game.goal] * (self.game.seats + 1), 1)
