"""A session of puzzles, one answer a line."""

from typing import Any

from rollwise.api.local import LocalCaller, run
from rollwise.api.operations.training import answer_puzzle
from rollwise.games import new_game
from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import Game, Json
from rollwise.people.practice import LessonView, PuzzleResult, PuzzleSession
from rollwise.people.puzzles import read_puzzle
from rollwise.terminal.console import FAINT, heading, say, show
from rollwise.terminal.reports.puzzles import Reader, tell_runner_up, typed_answers
from rollwise.terminal.reports.verdict import GRADE_STYLES
from rollwise.terminal.screens import View, screen_for
from rollwise.terminal.streams import print_error
from rollwise.text.messages import COLON, SEMICOLON, joined, msg, plural


def run_session(
    caller: LocalCaller, session: PuzzleSession, name: str | None, read: Reader
) -> None:
    """Ask each puzzle. Every answer is saved at once, so stopping loses nothing."""
    game = new_game(session["game"], session["rules"])
    screen, answers = screen_for(game), []
    if session["note"]:
        say(session["note"], style=FAINT)
    if lesson := session["lesson"]:
        _teach(lesson)
    for number, puzzle in enumerate(session["puzzles"], start=1):
        seated, state = read_puzzle(game, puzzle["puzzle"])
        view = View.of(seated, puzzle["names"], state, None)
        title = msg("Puzzle {number} of {total}", number=number, total=len(session["puzzles"]))
        show("", heading(joined([title, puzzle["source_words"]], COLON)), *screen.board(view))
        say(screen.choices(view), (SEMICOLON, FAINT), (msg("show gives the answer"), FAINT))
        if (answer := _ask(caller, seated, name, session["leak"], puzzle["puzzle"], read)) is None:
            break
        _tell(answer, session["lesson"])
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


def _ask(
    caller: LocalCaller,
    game: Game[Any],
    name: str | None,
    leak: str | None,
    puzzle: Json,
    read: Reader,
) -> PuzzleResult | None:
    """The graded answer; None if the player stopped."""
    for move in typed_answers(game, read):
        try:
            return run(answer_puzzle(caller, game.name, puzzle, move, game.rules, name, leak))
        except (UnreadableError, IllegalMoveError) as error:
            print_error(error.message)
    return None


def _tell(answer: PuzzleResult, taught: LessonView | None) -> None:
    """`taught` is the lesson that the session began with."""
    verdict, runner_up = answer["verdict"], answer["runner_up"]
    if verdict:
        say((verdict["comment"], GRADE_STYLES[verdict["grade"]]), " ", verdict["reason"])
    else:
        say(answer["advice"]["sentence"])
    if runner_up and (answer["right"] or not verdict):
        tell_runner_up(runner_up, verdict["move"] if verdict else None)
    if (lesson := answer["lesson"]) and lesson != taught:
        _teach(lesson)
    if answer["due_sentence"]:
        say(answer["due_sentence"], style=FAINT)


def _teach(lesson: LessonView) -> None:
    say((lesson["title"], "bold"), COLON, lesson["advice"])
