"""`rollwise cache`."""

from datetime import datetime
from typing import Annotated

import typer

from rollwise.folders import cache_folder
from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import quote
from rollwise.solvers import cache as store
from rollwise.terminal.console import FAINT, Piece, columns, say, say_unwrapped, show, width
from rollwise.terminal.flags import AsJson
from rollwise.terminal.streams import print_json
from rollwise.terminal.units import day, size
from rollwise.text.messages import listed, msg, plural


def _names() -> list[str]:
    return ["all", *(entry.name for entry in store.entries())]


def cache(
    remove: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Remove a table, by its name or its first letters; or all, which spares a whole "
            "two-player game.",
            autocompletion=_names,
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """A table that is removed is solved again when it is needed. Games are not kept here.

    Examples:
      rollwise cache
      rollwise cache --remove all
      rollwise cache --remove pig-100
    """
    removed = [] if remove is None else _matching(remove)
    for entry in removed:
        store.remove(entry)
    entries = store.entries()
    if as_json:
        print_json(
            [
                {"name": name, "size": length, "used": used, "pinned": is_long, "path": str(path)}
                for name, length, used, is_long, path in entries
            ]
        )
        return
    if remove is not None:
        freed = size(sum(entry.size for entry in removed))
        say(
            plural(
                "Removed {count} table, {size}.",
                "Removed {count} tables, {size}.",
                len(removed),
                size=freed,
            )
        )
    if entries:
        _list(entries)
    elif remove is None:
        say(msg("No table has been solved yet."))


def _matching(typed: str) -> list[store.CacheEntry]:
    entries = store.entries()
    if typed == "all":
        return [entry for entry in entries if not entry.is_long_solve]
    found = [entry for entry in entries if typed and entry.name.startswith(typed)]
    # "pig-100" is the table for 100, though it also begins the name of the one for 1,000.
    found = [entry for entry in found if entry.name.rpartition("-")[0] == typed] or found
    if not found:
        raise UnreadableError(
            msg("There is no table called {name}. See rollwise cache.", name=quote(typed))
        )
    if len(names := {entry.name for entry in found}) > 1:
        raise UnreadableError(
            msg(
                "{name} could be {names}. Say which.",
                name=quote(typed),
                names=listed(sorted(names), "or"),
            )
        )
    return found


def _list(entries: list[store.CacheEntry]) -> None:
    rows: list[list[Piece]] = [[msg("Table"), msg("Size"), msg("Last used")]]
    for entry in entries:
        used = day(datetime.fromtimestamp(entry.used))
        rows.append([entry.name + " *" * entry.is_long_solve, size(entry.size), used])
    kept = 3 if width() >= 60 else 2
    show(*columns([row[:kept] for row in rows], "<>>"[:kept]))
    total = size(sum(entry.size for entry in entries))
    say_unwrapped(msg("{size} in {folder}", size=total, folder=cache_folder()), style=FAINT)
    if any(entry.is_long_solve for entry in entries):
        say(msg("* Takes minutes to solve, so it stays until you remove it by name."), style=FAINT)
