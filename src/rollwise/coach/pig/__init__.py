"""Pig's coach."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

from rollwise.coach.advice import Advice
from rollwise.coach.base import DEFAULT_LEVEL, Coach, Costs, Values
from rollwise.coach.pig import bots, reasons
from rollwise.coach.positions import me_and_them
from rollwise.games.errors import UnreadableError, about
from rollwise.games.game import ROLL, Game, Move, Option, rotated
from rollwise.games.parsing import parse_number
from rollwise.games.pig import HOLD, Pig, PigState
from rollwise.solvers import Progress
from rollwise.solvers.pig import is_exact, is_solved

if TYPE_CHECKING:
    from rollwise.solvers.pig.odds import PigOdds


class PigCoach(Coach[PigState, "PigOdds"]):
    game: Pig
    position_options = (
        Option("me", "number", "Your total score.", "N"),
        Option("them", "list", "Your opponent's total, or several in the order of play.", "N"),
        Option("turn", "number", "Your turn score. Default: 0.", "N"),
    )

    def parse_level(self, text: object) -> str:
        return bots.parse_level(text, self.levels)

    def bot(self, level: str = DEFAULT_LEVEL) -> Callable[[PigState], Move]:
        plan = self.plan(level)

        def move(state: PigState) -> Move:
            totals, turn_score, seat = state
            assert seat is not None
            if not turn_score:
                return ROLL
            holds = plan(rotated(totals, seat))
            return HOLD if turn_score >= len(holds) or holds[turn_score] else ROLL

        return move

    def needs_values(self, level: str) -> bool:
        return level == "best"

    def plan(self, level: str) -> bots.Plan:
        """A level's play for a whole turn at once, which is all that a simulation needs."""
        level = self.parse_level(level)
        return bots.plan(self.game, level, lambda totals: self.solved.turn(totals).holds)

    @property
    def exact(self) -> bool:
        return is_exact(self.game)

    @property
    def stored(self) -> bool:
        return self.ready or is_solved(self.game)

    @property
    def costs(self) -> Costs:
        goal, seats = self.game.goal, self.game.seats
        solve = 0.0 if self.game.wipeout else 0.05 + 6 * (goal / 1000) ** 3
        return Costs(solve, turn=seats * (4e-5 + goal * 2.5e-7), move=8e-5)

    def _warm_up(self, solving: bool) -> None:
        import_module("rollwise.solvers.pig.odds")
        if solving and not self.game.wipeout:
            from rollwise.solvers.pig.values import warm_up

            warm_up()

    def _load(self, fresh: bool, progress: Progress | None) -> "PigOdds":
        from rollwise.solvers.pig.odds import PigOdds

        return PigOdds(self.game, fresh, progress)

    def move_values(self, state: PigState) -> dict[Move, Values]:
        totals, turn_score, seat = state
        assert seat is not None
        turn = self.solved.turn(rotated(totals, seat))
        score = min(turn_score, len(turn.holds) - 1)
        roll, hold = (
            tuple(player[score] for player in rotated(players, -seat))
            for players in (turn.roll, turn.hold)
        )
        if not turn_score:
            return {ROLL: roll}
        return {HOLD: hold, ROLL: roll} if turn.holds[score] else {ROLL: roll, HOLD: hold}

    def explain(self, state: PigState, move: Move, advice: Advice) -> str:
        seat = state.to_move
        assert seat is not None
        totals = rotated(state.totals, seat)
        why = reasons.why_hold if advice.best == HOLD else reasons.why_roll
        return why(self.game, totals, state.turn_score, self.solved.turn(totals))

    @classmethod
    def read_position(
        cls, game: Game[PigState], position: Mapping[str, Any]
    ) -> tuple[Pig, PigState]:
        assert isinstance(game, Pig)

        def total(typed: object, what: str) -> int:
            return _read_score(typed, game.goal - 1, f"While a game to {game.goal} goes on, {what}")

        totals = me_and_them(position, "total score", total)
        with about("turn"):
            turn_score = _read_score(position.get("turn", 0), 1_000_000, "The turn score")
        with about("them"):
            return Pig.from_rules(game.rules, len(totals)), PigState(totals, turn_score)


def _read_score(typed: object, most: int, what: str) -> int:
    score = parse_number(typed, 0, most, what)
    if score == 1:
        raise UnreadableError(f"{what} cannot be 1: a 1 scores nothing and ends the turn.")
    return score
