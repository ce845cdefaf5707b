"""Keeping the machine's other users out of the records, and of the database with its seeds."""

import stat
from contextlib import suppress
from pathlib import Path

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700


def hide(path: Path) -> bool:
    """If every user may read a file or folder, make it private to its owner and return True.

    One that only a group may read was shared on purpose, and stays so.
    """
    with suppress(OSError):  # It may be missing, or somebody else's.
        if (mode := path.stat().st_mode) & stat.S_IROTH:
            path.chmod(mode & stat.S_IRWXU)
            return True
    return False


def make_private(database: Path) -> bool:
    """Create a private SQLite file, or `hide` the existing one. True if it was public."""
    database.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    if not database.exists():
        database.touch(PRIVATE_FILE)
    # SQLite gives these two the database's mode, but only when it creates them.
    for suffix in ("-wal", "-shm"):
        hide(Path(f"{database}{suffix}"))
    return hide(database)
