"""What the pads of all games share.

An entry is the result of one turn, such as 9 in threes. A pad works its position out from all of
its entries each time, so any of them can be corrected later (the move is called "mend").

A cell holds one entry, and goes by the number of its box or its turn. When two copies of a pad are
merged, each change becomes the move "put CELL VALUE", which is allowed whatever the cell holds.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypedDict

from rollwise.games.errors import IllegalMoveError
from rollwise.games.game import Game, Json, Move, Step, as_text, replaced
from rollwise.games.parsing import Dice, tidy
from rollwise.text.messages import msg

LEAVE, RETURN = Move("leave"), Move("return")
JOIN, REMOVE = Move("join"), Move("remove")
#: The cell that says whether a player is "in", has "left" or is "removed".
COLUMN = "column"
#: The value of a cell that holds nothing.
EMPTY = "empty"
#: A latecomer's first `JOIN`, in a merged pad.
LATE = Move(f"put {COLUMN} late")


class Entry(NamedTuple):
    """The result of one turn."""

    seat: int
    #: The points in Yacht's box, those banked in Pig, or the race's die.
    points: int
    #: In Yacht, the box's index in the rule set. Elsewhere, the turn's number when it was entered.
    place: int = 0
    #: Yacht's final dice, if they were given. In Pig, the dice of a bust.
    dice: Dice = ()
    #: Whether five alike were thrown again after their own box was filled.
    extra: bool = False
    #: False if it was copied from a finished card, so that nobody knows which turn it was.
    in_turn: bool = True


Entries = tuple[Entry, ...]


class PadState(NamedTuple):
    #: In the order that they were made. A corrected entry keeps its index.
    entries: Entries
    #: The seats that the game goes on without: those who left early, and those with `no_score`.
    left: frozenset[int]
    #: The state of the game itself after the entries. Its `to_move` is only a guess.
    position: Any
    #: The seats that have no column, because it was removed or they have not joined yet.
    removed: frozenset[int] = frozenset()
    #: The seats that joined after the game ended. They count once they have finished too.
    after_end: frozenset[int] = frozenset()

    @property
    def no_score(self) -> frozenset[int]:
        """The seats that a list of the game's scores leaves out."""
        return self.removed | self.after_end

    @property
    def gone(self) -> frozenset[int]:
        """The seats that can make no new entry, because they left early or have no column."""
        return self.left - self.after_end

    def entries_of(self, seat: int) -> Entries:
        return tuple(entry for entry in self.entries if entry.seat == seat)

    @property
    def to_move(self) -> int | None:
        seat: int | None = self.position.to_move
        return seat

    @property
    def cards(self) -> Any:
        """Yacht's cards."""
        return self.position.cards


class ColumnStatus(TypedDict):
    """Whether a column's player left early, was removed, or joined after the game had ended."""

    left: bool
    removed: bool
    after_end: bool


