"""A backup: a whole history as one JSON document, written and read one game at a time.

docs/storage.md describes the format. Beside its `format` and `version`, the document has three
lists, which are called its sections here.
"""

import json
import re
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain
from typing import IO, Any, Literal, NamedTuple, NotRequired, TypedDict, get_args

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.parsing import parse_number
from rollwise.match import export
from rollwise.text.messages import msg

FORMAT = "rollwise-history"
#: The version of the backup itself. Each game in it has its own.
VERSION = 2

Section = Literal["games", "practice", "named_rules"]
_SECTIONS = get_args(Section)
#: A backup names its format, or opens a section, within its first `HEAD` characters.
HEAD = 4096
_BACKUP_HEAD = re.compile(rf'"{FORMAT}"|"({"|".join(_SECTIONS)})"\s*:\s*\[')

_CHUNK = 2**14
#: Reading stops at an entry that is longer or more deeply nested, or a document with more keys.
_LONGEST_ENTRY, _DEEPEST, _MOST_KEYS = 8 * 2**20, 50, 100
_DAMAGED = msg("The file is cut short or damaged here, and the rest cannot be read.")


class Backup(TypedDict):
    """The document that `write` gives in pieces."""

    format: str
    version: int
    games: list[export.GameExport]
    practice: NotRequired[list[Json]]
    named_rules: NotRequired[list[Json]]


def write(
    games: Iterable[export.GameExport], others: Mapping[Section, Iterable[Json]]
) -> Iterator[str]:
    """A backup in pieces, with each entry on a line. Other sections are written only if needed."""
    yield f'{{"format": "{FORMAT}", "version": {VERSION}, "games": ['
    for at, game in enumerate(games):
        yield f"{',' * bool(at)}\n{json.dumps(game)}"
    for section, entries in others.items():
        for at, entry in enumerate(entries):
            yield (",\n" if at else f'\n], "{section}": [\n') + json.dumps(entry)
    yield "\n]}\n"


def is_backup(head: str, rest: IO[str]) -> bool:
    """Whether a JSON file is a backup, or a game's export with another document after it."""
    if _BACKUP_HEAD.search(head):
        return True
    text = head + rest.read(_LONGEST_ENTRY)
    try:
        _, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        return False
    return text[end:].lstrip("\ufeff \t\n").startswith("{")


class Entry(NamedTuple):
    """One item of a section. With no section, `value` is the name of a key that is not known."""

    section: Section | None
    value: Any
    #: Why the entry must be left out, although the file can be read past it.
    error: UnreadableError | None = None

    def checked(self) -> object:
        if self.error:
            raise self.error
        return self.value


def read(file: IO[str]) -> Iterator[Entry]:
    """The entries of any number of backups and single exports that follow one another in a file.

    Raises UnreadableError where the JSON is damaged, after yielding every entry before that.
    """
    return _Reader(file).entries()


class _Reader:
    """Builds entries from ijson's events, such as ("start_map", None) and ("number", 3)."""

    def __init__(self, file: IO[str]) -> None:
        self._chunks = self._parse(file)
        self._events = chain.from_iterable(self._chunks)
        #: For the entry that is being read: its characters so far, and what is wrong with it.
        self._size = 0
        self._error: UnreadableError | None = None

    def _parse(self, file: IO[str]) -> Generator[list[tuple[str, Any]], None, None]:
        """The events of each chunk of the file. Those before any damage are yielded too."""
        import ijson  # type: ignore[import-untyped]

        events = ijson.sendable_list()
        # Without `use_float`, ijson's C parser can crash on an integer of thousands of digits.
        parser = ijson.basic_parse_coro(events, multiple_values=True, use_float=True)
        try:
            while text := file.read(_CHUNK):
                self._size += len(text)
                if self._size > _LONGEST_ENTRY:
                    raise ijson.JSONError
                # Files that were joined end to end may each begin with a byte-order mark.
                parser.send(text.replace("\ufeff", " ").encode())
                yield events
                events.clear()
            parser.close()
        except (ijson.JSONError, ValueError) as error:
            yield events
            raise UnreadableError(_DAMAGED) from error
        finally:
            # If reading stops early, the parser must not complain later, when it is collected.
            with suppress(ijson.JSONError):
                parser.close()
        yield events

    def entries(self) -> Iterator[Entry]:
        try:
            for kind, _ in self._events:
                if kind != "start_map":
                    raise UnreadableError(_DAMAGED)
                yield from self._document()
        finally:
            self._chunks.close()

    def _document(self) -> Iterator[Entry]:
        """The entries of the object that has just been opened: a backup, or one game's export."""
        fields: Json = {}
        for _, key in iter(self._events.__next__, ("end_map", None)):
            event = next(self._events)
            if key in _SECTIONS and event[0] == "start_array":
                _require_known_version(fields)
                yield from self._section(key)
            elif len(fields) < _MOST_KEYS:
                if key in fields:
                    self._error = export.repeated_key(key)
                fields[key] = self._value(event)
            else:
                raise UnreadableError(_DAMAGED)
        whole = self._entry("games", fields)
        if fields.get("format") == export.FORMAT:
            yield whole
        else:
            _require_known_version(fields)
            yield from (Entry(None, key) for key in fields if key not in ("format", "version"))

    def _section(self, section: Section) -> Iterator[Entry]:
        # What came before the section counts towards the document's size, not its first entry's.
        before, self._size, self._error = self._size, 0, None
        for event in iter(self._events.__next__, ("end_array", None)):
            yield self._entry(section, self._value(event))
        self._size = before

    def _entry(self, section: Section, value: object) -> Entry:
        """The entry that has just been read. The size and the error start afresh for the next."""
        too_large = self._size > export.LARGEST_FILE + _CHUNK  # Counted by whole chunks.
        error = UnreadableError(export.TOO_LARGE) if too_large else self._error
        self._size, self._error = 0, None
        return Entry(section, value, error)

    def _value(self, first: tuple[str, Any]) -> object:
        """The value that begins with this event.

        ijson's own builder would miss repeated keys, and recursion could overflow Pyodide's stack.
        """
        result: list[object] = []
        inner: Any = result  # The list or object that is being filled.
        outer, key = list[object](), None
        for kind, value in chain([first], self._events):
            if kind == "map_key":
                if (key := value) in inner:
                    self._error = export.repeated_key(key)
            elif kind in ("end_map", "end_array"):
                inner = outer.pop()
            else:
                if opens := kind in ("start_map", "start_array"):
                    value = {} if kind == "start_map" else []
                if type(inner) is list:
                    inner.append(value)
                else:
                    inner[key] = value
                if opens:
                    outer.append(inner)
                    inner = value
                    if len(outer) > _DEEPEST:
                        break
            if not outer:
                return result[0]
        raise UnreadableError(_DAMAGED)


def _require_known_version(fields: Json) -> None:
    what = msg("For this Rollwise, a history's version")
    parse_number(fields.get("version", 1), 1, VERSION, what)
