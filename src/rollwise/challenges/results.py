"""What one finished game of a challenge came to: its total, and what its choices cost."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypedDict

from rollwise.challenges.challenge import Challenge
from rollwise.coach import coach_for
from rollwise.coach.grades import grade
from rollwise.coach.wording import amount
from rollwise.games.game import Game, Move, Step
from rollwise.match.challenge import RIVAL, ChallengeMatch, ends_turn
from rollwise.text.messages import figure, joined, msg

#: The key of the perfect player's result.
PERFECT = "perfect"


class ResultView(TypedDict):
    """One finished game of a challenge."""

    #: A table's id, a link's key, or "perfect".
    key: str
    name: str
    total: int
    #: The bot's total and whether the person won. None in a game that is played alone.
    against: int | None
    won: bool | None
    #: What the choices gave up, in points or in win chance. None if the coach cannot say.
    cost: float | None
    #: The total and the cost, written for a table.
    shown_total: str
    shown_cost: str
    #: False for a second try.
    counts: bool


class Result(NamedTuple):
    key: str
    name: str
    match: ChallengeMatch[Any]
    counts: bool = True

    @property
    def challenge(self) -> Challenge:
        return Challenge(self.match.game, self.match.dice.code)

    def turns(self) -> Iterator[Sequence[Step[Any]]]:
        """The person's moves, turn by turn."""
        steps: list[Step[Any]] = []
        for step in (each for each in self.match.steps if each.seat == 0):
            steps.append(step)
            if ends_turn(step):
                yield steps
                steps = []

    def cost_of(self, steps: Sequence[Step[Any]]) -> float:
        """What some of the person's moves gave up, in the coach's unit."""
        game = self.match.game
        return sum(_cost(game, coach_for(game).exact, each.before, each.move) for each in steps)

    @property
    def cost(self) -> float | None:
        return sum(map(self.cost_of, self.turns())) if is_coached(self.challenge) else None

    def as_json(self) -> ResultView:
        (total, *others), cost = self.match.scores, self.cost
        return {
            "key": self.key,
            "name": self.name,
            "total": total,
            "against": others[0] if others else None,
            "won": 0 in self.match.winners if others else None,
            "cost": cost,
            "shown_total": joined(self.match.scores, "\N{EN DASH}"),
            "shown_cost": "" if cost is None else _shown(self.match.game, cost),
            "counts": self.counts,
        }


def cost_in_words(game: Game[Any], cost: float) -> str:
    """For a sentence. It has the decimals of a table, unless those would make it 0."""
    coach = coach_for(game)
    if cost < (0.05 if coach.unit == "points" else 0.0005):
        return amount(coach.unit, cost, coach.exact)
    if coach.unit == "points":
        return msg("{points} points", points=_shown(game, cost))
    return msg("{chance} win chance", chance=_shown(game, cost))


def _shown(game: Game[Any], cost: float) -> str:
    coach = coach_for(game)
    shown = figure(cost, ".1f" if coach.unit == "points" else ".1%")
    return shown if coach.exact else joined(["≈", shown], "\xa0")


# People on the same dice meet the same positions. A long solve changes `exact`, and so the key.
@lru_cache(4096)
def _cost(game: Game[Any], exact: bool, state: Any, move: Move) -> float:
    if len(game.legal_moves(state)) == 1:
        return 0.0
    coach = coach_for(game)
    loss = coach.choice(state, move).loss
    return 0.0 if grade(coach.unit, loss) == "best" else loss


def is_coached(challenge: Challenge) -> bool:
    """Whether its choices have a cost, and there is perfect play to compare with."""
    return challenge.game.has_choices and coach_for(challenge.game).has_solver


def perfect(challenge: Challenge) -> Result:
    """The game of a player who always makes the best move, but cannot see the dice to come."""
    coach = coach_for(challenge.game)
    name = msg("Perfect play") if coach.exact else msg("Best known play")
    return Result(PERFECT, name, challenge.played(name, coach.bots.at_level(RIVAL)))
