"""The commands that list and change the games that are kept."""

from collections.abc import Iterable
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from rollwise.people import renaming
from rollwise.store import opened_room, opened_store
from rollwise.terminal.console import (
    FAINT,
    GOOD,
    WARNING,
    Lines,
    Piece,
    columns,
    line,
    say,
    show,
    width,
    wrapped,
)
from rollwise.terminal.flags import AsJson, GameId
from rollwise.terminal.streams import print_error, print_json
from rollwise.terminal.units import day_and_time
from rollwise.text.messages import joined, msg, plural

if TYPE_CHECKING:
    from rollwise.tables.history import TableSummary


def history(as_json: AsJson = False) -> None:
    """Winners are starred. Other commands take a game's id, or its first few letters.

    Examples:
      rollwise history
      rollwise history --json
    """
    from rollwise.tables.history import summary

    with opened_room() as room:
        games = list(map(summary, room.history(on_damage=lambda error: print_error(error.message))))
    if as_json:
        print_json(games)
    elif games:
        show(*_listing(games))
    else:
        say(msg("There are no games yet. Start one with rollwise play."))


def _listing(games: Iterable["TableSummary"]) -> Lines:
    rows: list[tuple[Piece, ...]] = [
        (
            (game["id"], "bold"),
            (day_and_time(datetime.fromtimestamp(game["started"])), FAINT),
            game["title"],
            line(*_players(game)),
        )
        for game in games
    ]
    if width() >= 64:
        titles = msg("Id"), msg("Started"), msg("Game"), msg("Players (* won)")
        return columns([titles, *rows], "<<<<")
    return [
        text
        for id, started, game, players in rows
        for text in (line(id, " ", started, " ", game), *wrapped(players, lead="  "))
    ]


def _players(game: "TableSummary") -> Iterable[Piece]:
    for seat, (name, score) in enumerate(zip(game["seats"], game["scores"], strict=True)):
        yield ", " * bool(seat)
        won = seat in game["winners"]
        yield joined([name or msg("(open)"), f"{score}{'*' * won}"]), GOOD * won
    if not game["over"]:
        notes = [msg("online")] * game["online"] + [msg("unfinished")]
        away = (name for name, is_away in zip(game["seats"], game["away"], strict=True) if is_away)
        notes += [msg("a bot plays for {name}", name=name) for name in away]
        if game["to_move"] is not None:
            notes.append(msg("{name} to move", name=game["seats"][game["to_move"]]))
        yield line(" (", joined(notes, ", "), ")", style=WARNING)


def rename(
    old: Annotated[str, typer.Argument(metavar="OLD", help="The name as it is now.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The name as it should be.")],
) -> None:
    """Text records that are already written stay as they are.

    Examples:
      rollwise rename Player Ana
      rollwise rename anna "Anna Lind"
    """
    with opened_store() as store:
        changed = renaming.rename(store, old, new)
    say(
        plural(
            "{old} is now {new} in {count} game.",
            "{old} is now {new} in {count} games.",
            changed,
            old=old,
            new=new,
        )
    )


def delete(id: GameId) -> None:
    """It leaves the history and the statistics for good. Its text record stays.

    Examples:
      rollwise delete last
      rollwise delete k7m2
    """
    with opened_room() as room:
        # Only the id is looked up, so that a game too damaged to open can still be deleted.
        found = room.find_id(id)
        room.delete(found)
    say(msg("Deleted game {id}.", id=found))
