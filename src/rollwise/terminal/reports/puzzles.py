"""A game's mistakes, played again as puzzles. Nothing here changes the game."""

from collections.abc import Callable, Collection, Iterator

from rich.text import Text

from rollwise.coach.grades import ERRORS
from rollwise.coach.review import Review, ReviewedMove, Verdict, judge
from rollwise.coach.verdict import RunnerUpView, runner_up
from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import ROLL, Game, S
from rollwise.games.parsing import tidy
from rollwise.match import Match
from rollwise.terminal.console import FAINT, colour, emphasised, heading, line, say, show
from rollwise.terminal.game_help import move_lines, rule_lines
from rollwise.terminal.own_words import MOVE_WORDS, in_english
from rollwise.terminal.reports.review import view_before
from rollwise.terminal.reports.verdict import GRADE_STYLES, verdict_lines
from rollwise.terminal.screens import screen_for
from rollwise.terminal.streams import print_error
from rollwise.text.messages import SEMICOLON, msg, plural

Reader = Callable[[Text], str | None]

COMMANDS = {"show": msg("give up, and see the answer"), "quit": msg("stop the puzzles")}


def retry(match: Match[S], review: Review, seats: Collection[int], read: Reader) -> None:
    """Ask about each error of some seats, or of all if none is given, the costliest first."""
    puzzles = [move for move in review.costliest() if move.seat in seats or not seats]
    if not puzzles:
        say(msg("There is no mistake to play again."))
        return
    screen, results = screen_for(match.game), []
    for number, move in enumerate(puzzles, start=1):
        view = view_before(match, move.index)
        title = msg("Puzzle {number} of {total}", number=number, total=len(puzzles))
        show("", heading(title), *screen.board(view))
        name, chosen = match.names[move.seat], move.verdict.move.words
        question = msg("{name} chose {move} here. What is best?", name=name, move=chosen)
        say(emphasised(question, (name, f"bold {colour(move.seat)}")))
        say(screen.choices(view), (SEMICOLON, FAINT), (msg("show gives the answer"), FAINT))
        if (solved := _solve(match, move, read)) is None:
            break
        results.append(solved)
    if results:
        say(
            plural(
                "You solved {solved} of {count} puzzle at the first try.",
                "You solved {solved} of {count} puzzles at the first try.",
                len(results),
                solved=sum(results),
            )
        )


def typed_answers(game: Game[S], read: Reader) -> Iterator[str | None]:
    """Each move that is tried at a puzzle, or None for giving up, until the player stops."""
    while (typed := read(line(msg("Your move"), " > ", style="bold"))) is not None:
        typed = in_english(typed, [*MOVE_WORDS, "hint", "undo", "rules", "help", "quit"])
        match tidy(typed):
            case "quit" | "q" | "exit":
                break
            case "hint" | "undo":
                print_error(msg("In a puzzle there is only your move, show or quit."))
            case "show" | "skip":
                yield None
            case "help" | "?":
                show(*move_lines(game, COMMANDS))
            case "rules":
                show(*rule_lines(game))
            case words:
                yield typed if words else ROLL


def _solve(match: Match[S], move: ReviewedMove, read: Reader) -> bool | None:
    """Whether the first try was right; None if the player stopped."""
    game, state, first_try = match.game, match.steps[move.index].before, True
    for typed in typed_answers(game, read):
        if typed is None:
            _reveal(game, state, move.verdict)
            return False
        try:
            tried = judge(game, state, typed)
        except (UnreadableError, IllegalMoveError) as error:
            print_error(error.message)
            continue
        if tried.grade not in ERRORS:
            show(*verdict_lines(tried._replace(reason="")))
            _reveal(game, state, move.verdict)
            return first_try
        first_try = False
        gives_up = msg("That gives up {cost}.", cost=tried.cost), GRADE_STYLES[tried.grade]
        say(gives_up, " ", msg("Try another move, or type show."))
    return None


def _reveal(game: Game[S], state: S, played: Verdict) -> None:
    best = played.best.words
    answer = msg(
        "The answer is {best}, which beats {played} by {cost}.",
        best=best,
        played=played.move.words,
        cost=played.cost,
    )
    say(emphasised(answer, (best, "bold")), " ", played.reason)
    if found := runner_up(game, state):
        tell_runner_up(found, played.move)


def tell_runner_up(found: RunnerUpView, explained: str | None) -> None:
    """`explained` is a move whose cost and reason have just been given."""
    if found["move"] == explained:
        say(msg("Next best is {move}.", move=found["words"]))
    else:
        say(found["sentence"], " ", found["reason"])
