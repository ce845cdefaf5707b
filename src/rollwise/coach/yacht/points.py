"""Yacht played for points. The account of a game is kept in these, whatever the seats."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from rollwise.coach.advice import Advice, Chances, ranked
from rollwise.coach.base import DEFAULT_LEVEL, Coach, Costs, Values, pseudo_random
from rollwise.coach.yacht import bots
from rollwise.coach.yacht.options import OPTIONS
from rollwise.coach.yacht.position import read_position
from rollwise.games.game import ROLL, Game, Json, Move, replaced
from rollwise.games.yacht import Yacht, YachtState
from rollwise.games.yacht.rulesets import Card
from rollwise.messages import msg
from rollwise.solvers import Progress
from rollwise.solvers import yacht as solvers

if TYPE_CHECKING:
    from rollwise.solvers.yacht.solitaire import Solitaire
    from rollwise.solvers.yacht.turn_values import TurnValues

#: The solvers read only the rule set, so they cannot see a rule that a subclass puts in these.
_RULE_METHODS = (
    *("start", "legal_moves", "offers", "check", "dice_needed", "play", "advance", "outcomes"),
    *("next_seat", "scores", "winners"),
)


class PointsCoach(Coach[YachtState, "Solitaire"]):
    game: Yacht
    unit = "points"
    position_options = OPTIONS

    def __init__(self, game: Yacht) -> None:
        super().__init__(game)
        # A review asks about each position several times over.
        self._turn = lru_cache(32)(self._new_turn)
        self._final_totals = lru_cache(32)(self._new_final_totals)
        self._points = lru_cache(8)(self._new_points)
        self._move_values = lru_cache(8)(self._new_move_values)

    @classmethod
    def supports(cls, game: Game[YachtState]) -> bool:
        assert isinstance(game, Yacht)
        inherited = (getattr(type(game), name) is getattr(Yacht, name) for name in _RULE_METHODS)
        return all(inherited) and solvers.supports(game.ruleset)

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
            turn = self._turn(state.card)
            if pseudo_random(state) < weaker.slip_chance:
                values = turn.moves(state.dice, state.rolls_left)
                if slip := bots.slip(self.game, state, values, weaker.most_loss):
                    return slip
            return turn.best(state.dice, state.rolls_left)

        return move

    def _best(self, state: YachtState) -> Move:
        return self._turn(state.card).best(state.dice, state.rolls_left)

    @property
    def stored(self) -> bool:
        from rollwise.solvers.yacht.solitaire import is_solved

        return self.ready or is_solved(self.game.ruleset)

    @property
    def costs(self) -> Costs:
        return Costs(solve=0.6 if self.game.ruleset.bonus else 0.15, turn=0.0005)

    def _warm_up(self, solving: bool) -> None:
        from rollwise.solvers.yacht.solitaire import warm_up

        if solving:
            warm_up(self.game.ruleset)

    def _load(self, fresh: bool, progress: Progress | None) -> "Solitaire":
        from rollwise.solvers.yacht.solitaire import solitaire

        return solitaire(self.game.ruleset, fresh, progress)

    def _describe(self, values: Values) -> tuple[str, Json]:
        return msg("Perfect play averages {points:.4f} points.", points=values[0]), {}

    def values(self, state: YachtState) -> Values:
        """Each seat's final total, on average."""
        values = self._final_totals(state.cards)
        if state.to_move is None or not state.dice:
            return values
        rolled = self._turn(state.card).rolled(state.dice, state.rolls_left)
        return replaced(values, state.to_move, self.game.ruleset.total(state.card) + rolled)

    def _new_final_totals(self, cards: tuple[Card, ...]) -> Values:
        total, to_come = self.game.ruleset.total, self.solved.to_come
        return tuple(total(card) + to_come(card) for card in cards)

    def move_values(self, state: YachtState) -> dict[Move, Values]:
        return self._move_values(state)

    def _new_move_values(self, state: YachtState) -> dict[Move, Values]:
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
        return msg("Values are final totals on average, exact with perfect play from here on.")

    def _advise(self, state: YachtState, seat: int) -> Advice:
        note = msg("Values are the points still to come, this turn's included, on average.")
        return Advice("points", True, ranked(self._points(state)), note)

    def chances(self, state: YachtState, quick: bool = False) -> Chances | None:
        return None

    def explain(self, state: YachtState, move: Move, advice: Advice) -> str:
        from rollwise.coach.yacht.reasons import why_better

        return why_better(self.solved, self._turn(state.card), state, move, advice.best)

    @classmethod
    def read_position(
        cls, game: Game[YachtState], position: Mapping[str, Any]
    ) -> tuple[Yacht, YachtState]:
        assert isinstance(game, Yacht)
        return read_position(game, position)
