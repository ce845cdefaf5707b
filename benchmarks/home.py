"""A benchmark's own ROLLWISE_HOME, so that it neither reads nor changes anybody's games."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from report import TINY

from rollwise.folders import cache_folder

_USUAL_CACHE = cache_folder()


@contextmanager
def empty_home() -> Iterator[str]:
    """A tiny run keeps the usual cache, or it would spend its time solving and compiling."""
    with TemporaryDirectory() as home:
        if TINY:
            _USUAL_CACHE.mkdir(parents=True, exist_ok=True)
            Path(home, "cache").symlink_to(_USUAL_CACHE, target_is_directory=True)
        os.environ["ROLLWISE_HOME"] = home
        yield home
