"""The commands that list, mend and delete the games that are kept."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated

import typer

from rollwise.api.local import run
from rollwise.api.operations import history as operations
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.parsing import quote
from rollwise.match import Seat
from rollwise.match.details import day_played
from rollwise.people import searching
from rollwise.tables.bin import DAYS_IN_BIN
from rollwise.tables.courses import other_courses
from rollwise.tables.errors import NoSuchTableError
from rollwise.tables.history import TableSummary, summary
from rollwise.terminal.callers import opened_caller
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
from rollwise.terminal.flags import AsJson, BestOf, Date, GameId, GameName, Since, Until, with_rules
from rollwise.terminal.streams import print_error, print_json
from rollwise.terminal.units import day_and_time
from rollwise.text.messages import joined, msg, plural
from rollwise.transfer import deleting

Note = Annotated[str | None, typer.Option(metavar="TEXT", help="A note, of up to 500 characters.")]


def history(
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this person's games.")
    ] = None,
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="Only this game, such as yatzy.")
    ] = None,
    since: Since = None,
    until: Until = None,
    note: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Only games whose note holds this.")
    ] = None,
    deleted: Annotated[bool, typer.Option("--deleted", help="List the bin instead.")] = False,
    as_json: AsJson = False,
) -> None:
    """Winners are starred. Other commands take a game's id, or its first few letters.

    Examples:
      rollwise history
      rollwise history --player Ana --since 2024-01-01 --json
    """
    with opened_caller() as caller:
        store, every = caller.store, caller.player.games
        wanted = searching.in_period(every, since, until)._replace(deleted=deleted)
        wanted = searching.search(store, wanted, player, game, note)
        deleting.empty_old(store, every)
        rows = caller.player.room.history(wanted, on_damage=lambda e: print_error(e.message))
        uncounted = other_courses(store, every)
    games = [summary(row, uncounted) for row in rows]
    if as_json:
        print_json(games)
    elif games:
        show(*_listing(games))
    elif wanted == every:
        say(msg("There are no games yet. Start one with rollwise play."))
    else:
        is_whole_bin = wanted == every._replace(deleted=True)
        say(msg("The bin is empty.") if is_whole_bin else msg("No game matches."))


def _when(started: float | None) -> str:
    return day_and_time(datetime.fromtimestamp(started)) if started else day_played(None)


def _listing(games: Iterable[TableSummary]) -> Lines:
    rows: list[tuple[Piece, ...]] = [
        (
            (game["id"], "bold"),
            (_when(game["started"]), FAINT),
            game["title"],
            line(*_players(game), (game["note"] and f"  {game['note']}", "italic")),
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


def _players(game: TableSummary) -> Iterable[Piece]:
    for seat, (name, score) in enumerate(zip(game["seats"], game["scores"], strict=True)):
        yield ", " * bool(seat)
        won = seat in game["winners"]
        yield joined([name or msg("(open)"), f"{score}{'*' * won}"]), GOOD * won
    notes = [msg("another course, not counted")] * game["other_course"]
    if not game["over"]:
        notes += [msg("online")] * game["online"] + [msg("unfinished")]
        away = (name for name, is_away in zip(game["seats"], game["away"], strict=True) if is_away)
        notes += [msg("a bot plays for {name}", name=name) for name in away]
        if game["to_move"] is not None:
            notes.append(msg("{name} to move", name=game["seats"][game["to_move"]]))
    if notes:
        yield line(" (", joined(notes, ", "), ")", style=WARNING)


def _show_game(game: TableSummary, as_json: bool) -> None:
    if as_json:
        print_json(
            {key: value for key, value in game.items() if key in TableSummary.__required_keys__}
        )
    else:
        show(*_listing([game]))


def _pairs(
    typed: Iterable[str] | None, example: str, known: Iterable[str] = ()
) -> list[tuple[str, str]]:
    """Each NAME=VALUE. A name may hold "=" too, so one of the `known` names is looked for first."""
    pairs, with_sign = [], [name for name in known if "=" in name]
    for text in typed or ():
        name = next((each for each in with_sign if text.startswith(f"{each}=")), None)
        name = name or (text.partition if known else text.rpartition)("=")[0]
        if not name or "=" not in text:
            raise UnreadableError(
                msg("Write {given} as in {example}.", given=quote(text), example=example)
            )
        pairs.append((name, text[len(name) + 1 :]))
    return pairs


def edit(
    id: GameId,
    date: Date = None,
    note: Note = None,
    seat: Annotated[
        list[str] | None,
        typer.Option(metavar="OLD=NEW", help="Who sat there, in this game only. Repeatable."),
    ] = None,
    total: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=N", help="A total, in a game that add made. Repeatable."),
    ] = None,
    best_of: BestOf = None,
    as_json: AsJson = False,
) -> None:
    """To change a name in every game, use rename. To correct a pad's entry, use resume.

    Examples:
      rollwise edit last --date 2024-03-17 --note "At the cabin"
      rollwise edit k7m2 --seat Ana=Ben --seat Ben=Ana
    """
    if (date, note, best_of) == (None, None, None) and not (seat or total):
        raise UnreadableError(msg("Say what to change, such as --date, --note or --seat."))
    with opened_caller() as caller:
        row = caller.player.room.row(caller.player.room.find_id(id))
        known = [each.name for each in row.seats]
        names, totals = _pairs(seat, "Sara=Sarah", known), _pairs(total, "Ana=231", known)
        edited = operations.edit(caller, row.id, date, note, dict(names), {**dict(totals)}, best_of)
        _show_game(run(edited), as_json)


@with_rules()
def add(
    game: GameName,
    totals: Annotated[
        list[str], typer.Argument(metavar="NAME=TOTAL", help="Each player, and their total.")
    ],
    date: Date = None,
    note: Note = None,
    as_json: AsJson = False,
    *,
    rules: Json,
) -> None:
    """It counts for wins and scores, but has no review. An impossible total is refused.

    Examples:
      rollwise add yatzy Ana=231 Ben=198 --date 2019-07-14
      rollwise add pig Ana=52 Ben=31 --goal 50
    """
    from rollwise.terminal.setup_warnings import as_meant

    given = _pairs(totals, "Ana=231")
    with opened_caller() as caller:
        seats = as_meant(caller.store, [Seat(name) for name, _ in given])
        scores = [operations.GivenTotal(s.name, n) for s, (_, n) in zip(seats, given, strict=True)]
        _show_game(run(operations.add_game(caller, game, scores, rules, date, note)), as_json)


def delete(
    id: GameId,
    for_good: Annotated[bool, typer.Option("--for-good", help="Skip the bin.")] = False,
) -> None:
    """It waits in the bin for 30 days, and no import brings it back. Its text record stays.

    Examples:
      rollwise delete last
      rollwise delete k7m2
    """
    with opened_caller() as caller:
        # Only the id is looked up, so that a game too damaged to open can still be deleted.
        found = caller.player.room.find_id(id)
        run(operations.delete_table(caller, found, for_good))
        binned = caller.store.ids(caller.player.games._replace(id_starts_with=found, deleted=True))
    say(msg("Deleted game {id}.", id=found))
    if found in binned:
        undo = plural(
            "For {count} day, rollwise restore {id} brings it back.",
            "For {count} days, rollwise restore {id} brings it back.",
            DAYS_IN_BIN,
            id=found,
        )
        say(undo, style=FAINT)


def restore(id: GameId) -> None:
    """Here, last is the game that was deleted last. See the bin with history --deleted.

    Examples:
      rollwise restore last
      rollwise restore k7m2
    """
    with opened_caller() as caller:
        deleting.empty_old(caller.store, caller.player.games)
        room = caller.player.room
        row = room.row(room.find_id(id, deleted=True), even_deleted=True)
        if not row.binned:
            raise NoSuchTableError(msg("Game {id} is not in the bin.", id=row.id))
        run(operations.restore(caller, row.id))
    say(msg("Restored game {id}.", id=row.id))
