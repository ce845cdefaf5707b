"""The loop that asks for moves. It is the same whether the game is kept here or on a server.

The review and its reports are imported on first use, so that they do not delay the first screen.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Generic, NamedTuple

from rich.text import Text

from rollwise.coach.advice import AdviceView
from rollwise.coach.solver import NoSolverError
from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import ROLL, Move, S
from rollwise.games.parsing import Dice, parse_dice, suggest, tidy
from rollwise.match import Match
from rollwise.tables.errors import NotAllowedError
from rollwise.terminal.console import FAINT, WARNING, line, say, show
from rollwise.terminal.game_help import move_lines, rule_lines
from rollwise.terminal.keyboard import is_no, is_yes, read_line, seat_prompt, yes_or_no
from rollwise.terminal.narrator import Narrator
from rollwise.terminal.own_words import MOVE_WORDS, in_english
from rollwise.terminal.reports.advice import advice_lines
from rollwise.terminal.streams import input_is_terminal, print_error
from rollwise.text.messages import joined, msg, plural

if TYPE_CHECKING:
    from rollwise.coach.review import Review

#: After one of these errors, the player is told why and asked again.
INPUT_ERRORS = (UnreadableError, IllegalMoveError, NotAllowedError, NoSolverError)
SHORT_FORMS = {"?": "help", "u": "undo", "q": "quit", "exit": "quit", "card": "board"}


class Quit(Exception):
    """The player is done for now."""


class PositionChanged(Exception):
    """The position changed while a question was open, so its answer is no longer wanted."""


class PromptCommand(NamedTuple):
    """A word, such as `hint`, that may be typed in place of a move."""

    help: str
    run: Callable[[], object]


class GameLoop(ABC, Generic[S]):
    """Asks for moves, and answers the commands that work at every prompt."""

    def __init__(self, match: Match[S]) -> None:
        self.match = match
        self.narrator = Narrator(match)
        #: The position of the latest hint, and the move that it recommended.
        self._hinted: tuple[S, str] | None = None
        self.commands = {
            "hint": PromptCommand(msg("the best moves, and what the others give up"), self._hint),
            "undo": PromptCommand(msg("take your last choice back"), self._undo),
            "redo": PromptCommand(msg("put back what undo took"), self._redo),
            "review": PromptCommand(msg("what was luck and what was play, so far"), self._review),
            "retry": PromptCommand(msg("play your mistakes again, as puzzles"), self._retry),
            "board": PromptCommand(
                msg("show the game again"), lambda: self.narrator.draw(again=True)
            ),
            "rules": PromptCommand(msg("how to play"), lambda: show(*rule_lines(match.game))),
            "help": PromptCommand(msg("this list"), self._help),
            "quit": PromptCommand(msg("stop for now: every move is saved"), self._quit),
        }

    @property
    @abstractmethod
    def own_seats(self) -> Collection[int]:
        """The seats that are played from this keyboard."""

    @abstractmethod
    def make(self, move: Move, dice: Dice) -> None:
        """Make a legal move; with real dice, `dice` is what it threw."""

    @abstractmethod
    def take_back(self) -> None:
        """Undo the last choice."""

    @abstractmethod
    def put_back(self) -> None:
        """Redo the choice that was last taken back."""

    @property
    @abstractmethod
    def can_undo(self) -> bool:
        """Whether `take_back` would be allowed now."""

    @abstractmethod
    def warning(self, move: Move) -> str | None:
        """The coach's warning about a legal move, if it has one."""

    @abstractmethod
    def advice(self) -> AdviceView:
        """A hint, as `advise --json` gives it."""

    def read(self, prompt: Text) -> str | None:
        """One line as it was typed, or None at the end of input."""
        return read_line(prompt, self.completions)

    def completions(self) -> list[str]:
        return [*self.match.game.legal_moves(self.match.state), *self.commands]

    def prompt(self, seat: int) -> Text:
        return seat_prompt(self.match.names[seat], seat)

    def ask(self, prompt: Text, undo: Callable[[], object] | None = None) -> str:
        """The next line that is not a command. If given, `undo` replaces the usual undo."""
        while (typed := self.read(prompt)) is not None:
            word = tidy(in_english(typed, self.commands))
            word = SHORT_FORMS.get(word, word)
            if word not in self.commands:
                return typed
            try:
                (undo if undo and word == "undo" else self.commands[word].run)()
            except INPUT_ERRORS as error:
                print_error(error.message)
        raise Quit

    def take_turn(self) -> None:
        """Show the position, and ask until one move has been made."""
        seat = self.match.state.to_move
        assert seat is not None
        self.narrator.draw()
        show(self.narrator.screen.choices(self.narrator.view()))
        self.narrator.background.start()
        while True:
            typed = in_english(self.ask(self.prompt(seat)), MOVE_WORDS)
            try:
                move, dice = self._parse_move(typed)
                if self._confirmed(move, thrown=bool(dice)):
                    return self.make(move, dice or self._ask_for_throw(move))
            except INPUT_ERRORS as error:
                print_error(error.message)

    def _parse_move(self, typed: str) -> tuple[Move, Dice]:
        game, state, words = self.match.game, self.match.state, tidy(typed)
        if ROLL in game.legal_moves(state):
            verb, _, rest = words.partition(" ")
            thrown = rest if verb in (ROLL, ROLL[0]) else words
            if not thrown:
                return ROLL, ()
            if self.match.real_dice and not any(map(str.isalpha, thrown)):
                return ROLL, parse_dice(thrown, game.dice_needed(state, ROLL))
        if not words:
            choices = self.narrator.screen.choices(self.narrator.view()).plain
            raise UnreadableError(msg("Type {choices}.", choices=choices))
        try:
            return game.check(state, typed), ()
        except UnreadableError as error:
            # A command is suggested only if the typo is nearer to it than to any word of a move.
            of_moves = " ".join([*game.move_help, *game.legal_moves(state)]).split()
            if (guess := suggest(words, {*self.commands, *of_moves})) in self.commands:
                fix = msg("Or did you mean {command}?", command=guess)
                raise UnreadableError(joined([error.message, fix])) from error
            raise

    def _confirmed(self, move: Move, thrown: bool) -> bool:
        """Whether to make a move. A person is asked about a doubtful one, unless it was hinted."""
        if not input_is_terminal() or self._hinted == (self.match.state, move):
            return True
        caution = self.match.game.caution(self.match.state, move) or ""
        # Real dice that have been thrown cannot be taken back, so a warning would not help.
        warning = (self.narrator.coaching and not thrown and self.warning(move)) or ""
        if not (caution or warning):
            return True
        say(joined([caution, warning]), style=WARNING)
        if is_yes(self.ask(yes_or_no(msg("Do it anyway?")), self._cancel_move)):
            return True
        say(msg("Nothing has changed."), style=FAINT)
        return False

    def _ask_for_throw(self, move: Move) -> Dice:
        game, state = self.match.game, self.match.state
        needed = game.dice_needed(state, move) if self.match.real_dice else 0
        # Here undo cancels the chosen move. If it was the only legal one, undo works as usual.
        undo = self._cancel_move if len(game.legal_moves(state)) > 1 else None
        while needed:
            question = plural(
                "Throw {count} die. What came up?", "Throw {count} dice. What came up?", needed
            )
            try:
                return game.parse_throw(
                    state, move, self.ask(line(question, " ", style="bold"), undo)
                )
            except UnreadableError as error:
                way_out = undo and msg("Or type undo, to make another move.")
                print_error(joined([error.message, way_out]))
        return ()

    def wants_another(self) -> bool:
        """Offer another game. Only yes accepts, so moves left over in a pipe start nothing."""
        if self.narrator.background.coach.has_solver and self.match.game.has_choices:
            say(msg("Type review to see where it was won or lost."), style=FAINT)
        if input_is_terminal() and self.can_undo:
            say(msg("Type undo to take the ending back, and play on."), style=FAINT)
        return self.agrees(msg("Another game?"))

    def agrees(self, question: str) -> bool:
        """Ask about the next game, until the answer is yes or no."""
        try:
            while not is_yes(typed := self.ask(yes_or_no(question))):
                if not input_is_terminal() or not typed or is_no(typed):
                    return False
                print_error(msg("Type yes, no or review."))
            return True
        except Quit:
            return False

    # The commands

    def _help(self) -> None:
        commands = {word: command.help for word, command in self.commands.items()}
        show(*move_lines(self.match.game, commands))
        keys = msg("Enter alone rolls, and Tab completes.")
        dice = msg("With real dice, type what you threw in place of roll.")
        say(joined([keys, dice]) if self.match.real_dice else keys, style=FAINT)

    def _hint(self) -> None:
        with self.narrator.background.waiting():
            advice = self.advice()
        self._hinted = self.match.state, advice["moves"][0]["move"]
        show(*advice_lines(advice, most=4))

    def _undo(self) -> None:
        self.take_back()
        raise PositionChanged

    def _redo(self) -> None:
        self.put_back()
        raise PositionChanged

    def _cancel_move(self) -> None:
        say(msg("That move is not made."), style=FAINT)
        raise PositionChanged

    def _review(self) -> None:
        from rollwise.terminal.reports.review import show_review

        show_review(self.match, self._reviewed(), self.own_seats, at_prompt=True)

    def _retry(self) -> None:
        from rollwise.terminal.reports.puzzles import retry

        retry(self.match, self._reviewed(), self.own_seats, self.read)
        if not self.match.over:
            say(msg("Back to the game."), style=FAINT)
            self.narrator.draw(again=True)

    def _reviewed(self) -> "Review":
        from rollwise.coach.review import review
        from rollwise.tables.coaching import COACH_CLOSED

        if not self.narrator.coach_open:
            raise NotAllowedError(COACH_CLOSED)
        with self.narrator.background.waiting():
            return review(self.match)

    def _quit(self) -> None:
        raise Quit
