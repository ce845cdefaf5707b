"""Finding which of a sheet's games are stored already, as they are or before they were mended.

A game that the sheet has not changed is found by its id. The others are compared with the stored
games that are left over. Where that leaves a doubt, it counts whether the sheet has been imported
before, and from what years its known games are.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rollwise.match.details import day_of, day_played
from rollwise.match.seats import name_key
from rollwise.tables.store import TableRow, TableStore
from rollwise.text.messages import joined, msg
from rollwise.transfer.sheets.answers import Answers
from rollwise.transfer.sheets.game import SheetGame
from rollwise.transfer.sheets.grid import place
from rollwise.transfer.sheets.likeness import STRENGTHS, Index, Likeness, likeness
from rollwise.transfer.sheets.stored import StoredGame, sheet_rows, stored_games


class _Candidate(NamedTuple):
    like: Likeness
    stored: StoredGame
    #: Of the sheet's game.
    id: str
    where: str


class Matcher:
    def __init__(self, store: TableStore, visitor: str | None, answers: Answers) -> None:
        self._store, self._visitor, self._answers = store, visitor, answers
        self._rows = {row.id: row for row in sheet_rows(store, visitor)}

    def tables_of(
        self,
        games: Iterable[SheetGame],
        name_of: Callable[[str], str],
        on_progress: Callable[[], object],
    ) -> dict[str, TableRow]:
        """By a game's id, the table that it is. `games` is read twice. Raises DoubtError."""
        rows = self._rows.values()
        by_id = {id: row for row in rows for id in (row.id, row.id_for(self._visitor))}
        ids = [game.id for game in games if game.id]
        found = {id: by_id[id] for id in ids if id in by_id}
        # A game in the bin may have made way for a new pad, with other rules.
        unsettled = {id for id in ids if id not in found or found[id].binned}
        claimed = {row.id for row in found.values()}
        left = [row for row in rows if row.id not in claimed]
        if not (left and unsettled):
            return found
        index = Index[StoredGame]()
        left.sort(key=lambda row: (bool(row.binned), row.started))
        for stored in stored_games(self._store, left):
            index.add(stored.id, stored)
        candidates = []
        for game in games:
            on_progress()
            if game.id in unsettled and not game.has_own_id:
                names = tuple(name_key(name_of(name)) for name in game.names)
                candidates += self._candidates(game._replace(names=names), index)
        chosen = self._chosen(_best(candidates), found, len(ids), len(left))
        return found | {each.id: self._rows[each.stored.id] for each in chosen}

    def _chosen(
        self, best: list[_Candidate], found: dict[str, TableRow], games: int, left: int
    ) -> list[_Candidate]:
        """Those that are one game, given how many `games` the sheet has and how many are `left`."""
        has_known = found or any(each.like.strength == "same" for each in best)
        if "new" in self._answers.assume and not has_known:
            return []
        certain = [each for each in best if each.like.strength in ("same", "sure")]
        known = [*found.values(), *(self._rows[each.stored.id] for each in certain)]
        years = sorted((day_of(row.started) or "")[:4] for row in known)
        doubtful = [each for each in best[len(certain) :] if each.id not in found]
        if not known:
            doubtful = [each for each in doubtful if each.like.strength != "faint"]
            if len(doubtful) < games / 2:  # It is another sheet, with a few games alike by chance.
                return []

        def is_mended(each: _Candidate) -> bool:
            is_of_this_sheet = years and years[0] <= (each.stored.day or "")[:4] <= years[-1]
            is_only_card = left == each.like.differences == 1 and len(each.stored.cards[0]) > 1
            is_close = each.like.strength == "close" and (is_of_this_sheet or is_only_card)
            return bool(is_close) or self._ask(each)

        return [*certain, *filter(is_mended, doubtful)]

    def _candidates(self, game: SheetGame, index: Index[StoredGame]) -> list[_Candidate]:
        found = []
        for stored in index.near(game):
            row, like = self._rows[stored.id], likeness(game, stored)
            allowed = STRENGTHS[: 2 if row.binned else None]
            if stored.is_typed:  # No sheet mends it, but it is not added again.
                allowed = ("same",) if row.rules == game.yacht.stored_rules else ()
            if like and like.strength in allowed:
                found.append(_Candidate(like, stored, game.id, place(game.tab, game.row)))
                if like == ("same", 0):  # Nothing could be more like it.
                    index.remove(stored.id, stored)
                    return found[-1:]
        return found

    def _ask(self, each: _Candidate) -> bool:
        row = self._rows[each.stored.id]
        scores = (joined([row.seats[at].name, row.scores[at]]) for at in each.stored.seats)
        question = msg(
            "{place} is much like a game that is here ({day}: {scores}). Is it that game?",
            place=each.where,
            day=day_played(row.started),
            scores=joined(scores, ", "),
        )
        return self._answers.either("mended", "new", question)


def _best(candidates: list[_Candidate]) -> list[_Candidate]:
    """The most alike first, and each stored game for only one game of the sheet."""
    best: dict[str, _Candidate] = {}
    claimed = set()
    for each in sorted(candidates, key=lambda e: (STRENGTHS.index(e.like.strength), e.like[1])):
        if each.id not in best and each.stored.id not in claimed:
            best[each.id] = each
            claimed.add(each.stored.id)
    return list(best.values())
