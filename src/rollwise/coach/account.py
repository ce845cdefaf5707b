"""The account of a game: expected + luck + gifts - loss = result, each term summed by itself."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rollwise.coach import coach_for
from rollwise.coach.advice import Unit, choice_loss
from rollwise.coach.base import Values
from rollwise.coach.grades import GRADES
from rollwise.games.game import Json
from rollwise.match import Match
from rollwise.messages import listed

_ROUNDING = 1e-9


class StepValues(NamedTuple):
    """Each seat's value at four moments of one step."""

    seat: int
    choice: bool
    threw: bool
    #: After the best move, after the move that was made, and after its dice.
    best: Values
    chosen: Values
    after: Values
    #: What the seat that moved gave up against the best move.
    mover_loss: float
    #: Whether a bot made the move while it stood in for the seat's person.
    stand_in: bool = False
    #: Whether the seat's own choice gave up points and was right for winning.
    for_the_win: bool = False

    def luck(self, seat: int) -> float:
        return self.after[seat] - self.chosen[seat] if self.threw else 0.0

    def gift(self, seat: int) -> float:
        return self.chosen[seat] - self.best[seat] if seat != self.seat else 0.0

    def loss(self, seat: int) -> float:
        return self.mover_loss if seat == self.seat else 0.0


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
    grades: Mapping[str, int]
    over: bool
    #: The part of `loss` that a stand-in bot gave up, and that bot's choices and moves.
    stand_in_loss: float = 0.0
    stand_in_decisions: int = 0
    stand_in_moves: int = 0
    #: The part of `loss` that went on choices that were best for winning, and so is no fault.
    for_the_win: float = 0.0

    @property
    def own_loss(self) -> float:
        """The rest of `loss`: what the player could have done better."""
        rest = self.loss - self.stand_in_loss - self.for_the_win
        return rest if rest > _ROUNDING else 0.0

    def sentence(self, name: str | None = None) -> str:
        """The account in whole numbers that add up. The name "You" makes it second person."""
        name = name or self.name
        you, your = ("you", "your") if name == "You" else ("them", "their")
        who = f"{name} and a stand-in bot" if self.stand_in_moves else name
        if self.unit == "points":
            return self._in_points(who, you, your)
        return self._in_chances(name, who, your)

    def _in_points(self, who: str, you: str, your: str) -> str:
        expected, result, luck, _, own, by_bot, for_the_win = self._whole(1)
        plural = you == "you" or self.stand_in_moves
        verb = "scored" if self.over else f"{'are' if plural else 'is'} on course for"
        if luck < 0:
            dice, cost = f"cost {you} {-luck}", ""
        else:
            dice, cost = f"gave {you} {luck}" if luck else "were even", "cost "
        shares = [
            f"{whose} {cost}{lost or 'nothing'}" for whose, lost in self._by(your, own, by_bot)
        ]
        said = (
            f"{who} {verb} {result}. Perfect play averages {expected}: "
            f"{listed([f'the dice {dice}', *shares])}."
        )
        if for_the_win:
            said += f" The other {for_the_win} went on moves that were right for winning."
        return said

    def _in_chances(self, name: str, who: str, your: str) -> str:
        expected, result, luck, gifts, own, by_bot, _ = self._whole(100)
        if self.over:
            start = f"{who} {'won' if self.result else 'lost'}. {your.capitalize()} chance went"
        else:
            start = "Your chance has gone" if your == "your" else f"{name}'s chance has gone"
        journey = f"{start} from {'' if self.exact else 'an estimated '}{expected}% to {result}%"
        if not (self.decisions or self.stand_in_decisions or self.gifts):
            return f"{journey}, and it was all the dice."
        shares = [f"the dice {_change(luck)}"]
        shares += [f"{whose} cost {_share(lost)}" for whose, lost in self._by(your, own, by_bot)]
        if gifts:
            shares.append(f"others' mistakes {_change(gifts)}")
        return f"{journey}: {listed(shares)}."

    def _by(self, your: str, own: int, by_bot: int) -> list[tuple[str, int]]:
        """Whoever made the choices, with what they lost."""
        if not self.stand_in_decisions:
            return [(f"{your} choices", own)]
        if not self.decisions:
            return [("the bot's choices", by_bot)]
        return [(f"{your} choices", own), ("the bot's", by_bot)]

    def _whole(self, scale: int) -> tuple[int, ...]:
        """Expected, result, luck, gifts and the three losses, rounded so that they balance."""
        expected, result = round(scale * self.expected), round(scale * self.result)
        losses = self.own_loss, self.stand_in_loss, self.for_the_win
        terms = [scale * self.luck, scale * self.gifts, *(-scale * loss for loss in losses)]
        whole = [round(term) for term in terms]
        while gap := result - expected - sum(whole):
            step = 1 if gap > 0 else -1
            # The term that was rounded furthest the other way gives. Nothing stays nothing,
            # and a loss never turns into a gain.
            movable = [
                at
                for at, term in enumerate(terms)
                if not at or (term and (at == 1 or whole[at] + step <= 0))
            ]
            whole[max(movable, key=lambda at: step * (terms[at] - whole[at]))] += step
        return expected, result, whole[0], whole[1], *(-loss for loss in whole[2:])

    def as_json(self) -> Json:
        found = {key: value for key, value in self._asdict().items() if key != "over"}
        sentences = {"sentence": self.sentence(), "sentence_you": self.sentence("You")}
        return {**found, "own_loss": self.own_loss, **sentences}


