"""The account of a game: expected + luck + gifts - loss = result.

Luck is what the throws changed, gifts are what opponents' choices gave away, and loss is what the
seat's own choices gave up. Each is summed over the steps by itself, so that tests can check
that they balance.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, NotRequired, TypedDict

from rollwise.coach import coach_for
from rollwise.coach.account_sentence import Facts, Rounded, account_sentence, brief_sentence
from rollwise.coach.advice import Choice, SeatValues
from rollwise.coach.base import Coach
from rollwise.coach.grades import GRADES, Grade, Unit
from rollwise.games.game import Move, S
from rollwise.match import Match

#: A smaller loss than this is floating-point error.
_ROUNDING = 1e-9


class StepValues(NamedTuple):
    """What one step did to each seat's value."""

    seat: int
    choice: Choice
    threw: bool
    #: Each seat's value after the move's dice.
    after: SeatValues
    #: Whether a bot made the move while it stood in for the seat's person.
    stand_in: bool
    #: The part of the choice's loss that the player gave up to raise their chance of winning.
    for_the_win: float

    def luck(self, seat: int) -> float:
        return self.after[seat] - self.choice.after_move[seat] if self.threw else 0.0

    def gift(self, seat: int) -> float:
        return self.choice.after_move[seat] - self.choice.after_best[seat]


class AccountView(TypedDict):
    """One seat's game as a sum: expected + luck + gifts - loss = result."""

    name: str
    unit: Unit
    exact: bool
    expected: float
    luck: float
    gifts: float
    loss: float
    result: float
    decisions: int
    grades: dict[Grade, int]
    #: The three parts of `loss`.
    own_loss: float
    stand_in_loss: float
    for_the_win: float
    stand_in_decisions: int
    stand_in_moves: int
    luck_includes_play: bool
    left: bool
    joined_after: int
    percentile: NotRequired[float]
    #: The account in words: about the player, and said to them.
    sentence: str
    sentence_you: str
    #: The same for a game's ending, in one sentence. Empty where luck is not known apart from play.
    brief: str
    brief_you: str


class Account(NamedTuple):
    """One seat's game."""

    name: str
    unit: Unit
    exact: bool
    expected: float
    luck: float
    gifts: float
    loss: float
    result: float
    #: How many of its own moves were a choice.
    decisions: int
    #: How many of those earned each grade. Empty where the moves were not graded.
    grades: Mapping[Grade, int]
    over: bool
    #: The part of `loss` that a stand-in bot gave up, and that bot's choices and moves.
    stand_in_loss: float = 0.0
    stand_in_decisions: int = 0
    stand_in_moves: int = 0
    #: The part of `loss` that the player gave up for a better chance. It is not their fault.
    for_the_win: float = 0.0
    #: On a score pad: whether `luck` also holds the choices that were not recorded.
    luck_includes_play: bool = False
    #: On a score pad: whether the player left before the end.
    left: bool = False
    #: Whether the player aimed at a target, rather than at beating opponents.
    has_target: bool = False
    #: In the review of a finished game of Yacht: the percentage of perfect games that score less.
    percentile: float | None = None
    #: On a score pad: how many of the review's turns came before the player joined.
    joined_after: int = 0
    #: In a game of points: the part of `expected` and of `result` that was given, not scored.
    head_start: int = 0

    @property
    def own_loss(self) -> float:
        """The rest of `loss`: what the player could have done better."""
        rest = self.loss - self.stand_in_loss - self.for_the_win
        return rest if rest > _ROUNDING else 0.0

    def sentence(self) -> str:
        """The account in words, with whole numbers that add up."""
        return account_sentence(self._facts(self.name))

    @property
    def sentence_you(self) -> str:
        """The same, said to the player."""
        return account_sentence(self._facts(None))

    def brief(self, to_player: bool = False) -> str:
        """Luck and play in one sentence, for a game's ending. Empty where they are not known."""
        return brief_sentence(self._facts(None if to_player else self.name))

    def _facts(self, name: str | None) -> Facts:
        return Facts(
            name=name,
            unit=self.unit,
            exact=self.exact,
            over=self.over,
            won=self.result > 0,
            whole=self._rounded(1 if self.unit == "points" else 100),
            player_chose=bool(self.decisions),
            others_erred=bool(self.gifts),
            stand_in_moved=bool(self.stand_in_moves),
            stand_in_chose=bool(self.stand_in_decisions),
            luck_includes_play=self.luck_includes_play,
            left=self.left,
            has_target=self.has_target,
            head_start=self.head_start,
        )

    def _rounded(self, scale: int) -> Rounded:
        """The account's figures times a scale, as whole numbers that still balance."""
        expected, result = round(scale * self.expected), round(scale * self.result)
        losses = self.own_loss, self.stand_in_loss, self.for_the_win
        terms = [scale * self.luck, scale * self.gifts, *(-scale * loss for loss in losses)]
        whole = [round(term) for term in terms]
        luck, gifts = 0, 1
        # Rounding each term may leave the sum a little off. Close the gap one unit at a time, on
        # the term that rounding moved furthest the other way. Luck may always change, but any other
        # term that is exactly 0 must stay 0, and a loss must not become a gain.
        while gap := result - expected - sum(whole):
            step = 1 if gap > 0 else -1
            movable = [
                at
                for at, term in enumerate(terms)
                if at == luck or (term and (at == gifts or whole[at] + step <= 0))
            ]
            whole[max(movable, key=lambda at: step * (terms[at] - whole[at]))] += step
        return Rounded(expected, result, whole[luck], whole[gifts], *(-loss for loss in whole[2:]))

    def as_json(self) -> AccountView:
        view: AccountView = {
            "name": self.name,
            "unit": self.unit,
            "exact": self.exact,
            "expected": self.expected,
            "luck": self.luck,
            "gifts": self.gifts,
            "loss": self.loss,
            "result": self.result,
            "decisions": self.decisions,
            "grades": dict(self.grades),
            "own_loss": self.own_loss,
            "stand_in_loss": self.stand_in_loss,
            "for_the_win": self.for_the_win,
            "stand_in_decisions": self.stand_in_decisions,
            "stand_in_moves": self.stand_in_moves,
            "luck_includes_play": self.luck_includes_play,
            "left": self.left,
            "joined_after": self.joined_after,
            "sentence": self.sentence(),
            "sentence_you": self.sentence_you,
            "brief": self.brief(),
            "brief_you": self.brief(to_player=True),
        }
        if self.percentile is not None:
            view["percentile"] = self.percentile
        return view


