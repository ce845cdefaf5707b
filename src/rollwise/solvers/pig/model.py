"""What each throw of Pig does, learned by playing the game. The solver, bots and lab all use it."""

import math
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from typing import Any

from rollwise.games.errors import RollwiseError
from rollwise.games.game import ROLL, Move, replaced, rotated
from rollwise.games.parsing import FACES, Dice
from rollwise.games.pig import HOLD, Pig, PigState
from rollwise.solvers.rule_checks import (
    MOST_MOVES_CHECKED,
    has_own_play,
    has_unknown_rule,
    quickest_play,
)

#: The options that a TurnModel can express. A game that sets any other is declined.
KNOWN_RULES = ("goal", "wipeout", "two_dice", "equal_turns")

#: What a throw may do other than add points. Both end the turn: a bust loses the turn score, and
#: a wipeout loses the total as well.
BUST, WIPEOUT = 0, -1

#: How many moves may be checked when somebody asks for an exact match-up (a few minutes).
_MOST_MOVES_IF_ASKED = 50 * MOST_MOVES_CHECKED

#: A chance, or an array of them.
Chance = Any


@dataclass(frozen=True)
class TurnModel:
    """A turn in which a throw does the same in every position, and banking the goal ends the game.

    >>> model = turn_model(Pig())
    >>> model.gains, model.busts, model.break_even
    ((6, 5, 4, 3, 2), 1, 20.0)
    """

    goal: int
    #: How many dice a roll throws.
    dice: int
    #: For each throw, in the order of `throws`: the points that it adds, BUST or WIPEOUT.
    effects: tuple[int, ...]
    #: Whether the round is played to its end once somebody reaches the goal.
    equal_turns: bool = False

    @cached_property
    def throws(self) -> dict[Dice, int]:
        """Each of the equally likely throws, with its effect."""
        return dict(zip(product(FACES, repeat=self.dice), self.effects, strict=True))

    @cached_property
    def gains(self) -> tuple[int, ...]:
        """The points of each throw that scores, highest first."""
        return tuple(sorted((effect for effect in self.effects if effect > 0), reverse=True))

    @property
    def busts(self) -> int:
        """How many throws bust."""
        return self.effects.count(BUST)

    @property
    def wipeouts(self) -> int:
        """How many throws wipe out."""
        return self.effects.count(WIPEOUT)

    @cached_property
    def wipeout_share(self) -> float:
        """The share of lost turns that are wipeouts."""
        return self.wipeouts / (self.wipeouts + self.busts or 1)

    @property
    def all_or_nothing(self) -> bool:
        """Whether nobody should hold short of the goal, so that a formula gives the chances."""
        return not (self.busts or self.equal_turns)

    def after_losing(self, bust: Chance, wipeout: Chance) -> Chance:
        """A chance once the turn is lost, from what it is after each kind of losing throw."""
        return bust * (1 - self.wipeout_share) + wipeout * self.wipeout_share

    def ends_game(self, totals: tuple[int, ...], is_last_seat: bool) -> bool:
        """Whether the game is over after a turn that leaves these totals."""
        return max(totals) >= self.goal and (is_last_seat or not self.equal_turns)

    @cached_property
    def break_even(self) -> float:
        """The turn score at which one more roll neither gains nor loses turn score on average."""
        losing = self.busts + self.wipeouts
        return sum(self.gains) / losing if losing else math.inf

    @cached_property
    def totals(self) -> list[int]:
        """Every total short of the goal that throws can add up to, lowest first."""
        found, gains = {0}, set(self.gains)
        for total in range(self.goal):
            if total in found:
                found.update(total + gain for gain in gains)
        return sorted(total for total in found if total < self.goal)


@lru_cache(64)
def turn_model(game: Pig) -> TurnModel | None:
    """The model of a game's turn, or None if its rules do something that the model cannot say."""
    if any(game.head_starts):
        return turn_model(game.with_head_starts([]))
    start = game.start()
    if has_unknown_rule(game, Pig(), KNOWN_RULES) or start != PigState((0,) * game.seats):
        return None
    if game.equal_turns and type(game) is not Pig:
        return None  # The last round is not among the positions that are checked.
    try:
        model = _learned(game)
    except RollwiseError:
        return None
    if not model.gains:
        return None
    whole = has_own_play(game, Pig) and is_checked(game, model)
    positions = _every_position if whole else _some_positions
    return model if _all_fit(game, model, positions(game, model)) else None


@lru_cache(64)
def is_checked(game: Pig, model: TurnModel) -> bool:
    """Whether the model is known to be right in every position, and not just in a sample."""
    return not has_own_play(game, Pig) or _moves_to_check(game, model) <= MOST_MOVES_CHECKED


