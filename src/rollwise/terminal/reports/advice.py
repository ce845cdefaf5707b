"""Ranked moves as a short table."""

from rollwise.coach.grades import grade
from rollwise.games.game import Json
from rollwise.games.parsing import counted
from rollwise.terminal.console import FAINT, GOOD, Lines, Piece, columns, line, width


def advice_lines(advice: Json, most: int | None = None) -> Lines:
    """The best few moves of an `Advice.as_json()`, each with what it gives up."""
    moves, about = advice["moves"][:most], "" if advice["exact"] else "~"
    with_points = "points" in moves[0] and width() >= 56
    value = "To win" if advice["unit"] == "win" else "Points"
    rows: list[list[Piece]] = [["Move", value, "Gives up", *["Points"] * with_points]]
    for at, move in enumerate(moves):
        # A server of an earlier release sends no words.
        cells = [move.get("words", move["move"]), about + move["shown"], _given_up(advice, move)]
        cells += [f"{move['points']:.2f}"] if with_points else []
        rows.append([(cell, "" if at else f"bold {GOOD}") for cell in cells])
    lines = columns(rows, "<" + ">" * (len(rows[0]) - 1))
    if rest := len(advice["moves"]) - len(moves):
        lines.append(line(f"and {counted(rest, 'more move')}", style=FAINT))
    return [line(advice["sentence"]), *lines, line(advice["note"], style=FAINT)]


def _given_up(advice: Json, move: Json) -> str:
    """A dash for every move that is as good as the best."""
    return "-" if grade(advice["unit"], move["loss"]) == "best" else str(move["shown_loss"])