def loss_for_the_win(coach: Coach[S, Any], state: S, move: Move) -> float:
    """How many of the points that a move gives up are spent on a better chance."""
    # Advice by chance is slow to work out, so it is asked for only if points were lost.
    if coach.advice_unit == coach.unit or not (loss := coach.choice(state, move).loss):
        return 0.0
    advice = coach.advice_on(state, move)
    if coach.grader.grade(state, move, advice) == "best":
        return loss
    # If the move is graded in points, those that the hint gives up too are not the player's fault.
    in_points = advice.cost(move).unit == coach.unit
    return coach.choice(state, advice.best).loss if in_points else 0.0


def step_values(match: Match[S]) -> Iterator[StepValues]:
    """The values around each step of a match."""
    coach = coach_for(match.game)
    for index, (seat, before, move, dice, after) in enumerate(match.steps):
        choice, stand_in = coach.choice(before, move), index in match.stand_in_steps
        for_the_win = loss_for_the_win(coach, before, move) if choice.loss and not stand_in else 0.0
        yield StepValues(seat, choice, bool(dice), coach.values(after), stand_in, for_the_win)


def add_up(
    match: Match[S], steps: Sequence[StepValues], grades: Sequence[Grade] | None = None
) -> list[Account]:
    """Each seat's account, from the values of the match's steps and, if given, their grades."""
    coach = coach_for(match.game)
    start, end = coach.values(match.game.start()), coach.values(match.state)
    throws, found = [step for step in steps if step.threw], []
    not_best = [step for step in steps if step.choice.after_move != step.choice.after_best]
    for seat, player in enumerate(match.seats):
        moved = [at for at, step in enumerate(steps) if step.seat == seat]
        own = [at for at in moved if not steps[at].stand_in]
        by_bot = [steps[at] for at in moved if steps[at].stand_in]
        choices = [at for at in own if not steps[at].choice.is_forced]
        earned = None if grades is None else [grades[at] for at in choices]
        found.append(
            Account(
                name=player.label,
                unit=coach.unit,
                exact=coach.exact,
                expected=start[seat],
                luck=sum((step.luck(seat) for step in throws), 0.0),
                gifts=sum((step.gift(seat) for step in not_best if step.seat != seat), 0.0),
                loss=sum((steps[at].choice.loss for at in moved), 0.0),
                result=end[seat],
                decisions=len(choices),
                grades={} if earned is None else {name: earned.count(name) for name in GRADES},
                over=match.over,
                stand_in_loss=sum((step.choice.loss for step in by_bot), 0.0),
                stand_in_decisions=sum(not step.choice.is_forced for step in by_bot),
                stand_in_moves=len(by_bot),
                has_target=coach.advice_unit == "chance",
                head_start=match.game.head_starts[seat] * (coach.unit == "points"),
                for_the_win=sum((steps[at].for_the_win for at in own), 0.0),
            )
        )
    return found
