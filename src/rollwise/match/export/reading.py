"""Reading an export from a file or from text."""

import json
import os
import sys
from collections import Counter
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.parsing import quote
from rollwise.match.export.checking import Document, from_json
from rollwise.match.log import Match
from rollwise.text.files import text_of
from rollwise.text.messages import msg

LARGEST_FILE = 5 * 1024 * 1024
TOO_LARGE = msg("A game file is at most 5 MB, and this one is larger.")


def loads(data: bytes | str) -> Match[Any]:
    """The match in an export, replayed through the rules. Raises UnreadableError."""
    return parse(data).replay()


def names_a_file(text: str) -> bool:
    """Whether an argument that may be a game's id or a file is a file."""
    return not text.isalnum() or (text != "last" and os.path.isfile(text))  # noqa: PTH113 - never raises


def read(path: str | PathLike[str]) -> Document:
    """The export in a file, or for "-" on standard input. Raises UnreadableError."""
    try:
        if path == "-":
            return parse(sys.stdin.buffer.read(LARGEST_FILE + 1))
        with Path(path).open("rb") as file:
            return parse(file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise UnreadableError(
            msg("Cannot read {path}: {cause}.", path=repr(str(path)), cause=error.strerror)
        ) from error


def parse(data: bytes | str) -> Document:
    """The parts of an export, given its bytes or its text. Raises UnreadableError."""
    if len(data) > LARGEST_FILE:
        raise UnreadableError(TOO_LARGE)
    text = data.removeprefix("\ufeff") if isinstance(data, str) else text_of(data)
    if not text.strip():
        raise UnreadableError(msg("The file is empty. Make one with rollwise export."))
    document = from_json(_decode(text))
    # This check is slow on a file of millions of objects, so `from_json` refuses such a file first.
    _decode(text, each_key_once)
    return document


def repeated_key(key: str) -> UnreadableError:
    """The error for a key that comes twice in an object, since one value would be ignored."""
    return UnreadableError(msg("The key {key} comes twice. Remove one.", key=quote(key)))


def each_key_once(pairs: list[tuple[str, object]]) -> Json:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise repeated_key(key)
    return found


def _decode(text: str, read_object: Callable[[Any], Json] | None = None) -> object:
    try:
        return json.loads(text, object_pairs_hook=read_object)
    except UnreadableError:
        raise
    except json.JSONDecodeError as error:
        problem = msg(
            "The file is not a game's JSON, or is damaged at line {line}, column {column}: "
            "{cause}.",
            line=error.lineno,
            column=error.colno,
            cause=error.msg.removesuffix(" at"),
        )
    except (ValueError, RecursionError):
        problem = msg(
            "The file is not a game's JSON, or is damaged by a number too long "
            "or nesting too deep to be part of a game."
        )
    raise UnreadableError(problem)
