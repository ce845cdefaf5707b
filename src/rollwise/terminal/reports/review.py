"""A reviewed game: each player's luck and mistakes, a chart, and the moments that mattered."""

from collections.abc import Collection, Sequence
from typing import Any

from rich.text import Text

from rollwise.coach.grades import Unit
from rollwise.coach.review import Account, Review, ReviewedMove, Verdict
from rollwise.games.game import S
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
    emphasised,
    heading,
    line,
    say,
    show,
    width,
    wrapped,
)
from rollwise.terminal.reports.percentiles import percentile_lines
from rollwise.terminal.reports.review_charts import chances_chart, value_chart
from rollwise.terminal.reports.verdict import GRADE_LABELS, GRADE_STYLES, GRADE_WORDS
from rollwise.terminal.screens import View, screen_for
from rollwise.text.messages import COLON, figure, joined, msg, plural

_COSTLIEST, _THROWS = 5, 3


def signed(unit: Unit, value: float) -> Text:
    """A gain or a loss, with its sign and its colour."""
    text = figure(value, "+.1%") if unit == "win" else figure(value, "+.1f")
    if not text.strip("+-0.%"):
        return line((figure(0, ".1%" if unit == "win" else ".1f"), FAINT))
    return line((text, GOOD if value > 0 else BAD))


def view_before(match: Match[S], index: int) -> View[Any]:
    """The position in which a step was made."""
    last = match.steps[index - 1] if index else None
    return View.of(match.game, match.names, match.steps[index].before, last)


def turn_numbers(match: Match[S]) -> list[int]:
    """For each step, which of its own turns the seat was on, from 1."""
    ended, numbers = [0] * len(match.seats), []
    for step in match.steps:
        numbers.append(ended[step.seat] + 1)
        passed = step.after.to_move != step.seat if len(ended) > 1 else not step.dice
        ended[step.seat] += passed
    return numbers


def show_review(
    match: Match[S], review: Review, seats: Collection[int], *, at_prompt: bool = False
) -> None:
    """Show `seats` in full, and a sentence for each other seat. No `seats` means all of them.

    `at_prompt` is whether it is shown during a game, where puzzles are a command and not a flag.
    """
    seats = sorted(seats) or range(len(match.seats))
    title = msg("Review") if review.over else msg("Review so far")
    show(heading(title, joined([match.game.heading, *match.game.rule_notes], ", ")))
    for seat, account in enumerate(review.seats):
        say(account.sentence(), style="" if seat in seats else FAINT)
    if review.standing:
        show(*percentile_lines(review.standing, seats, to_you=len(seats) == 1))
    for seat in seats:
        estimated = "" if review.seats[seat].exact else msg("estimated")
        show("", heading(match.names[seat], estimated), *_account(review.seats[seat]))
        if review.moves:
            show("", *value_chart(review, seat), *chances_chart(review, seat))
            show(*_moments(match, review, seat))
    show()
    say(review.note, style=FAINT)
    if errors := sum(len(review.costliest(seat)) for seat in seats):
        say(_how_to_retry(errors, at_prompt), style=FAINT)


def _how_to_retry(errors: int, at_prompt: bool) -> str:
    if at_prompt:
        return plural(
            "Type retry to play {count} position again.",
            "Type retry to play {count} positions again.",
            errors,
        )
    return plural(
        "Add --retry to play {count} position again.",
        "Add --retry to play {count} positions again.",
        errors,
    )


