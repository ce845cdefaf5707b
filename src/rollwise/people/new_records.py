"""The records that one game broke, for its ending."""

from typing import TypedDict

from rollwise.people.records import RecordKind, RecordView
from rollwise.people.standings import Choice, standings
from rollwise.people.store import PeopleStore
from rollwise.solvers import Progress
from rollwise.tables.store import Selection
from rollwise.text.messages import listed, msg


class NewRecord(TypedDict):
    kind: RecordKind
    sentence: str


def new_records(
    store: PeopleStore, games: Selection, id: str, progress: Progress
) -> list[NewRecord]:
    """The records of all time among some `games` that one of them broke, and that still stand.

    A first record is no news, and nor is the count of all five alike, which only ever grows.
    """
    return [
        {"kind": record["kind"], "sentence": _sentence(record)}
        for record in standings(store, games, Choice(only_records=True), "", progress)["records"]
        if record["id"] == id and record["previous"] is not None and record["kind"] != "five_alike"
    ]


def _sentence(record: RecordView) -> str:
    return msg(
        "New record for {players}! {record}: {value}.",
        players=listed(record["set_by"]),
        record=record["title"],
        value=record["value"],
    )