def _change(whole: int) -> str:
    return f"{'cost' if whole < 0 else 'added'} {_share(abs(whole))}"


def _share(whole: int) -> str:
    """A bare number would read as the game's own points."""
    return f"{whole}%" if whole else "nothing"


def step_values(match: Match) -> Iterator[StepValues]:
    """An entry for each step of a match."""
    coach = coach_for(match.game)
    in_two_units = coach.advice_unit != coach.unit
    for index, step in enumerate(match.steps):
        move_values = coach.move_values(step.before)
        best, chosen = next(iter(move_values.values())), move_values[step.move]
        after, stand_in = coach.values(step.after), index in match.stand_in_steps
        choice, loss = len(move_values) > 1, choice_loss(move_values, step.move, step.seat)
        entry = StepValues(step.seat, choice, bool(step.dice), best, chosen, after, loss, stand_in)
        # Win chances are the slow part, so only a move that gave up points is graded here.
        if in_two_units and not stand_in and entry.loss(step.seat):
            given = coach.grade(step.before, step.move, coach.advise(step.before))
            entry = entry._replace(for_the_win=given == "best")
        yield entry


def add_up(
    match: Match, steps: Sequence[StepValues], grades: Sequence[str] | None = None
) -> list[Account]:
    """Each seat's account, from the match's entries and their grades if it has been graded."""
    coach = coach_for(match.game)
    start, end = coach.values(match.game.start()), coach.values(match.state)
    found = []
    for seat, player in enumerate(match.seats):
        own = [at for at, step in enumerate(steps) if step.seat == seat and not step.stand_in]
        by_bot = [step for step in steps if step.seat == seat and step.stand_in]
        choices = [at for at in own if steps[at].choice]
        earned = None if grades is None else [grades[at] for at in choices]
        found.append(
            Account(
                name=player.name,
                unit=coach.unit,
                exact=coach.exact,
                expected=start[seat],
                luck=sum((step.luck(seat) for step in steps), 0.0),
                gifts=sum((step.gift(seat) for step in steps), 0.0),
                loss=sum((step.loss(seat) for step in steps), 0.0),
                result=end[seat],
                decisions=len(choices),
                grades={} if earned is None else {name: earned.count(name) for name in GRADES},
                over=match.over,
                stand_in_loss=sum((step.loss(seat) for step in by_bot), 0.0),
                stand_in_decisions=sum(step.choice for step in by_bot),
                stand_in_moves=len(by_bot),
                for_the_win=sum((step.loss(seat) for step in steps if step.for_the_win), 0.0),
            )
        )
    return found


def accounts(match: Match) -> list[Account]:
    """Each seat's account with no grades: much quicker than a review."""
    return add_up(match, list(step_values(match)))
