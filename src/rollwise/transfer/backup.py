"""A backup: a whole history as one JSON document, written and read one game at a time.

docs/reference/formats.md describes the format. Beside its `format` and `version`, the document has
some lists, which are called its sections here. The standard library's decoder reads one entry at a
time. In the app that is quicker than ijson, and it forgives a comma left by deleting a game.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any, Literal, NamedTuple, NotRequired, TypedDict, get_args

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.parsing import parse_number
from rollwise.match import export
from rollwise.text.messages import msg

FORMAT = "rollwise-history"
#: The version of the backup itself. Each game in it has its own.
VERSION = 3

Section = Literal["games", "bin", "deleted", "persons", "practice", "named_rules"]
_SECTIONS = get_args(Section)
#: A backup names its format, or opens a section, within its first `HEAD` characters.
HEAD = 4096
_BACKUP_HEAD = re.compile(rf'"{FORMAT}"|"({"|".join(_SECTIONS)})"\s*:\s*\[')

_CHUNK = 2**16
#: Reading stops at an entry that is longer than this, or at a document with more keys.
_LONGEST_ENTRY, _MOST_KEYS = 8 * 2**20, 100
#: What may stand between values. Files that were joined may each begin with a byte-order mark.
_BETWEEN = re.compile(r"[\s,\ufeff]*")
_DAMAGED = msg("The file is cut short or damaged here, and the rest cannot be read.")


class Backup(TypedDict):
    """The document that `write` gives in pieces."""

    format: str
    version: int
    games: list[export.GameExport]
    bin: NotRequired[list[export.GameExport]]
    deleted: NotRequired[list[Json]]
    persons: NotRequired[list[Json]]
    practice: NotRequired[list[Json]]
    named_rules: NotRequired[list[Json]]


def write(
    games: Iterable[export.GameExport], others: Mapping[Section, Iterable[object]]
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
    reader = _Reader(file)
    while reader.next_mark():
        yield from _document(reader)


def _document(reader: "_Reader") -> Iterator[Entry]:
    """The entries of one backup, or one game's export as a single entry."""
    fields: Json = {}
    error, size = None, 0
    reader.expect("{")
    while not reader.skip("}"):
        key: Any = str(reader.entry().value)
        reader.expect(":")
        if key in _SECTIONS and reader.skip("["):
            _require_known_version(fields)
            while not reader.skip("]"):
                yield reader.entry()._replace(section=key)
            continue
        field = reader.entry()
        error = export.repeated_key(key) if key in fields else error or field.error
        fields[key], size = field.value, size + reader.last_size
        if len(fields) > _MOST_KEYS or size > _LONGEST_ENTRY:
            raise UnreadableError(_DAMAGED)
    if fields.get("format") == export.FORMAT:
        yield Entry("games", fields, error)
    else:
        _require_known_version(fields)
        yield from (Entry(None, key) for key in fields if key not in ("format", "version"))


class _Reader:
    """Walks through JSON text, with little more of it in memory than one value."""

    def __init__(self, file: IO[str]) -> None:
        self._file, self._text, self._at = file, "", 0
        #: The length of the value that was read last.
        self.last_size = 0

    def next_mark(self) -> str:
        """The next character that is not a space or a comma. Empty at the end of the file."""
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
            raise UnreadableError(_DAMAGED)

    def entry(self) -> Entry:
        """The next value, with any reason to leave it out."""
        errors: list[UnreadableError] = []

        def as_object(pairs: list[tuple[str, object]]) -> Json:
            try:
                return export.each_key_once(pairs)
            except UnreadableError as error:
                errors[:] = [error]
                return {}

        value = self._decoded(json.JSONDecoder(object_pairs_hook=as_object))
        if self.last_size > export.LARGEST_FILE:
            errors[:] = [UnreadableError(export.TOO_LARGE)]
        return Entry(None, value, *errors)

    def _decoded(self, decoder: json.JSONDecoder) -> object:
        self.next_mark()
        while True:
            try:
                value, end = decoder.raw_decode(self._text, self._at)
            except (ValueError, RecursionError) as error:
                if not self._read_more():
                    raise UnreadableError(_DAMAGED) from error
                continue
            self.last_size = end - self._at
            # What has been read may end within a number, even just after its "e+".
            if end + 2 < len(self._text) or not self._read_more():
                self._at += self.last_size
                return value

    def _read_more(self) -> bool:
        """At least double the unread text, so that a long value is not decoded many times."""
        rest = self._text[self._at :]
        more = "" if len(rest) > _LONGEST_ENTRY else self._file.read(max(_CHUNK, len(rest)))
        self._text, self._at = rest + more, 0
        return bool(more)


def _require_known_version(fields: Json) -> None:
    what = msg("For this Rollwise, a history's version")
    parse_number(fields.get("version", 1), 1, VERSION, what)
