"""The commands that list and change the games that are kept."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated

import typer

from rollwise.games.game import Json
from rollwise.games.parsing import counted
from rollwise.match.export import read
from rollwise.store import opened_room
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
from rollwise.terminal.guide import title
from rollwise.terminal.streams import complain, print_json

_IMPORTED = {
    "added": "Imported game {}.",
    "extended": "Game {} was here already, and has been brought up to date.",
    "known": "Game {} is here already. Nothing has changed.",
}


def history(as_json: AsJson = False) -> None:
    """Winners are starred. Other commands take a game's id, or its first few letters.

    Examples:
      rollwise history
      rollwise history --json
    """
    from rollwise.tables.views import summary

    with opened_room() as room:
        games = list(map(summary, room.history(on_damage=lambda error: complain(str(error)))))
    if as_json:
        print_json(games)
    elif games:
        show(*_listing(games))
    else:
        say("There are no games yet. Start one with rollwise play.")


def _listing(games: Iterable[Json]) -> Lines:
    rows: list[tuple[Piece, ...]] = [
        (
            (game["id"], "bold"),
            (f"{datetime.fromtimestamp(game['started']):%Y-%m-%d %H:%M}", FAINT),
            title(game["game"], game["rules"]),
            line(*_players(game)),
        )
        for game in games
    ]
    if width() >= 64:
        return columns([("Id", "Started", "Game", "Players (* won)"), *rows], "<<<<")
    return [
        text
        for id, started, game, players in rows
        for text in (line(id, " ", started, " ", game), *wrapped(players, lead="  "))
    ]


def _players(game: Json) -> Iterable[Piece]:
    for seat, (name, score) in enumerate(zip(game["seats"], game["scores"], strict=True)):
        yield ", " * bool(seat)
        won = seat in game["winners"]
        yield f"{name or '(open)'} {score}{'*' * won}", GOOD * won
    if not game["over"]:
        turn = "" if game["to_move"] is None else f", {game['seats'][game['to_move']]} to move"
        yield f" ({'online, ' * game['online']}unfinished{turn})", WARNING


def export(id: GameId, as_json: AsJson = False) -> None:
    """The document holds the rules, the seats, and every move and die. It is always JSON.

    Examples:
      rollwise export last > game.json
    """
    with opened_room() as room:
        print(room.find(id).export(), end="")


def import_(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="What export printed, or - for standard input.")
    ],
    as_json: AsJson = False,
) -> None:
    """Every move is replayed through the rules. Importing a game twice keeps it once.

    Examples:
      rollwise import game.json
    """
    from rollwise.tables.importing import import_game
    from rollwise.tables.views import summary

    document = read(file)
    with opened_room() as room:
        table, outcome = import_game(room, document)
    if as_json:
        print_json(summary(table.row) | {"outcome": outcome})
    else:
        say(_IMPORTED[outcome].format(table.id))


def rename(
    old: Annotated[str, typer.Argument(metavar="OLD", help="The name as it stands.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The name as it should be.")],
) -> None:
    """Text records that are already written stay as they are.

    Examples:
      rollwise rename Player Ana
      rollwise rename anna "Anna Lind"
    """
    with opened_room() as room:
        changed = room.rename(old, new)
    say(f"{old} is now {new} in {counted(changed, 'game')}.")


def delete(id: GameId) -> None:
    """It leaves the history and the statistics for good. Its text record stays.

    Examples:
      rollwise delete last
      rollwise delete k7m2
    """
    with opened_room() as room:
        found = room.find_id(id)  # Not the whole table: a damaged game can be dropped too.
        room.delete(found)
    say(f"Deleted game {found}.")
