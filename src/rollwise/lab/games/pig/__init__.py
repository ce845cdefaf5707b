"""Pig in the lab."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from hashlib import shake_128
from itertools import cycle
from typing import TYPE_CHECKING, Any

from rollwise.coach import coach_for
from rollwise.coach.bots import LEVELS
from rollwise.coach.bots.pig import Plan, following, for_each_seat, parse_level, simple_plan
from rollwise.coach.pig import PigCoach
from rollwise.games.errors import UnreadableError
from rollwise.games.game import ROLL, Game, Move, replaced, rotated
from rollwise.games.pig import HOLD, Pig, PigState
from rollwise.lab.bots import UserBot, bot_name
from rollwise.lab.games.adapter import RANDOM, Adapter, Endings, FastPath, FastTurn, is_built_in
from rollwise.lab.games.pig import exact, turns
from rollwise.solvers import Progress
from rollwise.solvers.pig.model import BUST, WIPEOUT, TurnModel, checked_turn_model, turn_model
from rollwise.solvers.pig.turns import of_plan
from rollwise.text.messages import listed

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from rollwise.lab.games.batch import Batch, DiceRows
    from rollwise.solvers.arrays import Floats, Ints

#: Up to this goal, an array with an entry for every position is of a handy size.
MOST_TABLED = 250
#: Under equal turns, how far past the goal an observation tells one score from another.
SEEN_PAST_GOAL = 200


def _plans(game: Pig, level: str) -> list[Plan] | None:
    """A level's plan for each seat: given the totals, the turn scores at which it holds.

    Under rules that the solver declines, only `keep-pace` and `hold-at-N` have plans.
    """
    return _kept_plans(game, level, coach_for(game).bots.needs_values(level))


@lru_cache(8)
def _kept_plans(game: Pig, level: str, with_values: bool) -> list[Plan] | None:
    """Plans are cached, since each remembers what it has worked out.

    `with_values` is only part of the cache's key: `best` changes once the rules are solved.
    """
    if level == RANDOM:
        return [partial(_coin_tosses, game.goal)] * game.seats
    coach = coach_for(game)
    if isinstance(coach, PigCoach):
        return coach.bots.plans(level)
    return None if level in LEVELS else for_each_seat(game, partial(simple_plan, game, level))


def _coin_tosses(goal: int, totals: tuple[int, ...]) -> bytes:
    """A plan that holds at each turn score with an even chance, even when it would win."""
    tosses = shake_128(b"%d " * len(totals) % totals).digest(goal + SEEN_PAST_GOAL)
    return b"\0" + tosses.translate(b"\0\1" * 128)


def _effects(model: TurnModel, dice: Iterator[int]) -> Iterator[int]:
    """What each roll does, taking no more dice than the rolls that are asked for."""
    if model.dice == 1:
        return map((BUST, *model.effects).__getitem__, dice)  # Faces count from 1.
    return map(model.throws.__getitem__, zip(*[dice] * model.dice, strict=False))


def _after_turn(total: int, holds: bytes, effects: Iterator[int]) -> int | None:
    """The mover's total after a turn played to a plan, or None if the dice run out."""
    turn_score = 0
    for effect in effects:
        if effect <= 0:
            return 0 if effect == WIPEOUT else total
        turn_score += effect
        if turn_score >= len(holds) or holds[turn_score]:
            return total + turn_score
    return None


