"""A reviewed game: each player's account, a chart, and the moments that mattered."""

from collections.abc import Collection, Sequence

from rich.text import Text

from rollwise.coach.advice import Unit
from rollwise.coach.review import Account, Review, Reviewed
from rollwise.games.parsing import counted
from rollwise.match import Match
from rollwise.terminal.console import (
    BAD,
    FAINT,
    GOOD,
    Lines,
    Piece,
    beside,
    colour,
    columns,
    heading,
    line,
    say,
    show,
    width,
    wrapped,
)
from rollwise.terminal.guide import naming
from rollwise.terminal.reports.course import chances_chart, course_chart
from rollwise.terminal.reports.verdict import GRADE_STYLES
from rollwise.terminal.screens import View, screen_for

_COSTLIEST, _THROWS = 5, 3


def signed(unit: Unit, value: float) -> Text:
    """A gain or a loss, with its sign and its colour."""
    text = f"{value:+.1%}" if unit == "win" else f"{value:+.1f}"
    if not text.strip("+-0.%"):
        return line((text[1:], FAINT))
    return line((text, GOOD if value > 0 else BAD))


def before(match: Match, index: int) -> View:
    """The position in which a step was made."""
    last = match.steps[index - 1] if index else None
    return View.of(match.game, match.names, match.steps[index].before, last)


def turn_numbers(match: Match) -> list[int]:
    """For each step, which of its own turns the seat was on, from 1."""
    ended, numbers = [0] * len(match.seats), []
    for step in match.steps:
        numbers.append(ended[step.seat] + 1)
        passed = step.after.to_move != step.seat if len(ended) > 1 else not step.dice
        ended[step.seat] += passed
    return numbers


def show_review(match: Match, review: Review, seats: Collection[int], to_retry: str) -> None:
    """In full for some seats, or for all if none is given, and a sentence for each other one."""
    seats = sorted(seats) or range(len(match.seats))
    show(heading("Review" if review.over else "Review so far", ", ".join(naming(match.game))))
    for seat, account in enumerate(review.seats):
        say(account.sentence(), style="" if seat in seats else FAINT)
    for seat in seats:
        show("", heading(match.names[seat]), *_account(review.seats[seat]))
        if review.moves:
            show("", *course_chart(review, seat), *chances_chart(review, seat))
            show(*_moments(match, review, seat))
    show()
    say(review.note, style=FAINT)
    if errors := sum(len(review.costliest(seat)) for seat in seats):
        say(f"{to_retry} to play {counted(errors, 'position')} again.", style=FAINT)


def _account(account: Account) -> Lines:
    unit = account.unit
    form = "{:.1%}" if unit == "win" else "{:.1f}"
    rows: list[tuple[Piece, Piece]] = [
        ("Perfect play", ("" if account.exact else "~") + form.format(account.expected)),
        ("Luck", signed(unit, account.luck)),
        *[("Others' mistakes", signed(unit, account.gifts))] * (unit == "win"),
        ("Own choices", signed(unit, -account.own_loss)),
        *[("Stand-in bot", signed(unit, -account.stand_in_loss))] * bool(account.stand_in_moves),
        *[("Right for winning", f"{-account.for_the_win:.1f}")] * (account.for_the_win >= 0.05),
        ("Result" if account.over else "Now", (form.format(account.result), "bold")),
    ]
    ledger = columns(rows, "<>", header=False)
    if not account.decisions:
        return ledger
    counts: list[tuple[Piece, Piece]] = [
        ((grade.capitalize(), GRADE_STYLES[grade] if count else FAINT), str(count))
        for grade, count in account.grades.items()
    ]
    grades = columns(counts, "<>", header=False)
    return beside(ledger, grades, gap=8) if width() >= 50 else [*ledger, Text(), *grades]


def _moments(match: Match, review: Review, seat: int) -> Lines:
    turns, lines = turn_numbers(match), []
    if errors := review.costliest(seat):
        lines += [Text(), line(("Costliest choices", "bold"))]
    for move in errors[:_COSTLIEST]:
        lines += _choice(match, move, f"Turn {turns[move.index]}")
    for title, throws in (("Luckiest", review.luckiest), ("Unluckiest", review.unluckiest)):
        rows = [
            (signed(review.unit, move.luck), f"Turn {turns[move.index]}: {move.told}")
            for move in throws(seat)[:_THROWS]
        ]
        if rows:
            lines += [Text(), line((f"{title} throws", "bold")), *columns(rows, "><", header=False)]
    praised = [
        move
        for move in review.own_moves(seat)
        if move.verdict.grade == "best" and move.verdict.reason
    ]
    if praised:
        lines += [Text(), line(("Well judged", "bold"))]
    for move in praised[:_THROWS]:
        lines += _choice(match, move, f"Turn {turns[move.index]}")
    return lines


def _choice(match: Match, move: Reviewed, when: str) -> Lines:
    verdict, style = move.verdict, GRADE_STYLES[move.verdict.grade]
    situation = screen_for(match.game).situation(before(match, move.index))
    chose = f"{verdict.move.words} ({verdict.grade})", style
    lines = wrapped(line((when, "bold"), f", {situation}: ", chose))
    if verdict.cost:
        better = line("Better: ", (verdict.best.words, "bold"), f", by {verdict.cost}.")
        lines += wrapped(better, lead="  ")
    return lines + (wrapped(verdict.reason, lead="  ") if verdict.reason else [])


def show_moves(match: Match, review: Review) -> None:
    """Every move, with the luck of its throw and the grade of its choice."""
    rows: list[Sequence[Piece]] = [("Turn", "What happened", "Luck")]
    for move, turn in zip(review.moves, turn_numbers(match), strict=True):
        verdict, told = move.verdict, line(move.told)
        if verdict.choice and not move.stand_in:
            better = f": {verdict.best.words} is better by {verdict.cost}" if verdict.cost else ""
            grade = f"{verdict.grade.capitalize()}{better}.", GRADE_STYLES[verdict.grade]
            told = line(told, " ", grade, " ", (verdict.reason, FAINT))
        luck = signed(review.unit, move.luck) if move.dice else ""
        rows.append(((str(turn), colour(move.seat)), told, luck))
    show("", heading("Every move"), *columns(rows, "><>"))
