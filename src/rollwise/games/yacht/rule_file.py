"""Reading and writing a rule file, which is TOML. `house_rules` checks the values."""

import json
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import TypeGuard

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.parsing import by_known_keys, quote
from rollwise.games.yacht.house import HOUSE_RULES
from rollwise.text.files import text_of
from rollwise.text.messages import msg

LARGEST_FILE = 64 * 1024
#: A file's keys, in the order that they are written. `based-on` is `rules` in `Yacht.rules`.
KEYS = ("name", "based-on", "edition", *(option.replace("_", "-") for option in HOUSE_RULES))
#: tomllib takes quadratic time for a key with many dots.
_MOST_DOTS = 50
_TOO_LARGE = msg("A rule file has at most 64 KB, and this is larger.")


def is_path(rules: object) -> TypeGuard[str | os.PathLike[str]]:
    """Whether this is a file, not a rule set's name. No name has a dot or a slash."""
    return isinstance(rules, os.PathLike) or (
        isinstance(rules, str) and len(rules) < 4096 and bool(re.search(r"\.\w+$|[/\\]", rules))
    )


def shown(path: str | os.PathLike[str]) -> str:
    """A file's name for an error."""
    name = os.fspath(path)
    return name if name.isprintable() else quote(name)


def read_rule_file(path: Path) -> str:
    """The text of a file, as any editor may have saved it. Raises UnreadableError."""
    try:
        with path.expanduser().open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise UnreadableError(msg("It cannot be read: {reason}.", reason=reason)) from error
    if len(content) > LARGEST_FILE:
        raise UnreadableError(_TOO_LARGE)
    return text_of(content)


def parse_rule_file(text: str) -> Json:
    """The options that a rule file gives, by their names in Python. Raises UnreadableError."""
    if len(text) > LARGEST_FILE:
        raise UnreadableError(_TOO_LARGE)
    found = by_known_keys(_parse_toml(text), (*KEYS, "rules"))
    if not found:
        raise UnreadableError(msg("It has no rules in it. A rule is a line such as bonus = 25."))
    if "based-on" in found and "rules" in found:
        raise UnreadableError(msg("It means the same as based-on. Keep one."), field="rules")
    return {_option(key): value for key, value in found.items()}


def _parse_toml(text: str) -> Json:
    lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff").replace("\xa0", " "))
    for number, line in enumerate(lines, start=1):
        if line.count(".") > _MOST_DOTS and not line.lstrip().startswith("#"):
            raise UnreadableError(msg("Line {line} has too many dots. Shorten it.", line=number))
    flag = re.compile(r"^([\w -]+=\s*)(true|false)\b", re.IGNORECASE)
    try:
        return tomllib.loads("\n".join(flag.sub(lambda m: m[1] + m[2].lower(), s) for s in lines))
    except (ValueError, RecursionError) as error:
        where = re.search(r"line (\d+)", str(error))
        number = int(where[1]) if where else len("\n".join(lines).rstrip().split("\n"))
        raise UnreadableError(
            msg(
                "Line {line}, {text}, is not TOML: {reason}. Write each key once, as key = value, "
                'with words in quotes: joker = "none".',
                line=number,
                text=quote(lines[number - 1].strip()),
                reason=str(error).partition(" (at")[0][:80].lower(),
            )
        ) from error


def key_of(field: str) -> str:
    """A rule file's key for the `field` of an error."""
    return "based-on" if field == "rules" else field.replace("_", "-")


def write_rule_file(rules: Mapping[str, object]) -> str:
    """`Yacht.rules` as the text of a rule file."""
    given: Json = {key: rules[_option(key)] for key in KEYS if _option(key) in rules}
    tables = {"points": given.pop("points")} if "points" in given else {}
    for box in given.pop("boxes", ()):
        tables[f"boxes.{_key(box['name'])}"] = {key: box[key] for key in box if key != "name"}
    parts = [_pairs(given), *(f"[{name}]\n{_pairs(table)}" for name, table in tables.items())]
    return "\n".join(parts)


def _option(key: str) -> str:
    return "rules" if key == "based-on" else key.replace("-", "_")


def _pairs(table: Json) -> str:
    # JSON's numbers, booleans, lists and printable strings are valid TOML too.
    return "".join(f"{_key(k)} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in table.items())


def _key(name: str) -> str:
    return name if re.fullmatch(r"[a-z0-9-]+", name) else json.dumps(name, ensure_ascii=False)
