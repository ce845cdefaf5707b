"""One person at a room's tables: what their token lets them do, and what only they see."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict

from rollwise.coach import Advice
from rollwise.games.game import Game
from rollwise.match import Seat
from rollwise.match.dice import CheckableDice, PadDice, RealDice
from rollwise.tables import coaching, guests, pads, requests, seating, undoing
from rollwise.tables.courses import other_courses
from rollwise.tables.errors import NotAllowedError, NoTokenError
from rollwise.tables.guests import GuestView
from rollwise.tables.history import TableSummary, summary
from rollwise.tables.room import Room
from rollwise.tables.store import UNFINISHED, Change, Selection, TableRow
from rollwise.tables.table import Table
from rollwise.tables.views import TableView
from rollwise.text.messages import msg

#: The games that a history lists first. "waiting": the online games where it is your turn.
#: "unfinished": those, and then your other unfinished games.
First = Literal["waiting", "unfinished"]
_NO_SEAT = msg("You have no seat at this table.")


class OwnView(TypedDict):
    """What only one person sees of a table."""

    yours: list[int]
    #: Whether they may take the people's seats with no token.
    claimable: bool
    guests: list[GuestView]


class PlayerTableView(TableView, OwnView):
    """A table as one person sees it."""


class HistoryEntry(TableSummary):
    """A game in one person's history."""

    yours: list[int]
    your_turn: bool
    #: Whether a watcher of their slow game waits to be given a seat.
    seat_asked: bool
    guests: list[GuestView]
    deletable: bool
    #: Whether they may change its date and note, and for each seat, its name.
    mendable: bool
    nameable: list[bool]


