"""Yacht played for points. The account of a game is kept in these, whatever the seats."""

import time
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from rollwise.coach.advice import Advice, Chances, SeatValues, ranked
from rollwise.coach.base import DEFAULT_LEVEL, Coach, Costs
from rollwise.coach.bots import yacht as bots
from rollwise.coach.grades import ERRORS, Grade
from rollwise.coach.solution import Distribution, SolutionDetails, SolveResult
from rollwise.coach.yacht.chances import ESTIMATE_ERROR
from rollwise.coach.yacht.options import OPTIONS
from rollwise.coach.yacht.position import read_position, read_turn
from rollwise.games.game import ROLL, Game, Move, replaced
from rollwise.games.yacht import Yacht, YachtState
from rollwise.games.yacht.rulesets import Card
from rollwise.solvers import Needs, Progress
from rollwise.solvers import yacht as solvers
from rollwise.solvers.rule_checks import has_own_play
from rollwise.solvers.yacht import sizes
from rollwise.text.messages import joined, msg

if TYPE_CHECKING:
    from rollwise.solvers.yacht.solitaire import Solitaire
    from rollwise.solvers.yacht.turn.values import TurnValues

#: How much of a move's loss may be the estimate's own error: see docs/solvers.md.
POINTS_ERROR = 3.0
#: It names no command or button, because every front end shows it.
UNSOLVED = msg("Making them all exact takes a long solve, which has not been run.")


