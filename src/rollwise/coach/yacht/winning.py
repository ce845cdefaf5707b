"""Yacht against opponents: hints, the best bot and grades go by the chance of winning."""

import time
from functools import lru_cache
from typing import TYPE_CHECKING

from rollwise.coach.advice import Advice, Chances, SeatValues, ranked
from rollwise.coach.base import Costs
from rollwise.coach.grades import Grade, Unit
from rollwise.coach.solution import SolveResult
from rollwise.coach.wording import percent
from rollwise.coach.yacht.chances import ESTIMATE_ERROR, TIE, clamped, ranked_chances
from rollwise.coach.yacht.points import PointsCoach
from rollwise.coach.yacht.target import TargetCoach
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Game, Move
from rollwise.games.yacht import Yacht, YachtState
from rollwise.games.yacht.rulesets import Card
from rollwise.solvers import Needs, Progress
from rollwise.solvers.yacht import sizes
from rollwise.text.messages import joined, msg

if TYPE_CHECKING:
    from rollwise.solvers.yacht.duel.whole_game import WholeGame
    from rollwise.solvers.yacht.solitaire import Solitaire
    from rollwise.solvers.yacht.turn.values import TurnValues

_EXACT = msg("Values are exact chances of winning, with a tie as half a win.")
_ESTIMATED = msg("Values are estimated chances of winning, with a tie as half a win.")
_GRADED_BY_WINNING = msg("Choices are graded by the chance of winning.")


