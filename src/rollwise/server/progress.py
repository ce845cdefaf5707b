"""How far a worker's solve has come. It is kept in a small file, which both processes can reach."""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp

_STEPS = 250


class StoppedError(Exception):
    """Ends a solve from inside its report of progress."""


class SharedProgress:
    def __init__(self) -> None:
        handle, name = mkstemp(prefix="rollwise-")
        os.close(handle)
        self._path = Path(name)

    def tell(self, done: float) -> None:
        """For the worker. Raises StoppedError once the server has called `stop`."""
        try:
            with self._path.open("r+b") as file:
                file.write(bytes([int(done * _STEPS)]))  # One byte is never read half written.
        except FileNotFoundError:
            raise StoppedError from None

    @property
    def done(self) -> float:
        return int.from_bytes(self._path.read_bytes()) / _STEPS

    def stop(self) -> None:
        with suppress(OSError):
            self._path.unlink()
