"""The files that hold finished games' text records."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from rollwise.store.privacy import PRIVATE_FILE, PRIVATE_FOLDER
from rollwise.tables.errors import StorageError
from rollwise.text.messages import msg
from rollwise.transfer.records import record_name


def write_record_file(text: str, ended: float, folder: Path) -> Path:
    """Write a new file. It replaces no other, and is removed if it fails. Raises StorageError."""
    try:
        folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        paths = (folder / record_name(ended, number) for number in count(1))
        path = next(filter(_create, paths))
        try:
            path.write_text(text, encoding="utf-8")
        except BaseException:
            path.unlink(missing_ok=True)
            raise
    except OSError as error:
        raise StorageError(
            msg(
                "The record could not be written in {folder}: {cause}. "
                "The game itself is safe in the history.",
                folder=str(folder),
                cause=error.strerror,
            )
        ) from error
    return path


def remove_record_file(path: str) -> None:
    """Remove the record of an ending that was taken back, where the folder allows."""
    with suppress(OSError):
        Path(path).unlink()


def _create(path: Path) -> bool:
    try:
        path.touch(PRIVATE_FILE, exist_ok=False)
    except FileExistsError:
        return False
    return True