class PigAdapter(Adapter[PigState]):
    game: Pig

    @classmethod
    def supports(cls, game: Game[PigState]) -> bool:
        return isinstance(game.start(), PigState) and set(game.move_help) == {ROLL, HOLD}

    @cached_property
    def _fast_model(self) -> TurnModel | None:
        """A user's subclass has none: it is played move by move, so that all its code runs."""
        return turn_model(self.game) if is_built_in(self.game) else None

    def describe(self, state: PigState) -> str:
        totals, turn_score, seat = state
        assert seat is not None
        mine, *theirs = rotated(totals, seat)
        return f"total {mine} against {listed(theirs)}, turn score {turn_score}"

    def parse_level(self, text: object) -> str:
        return parse_level(text, (*LEVELS, RANDOM))

    def bot(self, level: str) -> Callable[[PigState], Move]:
        plans = _plans(self.game, self.parse_level(level))
        return following(self.game, plans) if plans else super().bot(level)

    def notes(self, levels: Sequence[str]) -> list[str]:
        if not isinstance(self.coach, PigCoach):
            return super().notes(levels)
        if self.coach.has_solver or "best" not in levels:
            return []
        return ["Until rollwise solve has solved these rules, best plays as hard does."]

    def fast_path(self, levels: Sequence[str]) -> FastPath[PigState] | None:
        game, goal, model = self.game, self.game.goal, self._fast_model
        plans = [(at, own[at]) for at, level in enumerate(levels) if (own := _plans(game, level))]
        if model is None or len(plans) < len(levels):
            return None
        # This is `model.ends_game` written out, since a call for each turn would slow the path.
        ends_round, last = model.equal_turns, game.seats - 1
        wins_at = math.inf if ends_round else goal

        def play(dice: Iterator[int]) -> PigState | None:
            # In the order of play, as plans take them: the mover's total goes to the back.
            totals, effects = game.start().totals, _effects(model, dice)
            for seat, plan in cycle(plans):
                if (total := _after_turn(totals[0], plan(totals), effects)) is None:
                    break
                totals = (*totals[1:], total)
                if (ends_round and seat == last and max(totals) >= goal) or total >= wins_at:
                    return PigState(rotated(totals, -seat - 1), 0, None)
            return None

        return play

    def endings(
        self, bots: Sequence[str | UserBot[PigState]], progress: Progress
    ) -> Endings[PigState]:
        if len(bots) != 2:
            raise UnreadableError(f"An exact match-up takes two bots, not {len(bots)}.")
        model, names = checked_turn_model(self.game), listed(map(bot_name, bots))
        by_seat = []
        for seat, bot in enumerate(bots):
            if model and isinstance(bot, UserBot):
                by_seat.append(turns.of_user_bot(model, bot))
            elif model and isinstance(bot, str) and (plans := _plans(self.game, bot)):
                by_seat.append(of_plan(model, plans[seat]))
            else:
                raise UnreadableError(
                    f"Under these rules there is no exact match-up of {names}. Sample it instead."
                )
        assert model
        return exact.endings(model, bots, by_seat, progress)

    def fast_turn(self, level: str) -> FastTurn[PigState] | None:
        game, model, plans = self.game, self._fast_model, _plans(self.game, level)
        if model is None or plans is None:
            return None

        def play(state: PigState, dice: Iterator[int]) -> PigState:
            totals, _, seat = state
            assert seat is not None
            holds = plans[seat](rotated(totals, seat))
            total = _after_turn(totals[seat], holds, _effects(model, dice))
            assert total is not None
            totals = replaced(totals, seat, total)
            over = model.ends_game(totals, seat == game.seats - 1)
            return PigState(totals, 0, None if over else game.next_seat(seat))

        return play

    def actions(self) -> tuple[Move, ...]:
        return ROLL, HOLD

    def observe(self, state: PigState, seat: int) -> Sequence[int]:
        totals, turn_score, to_move = state
        goal = self.game.goal
        if self.game.equal_turns:
            scores = (
                min(each, goal + SEEN_PAST_GOAL) for each in (*rotated(totals, seat), turn_score)
            )
            return (*scores, self.game.seats - 1 - seat, to_move == seat)
        if to_move is None or turn_score > goal:
            totals, turn_score = tuple(min(total, goal) for total in totals), min(turn_score, goal)
        return (*rotated(totals, seat), turn_score, to_move == seat)

    def highest(self) -> Sequence[int]:
        goal, seats = self.game.goal, self.game.seats
        if self.game.equal_turns:
            return (*[goal + SEEN_PAST_GOAL] * (seats + 1), seats - 1, 1)
        return (*[goal] * (seats + 1), 1)

    def observed(self) -> Sequence[str]:
        theirs = (f"total_{place}" for place in range(1, self.game.seats))
        return ("total", *theirs, "turn_score", *["seats_after"] * self.game.equal_turns, "to_move")

    def decode(self, seen: Sequence[int]) -> PigState:
        seats = self.game.seats
        seat = seats - 1 - seen[-2] if self.game.equal_turns else 0
        return self.checked(PigState(rotated(tuple(seen[:seats]), -seat), seen[seats], seat))

    def checked(self, state: Any) -> PigState:
        totals, _, seat = found = super().checked(state)
        if seat is not None and max(totals[seat * self.game.equal_turns :]) >= self.game.goal:
            raise UnreadableError(f"With totals of {listed(totals)}, the game would be over.")
        return found

    def batch(self, size: int) -> "Batch[PigState] | None":
        from rollwise.lab.games.pig.batch import PigBatch

        model = self._fast_model
        return PigBatch(model, self.game.seats, size, self.highest()) if model else None

    def play_turns(self, batch: Any, rows: "Ints", seat: int, level: str, dice: "DiceRows") -> None:
        plans = _plans(self.game, level)
        assert plans
        batch.play_turns(rows, seat, plans[seat], dice)

    def _fill_move_values(self, table: "Floats", rows: "Ints", seen: "Ints") -> None:
        from rollwise.lab.games.pig import values

        game, coach = self.game, self.coach
        is_tabled = game.seats == 2 and game.goal <= MOST_TABLED and not game.equal_turns
        if is_tabled and isinstance(coach, PigCoach) and seen[:, :2].max() < game.goal:
            table[rows] = values.move_values(coach, seen)
        else:
            super()._fill_move_values(table, rows, seen)

    def policy(self, seat: int) -> "NDArray[Any]":
        from rollwise.lab.games.pig import values

        if self.game.seats != 2 or not (plans := _plans(self.game, "best")):
            return super().policy(seat)
        if (goal := self.game.goal) > MOST_TABLED:
            raise UnreadableError(
                f"A policy is one array up to a goal of {MOST_TABLED}. Use move_values."
            )
        return values.policy(plans[seat], goal, self.highest()[2])