def _account(account: Account) -> Lines:
    unit = account.unit
    right_for = msg("Right for the target") if account.has_target else msg("Right for winning")
    form = ".1%" if unit == "win" else ".1f"
    rows: list[tuple[Piece, Piece]] = [
        (msg("Perfect play"), line("" if account.exact else "~", figure(account.expected, form))),
        (msg("Luck"), signed(unit, account.luck)),
        *[(msg("Others' mistakes"), signed(unit, account.gifts))] * (unit == "win"),
        (msg("Own choices"), signed(unit, -account.own_loss)),
        *[(msg("Stand-in bot"), signed(unit, -account.stand_in_loss))]
        * bool(account.stand_in_moves),
        *[(right_for, figure(-account.for_the_win, ".1f"))] * (account.for_the_win >= 0.05),
        (msg("Result") if account.over else msg("Now"), (figure(account.result, form), "bold")),
    ]
    account_sum = columns(rows, "<>", header=False)
    if not account.decisions:
        return account_sum
    counts: list[tuple[Piece, Piece]] = [
        ((GRADE_LABELS[grade], GRADE_STYLES[grade] if count else FAINT), str(count))
        for grade, count in account.grades.items()
    ]
    grades = columns(counts, "<>", header=False)
    return beside(account_sum, grades, gap=8) if width() >= 50 else [*account_sum, Text(), *grades]


def _moments(match: Match[S], review: Review, seat: int) -> Lines:
    turns, lines = turn_numbers(match), []

    def turn(move: ReviewedMove) -> str:
        return msg("Turn {number}", number=turns[move.index])

    if errors := review.costliest(seat):
        lines += [Text(), line((msg("Costliest choices"), "bold"))]
    for move in errors[:_COSTLIEST]:
        lines += _choice(match, move, turn(move))
    for title, throws in (
        (msg("Luckiest throws"), review.luckiest),
        (msg("Unluckiest throws"), review.unluckiest),
    ):
        rows = [
            (signed(review.unit, move.luck), joined([turn(move), move.told], COLON))
            for move in throws(seat)[:_THROWS]
        ]
        if rows:
            lines += [Text(), line((title, "bold")), *columns(rows, "><", header=False)]
    praised = [
        move
        for move in review.own_moves(seat)
        if move.verdict.grade == "best" and move.verdict.reason
    ]
    if praised:
        lines += [Text(), line((msg("Well judged"), "bold"))]
    for move in praised[:_THROWS]:
        lines += _choice(match, move, turn(move))
    return lines


def _choice(match: Match[S], move: ReviewedMove, when: str) -> Lines:
    verdict, style = move.verdict, GRADE_STYLES[move.verdict.grade]
    situation = screen_for(match.game).situation(view_before(match, move.index))
    chose = msg("{move} ({grade})", move=verdict.move.words, grade=GRADE_WORDS[verdict.grade])
    told = msg("{turn}, {situation}: {choice}", turn=when, situation=situation, choice=chose)
    lines = wrapped(emphasised(told, (when, "bold"), (chose, style)))
    if verdict.cost:
        best = verdict.best.words
        better = emphasised(
            msg("Better: {move}, by {cost}.", move=best, cost=verdict.cost), (best, "bold")
        )
        lines += wrapped(better, lead="  ")
    return lines + (wrapped(verdict.reason, lead="  ") if verdict.reason else [])


def show_moves(match: Match[S], review: Review) -> None:
    """Every move, with the luck of its throw and the grade of its choice."""
    rows: list[Sequence[Piece]] = [(msg("Turn"), msg("What happened"), msg("Luck"))]
    for move, turn in zip(review.moves, turn_numbers(match), strict=True):
        verdict, told = move.verdict, line(move.told)
        if verdict.choice and not move.stand_in:
            grade = _graded(verdict), GRADE_STYLES[verdict.grade]
            told = line(told, " ", grade, " ", (verdict.reason, FAINT))
        luck = signed(review.unit, move.luck) if move.dice else ""
        rows.append(((str(turn), colour(move.seat)), told, luck))
    show("", heading(msg("Every move")), *columns(rows, "><>"))


def _graded(verdict: Verdict) -> str:
    grade = GRADE_LABELS[verdict.grade]
    if not verdict.cost:
        return msg("{grade}.", grade=grade)
    return msg(
        "{grade}: {best} is better by {cost}.",
        grade=grade,
        best=verdict.best.words,
        cost=verdict.cost,
    )
