"""Playing at a table in this machine's own database."""

from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from rich.text import Text

from rollwise.games.errors import StaleVersionError
from rollwise.games.game import Json, Move
from rollwise.games.reading import Dice
from rollwise.match.dice import OutOfDiceError
from rollwise.store.errors import StorageError
from rollwise.tables.room import Room
from rollwise.tables.table import NotAllowedError, Table
from rollwise.terminal.console import FAINT, say, say_whole, show
from rollwise.terminal.sitting import MovedOn, Quit, Sitting
from rollwise.terminal.streams import complain


def play(room: Room, table: Table, records: Path | None = None) -> None:
    """Play a game and its rematches, until the player stops. Every move is saved as it is made."""
    try:
        while LocalSitting(table, records).play(room):
            table = _rematch(room, table)
            show()
    except Quit:
        _say_saved(table)
    except OutOfDiceError as error:
        say(str(error))
        _say_saved(table)
    except KeyboardInterrupt:
        show()
        _say_saved(table)
        raise


def _rematch(room: Room, table: Table) -> Table:
    try:
        return room.rematch(table)
    except StaleVersionError:  # another terminal asked first, and this one joins it
        table.refresh()
        return room.rematch(table)


def _say_saved(table: Table) -> None:
    if not table.match.over:
        say_whole("Saved. To go on: ", (f"rollwise resume {table.id}", "bold"))


def show_record(table: Table, folder: Path | None = None) -> None:
    """Write a finished game's record if it is still owed, and say where it is."""
    try:
        if path := table.write_record(folder):
            say_whole(f"Record: {path}", style=FAINT)
    except StorageError as error:
        complain(f"{error}\nTo write it elsewhere: rollwise resume {table.id} --records DIR")


class LocalSitting(Sitting):
    def __init__(self, table: Table, records: Path | None) -> None:
        super().__init__(table.match)
        self.table, self.records = table, records
        self.narrator.coaching = table.row.coaching

    @property
    def own_seats(self) -> Collection[int]:
        return self.match.people

    def play(self, room: Room) -> bool:
        """Play to the end, and say whether another game is wanted."""
        was_over = self.match.over
        self.narrator.open()
        if not was_over:
            say("Type help at any time, or hint, undo, rules or quit.", style=FAINT)
            self.narrator.draw()
        while not self.match.over:
            self._next_move()
            if self.match.over:
                with suppress(StorageError):  # First, as a closed pipe may end all that follows.
                    self.table.write_record(self.records)
            self.narrator.catch_up(self.own_seats)
        self.narrator.announce_result()
        show_record(self.table, self.records)
        for path in room.write_owed_records():
            say_whole(f"Record of an earlier game: {path}", style=FAINT)
        self.narrator.sum_up(self.own_seats)
        return not was_over and self.wants_another()

    def _next_move(self) -> None:
        try:
            if self.table.bot_due:
                with self.narrator.thinking.shown():
                    self.table.bot_move()
            else:
                self.take_turn()
        except StaleVersionError:
            self._catch_up_with_others()
        except MovedOn:
            pass

    def _catch_up_with_others(self) -> bool:
        if moved := self.table.refresh():
            complain("This game has moved on in another terminal. Here is what happened there.")
        return moved

    def ask(self, prompt: Text, undo: Callable[[], object] | None = None) -> str:
        typed = super().ask(prompt, undo)
        # What was typed answers the position on this screen, and must not land on another.
        if not self.match.over and self._catch_up_with_others():
            raise MovedOn
        return typed

    def make(self, move: Move, dice: Dice) -> None:
        self.table.move(move, dice)

    def take_back(self) -> None:
        if not self.match.over and self._catch_up_with_others():
            return
        try:
            self.table.undo()
        except NotAllowedError as error:
            steps = self.match.steps
            bot_moved = steps and steps[-1].seat not in self.own_seats
            if bot_moved and not self.match.over and any(s.seat in self.own_seats for s in steps):
                why = "A bot throws at once, so against one the move that ends your turn is final."
                raise NotAllowedError(f"{error} {why}") from error
            raise

    def advice(self) -> Json:
        return self.table.hint().as_json()
