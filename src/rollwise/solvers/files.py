"""Files with a checksum. One that is damaged reads as if it were missing."""

import os
import uuid
import zlib
from contextlib import suppress
from pathlib import Path


def _checksum(path: Path, *parts: bytes | memoryview) -> bytes:
    # The name counts too, so that one file copied over another is caught.
    crc = zlib.crc32(path.name.encode())
    for part in parts:
        crc = zlib.crc32(part, crc)
    return crc.to_bytes(4, "little")


def exists(path: Path) -> bool:
    """Like `Path.exists`, but false where that raises, as in a folder that may not be read."""
    with suppress(OSError):
        return path.exists()
    return False


def write_checked(path: Path, *parts: bytes | memoryview) -> None:
    """Write the parts and their checksum in one atomic step. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.stem}.{uuid.uuid4().hex[:12]}.draft")
    try:
        with draft.open("wb") as file:
            file.writelines([*parts, _checksum(path, *parts)])
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_checked(path: Path) -> memoryview | None:
    """What `write_checked` wrote, or None if it is missing or damaged. Marks the file as used."""
    try:
        content = memoryview(path.read_bytes())
    except OSError:
        return None
    if content[-4:] != _checksum(path, content[:-4]):
        return None
    with suppress(OSError):
        os.utime(path)
    return content[:-4]
