"""Keeping the machine's other users out of the database, which holds seeds, and the records."""

import stat
from contextlib import suppress
from pathlib import Path

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700


def hide(path: Path) -> bool:
    """Leave a file or folder that everybody may read to its owner alone, and say if it was one.

    One that only a group may read was shared on purpose, and stays so.
    """
    with suppress(OSError):  # It may be missing, or somebody else's.
        if (mode := path.stat().st_mode) & stat.S_IROTH:
            path.chmod(mode & stat.S_IRWXU)
            return True
    return False


def make_private(database: Path) -> bool:
    """Create an SQLite file that is private, or `hide` the one there and say if it was public."""
    database.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    if not database.exists():
        database.touch(PRIVATE_FILE)
    # SQLite gives these two the database's mode, but only when it creates them.
    for suffix in ("-wal", "-shm"):
        hide(Path(f"{database}{suffix}"))
    return hide(database)
