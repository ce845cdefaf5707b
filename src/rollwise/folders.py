"""Where Rollwise keeps things: the platform's user folders, or all under ROLLWISE_HOME."""

import os
from pathlib import Path

import platformdirs


def _home() -> Path | None:
    home = os.environ.get("ROLLWISE_HOME")
    return Path(home).expanduser().absolute() if home else None


def data_folder() -> Path:
    """The folder of the database. It may not exist yet."""
    return _home() or platformdirs.user_data_path("rollwise", appauthor=False)


def records_folder() -> Path:
    """The folder of the text records. It may not exist yet."""
    return data_folder() / "records"


def cache_folder() -> Path:
    """The folder of whatever can be recomputed. It may not exist yet."""
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path("rollwise", appauthor=False)
