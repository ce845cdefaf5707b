"""The language of a command: `--lang`, or else ROLLWISE_LANG, or else the locale's."""

import locale
import os
import sys

from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import quote
from rollwise.text.languages import ENGLISH, Catalogue, catalogues, first_known, known_tag
from rollwise.text.messages import listed, msg

FLAG = "--lang"


def without_flag(arguments: list[str]) -> tuple[list[str], str | None]:
    """The arguments without --lang, and its value. It may stand before or after any command."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    for at, word in enumerate(arguments[:end]):
        if word.startswith(f"{FLAG}="):
            return [*arguments[:at], *arguments[at + 1 :]], word.partition("=")[2]
        if word == FLAG:
            return [*arguments[:at], *arguments[at + 2 :]], "".join(arguments[at + 1 : at + 2])
    return arguments, None


def chosen_language(flag: str | None) -> Catalogue | None:
    """None is English. Raises UnreadableError if the flag names an unknown language."""
    if flag is None:
        return first_known([os.environ.get("ROLLWISE_LANG", ""), *_locales()])
    if known_tag(flag) is None:
        raise UnreadableError(
            msg(
                "There is no language called {given}. Choose {tags}.",
                given=quote(flag),
                tags=listed([ENGLISH, *catalogues()], "or"),
            )
        )
    return first_known([flag])


def _locales() -> list[str]:
    """As gettext reads them: LANGUAGE lists preferences, unless the locale is the plain C."""
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    current = next(filter(None, names), None) or _system_locale()
    if current.partition(".")[0] in ("C", "POSIX"):
        return []
    return [*os.environ.get("LANGUAGE", "").split(":"), current]


def _system_locale() -> str:
    if sys.platform != "win32":
        return "C"
    import ctypes

    return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "C")
