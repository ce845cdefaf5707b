"""A game's mistakes, played again as puzzles. Nothing here changes the game."""

from collections.abc import Callable, Collection

from rich.text import Text

from rollwise.coach.grades import ERRORS
from rollwise.coach.review import Review, Reviewed, Verdict, judge
from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import ROLL
from rollwise.games.parsing import counted, tidy
from rollwise.match import Match
from rollwise.terminal.console import FAINT, heading, line, say, show
from rollwise.terminal.guide import move_lines, rule_lines
from rollwise.terminal.reports.review import before
from rollwise.terminal.reports.verdict import GRADE_STYLES, verdict_lines
from rollwise.terminal.screens import screen_for
from rollwise.terminal.streams import complain

Reader = Callable[[Text], str | None]

_COMMANDS = {"show": "give up, and see the answer", "quit": "stop the puzzles"}


def retry(match: Match, review: Review, seats: Collection[int], read: Reader) -> None:
    """Set the errors of some seats, or of all if none is given, the costliest first."""
    puzzles = [move for move in review.costliest() if move.seat in seats or not seats]
    if not puzzles:
        say("There is no mistake to play again.")
        return
    screen, results = screen_for(match.game), []
    for number, move in enumerate(puzzles, start=1):
        view = before(match, move.index)
        show("", heading(f"Puzzle {number} of {len(puzzles)}"), *screen.board(view))
        say(view.name(move.seat), f" chose {move.verdict.move.words} here. What is best?")
        say(screen.choices(view), ("; show gives the answer", FAINT))
        if (solved := _solve(match, move, read)) is None:
            break
        results.append(solved)
    if results:
        say(f"You solved {sum(results)} of {counted(len(results), 'puzzle')} at the first try.")


def _solve(match: Match, move: Reviewed, read: Reader) -> bool | None:
    """Whether the first try was right; None if the player stopped."""
    game, state, first_try = match.game, match.steps[move.index].before, True
    while (typed := read(line(("Your move > ", "bold")))) is not None:
        match tidy(typed):
            case "quit" | "q" | "exit":
                break
            case "hint" | "undo":
                complain("In a puzzle there is only your move, show or quit.")
            case "show" | "skip":
                _reveal(move.verdict)
                return False
            case "help" | "?":
                show(*move_lines(game, _COMMANDS))
            case "rules":
                show(*rule_lines(game))
            case words:
                try:
                    tried = judge(game, state, typed if words else ROLL)
                except (UnreadableError, IllegalMoveError) as slip:
                    complain(str(slip))
                    continue
                if tried.grade not in ERRORS:
                    show(*verdict_lines(tried._replace(reason="")))
                    _reveal(move.verdict)
                    return first_try
                first_try = False
                gives_up = f"That gives up {tried.cost}.", GRADE_STYLES[tried.grade]
                say(gives_up, " Try another move, or type show.")
    return None


def _reveal(played: Verdict) -> None:
    beats = f", which beats {played.move.words} by {played.cost}. {played.reason}"
    say("The answer is ", (played.best.words, "bold"), beats)
