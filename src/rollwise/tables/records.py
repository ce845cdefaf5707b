"""The text record of a finished game. Programs read it too, so it is never translated."""

from datetime import datetime
from typing import Any

from rollwise.match import Match


def record_text(match: Match[Any]) -> str:
    """For each seat: the name, the game's own figures, and the result."""
    winners, scores = match.winners, match.listed_scores(match.state)
    names = {seat: name for seat, name in enumerate(match.names) if scores[seat] is not None}
    won = "Finished" if len(names) == 1 else "Tied" if len(winners) > 1 else "Won"
    blocks = []
    for seat, name in names.items():
        figures = [f"{what} {number}" for what, number in match.game.figures(match.steps, seat)]
        blocks.append([name, *figures, f"{won if seat in winners else 'Lost'} the game"])
    return "\n".join("".join(f"{line}\n" for line in block) for block in blocks)


def record_name(ended: float, number: int = 1) -> str:
    """The file's name: the local time, and a number for a later game of that minute."""
    minute = f"{datetime.fromtimestamp(ended):%Y_%m_%d_%H_%M}"
    return f"{minute}.txt" if number == 1 else f"{minute}_{number}.txt"
