"""The people of the caller's history, and the table of everybody."""

from functools import partial
from typing import Annotated

from msgspec import Meta

from rollwise.api.caller import Caller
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


@Operation("GET /people")
async def people(caller: Caller) -> list[PersonView]:
    """Your people, those with most games first. Beyond loopback, only those of your own seats."""
    return await caller.work(partial(listing.listed, caller.store, caller.player.games))


@Operation("POST /people/near")
async def near_misses(
    caller: Caller, names: Annotated[list[str], Meta(max_length=8)]
) -> list[NearMiss]:
    """Which of a new table's names are nearly those of known people, such as Sara for Sarah."""
    return listing.near_misses([name[:100] for name in names], await people(caller))


@Operation("POST /people/rename")
async def rename(caller: Caller, old: str, new: str) -> Renamed:
    """Change a name in every game. If somebody is called `new` already, the two become one."""
    return await caller.long_work(lambda _: Renamer(caller.store, caller.player).rename(old, new))


@Operation("POST /people/take-back")
async def take_back_rename(caller: Caller, name: str, was: str | None = None) -> Renamed:
    """Undo a person's last rename or merge, or the one that replaced the name `was`."""
    return await caller.long_work(
        lambda _: Renamer(caller.store, caller.player).take_back(name, was)
    )


@Operation("POST /people/you", status=204)
async def say_who(caller: Caller, name: str) -> None:
    """Say which person you are."""
    caller.remember()
    owner = owners.require_owner(caller.player)
    caller.spend("imported")
    await caller.work(partial(you.say_who, caller.store, owner, parse_name(name)), kind="load")


@Operation("GET /people/due")
async def due_puzzles(caller: Caller) -> list[DuePuzzles]:
    """How many puzzles each person has to try again. It reviews no game."""
    return await caller.work(partial(count_due, caller.store, caller.player.games), kind="load")


@Operation("GET /standings")
async def standings(
    caller: Caller,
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
    add_up = partial(table_of_everybody.standings, caller.store, games, choice, rivals_of)
    return await caller.long_work(add_up)


@Operation("GET /tables/{id}/tally")
async def tally(caller: Caller, id: str) -> TallyView:
    """The wins and points of this game's evening so far, among the games that you can list."""
    room = caller.player.room
    return await caller.work(lambda: evening.tally(room, caller.player.games, room.row(id)))


@Operation("GET /tables/{id}/new-records")
async def new_records(caller: Caller, id: str) -> list[broken.NewRecord]:
    """The records that this game broke and still holds, among the games that you can list."""
    row = await caller.work(partial(caller.player.room.row, id))
    find = partial(broken.new_records, caller.store, caller.player.games, row.id)
    return await caller.long_work(find) if row.over else []
