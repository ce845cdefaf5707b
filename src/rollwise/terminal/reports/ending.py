"""What follows a game's result: the evening's tally, and any new record."""

from rollwise.people.store import PeopleStore
from rollwise.tables.room import EVERY_TABLE, Room
from rollwise.tables.table import Table
from rollwise.terminal.console import say
from rollwise.terminal.progress_bar import ProgressBar
from rollwise.text.messages import joined, msg


def show_news(store: PeopleStore, table: Table) -> None:
    from rollwise.people.new_records import new_records

    _show_tally(table)
    with ProgressBar(msg("Looking for records")) as progress:
        records = new_records(store, EVERY_TABLE, table.id, progress)
    for record in records:
        say(record["sentence"], style="bold")


def _show_tally(table: Table) -> None:
    from rollwise.people import evening

    tally = evening.tally(Room(table.store), EVERY_TABLE, table.row)
    if tally["sentence"]:
        players = (each for each in tally["players"] if each["points"] is not None)
        points = joined((joined([each["name"], each["points"]]) for each in players), ", ")
        say(joined([tally["sentence"], points and msg("Points in all: {points}.", points=points)]))
