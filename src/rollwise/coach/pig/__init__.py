"""Pig's coach."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from rollwise.coach.advice import Advice, SeatValues
from rollwise.coach.base import DEFAULT_LEVEL, UNCHECKED, Coach, Costs, NoSolverError
from rollwise.coach.bots import pig as bots
from rollwise.coach.pig import last_round, reasons
from rollwise.coach.positions import me_and_them
from rollwise.games.errors import UnreadableError, about
from rollwise.games.game import ROLL, Game, Move, Option, rotated
from rollwise.games.parsing import parse_number
from rollwise.games.pig import HOLD, Pig, PigState
from rollwise.solvers import Needs, Progress
from rollwise.solvers.cores import core_count
from rollwise.solvers.pig import is_exact, is_solved, solve_seconds, supported_model, supports
from rollwise.solvers.pig.model import TurnModel, fits_at, is_checked
from rollwise.solvers.rule_checks import has_own_play
from rollwise.text.messages import msg

if TYPE_CHECKING:
    from rollwise.solvers.pig.odds import PigOdds

#: A solve of more CPU seconds than this runs only when it is asked for.
LONGEST_UNASKED = 10
_NUMBA_BYTES = 150 * 2**20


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
        Option(
            "seat",
            "text",
            "With --equal-turns: your seat, where 1 begins each round. Default: the first that "
            "fits the totals.",
            "N",
            label=msg("Your seat"),
            hint=msg("1 begins each round"),
            adapt=lambda game, field: field if game.equal_turns else None,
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
        return bots.following(self.game, self.plans(level))

    def needs_values(self, level: str) -> bool:
        return level == "best" and self.has_solver

    def bot_meanwhile(self, level: str) -> Callable[[PigState], Move]:
        return self.bot("hard" if level == "best" else level)

    def plan(self, level: str, seat: int = 0) -> bots.Plan:
        """A level's play for a whole turn at once, which is all that a simulation needs."""
        level = self.parse_level(level)
        if not self.needs_values(level):
            return bots.simple_plan(self.game, "hard" if level == "best" else level, seat)

        def holds(totals: tuple[int, ...]) -> list[bool]:
            return self.solved.at(PigState(rotated(totals, -seat), 0, seat))[0].holds

        return bots.perfect_plan(self.game, holds)

    def plans(self, level: str) -> list[bots.Plan]:
        """A level's plan for each seat."""
        return bots.for_each_seat(self.game, partial(self.plan, level))

    @cached_property
    def _is_long(self) -> bool:
        return solve_seconds(self._model) > LONGEST_UNASKED

    @property
    def has_solver(self) -> bool:
        return not self._is_long or self.stored

    @property
    def exact(self) -> bool:
        return is_exact(self.game)

    @property
    def note(self) -> str:
        return super().note if is_checked(self.game, self._model) else UNCHECKED

    @cached_property
    def _has_own_play(self) -> bool:
        return has_own_play(self.game, Pig)

    @property
    def stored(self) -> bool:
        return self.ready or is_solved(self.game)

    @property
    def costs(self) -> Costs:
        goal, seats = self.game.goal, self.game.seats
        turn = seats * (4e-5 + goal * 2.5e-7)
        if self.game.equal_turns:
            turn = seats * (6e-4 + goal * 2e-6)
        elif self.game.two_dice:
            turn *= 4
        return Costs(solve_seconds(self._model), turn, move=8e-5)

    @property
    def long_solve(self) -> Needs | None:
        needs = self.needs()
        return needs and needs._replace(seconds=solve_seconds(self._model), cores=1)

    def needs(self, fresh: bool = False) -> Needs | None:
        if not self._is_long or (self.stored and not fresh):
            return None
        cores, table = core_count(), 8 * self.game.goal**2 * (2 if self.game.equal_turns else 1)
        seconds, memory = solve_seconds(self._model) / cores, _NUMBA_BYTES + 3 * table
        return Needs(seconds, cores, memory, table, done=0.0, resumes=False)

    def _warm_up(self, solving: bool) -> None:
        import_module("rollwise.solvers.pig.equal_turns")
        if solving and not self._model.all_or_nothing:
            from rollwise.solvers.pig.values import warm_up

            warm_up(self._model)

    def _load(self, fresh: bool, progress: Progress | None) -> "PigOdds":
        from rollwise.solvers.pig.equal_turns import EqualTurnsOdds
        from rollwise.solvers.pig.odds import PigOdds

        return (EqualTurnsOdds if self.game.equal_turns else PigOdds)(self.game, fresh, progress)

    def _unsolved(self) -> NoSolverError:
        return NoSolverError(
            msg(
                "These rules take about {seconds:,.0f} s to solve, so they have no hints and no "
                "review yet. To solve them, run rollwise solve pig with these rules in a terminal.",
                seconds=solve_seconds(self._model),
            )
        )

    def move_values(self, state: PigState) -> dict[Move, SeatValues]:
        _, turn_score, seat = state
        assert seat is not None
        if self._has_own_play and not fits_at(self.game, self._model, state):
            raise super()._unsolved()
        turn, score = self.solved.at(state)
        roll, hold = (
            tuple(player[score] for player in rotated(players, -seat))
            for players in (turn.roll, turn.hold)
        )
        if not turn_score:
            return {ROLL: roll}
        return {HOLD: hold, ROLL: roll} if turn.holds[score] else {ROLL: roll, HOLD: hold}

    def explain(self, state: PigState, move: Move, advice: Advice) -> str:
        if reason := last_round.why(self.game, self.solved, state, advice):
            return reason
        why = reasons.why_hold if advice.best == HOLD else reasons.why_roll
        return why(self.solved, state)

    def read_turn(self, state: PigState, turn: Mapping[str, object]) -> PigState:
        return state._replace(turn_score=_read_turn_score(self._model, turn))

    @classmethod
    def read_position(
        cls, game: Game[PigState], position: Mapping[str, Any]
    ) -> tuple[Pig, PigState]:
        assert isinstance(game, Pig)

        model, theirs = supported_model(game), msg("their total score")

        def total(typed: object, what: str) -> int:
            if game.equal_turns and what == theirs:
                return _read_score(model, typed, 1_000_000, msg("Their total score"))
            what = msg("While a game to {goal} goes on, {what}", goal=game.goal, what=what)
            return _read_score(model, typed, game.goal - 1, what)

        totals = me_and_them(position, msg("your total score"), theirs, total)
        turn_score = _read_turn_score(model, position)
        with about("them"):
            seated = game if game.seats == len(totals) else game.from_rules(game.rules, len(totals))
        with about("seat"):
            seat = _read_seat(seated, totals, position.get("seat", ""))
        return seated, PigState(rotated(totals, -seat), turn_score, seat)


def _read_turn_score(model: TurnModel, position: Mapping[str, object]) -> int:
    with about("turn"):
        return _read_score(model, position.get("turn", 0), 1_000_000, msg("The turn score"))


def _read_seat(game: Pig, totals: tuple[int, ...], typed: object) -> int:
    """The mover's seat, from 0. Whoever has banked the goal must sit earlier in the round."""
    past_goal = [place for place, total in enumerate(totals) if total >= game.goal]
    earliest = game.seats - past_goal[0] if past_goal else 0
    if typed == "":
        return earliest
    if not game.equal_turns:
        raise UnreadableError(msg("Your seat matters only with equal turns."))
    seat = parse_number(typed, 1, game.seats, msg("Your seat")) - 1
    if seat < earliest:
        raise UnreadableError(
            msg(
                "Whoever has banked {total} has had their last turn, so your seat is {seat} or "
                "later.",
                total=totals[past_goal[0]],
                seat=earliest + 1,
            )
        )
    return seat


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
