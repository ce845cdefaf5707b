"""The dated text record of a finished game."""

from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from rollwise.match import Match
from rollwise.store.errors import StorageError


def record_text(match: Match) -> str:
    """For each seat: the name, the game's own figures, and the result."""
    winners = match.winners
    won = "Finished" if len(match.seats) == 1 else "Tied" if len(winners) > 1 else "Won"
    blocks = []
    for seat, name in enumerate(match.names):
        figures = [f"{what} {number}" for what, number in match.game.figures(match.steps, seat)]
        blocks.append([name, *figures, f"{won if seat in winners else 'Lost'} the game"])
    return "\n".join("".join(f"{line}\n" for line in block) for block in blocks)


def record_name(ended: float, number: int = 1) -> str:
    """The file's name: the local time, and a number for a later game of that minute."""
    minute = f"{datetime.fromtimestamp(ended):%Y_%m_%d_%H_%M}"
    return f"{minute}.txt" if number == 1 else f"{minute}_{number}.txt"


def write_record(match: Match, ended: float, folder: Path) -> Path:
    """Write a new file, never over another and never half of one. Raises StorageError."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        paths = (folder / record_name(ended, number) for number in count(1))
        path = next(filter(_claim, paths))
        try:
            path.write_text(record_text(match), encoding="utf-8")
        except BaseException:
            path.unlink(missing_ok=True)
            raise
    except OSError as error:
        raise StorageError(
            f"The record could not be written in {folder}: {error.strerror}. "
            "The game itself is safe in the history."
        ) from error
    return path


def remove_record(path: str) -> None:
    """Remove the record of an ending that was taken back, where the folder allows."""
    with suppress(OSError):
        Path(path).unlink()


def _claim(path: Path) -> bool:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True
