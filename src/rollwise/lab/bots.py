"""A user's own bot: any function from a state to a move, checked and measured as it plays."""

import inspect
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, NamedTuple

from rollwise.coach import Coach
from rollwise.coach.grades import grade
from rollwise.games.errors import IllegalMoveError, RollwiseError, UnreadableError
from rollwise.games.game import Game, Move, S
from rollwise.games.parsing import quote
from rollwise.lab.report import CostlyChoice, Regret

#: A level's name, or a function.
Bot = str | Callable[[S], str]

WORST_CHOICES = 5


class _Mistake(NamedTuple, Generic[S]):
    loss: float
    state: S
    move: Move
    best: Move


def describe_error(error: BaseException) -> str:
    """What a user's code raised and where, in one line."""
    words = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")[:200]
    # Our own calls are not the user's code, and an import adds frames with no file.
    every = traceback.extract_tb(error.__traceback__)
    frames = [each for each in every if Path(__file__).parent not in Path(each.filename).parents]
    where = [f" ({Path(each.filename).name}, line {each.lineno})" for each in frames]
    return words + (where[-1] if frames and "<frozen" not in frames[-1].filename else "")


def why_no_move(returned: object, error: RollwiseError) -> str:
    """Why the game refused what a bot returned. A function that lacks a `return` gives None."""
    if returned is None:
        return "Is a return missing? Every path through the function must return a move."
    return str(error)


def check_signature(function: Callable[..., Any], name: str) -> None:
    """Raise UnreadableError unless the function can be called with a state and nothing else."""
    try:
        # A decorator may supply the other arguments of the function that it wraps.
        signature = inspect.signature(function, follow_wrapped=False)
    except ValueError:
        return  # Some functions that are written in C do not say what they take.
    try:
        signature.bind("state")
    except TypeError:
        called = name if name.isidentifier() else "play"
        raise UnreadableError(
            f"A bot takes one argument, the state of the game. Write def {called}(state): "
            f"in place of {name}{signature}."
        ) from None


class UserBot(Generic[S]):
    def __init__(
        self,
        function: Callable[[S], str],
        game: Game[S],
        coach: Coach[S, Any],
        describe: Callable[[S], str],
    ) -> None:
        named = getattr(function, "func", function)
        self.name = str(getattr(named, "__name__", type(named).__name__))
        check_signature(function, self.name)
        self._function, self._game, self._coach, self._describe = function, game, coach, describe
        self._decisions = self._loss = 0.0
        self._worst: list[_Mistake[S]] = []

    def __call__(self, state: S) -> Move:
        """Its move, with what that gives up counted against it."""
        move = self.ask(state)
        if (loss := self.measure(state, move)) is not None:
            self.count(1, loss)
        return move

    def at(self, state: S) -> str:
        """The start of a message about this bot in a position."""
        return f"The bot {self.name}, at [{self._describe(state)}],"

    def ask(self, state: S) -> Move:
        """The bot's move, checked. Any fault raises a RollwiseError that names bot and position."""
        try:
            move = self._function(state)
        except (Exception, SystemExit) as error:
            raise RollwiseError(f"{self.at(state)} failed.\n{describe_error(error)}") from error
        try:
            return self._game.check(state, move)
        except (IllegalMoveError, UnreadableError) as error:
            why = why_no_move(move, error)
            raise type(error)(f"{self.at(state)} returned {quote(move)}.\n{why}") from None

    def measure(self, state: S, move: Move) -> float | None:
        """What a move gives up against perfect play. None if it was forced, or with no solver."""
        if not self._coach.has_solver or len(self._game.legal_moves(state)) == 1:
            return None
        best, *_, loss = self._coach.choice(state, move)
        if loss and (len(self._worst) < WORST_CHOICES or loss > self._worst[-1].loss):
            self._remember(_Mistake(loss, state, move, best))
        return loss

    def count(self, decisions: float, loss: float) -> None:
        self._decisions += decisions
        self._loss += loss

    def _remember(self, mistake: _Mistake[S]) -> None:
        # The same move with the same loss counts as the same mistake, even in another position.
        known = any((each.move, each.loss) == (mistake.move, mistake.loss) for each in self._worst)
        if not known and grade(self._coach.unit, mistake.loss) != "best":
            ranked = sorted([*self._worst, mistake], key=lambda each: -each.loss)
            self._worst = ranked[:WORST_CHOICES]

    def regret(self, games: int) -> Regret | None:
        """What its choices so far have given up, over so many games."""
        coach = self._coach
        if not self._decisions:
            return None
        worst = tuple(
            CostlyChoice(
                self._describe(state),
                move,
                best,
                loss,
                coach.grader.explain(state, move, coach.advise(state)),
            )
            for loss, state, move, best in self._worst
        )
        per_decision, per_game = self._loss / self._decisions, self._loss / games
        return Regret(coach.unit, coach.exact, per_decision, per_game, worst)


def bot_name(bot: str | UserBot[S]) -> str:
    return bot if isinstance(bot, str) else bot.name