class PointsCoach(Coach[YachtState, "Solitaire"]):
    game: Yacht
    unit = "points"
    position_options = OPTIONS

    def __init__(self, game: Yacht) -> None:
        super().__init__(game)
        self._size = sizes.size_of(game.ruleset)
        self._exact = sizes.can_be_exact(game.ruleset)
        # A review asks about each position several times over.
        self._turn = lru_cache(32)(self._new_turn)
        self._final_totals = lru_cache(32)(self._new_final_totals)
        self._points = lru_cache(8)(self._new_points)
        self._move_values = lru_cache(8)(self._new_move_values)

    @classmethod
    def supports(cls, game: Game[YachtState]) -> bool:
        assert isinstance(game, Yacht)
        # The solvers read only the rule set, so they cannot see a rule that a subclass adds.
        return not has_own_play(game, Yacht, "offers") and solvers.supports(game.ruleset)

    @cached_property
    def solved(self) -> "Solitaire":
        """It solves what it needs when it is asked, which near the end of a game is little."""
        from rollwise.solvers.yacht.solitaire import Solitaire

        return Solitaire(self.game.ruleset, estimate=not self._exact)

    def _new_turn(self, card: Card) -> "TurnValues":
        return self.solved.turn(card)

    def bot(self, level: str = DEFAULT_LEVEL) -> Callable[[YachtState], Move]:
        weaker = bots.LEVELS.get(self.parse_level(level))

        def move(state: YachtState) -> Move:
            if not state.dice:
                return ROLL
            if not state.rolls_left and len(legal := self.game.legal_moves(state)) == 1:
                return legal[0]
            if not weaker:
                return self._best(state)
            return bots.choose(self.game, state, self._turn(state.card), weaker)

        return move

    def bot_meanwhile(self, level: str) -> Callable[[YachtState], Move]:
        return bots.by_rule_of_thumb(self.game, level)

    def _best(self, state: YachtState) -> Move:
        return self._turn(state.card).best(state.dice, state.rolls_left)

    @property
    def exact(self) -> bool:
        return self._exact

    @property
    def outdated(self) -> bool:
        return not self._size.is_quick and self._exact != sizes.can_be_exact(self.game.ruleset)

    @property
    def stored(self) -> bool:
        return self.ready or sizes.is_solved(self.game.ruleset)

    def is_quick(self, state: YachtState) -> bool:
        return self.ready or all(sizes.is_end(self.game.ruleset, card) for card in state.cards)

    @property
    def costs(self) -> Costs:
        rules, size = self.game.ruleset, self._size
        solve = 0.15 + size.seconds if size.is_quick else sizes.estimate_seconds(rules)
        # Unless the whole game is held in memory, one turn of each game must solve its end.
        turn = 0.0005 if size.is_small else 0.02
        return Costs(solve=solve, turn=turn * sizes.effort(rules))

    @property
    def long_solve(self) -> Needs | None:
        if self._exact or not self._size.is_in_reach:
            return None
        seconds, memory = self._size
        return Needs(seconds, 1, memory, memory, 0.0)

    def needs(self, fresh: bool = False) -> Needs | None:
        from rollwise.solvers.yacht.solitaire import long_solve

        return long_solve(self.game.ruleset).needs(fresh) if self._is_long(fresh) else None

    def _is_long(self, fresh: bool) -> bool:
        return self._size.is_in_reach and not self._size.is_quick and (fresh or not self._exact)

    def solve(self, fresh: bool = False, progress: Progress | None = None) -> SolveResult:
        from rollwise.solvers.yacht.solitaire import long_solve

        if not self._is_long(fresh):
            return super().solve(fresh, progress)
        began = time.perf_counter()
        long_solve(self.game.ruleset).solve(fresh, progress)
        return PointsCoach(self.game).solve()._replace(seconds=time.perf_counter() - began)

    def _warm_up(self, solving: bool) -> None:
        from rollwise.solvers.yacht.points.backwards import warm_up

        if solving and self._size.is_quick:
            warm_up(self.solved.layout)

    def _load(self, fresh: bool, progress: Progress | None) -> "Solitaire":
        self.solved.prepare(fresh, progress)
        return self.solved

    def _describe(self, values: SeatValues) -> tuple[str, SolutionDetails]:
        if self._exact:
            return msg("Perfect play averages {points:.4f} points.", points=values[0]), {}
        said = msg(
            "Perfect play averages an estimated {points:.0f} points. These rules are too large to "
            "solve whole, so only the end of each game is exact.",
            points=values[0],
        )
        return said, {}

    def values(self, state: YachtState) -> SeatValues:
        """Each seat's final total, on average."""
        values = self._final_totals(state.cards)
        if state.to_move is None or not state.dice:
            return values
        rolled = self._turn(state.card).rolled(state.dice, state.rolls_left)
        return replaced(values, state.to_move, self.game.ruleset.total(state.card) + rolled)

    def _new_final_totals(self, cards: tuple[Card, ...]) -> SeatValues:
        total, to_come = self.game.ruleset.total, self.solved.to_come
        return tuple(total(card) + to_come(card) for card in cards)

    def move_values(self, state: YachtState) -> dict[Move, SeatValues]:
        return self._move_values(state)

    def _new_move_values(self, state: YachtState) -> dict[Move, SeatValues]:
        assert state.to_move is not None
        values, so_far = self._final_totals(state.cards), self.game.ruleset.total(state.card)
        before, after = values[: state.to_move], values[state.to_move + 1 :]
        return {
            move: (*before, so_far + points, *after) for move, points in self._points(state).items()
        }

    def _new_points(self, state: YachtState) -> dict[Move, float]:
        """The points still to come after each legal move, best first."""
        if not state.dice:
            return {ROLL: self.solved.to_come(state.card)}
        turn = self._turn(state.card)
        values = turn.moves(state.dice, state.rolls_left)
        # Among equally good moves the bot's choice comes first: it scores rather than rolls again.
        order = sorted(values, key=values.__getitem__, reverse=True)
        best = {turn.best(state.dice, state.rolls_left): values[order[0]]}
        return best | {move: values[move] for move in order if move not in best}

    @property
    def note(self) -> str:
        if not self._exact:
            return joined([msg("Values are estimated final totals, on average."), self._until])
        return msg("Values are final totals on average, exact with perfect play from here on.")

    def _advise(self, state: YachtState, seat: int) -> Advice:
        note = msg("Values are the points still to come, this turn's included, on average.")
        if self._has_exact_points(state):
            exactly = self._exact or state.dice
            points = self._points(state) if exactly else {ROLL: self._turn(state.card).value}
            return Advice("points", True, ranked(points), note)
        note = msg("Values are estimates of the points still to come, this turn's included.")
        return Advice("points", False, ranked(self._points(state)), joined([note, self._until]))

    def _has_exact_points(self, state: YachtState) -> bool:
        return self._exact or self.solved.is_end(state.card)

    @property
    def _until(self) -> str:
        boxes = sizes.end_boxes(self.game.ruleset)
        end = msg("They are exact in the last {boxes} boxes.", boxes=boxes)
        return joined([end, UNSOLVED]) if self.long_solve else end

    def adjust_grade(self, state: YachtState, move: Move, advice: Advice, given: Grade) -> Grade:
        """An estimate forgives a loss within its own error."""
        cost = advice.cost(move)
        error = POINTS_ERROR if cost.unit == "points" else self._chance_error
        return "good" if not cost.exact and given in ERRORS and cost.size < error else given

    @property
    def _chance_error(self) -> float:
        """How much of a move's estimated loss of chance is forgiven."""
        return ESTIMATE_ERROR

    def chances(self, state: YachtState, quick: bool = False) -> Chances | None:
        return None

    def distribution(self, asked: bool = False, progress: Progress | None = None) -> Distribution:
        from rollwise.solvers.yacht.totals.distribution import estimated_totals, exact_totals

        rules = self.game.ruleset
        if sizes.has_distribution(rules, asked):
            return Distribution(exact_totals(rules, progress=progress).tolist(), True)
        return Distribution(estimated_totals(rules).tolist(), False)

    @property
    def distribution_seconds(self) -> float:
        return sizes.seconds_to_distribution(self.game.ruleset)

    def explain(self, state: YachtState, move: Move, advice: Advice) -> str:
        from rollwise.coach.yacht.reasons import why_better

        return why_better(self.solved, self._turn(state.card), state, move, advice.best)

    def _points_explain(self, state: YachtState, move: Move, advice: Advice) -> bool:
        """Whether the hint's better average is the reason to prefer it to a move."""
        points = self._points(state)
        return advice.cost(move).unit == "points" or points[advice.best] > points[move] + 0.01

    @property
    def needs_only_the_scores(self) -> bool:
        return not self.game.ruleset.saved_rolls

    def read_turn(self, state: YachtState, turn: Mapping[str, object]) -> YachtState:
        assert state.to_move is not None
        card, dice, rolls_left = read_turn(self.game.ruleset, state.card, turn)
        return YachtState(
            replaced(state.cards, state.to_move, card), dice, rolls_left, state.to_move
        )

    @classmethod
    def read_position(
        cls, game: Game[YachtState], position: Mapping[str, Any]
    ) -> tuple[Yacht, YachtState]:
        assert isinstance(game, Yacht)
        return read_position(game, position)
