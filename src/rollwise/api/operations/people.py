"""The people of the caller's history, and the table of everybody."""

from functools import partial
from typing import Annotated

from msgspec import Meta

from rollwise.api.caller import Caller, WorkerCaller
from rollwise.api.operation import Operation
from rollwise.api.parameters import Since, Until
from rollwise.games import new_game
from rollwise.games.errors import UnreadableError
from rollwise.match.seats import parse_name
from rollwise.people import evening, listing, owners, searching, you
from rollwise.people import new_records as broken
from rollwise.people import standings as table_of_everybody
from rollwise.people.due_puzzles import DuePuzzles
from rollwise.people.due_puzzles import due_puzzles as count_due
from rollwise.people.evening import TallyView
from rollwise.people.listing import NearMiss, PersonView
from rollwise.people.renaming import Renamed, Renamer
from rollwise.people.standings import Choice, StandingsView
from rollwise.text.messages import msg
from rollwise.transfer.sheets.answers import rules_in


@Operation("GET /people", queue="study")
async def people(caller: WorkerCaller) -> list[PersonView]:
    """Your people, those with most games first. Beyond loopback, only those of your own seats."""
    return listing.listed(caller.store, caller.player.games)


@Operation("POST /people/near", queue="study")
async def near_misses(
    caller: WorkerCaller, names: Annotated[list[str], Meta(max_length=8)]
) -> list[NearMiss]:
    """Which of a new table's names are nearly those of known people, such as Sara for Sarah."""
    return listing.near_misses([name[:100] for name in names], await people(caller))


@Operation("POST /people/rename", queue="transfer")
async def rename(caller: WorkerCaller, old: str, new: str) -> Renamed:
    """Change a name in every game. If somebody is called `new` already, the two become one."""
    return Renamer(caller.store, caller.player).rename(old, new)


@Operation("POST /people/take-back", queue="transfer")
async def take_back_rename(caller: WorkerCaller, name: str, was: str | None = None) -> Renamed:
    """Undo a person's last rename or merge, or the one that replaced the name `was`."""
    return Renamer(caller.store, caller.player).take_back(name, was)


@Operation("POST /people/you", status=204)
async def say_who(caller: Caller, name: str) -> None:
    """Say which person you are."""
    caller.remember()
    owner = owners.require_owner(caller.player)
    caller.spend("imported")
    await caller.work(partial(you.say_who, caller.store, owner, parse_name(name)))


@Operation("GET /people/due", queue="study")
async def due_puzzles(caller: WorkerCaller) -> list[DuePuzzles]:
    """How many puzzles each person has to try again. It reviews no game."""
    return count_due(caller.store, caller.player.games)


@Operation("GET /standings", queue="study")
async def standings(
    caller: WorkerCaller,
    game: Annotated[str | None, Meta(description="Such as pig or yatzy. Default: all")] = None,
    rules: Annotated[str, Meta(description="As JSON: only the games of exactly these")] = "",
    since: Since = None,
    until: Until = None,
    rivals_of: Annotated[str, Meta(description="Who is to get `rivals`")] = "",
) -> StandingsView:
    """Everybody's games, wins, scores and rating, and the records, in your history."""
    if rules and not game:
        raise UnreadableError(msg("Say which game these rules are for."), field="game")
    chosen = new_game(game, rules_in(rules)) if game else None
    choice = Choice(chosen and chosen.from_rules(chosen.standard_rules), bool(rules))
    games = searching.in_period(caller.player.games, since, until)
    return table_of_everybody.standings(caller.store, games, choice, rivals_of, caller.progress)


@Operation("GET /tables/{id}/tally", queue="study")
async def tally(caller: WorkerCaller, id: str) -> TallyView:
    """The wins and points of this game's evening so far, among the games that you can list."""
    room = caller.player.room
    return evening.tally(room, caller.player.games, room.row(id))


@Operation("GET /tables/{id}/new-records", queue="study")
async def new_records(caller: WorkerCaller, id: str) -> list[broken.NewRecord]:
    """The records that this game broke and still holds, among the games that you can list."""
    if not caller.player.room.row(id).over:
        return []
    return broken.new_records(caller.store, caller.player.games, id, caller.progress)
