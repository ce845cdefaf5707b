"""The account of a game: expected + luck + gifts - loss = result, each term summed by itself."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rollwise.coach import coach_for
from rollwise.coach.advice import Unit
from rollwise.coach.base import Values
from rollwise.coach.grades import GRADES
from rollwise.games.game import Json
from rollwise.games.reading import listed
from rollwise.match import Match


class Entry(NamedTuple):
    """Each seat's value at four moments of one step."""

    seat: int
    choice: bool
    threw: bool
    #: After the best move, after the move that was made, and after its dice.
    best: Values
    chosen: Values
    after: Values

    def luck(self, seat: int) -> float:
        return self.after[seat] - self.chosen[seat] if self.threw else 0.0

    def gift(self, seat: int) -> float:
        return self.chosen[seat] - self.best[seat] if seat != self.seat else 0.0

    def loss(self, seat: int) -> float:
        return max(self.best[seat] - self.chosen[seat], 0.0) if seat == self.seat else 0.0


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
    #: How many of its moves were a choice.
    decisions: int
    #: How many of those earned each grade. Empty where the moves were not graded.
    grades: Mapping[str, int]
    over: bool

    def sentence(self, name: str | None = None) -> str:
        """The account in whole numbers that add up. The name "You" makes it second person."""
        name = name or self.name
        you, your = ("you", "your") if name == "You" else ("them", "their")
        if self.unit == "points":
            return self._in_points(name, you, your)
        return self._in_chances(name, your)

    def _in_points(self, name: str, you: str, your: str) -> str:
        expected, result, luck, _, loss = self._whole(1)
        verb = "scored" if self.over else f"{'are' if you == 'you' else 'is'} on course for"
        if luck < 0:
            shares = f"the dice cost {you} {-luck} and {your} choices {loss or 'nothing'}"
        else:
            dice = f"gave {you} {luck}" if luck else "were even"
            shares = f"the dice {dice} and {your} choices cost {loss or 'nothing'}"
        if loss and self.grades.get("best") == self.decisions:
            shares += ". Every choice was right for winning, which is not always the most points"
        return f"{name} {verb} {result}. Perfect play averages {expected}: {shares}."

    def _in_chances(self, name: str, your: str) -> str:
        expected, result, luck, gifts, loss = self._whole(100)
        if self.over:
            start = f"{name} {'won' if self.result else 'lost'}. {your.capitalize()} chance went"
        else:
            start = "Your chance has gone" if your == "your" else f"{name}'s chance has gone"
        journey = f"{start} from {'' if self.exact else 'an estimated '}{expected}% to {result}%"
        if not (self.decisions or self.gifts):
            return f"{journey}, and it was all the dice."
        shares = [f"the dice {_change(luck)}", f"{your} choices cost {_share(loss)}"]
        if gifts:
            shares.append(f"others' mistakes {_change(gifts)}")
        return f"{journey}: {listed(shares)}."

    def _whole(self, scale: int) -> tuple[int, ...]:
        """Expected, result, luck, gifts and loss, rounded so that they still balance."""
        expected, result = round(scale * self.expected), round(scale * self.result)
        terms = [scale * self.luck, scale * self.gifts, -scale * self.loss]
        whole = [round(term) for term in terms]
        while gap := result - expected - sum(whole):
            step = 1 if gap > 0 else -1
            # The term that was rounded furthest the other way gives. Nothing stays nothing.
            movable = [at for at, term in enumerate(terms) if term or not at]
            whole[max(movable, key=lambda at: step * (terms[at] - whole[at]))] += step
        return expected, result, whole[0], whole[1], -whole[2]

    def as_json(self) -> Json:
        found = {key: value for key, value in self._asdict().items() if key != "over"}
        return {**found, "sentence": self.sentence(), "sentence_you": self.sentence("You")}


def _change(whole: int) -> str:
    return f"{'cost' if whole < 0 else 'added'} {_share(abs(whole))}"


def _share(whole: int) -> str:
    """A bare number would read as the game's own points."""
    return f"{whole}%" if whole else "nothing"


def entries(match: Match) -> Iterator[Entry]:
    """An entry for each step of a match."""
    coach = coach_for(match.game)
    for step in match.steps:
        outlooks = coach.outlooks(step.before)
        best, chosen = next(iter(outlooks.values())), outlooks[step.move]
        yield Entry(
            step.seat, len(outlooks) > 1, bool(step.dice), best, chosen, coach.values(step.after)
        )


def add_up(
    match: Match, steps: Sequence[Entry], grades: Sequence[str] | None = None
) -> list[Account]:
    """Each seat's account, from the match's entries and their grades if it has been graded."""
    coach = coach_for(match.game)
    start, end = coach.values(match.game.start()), coach.values(match.state)
    found = []
    for seat, player in enumerate(match.seats):
        choices = [at for at, step in enumerate(steps) if step.seat == seat and step.choice]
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
            )
        )
    return found


def accounts(match: Match) -> list[Account]:
    """Each seat's account with no grades: much quicker than a review."""
    return add_up(match, list(entries(match)))
