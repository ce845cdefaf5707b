"""Getting the chances of winning at Yacht against opponents."""

import time
from functools import lru_cache
from typing import TYPE_CHECKING

from rollwise.coach.advice import SeatValues
from rollwise.coach.solution import SolveResult
from rollwise.coach.solver import Costs
from rollwise.coach.wording import percent
from rollwise.coach.yacht.chances import TIE, ranked_chances
from rollwise.coach.yacht.points import PointsSolver
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Move
from rollwise.games.yacht import Yacht, YachtState
from rollwise.games.yacht.rulesets import Card
from rollwise.solvers import Needs, Progress
from rollwise.solvers.yacht import sizes
from rollwise.text.messages import msg

if TYPE_CHECKING:
    from rollwise.solvers.yacht.duel.whole_game import WholeGame
    from rollwise.solvers.yacht.solitaire import Solitaire
    from rollwise.solvers.yacht.turn.values import TurnValues


class WinningSolver(PointsSolver):
    def __init__(self, game: Yacht) -> None:
        super().__init__(game)
        self._win_turn = lru_cache(32)(self._new_win_turn)
        self.shares = lru_cache(32)(self._shares)
        self._totals = lru_cache(2)(game.totals)

    @property
    def stored(self) -> bool:
        return self.ready or sizes.has_estimate(self.game.ruleset)

    @property
    def costs(self) -> Costs:
        points, rules = super().costs, self.game.ruleset
        # An estimate needs each card's last boxes without the bonus too. Two seats have an endgame.
        end = 2 * points.end + (0.12 if self.game.seats == 2 else 0)
        solve = points.solve + sizes.curves_seconds(rules)
        return Costs(solve, turn=0.001 * sizes.effort(rules), end=end)

    def is_quick(self, state: YachtState) -> bool:
        from rollwise.solvers.yacht.winning import is_endgame

        assert state.to_move is not None
        rules = self.game.ruleset
        exact = super().is_quick(state) and is_endgame(rules, state.cards, state.to_move)
        return self.ready or exact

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

    # Reading the values

    def _new_win_turn(self, cards: tuple[Card, ...], seat: int, estimate: bool) -> "TurnValues":
        from rollwise.solvers.yacht.winning import win_turn

        return win_turn(self.game.ruleset, cards, seat, estimate, self._totals(cards))

    def _shares(self, cards: tuple[Card, ...], seat: int) -> SeatValues:
        """Each seat's share of the games that the mover does not win. They add up to 1."""
        from rollwise.solvers.yacht.totals.estimate import chances

        if len(cards) == 2:
            return float(seat), float(1 - seat)
        # If the estimate gives no other seat any chance, adding 1e-30 makes their shares equal.
        others = (chances(self.game.ruleset, cards, self._totals(cards)) + 1e-30).tolist()
        others[seat] = 0
        whole = sum(others)
        return tuple([each / whole for each in others])

    def win_turn(self, state: YachtState, estimate: bool = False) -> "TurnValues":
        """The mover's win chances in this turn. `estimate` ignores a solved whole game."""
        return self._win_turn(state.cards, state.to_move, estimate)

    def has_chances_at_hand(self, state: YachtState) -> bool:
        """Whether `win_turn` would need no solve, not even of an endgame."""
        assert state.to_move is not None
        if not self.ready:
            return False
        from rollwise.solvers.yacht.winning import needs_solving

        return not needs_solving(self.game.ruleset, state.cards, state.to_move)

    def best_move(self, state: YachtState, estimate: bool = False) -> Move:
        turn = self.win_turn(state, estimate)
        # Points only break ties.
        if state.dice and (move := turn.clear_best(state.dice, state.rolls_left, TIE)):
            return move
        return next(iter(ranked_chances(turn, state, self.points(state))))