class Player:
    """Anybody who knows a table's id may watch it. To act there takes a token that plays a seat.

    Tokens are given as their hashes. `connected` is the seats whose players are watching now.
    """

    def __init__(self, room: Room, token: str | None, is_owner: bool = False) -> None:
        self.room, self.token = room, token
        #: Whether the room is on their own machine. If so, they may see all its games.
        self.is_owner = is_owner

    # What is theirs

    def seats(self, table: Table) -> set[int]:
        return table.seats_held(self.token)

    def require_token(self) -> str:
        if self.token is None:
            raise NoTokenError(msg("Send your seat's token as Authorization: Bearer TOKEN."))
        return self.token

    def own_seats(self, table: Table) -> set[int]:
        """The seats that they play. Raises NoTokenError or NotAllowedError if there are none."""
        self.require_token()
        if seats := self.seats(table):
            return seats
        raise NotAllowedError(_NO_SEAT)

    def _seats_at(self, table: Table, version: int | None) -> set[int]:
        """`own_seats`, if the table is still at the version that they saw."""
        seats = self.own_seats(table)
        table.expect(version)
        return seats

    def _owns(self, row: TableRow) -> bool:
        """A room's owner owns its games, except online ones, which belong to their players."""
        return self.is_owner and not row.online

    def _claimable(self, table: Table) -> set[int]:
        """The seats that they may take with no token, as in a game begun in their terminal."""
        return set(table.match.people) if self._owns(table.row) else set()

    def _may_delete(self, row: TableRow, held: Collection[int]) -> bool:
        """Whether they own a game, or play every person's seat in it, and none as a guest."""
        own = self._not_as_guest(row, held)
        return self._owns(row) or (bool(own) and own >= set(row.people))

    def _held(self, row: TableRow) -> set[int]:
        return {at for token, at in self.room.store.seat_tokens(row.id) if token == self.token}

    def _not_as_guest(self, row: TableRow, held: Collection[int]) -> set[int]:
        return {at for at in held if not guests.guest_id(row, self.token, at)}

    def seats_to_name(self, row: TableRow, held: Collection[int] | None = None) -> set[int]:
        """The seats whose people are theirs to rename."""
        if self.is_owner:
            return set(row.people)
        return self._not_as_guest(row, self._held(row) if held is None else held)

    def may_mend(self, row: TableRow, held: Collection[int] | None = None) -> bool:
        """Whether a game's date and note are theirs to change: nobody else has it listed."""
        if self.is_owner:
            return True
        return not row.online and self._may_delete(row, self.seats_to_name(row, held))

    def require_listed(self, row: TableRow) -> None:
        """Raises unless the game is in their history."""
        if not (self.is_owner or self._held(row)):
            self.require_token()
            raise NotAllowedError(_NO_SEAT)

    def require_deletable(self, row: TableRow) -> None:
        self.require_listed(row)
        if not self._may_delete(row, self._held(row)):
            raise NotAllowedError(
                msg(
                    "Other people sit at this table, so it is not yours to delete. "
                    "You can put it away."
                )
            )

    def own_view(self, table: Table) -> OwnView:
        seats = self.seats(table)
        return {
            "yours": sorted(seats),
            "claimable": bool(self._claimable(table) - seats),
            "guests": guests.seen_by(table.row, self.token),
        }

    @property
    def games(self) -> Selection:
        """The games that they may list."""
        return Selection(held_by=None if self.is_owner else self.token or "")

    def history(
        self,
        limit: int,
        first: First | None = None,
        before: str | None = None,
        search: Selection | None = None,
    ) -> list[HistoryEntry]:
        """Their newest games, or those of a `search` among them.

        With `before`, an id, only those that began before that game.
        """
        token = self.token or ""
        rows: list[TableRow] = []
        listed = (search or self.games)._replace(not_put_away_by=token)
        if first:
            rows += self.room.history(Selection(("person",), online=True, turn_of=token))
        if first == "unfinished":
            unfinished = listed._replace(statuses=UNFINISHED)
            rows += self.room.history(unfinished, limit, order="updated")
        if before is not None:
            started = self.room.row(before, even_deleted=True).started
            listed = listed._replace(older_than=(started, before))
        rows += self.room.history(listed, limit)
        return self.entries(list({row.id: row for row in rows}.values()))

    def entry(self, id: str) -> HistoryEntry:
        self.require_listed(row := self.room.row(id, even_deleted=True))
        return self.entries([row])[0]

    def entries(self, rows: Sequence[TableRow]) -> list[HistoryEntry]:
        store, token = self.room.store, self.token or ""
        held = store.seats_by_table(token, [row.id for row in rows])
        uncounted = other_courses(store, self.games) if any(r.shared_id for r in rows) else ()

        def entry(row: TableRow, yours: list[int]) -> HistoryEntry:
            game, nameable = summary(row, uncounted), self.seats_to_name(row, yours)
            return {
                **game,
                # Whoever keeps a pad plays every seat, even those that the summary leaves out.
                "yours": yours[: len(game["seats"])],
                "your_turn": row.status == "person" and row.to_move in yours,
                "seat_asked": bool(yours) and requests.awaits_answer(store, row),
                "guests": guests.seen_by(row, token),
                "deletable": self._may_delete(row, yours),
                "mendable": self.may_mend(row, yours),
                "nameable": [at in nameable for at in row.scored],
            }

        return [entry(row, held.get(row.id, [])) for row in rows]

    # Playing

    def open(
        self,
        game: Game[Any],
        seats: Sequence[Seat],
        tokens: Collection[str],
        *,
        real_dice: bool = False,
        coaching: bool = False,
        pad: bool = False,
        details: Mapping[str, Any] = {},
    ) -> Table:
        if all(seat.bot for seat in seats) and not self.is_owner:
            # The server would play the whole game, and no client would be charged for it.
            raise NotAllowedError(msg("On a shared server, a table needs a seat for a person."))
        dice = PadDice() if pad else RealDice() if real_dice else CheckableDice.fresh(len(seats))
        return self.room.open(game, seats, dice, coaching=coaching, tokens=tokens, details=details)

    def move(
        self, table: Table, version: int, move: str, dice: Iterable[int] | str | None = None
    ) -> None:
        """Make a move on the version that they saw."""
        seats = self._seats_at(table, version)
        if table.row.status == "person" and table.match.state.to_move not in seats:
            raise NotAllowedError(msg("It is {name}'s turn.", name=table.seat_to_move.label))
        table.move(move, dice)

    def enter(self, table: Table, version: int, seat: int, entry: str) -> None:
        """Make or mend an entry on a score pad that they keep."""
        self._seats_at(table, version)
        pads.enter(table, seat, entry)

    def add_player(self, table: Table, version: int, name: str) -> None:
        self._seats_at(table, version)
        pads.add_player(table, name)

    def undo(self, table: Table, version: int | None = None) -> None:
        undoing.undo(table, self._seats_at(table, version))

    def redo(self, table: Table, version: int | None = None) -> None:
        undoing.redo(table, self._seats_at(table, version))

    def note_hint(self, table: Table, seat: int, advice: Advice) -> None:
        """They have seen advice for a seat. If they play that seat, mark it as assisted."""
        if seat in self.seats(table):
            coaching.note_hint(table, seat, advice)

    def rematch(self, table: Table) -> Table:
        return self.room.rematch(table, min(self.own_seats(table)), games=self.games)

    def put_away(self, table: Table) -> None:
        """Leave a table, and hide it from their history."""
        seats = self.seats(table) if self.is_owner else self.own_seats(table)
        if seats and table.row.online and not table.row.over:
            self.leave(table)
        table.save(Change(table.id, None, put_away={self.require_token(): True}))

    # Seats

    def add_entropy(self, table: Table, entropy: str) -> None:
        seating.add_entropy(table, min(self.own_seats(table)), entropy)

    def leave(self, table: Table, seat: int | None = None) -> None:
        """Give up one of their seats, or all."""
        held = self.own_seats(table)
        if seat is not None and seat not in held:
            raise NotAllowedError(msg("That seat is not yours to leave."))
        for each in sorted(held) if seat is None else [seat]:
            seating.give_up(table, each, self.token)

    def come_back(self, table: Table) -> None:
        for seat in sorted(self.own_seats(table)):
            seating.come_back(table, seat)
        table.save(Change(table.id, None, put_away={self.require_token(): False}))

    def share(self, table: Table, tokens: Collection[str]) -> None:
        """Let other tokens play their seats."""
        seating.share(table, tokens, self.own_seats(table), self.token)

    def claim(self, table: Table, tokens: Collection[str]) -> None:
        """Like `share`, but the room's owner needs no seat in a game that is not online."""
        seating.share(table, tokens, self._claimable(table) or self.own_seats(table), self.token)

    def ask_for_bot(
        self, table: Table, seat: int, patience: float, connected: Collection[int]
    ) -> None:
        self.own_seats(table)
        requests.ask_for_bot(table, seat, patience, connected)

    def grant(self, table: Table, request: str, connected: Collection[int]) -> None:
        requests.grant(table, request, self.own_seats(table), connected, self.token)

    def refuse(self, table: Table, request: str) -> None:
        self.own_seats(table)
        requests.refuse(table, request)
