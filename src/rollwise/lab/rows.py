"""A run as CSV, a row a game."""

import csv
from collections.abc import Sequence
from typing import TextIO

from rollwise.games.reading import tidy


def cell(text: str) -> str:
    """Somebody's text, such that a spreadsheet will not take any of it for a formula.

    >>> cell("=1+1"), cell("hold-at-20")
    ("'=1+1", 'hold-at-20')
    """
    # Where the separator is a semicolon or a tab, one of those would begin a new cell.
    text = "".join(sign if sign.isprintable() and sign != ";" else " " for sign in text)
    return f"'{text}" if tidy(text).startswith(("=", "+", "-", "@")) else text


class Rows:
    """Writes nothing until the first game is over, so a refusal leaves no half of a table."""

    def __init__(self, file: TextIO, bots: Sequence[str]) -> None:
        self._write = csv.writer(file, lineterminator="\n").writerow
        self._bots = list(map(cell, bots))

    def add(self, number: int, first: int, scores: Sequence[int], wins: Sequence[float]) -> None:
        """One game. Scores and wins are by bot; the table counts games and bots from 1."""
        if not number:
            places = range(1, len(self._bots) + 1)
            titles = (f"{title}_{place}" for place in places for title in ("bot", "score", "win"))
            self._write(("game", "first", *titles))
        each_bot = zip(self._bots, scores, (f"{win:g}" for win in wins), strict=True)
        self._write((number + 1, first + 1, *(value for bot in each_bot for value in bot)))
