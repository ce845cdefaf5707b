"""A game that was carried on differently on two devices has two courses, each a table.

They have one `shared_id`, and only one of them counts in the standings and the statistics.
Of a person's tries at a challenge, too, only one counts.
"""

import json

from rollwise.match.seats import name_key
from rollwise.tables.store import Selection, TableRow, TableStore


def other_courses(store: TableStore, games: Selection) -> frozenset[str]:
    """The ids of the courses that do not count. A finished one does, and then the longest.

    In a challenge it is the one that finished first, since the other was played knowing the dice.
    """
    rows = store.rows(Selection(held_by=games.held_by, has_courses=True))
    rows.sort(
        key=lambda row: (
            not row.over,
            row.updated if row.challenge else -row.version,
            str(row.scores),
        )
    )
    counted = {row.shared_id: row.id for row in reversed(rows)}
    return frozenset(row.id for row in rows).difference(counted.values())


def later_tries(store: TableStore, games: Selection, code: str = "") -> frozenset[str]:
    """The ids of the tries at one code, or at any, that came after the same person's first.

    The first is the one that ended first. A try ends when it is finished, or when it goes into the
    bin after a throw, since the person has seen those dice.
    """
    wanted = Selection(held_by=games.held_by, challenge=code, deleted=None)
    latest_first = store.rows(wanted, order="updated")
    rows = [row for row in latest_first if row.over or (row.binned and row.version)]
    first = {
        (row.challenge, row.game, json.dumps(row.rules), name_key(row.seats[0].name)): row.id
        for row in rows
    }
    return frozenset(row.id for row in rows).difference(first.values())


def counted(store: TableStore, games: Selection) -> Selection:
    """The finished ones of some games, each once. A second try at a challenge is left out."""
    uncounted = other_courses(store, games) | later_tries(store, games)
    return games._replace(statuses=("over",), not_ids=uncounted)


def courses_of(store: TableStore, games: Selection, row: TableRow) -> list[TableRow]:
    """Every course of a row's game, in the bin or not."""
    if row.shared_id is None:
        return [row]
    wanted = Selection(held_by=games.held_by, shared_id=row.shared_id, deleted=None)
    return store.rows(wanted)