class WinningCoach(PointsCoach):
    def __init__(self, game: Yacht) -> None:
        super().__init__(game)
        self._win_turn = lru_cache(32)(self._new_win_turn)
        self._shares = lru_cache(32)(self._new_shares)
        self._advice = lru_cache(4)(self._new_advice)

    @classmethod
    def for_game(cls, game: Game[YachtState]) -> PointsCoach:
        assert isinstance(game, Yacht)
        if game.target is not None:
            return TargetCoach(game)
        return cls(game) if game.seats > 1 else PointsCoach(game)

    @property
    def stored(self) -> bool:
        from rollwise.solvers.yacht.winning import is_prepared

        return self.ready or is_prepared(self.game.ruleset)

    @property
    def costs(self) -> Costs:
        alone, seats, rules = super().costs, self.game.seats, self.game.ruleset
        # With two seats, one turn of each game must solve the endgame. This is the average turn.
        turn = 0.01 if seats == 2 else 0.001 * seats
        # Estimates take two more solves, for the spread of each total.
        spread = 2 * alone.solve if self._size.is_small else 3 * sizes.estimate_seconds(rules)
        turn = turn * sizes.effort(rules) + (0 if self._size.is_small else 3 * alone.turn)
        return alone._replace(solve=alone.solve + spread, turn=turn)

    def _load(self, fresh: bool, progress: Progress | None) -> "Solitaire":
        from rollwise.solvers.yacht.winning import prepare

        prepare(self.game.ruleset, progress)
        return super()._load(fresh, progress if fresh else None)

    def _whole_game(self) -> "WholeGame":
        from rollwise.solvers.yacht.duel.whole_game import whole_game

        if self.game.seats > 2:
            raise UnreadableError(
                msg("Yacht can be solved for 1 or 2 players, not {seats}.", seats=self.game.seats)
            )
        return whole_game(self.game.ruleset)

    def needs(self, fresh: bool = False) -> Needs | None:
        whole = self._whole_game()
        return whole.needs(fresh) if fresh or not whole.is_finished else None

    def solve(self, fresh: bool = False, progress: Progress | None = None) -> SolveResult:
        """The whole two-player game. It takes minutes, so `prepare` never starts it."""
        began = time.perf_counter()
        (whole := self._whole_game()).solve(fresh, progress)
        value = whole.first_players_chance()
        sentence = msg(
            "With perfect play, the first player wins {chance} of games, "
            "a tie counting as half. Hints and the best bot now use these values.",
            chance=percent(value, decimals=2),
        )
        return SolveResult(value, True, sentence, {}, time.perf_counter() - began)

    def _new_win_turn(self, cards: tuple[Card, ...], seat: int, estimate: bool) -> "TurnValues":
        from rollwise.solvers.yacht.winning import win_turn

        return win_turn(self.game.ruleset, cards, seat, estimate=estimate)

    def _new_shares(self, cards: tuple[Card, ...], seat: int) -> SeatValues:
        """Each seat's share of the games that the mover does not win. They add up to 1."""
        from rollwise.solvers.yacht.totals.estimate import chances

        if len(cards) == 2:
            return float(seat), float(1 - seat)
        rules = self.game.ruleset
        totals = [rules.total(card) for card in cards]
        # The tiny addition shares equally when the estimate gives no other seat any chance.
        others = chances(rules, cards, [total - max(totals) for total in totals]) + 1e-30
        others[seat] = 0
        return tuple((others / others.sum()).tolist())

    def _turn_to_win(self, state: YachtState, estimate: bool = False) -> "TurnValues":
        return self._win_turn(state.cards, state.to_move, estimate)

    def chances(self, state: YachtState, quick: bool = False) -> Chances | None:
        seat = state.to_move
        if seat is None:
            return Chances(self._outcome(state), True)
        if quick and not self.ready:
            return None
        from rollwise.solvers.yacht.winning import needs_solving

        if quick and needs_solving(self.game.ruleset, state.cards, seat):
            return None
        turn = self._turn_to_win(state)
        mine = clamped(turn.rolled(state.dice, state.rolls_left) if state.dice else turn.value)
        shares = enumerate(self._shares(state.cards, seat))
        found = tuple(mine if each == seat else (1 - mine) * share for each, share in shares)
        return Chances(found, turn.exact)

    @property
    def advice_unit(self) -> Unit:
        return "win"

    @property
    def note(self) -> str:
        return joined([super().note, _GRADED_BY_WINNING])

    def _advise(self, state: YachtState, seat: int) -> Advice:
        return self._advice(state)

    def _new_advice(self, state: YachtState) -> Advice:
        turn, points = self._turn_to_win(state), self._points(state)
        note = _EXACT if turn.exact else _ESTIMATED
        wins = ranked_chances(turn, state, points)
        if len(wins) > 1 and len(set(wins.values())) == 1:
            note = joined([note, msg("No move changes that, so they are in order of points.")])
        moves, exact_points = ranked(wins, points), self._has_exact_points(state)
        return Advice("win", turn.exact, moves, note, exact_points=exact_points)

    def _best(self, state: YachtState, estimate: bool = False) -> Move:
        turn = self._turn_to_win(state, estimate)
        # Points only break ties.
        if state.dice and (move := turn.clear_best(state.dice, state.rolls_left, TIE)):
            return move
        return next(iter(ranked_chances(turn, state, self._points(state))))

    def adjust_grade(self, state: YachtState, move: Move, advice: Advice, given: Grade) -> Grade:
        """Never blame a player for following a hint.

        With two seats, hints are exact once the whole game is solved and estimates until then. It
        may be solved, or its values removed, between a hint and the review. So exact values also
        accept the estimate's move, and an estimate forgives a loss within its own error.
        """
        if advice.exact and given != "best" and self._was_the_estimate(state, move):
            return "best"
        return super().adjust_grade(state, move, advice, given)

    @property
    def _chance_error(self) -> float:
        from rollwise.solvers.yacht.duel.whole_game import can_be_solved

        rules = self.game.ruleset
        # Win chances that rest on estimated points are no surer than those.
        may_change = not self.exact or (self.game.seats == 2 and can_be_solved(rules))
        return ESTIMATE_ERROR if may_change else 0.0

    def _was_the_estimate(self, state: YachtState, move: Move) -> bool:
        from rollwise.solvers.yacht.winning import is_endgame

        assert state.to_move is not None
        always_exact = is_endgame(self.game.ruleset, state.cards, state.to_move)
        return not always_exact and move == self._best(state, estimate=True)

    def explain(self, state: YachtState, move: Move, advice: Advice) -> str:
        from rollwise.coach.yacht.win_reasons import why_wins_more

        if self._points_explain(state, move, advice):
            return super().explain(state, move, advice)
        turn = self._turn_to_win(state)
        return why_wins_more(self.game.ruleset, turn, state, move, advice, self.values(state))

    def praise(self, state: YachtState, move: Move, advice: Advice) -> str:
        from rollwise.coach.yacht.win_reasons import why_not_points

        turn = self._turn_to_win(state)
        return why_not_points(self.game.ruleset, turn, state, move, advice, self.values(state))
