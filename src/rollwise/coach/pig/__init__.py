"""Pig's coach."""

from collections.abc import Callable, Mapping
from functools import cached_property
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
from rollwise.messages import msg
from rollwise.solvers import Progress
from rollwise.solvers.pig import is_exact, is_solved, supported_model, supports
from rollwise.solvers.pig.model import TurnModel

if TYPE_CHECKING:
    from rollwise.solvers.pig.odds import PigOdds


class PigCoach(Coach[PigState, "PigOdds"]):
    game: Pig
    position_options = (
        Option("turn", "number", "Your turn score. Default: 0.", "N", label=msg("Turn Score")),
        Option("me", "number", "Your total score.", "N", label=msg("Your Total Score")),
        Option(
            "them",
            "list",
            "Your opponent's total, or several in the order of play.",
            "N",
            label=msg("Their Total Score"),
            hint=msg("For several: 40, 62, in order of play"),
            default=0,
        ),
    )

    @classmethod
    def supports(cls, game: Game[PigState]) -> bool:
        return isinstance(game, Pig) and supports(game)

    @cached_property
    def _model(self) -> TurnModel:
        return supported_model(self.game)

    def parse_level(self, text: object) -> str:
        return bots.parse_level(text, self.levels)

    def bot(self, level: str = DEFAULT_LEVEL) -> Callable[[PigState], Move]:
        return bots.following(self.game, self.plan(level))

    def needs_values(self, level: str) -> bool:
        return level == "best"

    def plan(self, level: str) -> bots.Plan:
        """A level's play for a whole turn at once, which is all that a simulation needs."""
        level = self.parse_level(level)
        if level == "best":
            return bots.perfect_plan(self.game, lambda totals: self.solved.turn(totals).holds)
        return bots.simple_plan(self.game, level)

    @property
    def exact(self) -> bool:
        return is_exact(self.game)

    @property
    def stored(self) -> bool:
        return self.ready or is_solved(self.game)

    @property
    def costs(self) -> Costs:
        goal, seats = self.game.goal, self.game.seats
        solve = 0.0 if self._model.wipeouts else 0.15 + 8 * (goal / 1000) ** 3
        return Costs(solve, turn=seats * (4e-5 + goal * 2.5e-7), move=8e-5)

    def _warm_up(self, solving: bool) -> None:
        import_module("rollwise.solvers.pig.odds")
        if solving and not self._model.wipeouts:
            from rollwise.solvers.pig.values import warm_up

            warm_up(self._model)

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
        return why(self.solved, totals, state.turn_score)

    @classmethod
    def read_position(
        cls, game: Game[PigState], position: Mapping[str, Any]
    ) -> tuple[Pig, PigState]:
        assert isinstance(game, Pig)

        model = supported_model(game)

        def total(typed: object, what: str) -> int:
            what = msg("While a game to {goal} goes on, {what}", goal=game.goal, what=what)
            return _read_score(model, typed, game.goal - 1, what)

        totals = me_and_them(position, msg("your total score"), msg("their total score"), total)
        with about("turn"):
            turn_score = _read_score(
                model, position.get("turn", 0), 1_000_000, msg("The turn score")
            )
        with about("them"):
            seated = game if game.seats == len(totals) else game.from_rules(game.rules, len(totals))
        return seated, PigState(totals, turn_score)


def _read_score(model: TurnModel, typed: object, most: int, what: str) -> int:
    score = parse_number(typed, 0, most, what)
    if score >= model.goal or score in model.totals:
        return score
    if score == 1 and model.dice == 1:
        raise UnreadableError(
            msg("{what} cannot be 1: a 1 scores nothing and ends the turn.", what=what)
        )
    raise UnreadableError(
        msg("{what} cannot be {score}: no rolls add up to that.", what=what, score=score)
    )
