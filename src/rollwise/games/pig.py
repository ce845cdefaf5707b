"""Pig: roll to build a turn score, and bank it before a 1 takes it away."""

from collections.abc import Sequence
from typing import ClassVar, Final, NamedTuple, NotRequired

from rollwise.games.errors import about
from rollwise.games.game import ROLL, Game, Json, Move, Scene, Step, replaced
from rollwise.games.options import Option
from rollwise.games.parsing import Dice, parse_flag, parse_number, spaced
from rollwise.text.messages import joined, msg

HOLD = Move("hold")
LOSING_FACE = 1


class PigState(NamedTuple):
    totals: tuple[int, ...]
    turn_score: int = 0
    to_move: int | None = 0


class PigScene(Scene):
    goal: int
    totals: Sequence[int]
    turn_score: int
    hold_wins: bool
    #: The first die of the last move, if that was a roll.
    die: int | None
    #: The turn score that the last roll lost, if it was a bust.
    lost: int | None
    #: With two dice: both of them, and the banked points that the last roll lost.
    dice: NotRequired[Sequence[int | None]]
    lost_total: NotRequired[int]
    #: With equal turns: the highest total in the last round, and the points needed to pass it.
    to_beat: NotRequired[int | None]
    to_lead: NotRequired[int]


class Pig(Game[PigState]):
    """Pig for two to eight seats.

    >>> pig = Pig(goal=100)
    >>> state = pig.play(pig.start(), "roll", [5])
    >>> pig.legal_moves(state)
    ('roll', 'hold')
    >>> pig.play(state, "hold")
    PigState(totals=(5, 0), turn_score=0, to_move=1)
    """

    name = "pig"
    title = msg("Pig")
    pitch = msg("Keep rolling or bank your points. A 1 takes the turn's points away.")
    options = (
        Option(
            "goal",
            "number",
            "The total that wins, 10 to 1,000. Default: 100.",
            "N",
            label=msg("Goal"),
            hint=msg("The total that wins"),
        ),
        Option(
            "wipeout",
            "flag",
            "A 1 also sets your total to 0. Goal at most 100.",
            label=msg("Wipeout"),
            hint=msg("A 1 takes your total too"),
        ),
        Option(
            "two_dice",
            "flag",
            "Roll two dice. One 1 loses the turn score, and two 1s your total as well.",
            label=msg("Two dice"),
            hint=msg("Two 1s take your total too"),
        ),
        Option(
            "equal_turns",
            "flag",
            "The round is finished once somebody banks the goal, and the highest total wins.",
            label=msg("Equal turns"),
            hint=msg("Finish the round; the highest total wins"),
        ),
    )
    move_help: ClassVar = {
        "roll": msg("throw, to add to your turn score"),
        "hold": msg("bank your turn score and end your turn"),
    }

    def __init__(
        self,
        *,
        goal: int = 100,
        wipeout: bool = False,
        two_dice: bool = False,
        equal_turns: bool = False,
        seats: int = 2,
    ) -> None:
        super().__init__(seats)
        with about("two_dice"):
            self.two_dice: Final = parse_flag(two_dice, msg("Two dice"))
        with about("equal_turns"):
            self.equal_turns: Final = parse_flag(equal_turns, msg("Equal turns"))
        with about("wipeout"):
            self.wipeout: Final = parse_flag(wipeout, msg("Wipeout"))
        highest, what = (100, msg("With wipeout, the goal")) if wipeout else (1000, msg("The goal"))
        with about("goal"):
            self.goal: Final = parse_number(goal, 10, highest, what)

    @property
    def rules(self) -> Json:
        # These two are left out while off, so that games stored before they existed compare equal.
        optional = {"two_dice": self.two_dice, "equal_turns": self.equal_turns}
        in_force = {name: on for name, on in optional.items() if on}
        return {"goal": self.goal, "wipeout": self.wipeout, **in_force}

    @property
    def rule_notes(self) -> list[str]:
        notes = (
            (True, msg("to {goal}", goal=self.goal)),
            (self.wipeout, msg("wipeout")),
            (self.two_dice, msg("two dice")),
            (self.equal_turns, msg("equal turns")),
        )
        return [note for on, note in notes if on]

    @property
    def variant(self) -> str:
        return str(joined(self.rule_notes, ", "))

    @property
    def possible_head_starts(self) -> Sequence[int]:
        return range(self.goal)

    def start(self) -> PigState:
        return PigState(self.head_starts)

    def legal_moves(self, state: PigState) -> tuple[Move, ...]:
        if state.to_move is None:
            return ()
        return (ROLL, HOLD) if state.turn_score else (ROLL,)

    def dice_needed(self, state: PigState, move: str) -> int:
        return super().dice_needed(state, move) * (2 if self.two_dice else 1)

    def _refusal(self, state: PigState, move: Move) -> str:
        return msg("There is nothing to hold yet: roll first.")

    def cautions(self, state: PigState, moves: Sequence[Move]) -> dict[str, str]:
        if ROLL in moves and self.hold_wins(state):
            return {ROLL: msg("Holding wins the game now. Another roll can only risk that.")}
        if HOLD in moves and (needed := self.needed_to_lead(state)) > 1:
            loses = msg(
                "Holding loses the game: this is your last turn, and you need {needed} more "
                "to lead.",
                needed=needed,
            )
            return {HOLD: loses}
        return {}

    def advance(self, state: PigState, move: str, dice: Dice) -> PigState:
        if not isinstance(move, Move):
            return self.play(state, move, dice)
        totals, turn_score, seat = state
        assert seat is not None
        if move == HOLD:
            totals = replaced(totals, seat, totals[seat] + turn_score)
        elif LOSING_FACE not in dice:
            return PigState(totals, turn_score + sum(dice), seat)
        elif self.wipeout or dice.count(LOSING_FACE) == 2:
            totals = replaced(totals, seat, 0)
        if self.equal_turns:
            over = seat == self.seats - 1 and max(totals) >= self.goal
        else:
            over = move == HOLD and totals[seat] >= self.goal
        return PigState(totals, 0, None if over else self.next_seat(seat))

    def scores(self, state: PigState) -> tuple[int, ...]:
        return state.totals

    def hold_wins(self, state: PigState) -> bool:
        """Whether holding now would win the game at once."""
        seat = state.to_move
        if seat is None or state.totals[seat] + state.turn_score < self.goal:
            return False
        return not self.equal_turns or (seat == self.seats - 1 and not self.needed_to_lead(state))

    def total_to_beat(self, state: PigState) -> int | None:
        """The highest total, during the last round of equal turns. None at any other time."""
        if not self.equal_turns or state.to_move is None:
            return None
        return best if (best := max(state.totals)) >= self.goal else None

    def needed_to_lead(self, state: PigState) -> int:
        """How much the turn score must still grow to pass `total_to_beat`, if there is one."""
        if state.to_move is None or (best := self.total_to_beat(state)) is None:
            return 0
        return max(best + 1 - state.totals[state.to_move] - state.turn_score, 0)

    def how_to_play(self) -> list[str]:
        return [*self._aim(), *self._rolling(), self._holding()]

    def _aim(self) -> list[str]:
        if not self.equal_turns:
            return [msg("Be the first to bank {goal} points.", goal=self.goal)]
        return [
            msg("Have the highest total when the game ends. Equal totals tie."),
            msg(
                "Once somebody has banked {goal} points, the players after them in that round "
                "still have their turn, and then the game ends. So it can pay to roll on past "
                "{goal}.",
                goal=self.goal,
            ),
        ]

    def _rolling(self) -> list[str]:
        scoring = (
            msg(
                "On your turn, roll two dice as often as you dare. "
                "If neither is a 1, both are added to your turn score."
            )
            if self.two_dice
            else msg(
                "On your turn, roll the die as often as you dare. "
                "A 2 to 6 is added to your turn score."
            )
        )
        if self.wipeout:
            losing = msg("A 1 loses your turn score and your whole total, and ends your turn.")
        elif self.two_dice:
            losing = msg(
                "One 1 loses your turn score. Two 1s lose your whole total as well. "
                "Either ends your turn."
            )
        else:
            losing = msg("A 1 loses your turn score, and ends your turn.")
        return [scoring, losing]

    def _holding(self) -> str:
        if self.two_dice or self.equal_turns:
            return msg(
                "Hold to add your turn score to your total score and end your turn. "
                "Points in hand do not count until you hold."
            )
        return msg(
            "Hold to add your turn score to your total score and pass the die. "
            "Points in hand do not count until you hold, so hold to win."
        )

    def narrate(self, step: Step[PigState], player: str) -> str:
        told = self._what_happened(step, player)
        if self.hold_wins(step.after):
            return joined([told, msg("Hold to win.")])
        if (best := self.total_to_beat(step.after)) is None:
            return told
        if step.after.to_move != step.seat:
            if best == self.total_to_beat(step.before):
                return told
            return joined([told, msg("Last round: {best} to beat.", best=best)])
        if needed := self.needed_to_lead(step.after):
            return joined([told, msg("{needed} more to lead.", needed=needed)])
        return joined([told, msg("Holding takes the lead.")])

    def _what_happened(self, step: Step[PigState], player: str) -> str:
        total = step.after.totals[step.seat]
        if step.move == HOLD:
            held = step.before.turn_score
            return msg(
                "{player} held {held}, total {total}.", player=player, held=held, total=total
            )
        roll = {"player": player, "dice": spaced(step.dice)}
        if not _is_bust(step):
            score = step.after.turn_score
            return msg("{player} rolled {dice}: turn score {score}.", **roll, score=score)
        lost = step.before.turn_score
        if banked := step.before.totals[step.seat] - total:
            return msg(
                "{player} rolled {dice}: lost {lost} and the {banked} banked, back to {total}.",
                **roll,
                lost=lost,
                banked=banked,
                total=total,
            )
        return msg(
            "{player} rolled {dice}: lost {lost}, still {total}.", **roll, lost=lost, total=total
        )

    def scene(self, state: PigState, last: Step[PigState] | None = None) -> PigScene:
        scene: PigScene = {
            "goal": self.goal,
            "totals": state.totals,
            "turn_score": state.turn_score,
            "hold_wins": self.hold_wins(state),
            "die": last.dice[0] if last and last.dice else None,
            "lost": last.before.turn_score if last and _is_bust(last) else None,
        }
        if self.two_dice:
            scene["dice"] = last.dice if last and last.dice else (None, None)
            wiped = last.before.totals[last.seat] - last.after.totals[last.seat] if last else 0
            scene["lost_total"] = max(wiped, 0)
        if self.equal_turns:
            scene["to_beat"] = self.total_to_beat(state)
            scene["to_lead"] = self.needed_to_lead(state)
        return scene

    def figures(self, steps: Sequence[Step[PigState]], seat: int) -> list[tuple[str, int]]:
        own = [step for step in steps if step.seat == seat]
        return [
            ("Total score", steps[-1].after.totals[seat]),
            ("Turns", sum(step.after.to_move != seat for step in own)),
            ("Busts", sum(map(_is_bust, own))),
        ]


def _is_bust(step: Step[PigState]) -> bool:
    return step.move == ROLL and not step.after.turn_score