@lru_cache(64)
def checked_turn_model(game: Pig) -> TurnModel | None:
    """`turn_model`, if it is right in every position. Checking a subclass may take a minute."""
    model = turn_model(game)
    if model is None or is_checked(game, model):
        return model
    in_reach = _moves_to_check(game, model) <= _MOST_MOVES_IF_ASKED
    return model if in_reach and _all_fit(game, model, _every_position(game, model)) else None


@lru_cache(4096)
def fits_at(game: Pig, model: TurnModel, state: PigState) -> bool:
    """Whether the model is right in a position, and in those that one more throw leads to."""
    assert state.to_move is not None
    # A player may roll on past the goal for ever, so no check has been to all those positions.
    if is_checked(game, model) and state.totals[state.to_move] + state.turn_score < model.goal:
        return True
    scores = (state.turn_score + gain for gain in (0, *set(model.gains)))
    return _all_fit(game, model, (state._replace(turn_score=score) for score in scores))


def _learned(game: Pig) -> TurnModel:
    """Learn the model from one position. The mover has points there, so that a wipeout shows."""
    state = PigState((game.goal // 2,) * game.seats)
    dice = game.dice_needed(state, ROLL)
    ends = (game.play(state, ROLL, throw) for throw in product(FACES, repeat=dice))
    effects = tuple(end.turn_score or (BUST if end.totals[0] else WIPEOUT) for end in ends)
    return TurnModel(game.goal, dice, effects, game.equal_turns)


def _turn_scores(model: TurnModel, total: int) -> list[int]:
    """The turn scores that can arise on a total, up to the first ones that reach the goal."""
    short = [score for score in model.totals if total + score < model.goal]
    return sorted({0, *(score + gain for score in short for gain in set(model.gains))})


def _moves_to_check(game: Pig, model: TurnModel) -> int:
    """At most how many moves it takes to try `_every_position`."""
    turns = sum(model.goal - total + model.gains[0] for total in model.totals)
    opponents: int = len(model.totals) ** (game.seats - 1)
    return game.seats * turns * opponents * (len(model.effects) + 1)


def _every_position(game: Pig, model: TurnModel) -> Iterator[PigState]:
    for mine in model.totals:
        everybody = product([mine], *[model.totals] * (game.seats - 1))
        for totals, score, seat in product(everybody, _turn_scores(model, mine), range(game.seats)):
            yield PigState(rotated(totals, -seat), score, seat)


def _some_positions(game: Pig, model: TurnModel) -> Iterator[PigState]:
    """A sample of positions, for where it is needless or too slow to try them all.

    Pig's own class gets a few. A subclass gets every total, with every turn score up to 100 and
    around the goal. In a game to 100, each of those also meets every total of each opponent.
    """
    totals, goal, is_subclass = model.totals, model.goal, has_own_play(game, Pig)
    shuffle = random.Random(0).sample
    opponents = [shuffle(totals, len(totals)) for _ in range(game.seats - 1)]
    stride = 1 if is_subclass else len(totals) // 4 + 1
    for place in range(0, len(totals), stride):
        mine = totals[place]
        near_goal = range(max(goal - mine - 1, model.gains[-1]), goal - mine + 2)
        for step, score in enumerate([*totals[:100:stride], *near_goal]):
            theirs = (each[(place - step) % len(totals)] for each in opponents)
            seat = (place + step) % game.seats
            yield PigState(rotated((mine, *theirs), -seat), score, seat)


def _all_fit(game: Pig, model: TurnModel, states: Iterable[PigState]) -> bool:
    try:
        return all(_fits(game, model, state) for state in states)
    except RollwiseError:
        return False


def _fits(game: Pig, model: TurnModel, state: PigState) -> bool:
    """Whether every move in one position does just what the model says."""
    totals, score, seat = state
    assert seat is not None
    play, next_seat = quickest_play(game), (seat + 1) % game.seats

    expected: dict[tuple[Move, Dice], PigState] = {}
    for throw, effect in model.throws.items():
        left = replaced(totals, seat, 0) if effect == WIPEOUT else totals
        expected[ROLL, throw] = (
            PigState(totals, score + effect, seat) if effect > 0 else PigState(left, 0, next_seat)
        )
    if score:
        banked = replaced(totals, seat, totals[seat] + score)
        wins = model.ends_game(banked, seat == game.seats - 1)
        expected[HOLD, ()] = end = PigState(banked, 0, None if wins else next_seat)
        if game.winners(end) != ((seat,) if wins else ()):
            return False
    return (
        set(game.legal_moves(state)) == {move for move, _ in expected}
        and game.dice_needed(state, ROLL) == model.dice
        and all(play(state, *move) == after for move, after in expected.items())
    )
