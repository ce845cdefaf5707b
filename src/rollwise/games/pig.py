"""Pig: roll to build a turn score, and bank it before a 1 takes it away."""

from collections.abc import Sequence
from typing import ClassVar, Final, NamedTuple

from rollwise.games.errors import about
from rollwise.games.game import ROLL, Game, Json, Move, Option, Step, replaced
from rollwise.games.parsing import Dice, parse_flag, parse_number

HOLD = Move("hold")
BUST = 1


class PigState(NamedTuple):
    totals: tuple[int, ...]
    turn_score: int = 0
    to_move: int | None = 0


class Pig(Game[PigState]):
    """Pig for two to six seats.

    >>> pig = Pig(goal=100)
    >>> state = pig.play(pig.start(), "roll", [5])
    >>> pig.legal_moves(state)
    ('roll', 'hold')
    >>> pig.play(state, "hold")
    PigState(totals=(5, 0), turn_score=0, to_move=1)
    """

    name = "pig"
    title = "Pig"
    pitch = "Keep rolling or bank your points. A 1 takes the turn's points away."
    options = (
        Option("goal", "number", "The total that wins, 10 to 1,000. Default: 100.", "N"),
        Option("wipeout", "flag", "A 1 also sets your total to 0. Goal at most 100."),
    )
    move_help: ClassVar = {"roll": "throw the die", "hold": "bank your turn score and pass the die"}

    def __init__(self, *, goal: int = 100, wipeout: bool = False, seats: int = 2) -> None:
        super().__init__(seats)
        with about("wipeout"):
            self.wipeout: Final = parse_flag(wipeout, "Wipeout")
        highest, what = (100, "With wipeout, the goal") if wipeout else (1000, "The goal")
        with about("goal"):
            self.goal: Final = parse_number(goal, 10, highest, what)

    @property
    def rules(self) -> Json:
        return {"goal": self.goal, "wipeout": self.wipeout}

    @property
    def variant(self) -> str:
        return f"to {self.goal}" + (", wipeout" if self.wipeout else "")

    def start(self) -> PigState:
        return PigState((0,) * self.seats)

    def legal_moves(self, state: PigState) -> tuple[Move, ...]:
        if state.to_move is None:
            return ()
        return (ROLL, HOLD) if state.turn_score else (ROLL,)

    def _refusal(self, state: PigState, move: Move) -> str:
        return "There is nothing to hold yet: roll first."

    def _caution(self, state: PigState, move: Move) -> str | None:
        if move == ROLL and self.hold_wins(state):
            return "Holding wins the game now. Another roll can only risk that."
        return None

    def advance(self, state: PigState, move: str, dice: Dice) -> PigState:
        if not isinstance(move, Move):
            return self.play(state, move, dice)
        totals, turn_score, seat = state
        assert seat is not None
        if move == HOLD:
            total = totals[seat] + turn_score
            to_move = None if total >= self.goal else self.next_seat(seat)
            return PigState(replaced(totals, seat, total), 0, to_move)
        if dice[0] != BUST:
            return PigState(totals, turn_score + dice[0], seat)
        if self.wipeout:
            totals = replaced(totals, seat, 0)
        return PigState(totals, 0, self.next_seat(seat))

    def scores(self, state: PigState) -> tuple[int, ...]:
        return state.totals

    def hold_wins(self, state: PigState) -> bool:
        """Whether the points in hand would win if they were banked."""
        seat = state.to_move
        return seat is not None and state.totals[seat] + state.turn_score >= self.goal

    def how_to_play(self) -> list[str]:
        cost = "your turn score and your whole total" if self.wipeout else "your turn score"
        return [
            f"Be the first to bank {self.goal} points.",
            "On your turn, roll the die as often as you dare. "
            "A 2 to 6 is added to your turn score.",
            f"A 1 loses {cost}, and ends your turn.",
            "Hold to add your turn score to your total score and pass the die. "
            "Points in hand do not count until you hold, so hold to win.",
        ]

    def narrate(self, step: Step[PigState], player: str) -> str:
        in_hand, total = step.before.turn_score, step.after.totals[step.seat]
        if step.move == HOLD:
            return f"{player} held {in_hand}, total {total}."
        if step.dice[0] != BUST:
            advice = " Hold to win." if self.hold_wins(step.after) else ""
            return f"{player} rolled {step.dice[0]}: turn score {step.after.turn_score}.{advice}"
        if wiped := step.before.totals[step.seat] - total:
            return f"{player} rolled 1: lost {in_hand} and the {wiped} banked, back to 0."
        return f"{player} rolled 1: lost {in_hand}, still {total}."

    def scene(self, state: PigState, last: Step[PigState] | None = None) -> Json:
        die = last.dice[0] if last and last.dice else None
        return {
            "goal": self.goal,
            "totals": state.totals,
            "turn_score": state.turn_score,
            "hold_wins": self.hold_wins(state),
            "die": die,
            "lost": last.before.turn_score if last and die == BUST else None,
        }

    def figures(self, steps: Sequence[Step[PigState]], seat: int) -> list[tuple[str, int]]:
        own = [step for step in steps if step.seat == seat]
        return [
            ("Total score", steps[-1].after.totals[seat]),
            ("Turns", sum(step.after.to_move != seat for step in own)),
            ("Busts", sum(step.dice == (BUST,) for step in own)),
        ]
