"""Ranked moves as a short table."""

from rollwise.coach.advice import AdviceView, RankedMoveView
from rollwise.coach.wording import bare_percent
from rollwise.terminal.console import FAINT, GOOD, Lines, Piece, columns, line, width
from rollwise.text.messages import figure, joined, msg, plural


def advice_lines(advice: AdviceView, most: int | None = None) -> Lines:
    """The best few moves of an `Advice.as_json()`, each with what it gives up."""
    moves = advice["moves"][:most]
    with_points = "points" in moves[0] and width() >= 56
    titles = {"win": msg("To win"), "chance": msg("To reach"), "points": msg("Points")}
    value = titles[advice["unit"]]
    rows: list[list[Piece]] = [
        [msg("Move"), value, msg("Gives up"), *[msg("Points")] * with_points]
    ]
    for at, move in enumerate(moves):
        cells = [move["words"], _value(advice, move), _given_up(advice, move)]
        cells += [figure(move["points"], ".2f")] if with_points else []
        rows.append([(cell, "" if at else f"bold {GOOD}") for cell in cells])
    lines = columns(rows, "<" + ">" * (len(rows[0]) - 1))
    if rest := len(advice["moves"]) - len(moves):
        more = plural("and {count} more move", "and {count} more moves", rest)
        lines.append(line(more, style=FAINT))
    return [line(advice["sentence"]), *lines, line(advice["note"], style=FAINT)]


def _value(advice: AdviceView, move: RankedMoveView) -> str:
    shown: str = move["shown"]
    if advice["exact"]:
        return shown
    in_points = advice["unit"] == "points"
    return joined(["~", shown if in_points else bare_percent(move["value"], False, decimals=1)], "")


def _given_up(advice: AdviceView, move: RankedMoveView) -> str:
    """A dash for every move that is as good as the best."""
    shown: str = move["shown_loss"]
    return "-" if shown == advice["moves"][0]["shown_loss"] else shown
