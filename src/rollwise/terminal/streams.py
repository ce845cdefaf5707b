"""Standard input and output, whatever they are joined to. Light enough for the quick commands."""

import io
import locale
import os
import re
import sys
import unicodedata
from functools import cache

_CONTROLS = {"Cc", "Cs", "Zl", "Zp"}
_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


def prepare_streams() -> None:
    """Make every stream exist, and let no character in or out stop the program."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if mode == "r" else "backslashreplace")


@cache
def can_draw() -> bool:
    """Whether the output can show more than ASCII."""
    encodings = [sys.stdout.encoding]
    # Python writes UTF-8 under LC_ALL=C too, where the terminal may well not read it.
    if os.name != "nt" and not {"PYTHONIOENCODING", "PYTHONUTF8"} & set(os.environ):
        encodings.append(locale.getencoding())
        # Under LANG=C it goes further, and swaps the locale itself for a UTF-8 one.
        if sys.flags.utf8_mode and os.environ.get("LANG") in ("C", "POSIX"):
            encodings.append(os.environ.get("LC_ALL", "ascii").rpartition(".")[2])
    return all(encoding.lower().startswith("utf") for encoding in encodings)


def styled() -> bool:
    """Whether a terminal is to get colour and bold. No screen needs them to be understood."""
    return not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def glyph(drawn: str, plain: str) -> str:
    """The drawn sign, or its stand-in in ASCII."""
    return drawn if can_draw() else plain


def printable(text: str) -> str:
    """Text exactly as it will be written, with nothing in it that a terminal would act on."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(map(_writable, _OVERRIDES.sub("", text)))


def _writable(character: str) -> str:
    if unicodedata.category(character) in _CONTROLS:
        return " "
    for form in (character, unicodedata.normalize("NFD", character)[0]):
        if form.encode(sys.stdout.encoding, "ignore"):
            return form
    return ascii(character)[1:-1]


def person_types() -> bool:
    """Whether input comes from a keyboard, and not from a pipe or a file."""
    return sys.stdin.isatty()


def person_watches() -> bool:
    """Whether somebody sits at a real terminal."""
    return person_types() and sys.stdout.isatty()


def print_json(document: object) -> None:
    """The one document that `--json` prints. It is ASCII, so it survives any locale."""
    import json

    print(json.dumps(document, indent=2))


def complain(message: str) -> None:
    """Say on standard error what went wrong, in at most two lines."""
    first, _, rest = message.partition("\n")
    lines = "\n".join(map(printable, filter(None, (first, rest))))
    if styled() and sys.stderr.isatty() and os.name != "nt":
        lines = f"\x1b[31m{lines}\x1b[0m"
    print(lines, file=sys.stderr, flush=True)
