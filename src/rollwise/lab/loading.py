"""Finding a user's function by name. This runs their code, so a server must never call it."""

import sys
from collections.abc import Callable
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import Any

from rollwise.coach import DEFAULT_LEVEL
from rollwise.coach.bots import LEVELS
from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import quote, suggest
from rollwise.lab.bots import check_signature, describe_error


def level_in(word: str) -> str | None:
    """The level in a word such as `hard` or `bot:hard`. None if it names a user's function."""
    before, _, level = word.partition(":")
    # With a bot.py at hand, bot:play names a function, and bot:best is still a level.
    if before.lower() == "bot" and (level in ("", *LEVELS) or not Path("bot.py").exists()):
        return level or DEFAULT_LEVEL
    return None if ":" in word or word.endswith(".py") else word


def with_function(name: str) -> str:
    """A file's name alone means its function `play`."""
    return f"{name}:play" if name.endswith(".py") else name


def load_bot(name: str) -> Callable[[Any], str]:
    """The function that `find_function` gives, with `name` as its name in reports."""
    function = find_function(name)

    def bot(state: Any) -> Any:
        return function(state)

    bot.__name__ = name
    return bot


def find_function(name: str) -> Callable[[Any], str]:
    """The function that `module:function` or `file.py:function` names, or a file's `play`."""
    where, colon, attribute = with_function(name).rpartition(":")
    if not (colon and where and attribute):
        raise UnreadableError(
            f"Name your bot as module:function, such as mine:play, not {quote(name)}."
        )
    module = _module(where)
    try:
        function: Callable[[Any], str] = reduce(getattr, attribute.split("."), module)
    except AttributeError:
        guess = suggest(attribute, [key for key, value in vars(module).items() if callable(value)])
        found = getattr(module, "__file__", None) or where
        fix = f"Did you mean {guess}?" if guess else f"It was looked for in {found}."
        raise UnreadableError(f"{quote(where)} has no function {quote(attribute)}. {fix}") from None
    if not callable(function):
        raise UnreadableError(f"{quote(name)} is not a function. Write def play(state):")
    check_signature(function, attribute)
    return function


def _module(where: str) -> Any:
    file = Path(where) if where.endswith(".py") else None
    folder, name = (file.parent, file.stem) if file else (Path(), where)
    missing = UnreadableError(
        f"There is no file {quote(where)}."
        if file
        else f"There is no module {quote(where)}, here or installed. Is {name[:40]}.py elsewhere?"
    )
    if (file and not file.is_file()) or name.startswith("."):
        raise missing
    # First in the path, as for a script, so that the bot can import the files beside it.
    sys.path.insert(0, str(folder.resolve()))
    try:
        module = import_module(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise missing from None
        raise UnreadableError(
            f"{quote(where)} could not be loaded.\n{describe_error(error)}"
        ) from error
    own, found = folder / f"{name}.py", getattr(module, "__file__", None)
    if own.is_file() and not (found and own.samefile(found)):
        raise UnreadableError(f"Another module is called {quote(name)} already. Rename {own}.")
    return module