class Pad(Game[PadState]):
    """A game's pad. Any seat may make an entry at any time, so it lists no legal moves."""

    #: Whether a game can end before its last entry, as Pig can when an earlier one is corrected.
    _ends_early = False

    def __init__(self, game: Game[Any]) -> None:
        self.game, self.seats, self.head_starts = game, game.seats, game.head_starts
        # A pad goes by its game's name, so that both have one history.
        vars(self).update(name=game.name, title=game.title, has_choices=game.has_choices)

    def with_seats(self, seats: int) -> "Pad":
        """The same pad with more players, who have no head start. Raises UnreadableError."""
        return type(self)(self.game.resized(seats).with_head_starts(self.head_starts[:seats]))

    # What each game's pad must define

    @abstractmethod
    def position(self, entries: Entries, left: frozenset[int]) -> Any:
        """The game's state after some entries."""

    @abstractmethod
    def _entered(self, state: PadState, seat: int, words: str) -> tuple[Move, Entries]:
        """The move that adds, corrects or clears one of a seat's entries, and the new entries."""

    @abstractmethod
    def _cells(self, own: Entries) -> Iterator[tuple[str, str]]:
        """The cell and the value of each of one seat's entries, as `_put` takes them."""

    @abstractmethod
    def _put(self, state: PadState, seat: int, cell: str, value: str) -> Entries:
        """The entries with one cell set. Raises UnreadableError if it can never hold the value."""

    @abstractmethod
    def is_possible_total(self, total: int) -> bool:
        """Whether a player can end the game with this total."""

    def why_no_ending(self, totals: Sequence[int]) -> str | None:
        """If no game can end with these totals together, a sentence that says why."""
        return None

    @abstractmethod
    def words(self, entry: Entry) -> str:
        """What an entry holds, in a few words."""

    @abstractmethod
    def narrate_entry(self, entry: Entry, player: str, before: Any, after: Any) -> str:
        """An entry in a sentence, given the game's states around it."""

    @abstractmethod
    def start_of_turn(self, state: PadState, seat: int) -> tuple[Game[Any], Any, Sequence[int]]:
        """What the coach needs to advise a seat: a game for only those who still play, its state
        at the start of that seat's turn, and the pad's seat for each of that game's seats.
        """

    @abstractmethod
    def completions(self, state: PadState) -> list[str]:
        """Words that an entry may begin with."""

    # Shared by all pads

    def enter(self, state: PadState, seat: int, text: str) -> tuple[Move, PadState]:
        """The move that a seat's text means, and the pad after it.

        Raises UnreadableError for a typo or an impossible value, and IllegalMoveError for an entry
        that is not allowed now, such as one in a filled box.
        """
        words = tidy(as_text(text))
        match words.split(" ", 2):
            case ["put", cell, value]:
                return Move(words), self._after_put(state, seat, cell, value)
        if words == JOIN:
            return JOIN, self._joined(state, seat)
        if seat in state.removed:
            raise IllegalMoveError(msg("That player's column was removed."))
        if words == REMOVE:
            return REMOVE, self.without(state, seat)
        if words in (LEAVE, RETURN):
            self._check_leave_or_return(state, seat, leaves=words == LEAVE)
            return Move(words), self._with(state, left=state.left ^ {seat})
        move, entries = self._entered(state, seat, words)
        if seat in state.gone and len(entries) > len(state.entries):
            raise IllegalMoveError(msg("That player has left. Let them return first."))
        return move, self._with_entries(state, seat, entries)

    def cells(self, state: PadState, seat: int) -> dict[str, str]:
        """Every value in a seat's column, by its cell."""
        status = "removed" if seat in state.removed else "left" if seat in state.gone else "in"
        return {COLUMN: status, **dict(self._cells(state.entries_of(seat)))}

    def _after_put(self, state: PadState, seat: int, cell: str, value: str) -> PadState:
        """The pad with one cell set. A change that the merge has made impossible is skipped."""
        if cell == COLUMN:
            moves = {"removed": [REMOVE], "left": [JOIN, LEAVE]}.get(value, [JOIN, RETURN])
            for move in moves:
                with suppress(IllegalMoveError):
                    state = self.enter(state, seat, move)[1]
            return state
        if seat in state.removed:
            return state
        return self._with_entries(state, seat, self._put(state, seat, cell, value))

    def _with_entries(self, state: PadState, seat: int, entries: Entries) -> PadState:
        after = self._with(state, entries=entries)
        if seat in state.after_end and self.has_finished(after, seat):
            after = self._with(after, left=state.left - {seat}, after_end=state.after_end - {seat})
        return after

    def _with(self, state: PadState, **changes: Any) -> PadState:
        """The pad with some changes, and with the position that follows from them."""
        after = state._replace(**changes)
        return after._replace(position=self.position(after.entries, after.left))

    def _joined(self, state: PadState, seat: int) -> PadState:
        if seat not in state.removed:
            raise IllegalMoveError(msg("That player has a column already."))
        removed = state.removed - {seat}
        if state.to_move is not None:
            return self._with(state, removed=removed, left=state.left - {seat})
        if self._ends_early:
            raise IllegalMoveError(msg("The game is over. They can join the next one."))
        return state._replace(removed=removed, after_end=state.after_end | {seat})

    def without(self, state: PadState, seat: int) -> PadState:
        """The pad without a seat's column and its entries. Raises IllegalMoveError."""
        if self.playing(state.left) == [seat]:
            raise IllegalMoveError(msg("The last player's column cannot be removed."))
        return self._with(
            state,
            entries=tuple(entry for entry in state.entries if entry.seat != seat),
            left=state.left | {seat},
            removed=state.removed | {seat},
            after_end=state.after_end - {seat},
        )

    def _check_leave_or_return(self, state: PadState, seat: int, leaves: bool) -> None:
        if seat in state.after_end:
            raise IllegalMoveError(
                msg("That player joined after the end. Fill their card, or remove their column.")
            )
        if leaves == (seat in state.left):
            gone, here = msg("That player has left already."), msg("That player has not left.")
            raise IllegalMoveError(gone if leaves else here)
        if leaves and self.has_finished(state, seat):
            raise IllegalMoveError(
                msg("That player has finished the game, and their score stands.")
            )
        if leaves and len(state.left) == self.seats - 1:
            raise IllegalMoveError(msg("The last player cannot leave. The pad is kept as it is."))

    def has_finished(self, state: PadState, seat: int) -> bool:
        return state.to_move is None

    def playing(self, left: frozenset[int]) -> list[int]:
        return [seat for seat in range(self.seats) if seat not in left]

    def columns(self, state: PadState) -> list[int]:
        """The seats that the pad shows."""
        return self.playing(state.removed)

    def column_status(self, state: PadState, seat: int) -> ColumnStatus:
        return {
            "left": seat in state.left - state.no_score,
            "removed": seat in state.removed,
            "after_end": seat in state.after_end,
        }

    def turns(self, state: PadState) -> Iterator[tuple[Entry, PadState]]:
        """Each entry with the pad just after it, skipping copied cards and turns past the end."""
        copied = tuple(entry for entry in state.entries if not entry.in_turn)
        so_far = copied
        for entry in (entry for entry in state.entries if entry.in_turn):
            so_far = (*so_far, entry)
            yield entry, PadState(so_far, state.left, position := self.position(so_far, state.left))
            if position.to_move is None and self._ends_early:
                return

    # A pad as a Game

    def start(self) -> PadState:
        return PadState((), frozenset(), self.game.start())

    def legal_moves(self, state: PadState) -> tuple[Move, ...]:
        return ()

    def check(self, state: PadState, move: str) -> Move:
        return self.enter(state, state.to_move or 0, move)[0]

    def advance(self, state: PadState, move: Move, dice: Dice) -> PadState:
        return self.enter(state, state.to_move or 0, move)[1]

    def scores(self, state: PadState) -> tuple[int, ...]:
        return self.game.scores(state.position)

    def winners(self, state: PadState) -> tuple[int, ...]:
        if state.to_move is not None:
            return ()
        scores, playing = self.scores(state), self.playing(state.left)
        return tuple(seat for seat in playing if scores[seat] == max(scores[at] for at in playing))

    def narrate(self, step: Step[PadState], player: str) -> str:
        was, now = (self.cells(state, step.seat)[COLUMN] for state in (step.before, step.after))
        if was != now:
            return self._narrate_column(step, player, was, now)
        old, new = changed_entries(step)
        if step.move.startswith("put ") and not (old or new):
            return msg("{player}: a change on another device made no difference.", player=player)
        total = self.scores(step.after)[step.seat]
        if old and new:
            return msg(
                "{player}: {old} is mended to {new}, total {total}.",
                player=player,
                old=self.words(old),
                new=self.words(new),
                total=total,
            )
        if old:
            said = {"player": player, "old": self.words(old), "total": total}
            return msg("{player}: {old} is cleared, total {total}.", **said)
        if new and new.in_turn:
            return self.narrate_entry(new, player, step.before.position, step.after.position)
        return msg("{player}'s card is copied in, total {total}.", player=player, total=total)

    def _narrate_column(self, step: Step[PadState], player: str, was: str, now: str) -> str:
        if now == "removed":
            return msg("{player}'s column is removed.", player=player)
        if now == "left":
            return msg("{player} left the game.", player=player)
        if was == "left":
            return msg("{player} is back.", player=player)
        if step.seat in step.after.after_end:
            return msg("{player} joined, and counts once their card is full.", player=player)
        return msg("{player} joined.", player=player)

    @property
    def rules(self) -> Json:
        return self.game.rules

    @property
    def stored_rules(self) -> Json:
        return self.game.stored_rules

    @property
    def standard_rules(self) -> Json:
        return self.game.standard_rules

    @property
    def variant(self) -> str:
        return self.game.variant

    @property
    def heading(self) -> str:
        return self.game.heading

    @property
    def rule_notes(self) -> list[str]:
        return self.game.rule_notes

    def how_to_play(self) -> list[str]:
        return self.game.how_to_play()


def changed_entries(step: Step[PadState]) -> tuple[Entry | None, Entry | None]:
    """The entry that a step took out, and the one that it put in."""
    if step.seat in step.after.removed:
        return None, None
    before, after = step.before.entries, step.after.entries
    at = first_change(step)
    old = before[at] if len(after) <= len(before) and at < len(before) else None
    return old, after[at] if len(after) >= len(before) and at < len(after) else None


def first_change(step: Step[PadState]) -> int:
    """The index of the entry that a step added, corrected or cleared."""
    before, after = step.before.entries, step.after.entries
    pairs = enumerate(zip(before, after, strict=False))
    return next((at for at, (old, new) in pairs if old is not new), min(len(before), len(after)))


def with_entry(entries: Entries, at: int, entry: Entry | None) -> Entries:
    """The entries with the one at an index replaced, or removed if `entry` is None."""
    return replaced(entries, at, entry) if entry else (*entries[:at], *entries[at + 1 :])
