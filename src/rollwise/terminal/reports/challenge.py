"""A challenge's scoreboard, two cards side by side, and the calendar, as lines."""

from calendar import Calendar
from datetime import date

from rollwise.challenges.challenge import ChallengeView
from rollwise.challenges.comparison import ComparisonView
from rollwise.challenges.days import DaysView
from rollwise.challenges.results import ResultView
from rollwise.challenges.scoreboard import RankedResult, ScoreboardView
from rollwise.terminal.console import (
    FAINT,
    GOOD,
    Lines,
    Piece,
    columns,
    fit,
    heading,
    line,
    wrapped,
)
from rollwise.text.messages import joined, msg, plural

_LONGEST_NAME = 14


def challenge_heading(found: ChallengeView) -> Lines:
    return [heading(found["title"], joined([*found["rule_notes"], found["code"]], ", "))]


def scoreboard_lines(found: ScoreboardView) -> Lines:
    if not found["results"]:
        return [*challenge_heading(found), *wrapped(msg("Nobody has finished it yet."))]

    def row(result: ResultView, by_total: int | None, by_cost: int | None) -> list[Piece]:
        name = result["name"] if result["counts"] else joined([result["name"], msg("(second try)")])
        costs = [result["shown_cost"], str(by_cost or "")] if found["perfect"] else []
        return [str(by_total or ""), name, result["shown_total"], *costs]

    def ranked_row(result: RankedResult) -> list[Piece]:
        return row(result, result["place_by_total"], result["place_by_cost"])

    titles: list[Piece] = ["", msg("Name"), msg("Total"), msg("Choices cost"), msg("By choices")]
    rows = list(map(ranked_row, found["results"]))
    if found["perfect"]:
        rows.append([line(cell, style=FAINT) for cell in row(found["perfect"], None, None)])
    count = len(rows[0])
    table = columns([titles[:count], *rows], "><>>>"[:count])
    notes = wrapped((found["note"], FAINT))
    return [*challenge_heading(found), *table, *notes]


def comparison_lines(found: ComparisonView) -> Lines:
    def cell(points: int | None, parted: bool) -> Piece:
        shown = "" if points is None else str(points)
        return (f"*{shown}", "bold") if parted else shown

    def name(result: ResultView) -> Piece:
        return fit(result["name"], min(line(result["name"]).cell_len, _LONGEST_NAME))

    both = found["results"]
    rows: list[list[Piece]] = [
        ["", *map(name, both)],
        *([row["title"], *map(cell, row["cells"], row["parted"])] for row in found["rows"]),
        [(msg("Total"), "bold"), *((each["shown_total"], "bold") for each in both)],
    ]
    if both[0]["cost"] is not None:
        rows.append([msg("Choices cost"), *(each["shown_cost"] for each in both)])
    mark = "* " if found["turn"] else ""
    return [
        *columns(rows, "<>>"),
        *wrapped(found["parting"], lead=mark),
        *(wrapped((found["verdict"], "bold")) if found["verdict"] else []),
    ]


def calendar_lines(found: DaysView, day: date) -> Lines:
    """The month of `day`, a week to a line. A day that was played has its total beside it."""
    totals = {each["code"]: each["total"] for each in reversed(found["days"]) if each["total"]}

    def cell(each: date) -> Piece:
        if each.month != day.month:
            return ""
        total = totals.get(each.isoformat())
        return line((f"{each.day:>2}", FAINT), (f":{total}" if total else "", f"bold {GOOD}"))

    weeks = Calendar().monthdatescalendar(day.year, day.month)
    streak = plural("{count} day in a row.", "{count} days in a row.", found["streak"])
    return [
        heading(found["name"], f"{day:%Y-%m}"),
        *columns([list(map(cell, week)) for week in weeks], "<" * 7, header=False),
        *(wrapped(streak) if found["streak"] else []),
    ]
