"""A session of puzzles, one answer a line."""

from typing import Any

from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import Game, Json
from rollwise.people.practice import Practice, PuzzleResult, PuzzleSession
from rollwise.people.puzzles import read_puzzle
from rollwise.terminal.console import FAINT, heading, say, show
from rollwise.terminal.reports.advice import advice_lines
from rollwise.terminal.reports.puzzles import Reader, typed_answers
from rollwise.terminal.reports.verdict import GRADE_STYLES
from rollwise.terminal.screens import View, screen_for
from rollwise.terminal.streams import print_error
from rollwise.text.messages import joined, msg, plural


def run_session(practice: Practice, game: Game[Any], session: PuzzleSession, read: Reader) -> None:
    """Ask each of `Practice.puzzles`. Every answer is kept at once, so stopping loses nothing."""
    screen, answers = screen_for(game), []
    if session["note"]:
        say(session["note"], style=FAINT)
    for number, puzzle in enumerate(session["puzzles"], start=1):
        seated, state = read_puzzle(game, puzzle["puzzle"])
        view = View.of(seated, puzzle["names"], state, None)
        title = msg("Puzzle {number} of {total}", number=number, total=len(session["puzzles"]))
        show("", heading(joined([title, puzzle["source_words"]], ": ")), *screen.board(view))
        say(screen.choices(view), ("; ", FAINT), (msg("show gives the answer"), FAINT))
        if (answer := _ask(practice, seated, puzzle["puzzle"], read)) is None:
            break
        _tell(answer)
        answers.append(answer)
    if answers:
        solved = plural(
            "You solved {solved} of {count} puzzle.",
            "You solved {solved} of {count} puzzles.",
            len(answers),
            solved=sum(answer["right"] for answer in answers),
        )
        show()
        say(joined([solved, answers[-1]["progress"]["sentence"]]))


def _ask(practice: Practice, game: Game[Any], puzzle: Json, read: Reader) -> PuzzleResult | None:
    """The graded answer; None if the player stopped."""
    for move in typed_answers(game, read):
        try:
            return practice.prepare_answer(puzzle, move)[1]()
        except (UnreadableError, IllegalMoveError) as error:
            print_error(error.message)
    return None


def _tell(answer: PuzzleResult) -> None:
    if verdict := answer["verdict"]:
        say((verdict["comment"], GRADE_STYLES[verdict["grade"]]), " ", verdict["reason"])
    else:
        show(*advice_lines(answer["advice"], 3))
    if lesson := answer["lesson"]:
        say((lesson["title"], "bold"), ": ", lesson["advice"])
    if answer["due_sentence"]:
        say(answer["due_sentence"], style=FAINT)
