"""The verdict on one choice."""

from typing import Any, NamedTuple, NotRequired, TypedDict

from rollwise.coach import coach_for
from rollwise.coach.advice import Advice, Choice
from rollwise.coach.base import Coach
from rollwise.coach.grades import ERRORS, Grade
from rollwise.coach.training.trainer import trainer_for
from rollwise.games.game import Game, Move, S
from rollwise.text.messages import Message, joined, msg

_BEST, _NO_HARM = msg("Best move."), msg("No harm done.")


class VerdictView(TypedDict):
    """The grade of one move, with its cost and the reason."""

    move: str
    best: str
    #: The two moves as a sentence gives them.
    words: str
    best_words: str
    choice: bool
    loss: float
    grade: Grade
    cost: str
    reason: str
    comment: str
    warning: str
    exact: bool
    win_loss: NotRequired[float]
    kind: NotRequired[str]


class RunnerUpView(TypedDict):
    """The second-best move: what it gives up, and why the best move beats it."""

    move: str
    words: str
    sentence: str
    reason: str


class Verdict(NamedTuple):
    move: Move
    #: The move that a hint would give.
    best: Move
    #: Whether there was more than one legal move.
    choice: bool
    #: What the move gives up, in the unit of the game's account.
    loss: float
    grade: Grade
    #: What it was graded on, in words; empty for a best move.
    cost: str = ""
    #: Why the best move is better, or why a surprising best move is right; else empty.
    reason: str = ""
    #: A short remark to go before the reason, such as "Best move."
    comment: str = ""
    #: The win chance given up, in a game whose account is in points.
    win_loss: float | None = None
    #: Whether the values that it was graded on are exact.
    exact: bool = True
    #: The kind of error, for an inaccuracy or worse.
    kind: str | None = None

    @property
    def warning(self) -> str:
        """What to say before a mistake or a blunder is made. It does not name the best move."""
        if self.grade == "mistake":
            return msg("That would be a mistake: it costs {cost}.", cost=self.cost)
        if self.grade == "blunder":
            return msg("That would be a blunder: it costs {cost}.", cost=self.cost)
        return ""

    def as_json(self) -> VerdictView:
        view: VerdictView = {
            "move": str(self.move),
            "best": str(self.best),
            "words": self.move.words,
            "best_words": self.best.words,
            "choice": self.choice,
            "loss": self.loss,
            "grade": self.grade,
            "cost": self.cost,
            "reason": self.reason,
            "comment": self.comment,
            "warning": self.warning,
            "exact": self.exact,
        }
        if self.win_loss is not None:
            view["win_loss"] = self.win_loss
        if self.kind is not None:
            view["kind"] = self.kind
        return view


def judge(game: Game[S], state: S, move: str) -> Verdict:
    """Grade a move against the hint. Raises UnreadableError or IllegalMoveError.

    >>> from rollwise.games import Pig
    >>> from rollwise.games.pig import PigState
    >>> verdict = judge(Pig(), PigState((60, 95), turn_score=20), "hold")
    >>> verdict.grade, verdict.best, verdict.reason
    ('blunder', 'roll', 'The opponent is on 95, and goes out next turn 75% of the time ...')
    """
    legal, coach = game.check(state, move), coach_for(game)
    return verdict_on(coach, state, legal, coach.choice(state, legal))


def verdict_on(coach: Coach[S, Any], state: S, move: Move, choice: Choice) -> Verdict:
    """`judge`, for a legal move whose `Coach.choice` is at hand."""
    game, loss = coach.game, choice.loss
    if choice.is_forced:
        [made], by_chance = game.worded(state, [move]), coach.advice_unit != coach.unit
        exact = coach.advice_on(state, move).exact if by_chance else coach.exact
        win_loss = 0.0 if by_chance else None
        return Verdict(made, made, False, 0.0, "best", win_loss=win_loss, exact=exact)

    advice = coach.advice_on(state, move)
    made, _, chance_lost, _ = advice.of(move)
    given = coach.grader.grade(state, made, advice)
    reason = (coach.grader.praise if given == "best" else coach.grader.explain)(state, made, advice)
    if given == "best":
        words, comment = "", _NO_HARM if reason and made != advice.best else _BEST
    else:
        cost = advice.cost(made)
        words = cost.words
        comment = _comment(given, advice.best.words, words)
        if cost.unit != advice.unit:
            reason = joined([_why_points_count(advice, made), reason])
    win_loss = chance_lost if advice.unit != coach.unit else None
    kind = trainer_for(game).kind_of(state, made, advice.best) if given in ERRORS else None
    return Verdict(
        made, advice.best, True, loss, given, words, reason, comment, win_loss, advice.exact, kind
    )


def runner_up(game: Game[S], state: S) -> RunnerUpView | None:
    """The best of the moves that give something up. None if every move is as good as the best.

    >>> from rollwise.games import Pig
    >>> from rollwise.games.pig import PigState
    >>> runner_up(Pig(), PigState((60, 95), turn_score=20))["sentence"]
    'Next best is hold, which gives up ...% win chance.'
    """
    verdicts = (judge(game, state, each.move) for each in coach_for(game).advise(state).moves[1:])
    if not (found := next((each for each in verdicts if each.grade != "best"), None)):
        return None
    words = found.move.words
    return {
        "move": str(found.move),
        "words": words,
        "sentence": msg("Next best is {move}, which gives up {cost}.", move=words, cost=found.cost),
        "reason": found.reason,
    }


def _why_points_count(advice: Advice, move: Move) -> str:
    if advice.settled:
        return joined([advice.settled, msg("Only points count now.")])
    if advice.of(move).loss:
        return msg("The result is all but certain, so points count too.")
    return msg("The chance is the same either way, so points decide.")


def _comment(grade: Grade, best: str, cost: str) -> Message:
    match grade:
        case "good":
            return msg("Good. Only a shade behind {best}, by {cost}.", best=best, cost=cost)
        case "inaccuracy":
            return msg("Close. The best move was {best}, by {cost}.", best=best, cost=cost)
        case "mistake":
            return msg("There was a better move: {best}, by {cost}.", best=best, cost=cost)
    return msg("A costly one: {best} was better by {cost}.", best=best, cost=cost)
