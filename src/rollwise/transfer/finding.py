"""Finding the tables that already hold an imported game."""

import hashlib
import json
import re
from collections.abc import Iterator

from rollwise.match.export import Document
from rollwise.tables.store import Selection, TableRow, TableStore
from rollwise.transfer.merge import Copy


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class Finder:
    """`visitor` is the importing person's token hash, on a server that is not theirs."""

    def __init__(self, store: TableStore, visitor: str | None) -> None:
        self._store, self._visitor = store, visitor
        self._own = Selection(held_by=visitor, deleted=None)

    def id_here(self, id: str) -> str:
        """An id is also a table's secret link, so a visitor must not choose one."""
        return digest(f"{self._visitor} {id}")[:16] if self._visitor else id

    def rows(self, id: str) -> list[TableRow]:
        """Every course of the game that a file knows by this id, in the bin or not."""
        return self._store.copies(id, self.id_here(id), self._visitor)

    def other_ids(self, document: Document, copy: Copy) -> Iterator[str]:
        """For a game whose id is missing or taken: those of its likely copies, then hashes."""
        game, names = copy.match.game, [seat.name for seat in copy.match.seats]
        wanted = self._own._replace(started=document.started, game=game.name, names=(names[0],))
        for row in self._store.rows(wanted):
            # Without a start to go by, it must have been imported whole, and so under a hash.
            is_like = document.started or (
                re.fullmatch("[0-9a-f]+", row.id) and row.version == copy.match.version
            )
            if is_like and [seat.name for seat in row.seats] == names:
                yield row.id
        about = [document.id, document.started, game.name, game.stored_rules, names]
        content = digest(json.dumps([*about, [move[:4] for move in copy.moves]], sort_keys=True))
        yield from (content[:12], content[:24])
