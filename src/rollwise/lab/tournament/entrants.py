"""Who is in a tournament, and under what name. No user's code runs here."""

from collections import Counter
from collections.abc import Iterable
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import quote
from rollwise.lab.games.adapter import Adapter
from rollwise.lab.loading import level_in, with_function

MOST_BOTS = 200


class Entrant(NamedTuple):
    name: str
    #: A level, or what `find_function` takes.
    source: str
    is_level: bool


def entrants(adapter: Adapter[Any], bots: Iterable[str]) -> list[Entrant]:
    """Read the bots, and give each the shortest name that is its own. Raises UnreadableError."""
    words = list(bots) if isinstance(bots, Iterable) and not isinstance(bots, str) else [bots]
    if not all(isinstance(word, str) for word in words):
        raise UnreadableError("Each bot runs in its own process, so name it: file.py:function.")
    if not 2 <= len(words) <= MOST_BOTS:
        raise UnreadableError(f"A tournament takes 2 to {MOST_BOTS} bots, not {len(words)}.")
    read = [_read(adapter, word) for word in words]
    uses = Counter(name for _, names in read for name in set(names))
    return [
        entrant._replace(
            name=next((name for name in names if uses[name] == 1), f"{entrant.name} ({place})")
        )
        for place, (entrant, names) in enumerate(read, 1)
    ]


def _read(adapter: Adapter[Any], word: str) -> tuple[Entrant, list[str]]:
    """A bot, and the names that it could go by."""
    if (level := level_in(word)) is not None:
        level = adapter.parse_level(level)
        return Entrant(level, level, True), [level]
    source = with_function(word)
    where, _, function = source.rpartition(":")
    if not (where and function):
        raise UnreadableError(f"Name a bot as file.py or file.py:function, not {quote(word)}.")
    if where.endswith(".py"):
        if not Path(where).is_file():
            raise UnreadableError(f"There is no file {quote(where)}.")
        name = Path(where).stem
    else:
        name, top = where, where.partition(".")[0]
        if not (top and (PathFinder.find_spec(top, [str(Path.cwd())]) or find_spec(top))):
            raise UnreadableError(f"There is no module {quote(where)}, here or installed.")
    names = [name, where.removesuffix(".py"), f"{name}:{function}", source]
    return Entrant(name, source, False), names
