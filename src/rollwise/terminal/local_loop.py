"""Playing at a table in this machine's own database."""

from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

from rich.text import Text

from rollwise.coach.advice import AdviceView
from rollwise.games.errors import StaleVersionError
from rollwise.games.game import Move, State
from rollwise.games.parsing import Dice
from rollwise.match.dice import OutOfDiceError
from rollwise.tables import bots, undoing
from rollwise.tables.room import Room
from rollwise.tables.table import Table
from rollwise.terminal.club import is_in_a_club
from rollwise.terminal.console import FAINT, emphasised, say, say_unwrapped, show
from rollwise.terminal.game_loop import GameLoop, PositionChanged, Quit
from rollwise.terminal.records import RecordWriter
from rollwise.terminal.reports.ending import show_news
from rollwise.terminal.streams import input_is_terminal, print_error
from rollwise.text.messages import msg
from rollwise.transfer.store import TransferStore


def play(
    store: TransferStore, table: Table, folder: Path | None = None, is_past: bool = False
) -> None:
    """Play a game and its rematches, until the player stops. Every move is saved as it is made."""
    try:
        with _in_step_with_any_club(store):
            while _play_one(table, RecordWriter(store, folder)):
                table = _rematch(Room(store), table, is_past)
                show()
    except Quit:
        _say_saved(table)
    except OutOfDiceError as error:
        say(error.message)
        _say_saved(table)
    except KeyboardInterrupt:
        show()
        _say_saved(table)
        raise


def _in_step_with_any_club(store: TransferStore) -> AbstractContextManager[None]:
    if not (input_is_terminal() and is_in_a_club(store)):
        return nullcontext()
    from rollwise.terminal.club.syncing import kept_in_step

    return kept_in_step(store)


def _play_one(table: Table, records: RecordWriter) -> bool:
    if table.row.is_pad:
        from rollwise.terminal.pad_loop import PadLoop

        return PadLoop(table, records).keep_score()
    return LocalLoop(table, records).play()


def _rematch(room: Room, table: Table, is_past: bool) -> Table:
    try:
        return room.rematch(table, same_day=is_past)
    except StaleVersionError:  # Another terminal started the rematch first, so join that one.
        table.refresh()
        return room.rematch(table)


def _say_saved(table: Table) -> None:
    if not table.match.over:
        command = f"rollwise resume {table.id}"
        say_unwrapped(
            emphasised(msg("Saved. To go on: {command}", command=command), (command, "bold"))
        )


class LocalLoop(GameLoop[State]):
    """Plays one game at a table in this machine's store."""

    def __init__(self, table: Table, records: RecordWriter) -> None:
        super().__init__(table.match)
        self.table, self.records = table, records
        self.narrator.coaching = table.row.coaching
        self.narrator.coach_open = not table.row.challenge

    @property
    def own_seats(self) -> Collection[int]:
        return self.match.people

    def play(self) -> bool:
        """Play to the end, and say whether another game is wanted."""
        # A game that was over already is only shown, unless a person could undo its ending.
        only_shown = self.match.over and not (input_is_terminal() and self.can_undo)
        self.narrator.show_title()
        if not self.match.over:
            usual = msg("Type help at any time, or hint, undo, rules or quit.")
            closed = msg("A challenge has no hints and no undo. Type help, rules or quit.")
            say(closed if self.table.row.challenge else usual, style=FAINT)
            self.narrator.draw()
        while True:
            self._play_to_the_end()
            self._show_ending()
            with suppress(PositionChanged):  # The ending was taken back.
                return not only_shown and self.wants_another()

    def _play_to_the_end(self) -> None:
        self.narrator.catch_up(self.own_seats)
        while not self.match.over:
            self._next_move()
            self.records.write_quietly(self.table)
            self.narrator.catch_up(self.own_seats)

    def _show_ending(self) -> None:
        self.narrator.coach_open = True
        self.narrator.announce_result()
        self.records.show(self.table)
        self.records.write_for_earlier_games()
        show_news(self.records.store, self.table)
        if self.table.row.challenge:
            from rollwise.terminal.challenge_ending import show_outcome

            with self.narrator.background.waiting():
                show_outcome(self.records.store, self.table.id)
        else:
            self.narrator.sum_up(self.own_seats)

    def _next_move(self) -> None:
        try:
            if self.table.bot_due:
                with self.narrator.background.waiting():
                    bots.move(self.table)
            else:
                self.take_turn()
        except StaleVersionError:
            self._catch_up_with_others()
        except PositionChanged:
            pass

    def _catch_up_with_others(self) -> bool:
        was_over = self.match.over
        # A rematch that was begun elsewhere leaves this game as it was.
        if moved := self.table.refresh() and not (was_over and self.match.over):
            print_error(
                msg("This game has moved on in another terminal. Here is what happened there.")
            )
        return moved

    def ask(self, prompt: Text, undo: Callable[[], object] | None = None) -> str:
        typed = super().ask(prompt, undo)
        # The line was typed for the position on the screen, so drop it if that has changed.
        if self._catch_up_with_others():
            raise PositionChanged
        return typed

    def make(self, move: Move, dice: Dice) -> None:
        self.table.move(move, dice)

    def take_back(self) -> None:
        if not self._catch_up_with_others():
            undoing.undo(self.table)

    def put_back(self) -> None:
        if not self._catch_up_with_others():
            undoing.redo(self.table)

    @property
    def can_undo(self) -> bool:
        return undoing.can_undo(self.table)

    def warning(self, move: Move) -> str | None:
        from rollwise.tables import coaching  # It loads the review, which would delay the start.

        with self.narrator.background.waiting():
            return coaching.warning(self.table, move)["warning"]

    def advice(self) -> AdviceView:
        from rollwise.tables import coaching

        return coaching.hint(self.table).as_json()
