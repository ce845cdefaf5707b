"""A game that was carried on differently on two devices has two courses, each a table.

They have one `shared_id`, and only one of them counts in the standings and the statistics.
"""

from rollwise.tables.store import Selection, TableRow, TableStore


def other_courses(store: TableStore, games: Selection) -> frozenset[str]:
    """The ids of the courses that do not count. A finished one does, and then the longest."""
    rows = store.rows(Selection(held_by=games.held_by, has_courses=True), None, lambda _: None)
    rows.sort(key=lambda row: (not row.over, -row.version, str(row.scores)))
    counted = {row.shared_id: row.id for row in reversed(rows)}
    return frozenset(row.id for row in rows).difference(counted.values())


def counted(store: TableStore, games: Selection) -> Selection:
    """The finished ones of some games, each once. A second try at a challenge is left out."""
    uncounted = other_courses(store, games)
    return games._replace(statuses=("over",), not_ids=uncounted, without_second_tries=True)


def courses_of(store: TableStore, games: Selection, row: TableRow) -> list[TableRow]:
    """Every course of a row's game, in the bin or not."""
    if row.shared_id is None:
        return [row]
    wanted = Selection(held_by=games.held_by, shared_id=row.shared_id, deleted=None)
    return store.rows(wanted, None, lambda _: None)
