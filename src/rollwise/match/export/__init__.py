"""A game as one versioned JSON document, and back.

docs/reference/formats.md describes the format.
"""

from rollwise.match.export.checking import ID, Document, from_json, parse_id
from rollwise.match.export.reading import (
    LARGEST_FILE,
    TOO_LARGE,
    each_key_once,
    loads,
    names_a_file,
    parse,
    read,
    repeated_key,
)
from rollwise.match.export.writing import (
    FORMAT,
    VERSION,
    GameExport,
    as_json,
    as_text,
    dumps,
    played,
)

__all__ = [
    "FORMAT",
    "ID",
    "LARGEST_FILE",
    "TOO_LARGE",
    "VERSION",
    "Document",
    "GameExport",
    "as_json",
    "as_text",
    "dumps",
    "each_key_once",
    "from_json",
    "loads",
    "names_a_file",
    "parse",
    "parse_id",
    "played",
    "read",
    "repeated_key",
]
