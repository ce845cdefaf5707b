"""Many exported games as one JSON document, written and read a game at a time."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Literal, NamedTuple

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.parsing import parse_number
from rollwise.match import export
from rollwise.text.messages import msg

FORMAT = "rollwise-history"
#: Of the list alone. Each game in it has its own.
VERSION = 2
#: A history says what it is within so many characters.
HEAD = 4096

List = Literal["games", "practice", "named_rules"]
_LISTS: tuple[List, ...] = ("games", "practice", "named_rules")
_SIGN = re.compile(rf'"{FORMAT}"|"({"|".join(_LISTS)})"\s*:\s*\[')
# Files that were joined end to end may each begin with a byte-order mark.
_BETWEEN = re.compile(r"[\s,\ufeff]*")
_CHUNK = 2**16
_MOST_KEYS = 100


def write(games: Iterable[str], others: Mapping[List, Iterable[Json]]) -> Iterator[str]:
    """The document in pieces, with each export, and each item of the other lists, on a line."""
    yield f'{{"format": "{FORMAT}", "version": {VERSION}, "games": ['
    for at, game in enumerate(games):
        yield f"{',' * bool(at)}\n{json.dumps(json.loads(game))}"
    for key, items in others.items():
        for at, item in enumerate(items):
            yield (",\n" if at else f'\n], "{key}": [\n') + json.dumps(item)
    yield "\n]}\n"


def is_history(file: IO[str]) -> bool:
    """Whether a file holds a history, or several exports one after another."""
    head = file.read(HEAD)
    if not head.lstrip().startswith("{"):
        return False
    if _SIGN.search(head):
        return True
    reader = _Reader(file, head)
    try:
        reader.value()
    except UnreadableError:
        return False
    return reader.next_mark() == "{"


class Item(NamedTuple):
    #: The list that it is in; None for a key that means nothing here.
    list: List | None
    #: Its JSON, or the name of that key.
    text: str


def read(file: IO[str]) -> Iterator[Item]:
    """All that a file holds, however its JSON is laid out. Raises UnreadableError at any damage.

    The file may have any number of histories and single exports, one after another.
    """
    reader = _Reader(file)
    while reader.next_mark():
        yield from _document(reader)


def _document(reader: "_Reader") -> Iterator[Item]:
    others: list[tuple[str, str]] = []
    reader.expect("{")
    while not reader.skip("}"):
        key = json.loads(reader.value())
        reader.expect(":")
        if key in _LISTS and reader.skip("["):
            _require_known_version(dict(others))
            while not reader.skip("]"):
                yield Item(key, reader.value())
            continue
        others.append((str(key), reader.value()))
        if len(others) > _MOST_KEYS or sum(len(text) for _, text in others) > export.LARGEST_FILE:
            raise _damage()
    if ("format", json.dumps(export.FORMAT)) in others:
        yield Item("games", "{" + ",".join(f"{json.dumps(k)}:{text}" for k, text in others) + "}")
        return
    _require_known_version(dict(others))
    yield from (Item(None, key) for key, _ in others if key not in ("format", "version"))


def _require_known_version(head: Mapping[str, str]) -> None:
    what = msg("For this Rollwise, a history's version")
    parse_number(json.loads(head.get("version", "1")), 1, VERSION, what)


def _damage() -> UnreadableError:
    return UnreadableError(
        msg("The file is cut short or damaged here, and the rest cannot be read.")
    )


class _Reader:
    """Walks through JSON text, with no more of it in memory than about one value."""

    def __init__(self, file: IO[str], head: str = "") -> None:
        self._file, self._text, self._at = file, head, 0

    def _read_more(self) -> bool:
        rest = self._text[self._at :]
        more = "" if len(rest) > export.LARGEST_FILE else self._file.read(max(_CHUNK, len(rest)))
        self._text, self._at = rest + more, 0
        return bool(more)

    def next_mark(self) -> str:
        """The next character that is not a space or a comma; empty at the end of the file."""
        while True:
            between = _BETWEEN.match(self._text, self._at)
            assert between
            self._at = between.end()
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def skip(self, mark: str) -> bool:
        """Go past this mark if it is next, and say whether it was."""
        found = self.next_mark() == mark
        self._at += found
        return found

    def expect(self, mark: str) -> None:
        if not self.skip(mark):
            raise _damage()

    def value(self) -> str:
        """The text of the next value."""
        self.next_mark()
        while True:
            try:
                _, end = json.JSONDecoder().raw_decode(self._text, self._at)
            except (ValueError, RecursionError) as error:
                if not self._read_more():
                    raise _damage() from error
                continue
            found = self._text[self._at : end]
            # A number that reaches the end of what has been read may have more digits.
            if end < len(self._text) or not self._read_more():
                self._at += len(found)
                return found
