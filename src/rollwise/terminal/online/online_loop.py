"""Playing at a server's table, through the same prompt as at a local one."""

from collections import deque
from collections.abc import Collection
from contextlib import ExitStack, suppress
from functools import partial
from urllib.parse import urlencode

from rich.text import Text

from rollwise.coach.advice import AdviceView
from rollwise.games.game import Json, Move, State
from rollwise.games.parsing import Dice
from rollwise.tables.coaching import COACH_CLOSED, WarningView
from rollwise.tables.errors import NotAllowedError
from rollwise.tables.views import TableView
from rollwise.terminal.console import FAINT, alert, line, say, say_unwrapped, show
from rollwise.terminal.game_loop import GameLoop, PositionChanged, PromptCommand, Quit
from rollwise.terminal.online.client import Update, with_retries
from rollwise.terminal.online.ending import save_and_verify
from rollwise.terminal.online.errors import RefusedError, ServerError
from rollwise.terminal.online.remote_table import RemoteTable
from rollwise.terminal.online.responses import decoded, read_table
from rollwise.terminal.online.seat_commands import SeatCommands
from rollwise.terminal.online.sharing import show_invitation
from rollwise.terminal.online.status import STAND_IN, waiting_sentence, welcome
from rollwise.terminal.online.update_queue import UpdateQueue
from rollwise.terminal.streams import input_is_terminal, print_error
from rollwise.text.messages import joined, msg

_STALE = 409


class OnlineLoop(GameLoop[State]):
    """Plays or watches one game at a server's table."""

    def __init__(self, remote: RemoteTable, updates: UpdateQueue) -> None:
        super().__init__(remote.match)
        self.remote, self.updates, self.client = remote, updates, remote.client
        self.narrator.coaching = remote.latest["coaching"]
        self.narrator.coach_open = remote.latest["coach_open"]
        #: Lines that came while nothing was being asked.
        self._lines: deque[str | None] = deque()
        self._waiting_for = ""
        #: False once the dice of a finished game have failed their check.
        self.fair = True
        self.commands |= {
            "who": PromptCommand(
                msg("who sits here, and is connected"), lambda: show(*remote.seat_lines())
            ),
            "invite": PromptCommand(
                msg("the table's link and QR code, for friends"),
                partial(show_invitation, self.client),
            ),
        }
        self._seat_commands = SeatCommands(remote, self._send, self.read, self._seated)
        self._set_prompt_and_commands()

    def _set_prompt_and_commands(self) -> None:
        """Set those of a player or of a watcher. Called again when a watcher is given a seat."""
        if not self.own_seats:
            self._prompt = line(msg("Watching"), " > ", style="bold")
            self.commands |= self._seat_commands.for_a_watcher()
            return
        self._prompt = super().prompt(min(self.own_seats))
        self.commands.pop("ask", None)
        self.commands |= self._seat_commands.for_a_player()

    @property
    def own_seats(self) -> Collection[int]:
        return self.remote.yours

    def play(self) -> str | None:
        """Follow the game to its end, and give the id of the rematch to go on to, if any."""
        self.narrator.show_title()
        welcome(self.remote)
        self._announce_requests_and_guests()
        if self.remote.away and self.match.over:
            alert(msg("A bot finished this game for you."))
        elif self.remote.away:
            alert(msg("A bot had your seat while you were away. It is yours again."))
            self._send("/back")
        while True:
            while not self.match.over:
                with suppress(PositionChanged):
                    if self.remote.person_to_move in self.own_seats:
                        self.take_turn()
                    else:
                        self._wait()
            self.narrator.announce_result()
            self.fair &= save_and_verify(self.remote, if_undone := ExitStack())
            self.narrator.sum_up(self.own_seats)
            while self.match.over:
                with suppress(PositionChanged):
                    return self._rematch()
            if_undone.close()

    def _announce_requests_and_guests(self) -> None:
        self.remote.requests.tell(self.match.names, self.own_seats)
        self.remote.guests.tell(self.match.names)

    def _rematch(self) -> str | None:
        """The rematch's id, if the player wants to go there. A pipe does not wait for one."""
        if offered := self.remote.latest["rematch"]:
            return offered if self._accepts_rematch() else None
        if not input_is_terminal():
            return None
        while not self.own_seats:
            self._say_waiting(msg("Waiting for a rematch. Type review, or quit."))
            self.ask(self._prompt)
        if not self.wants_another():
            return None
        self._catch_up()
        if not self.match.over:
            raise PositionChanged
        with_retries(partial(self.client.post, "/rematch"))
        self._catch_up()
        return self.remote.latest["rematch"]

    def _accepts_rematch(self) -> bool:
        play, watch = msg("There is a rematch. Play it?"), msg("There is a rematch. Watch it?")
        if self.agrees(play if self.own_seats else watch):
            return True
        self.updates.hide_prompt()
        say_unwrapped(
            msg("To go there later: rollwise join {link}", link=self.client.link), style=FAINT
        )
        return False

    # Waiting

    def prompt(self, seat: int) -> Text:
        return self._prompt

    def read(self, prompt: Text) -> str | None:
        # A half-typed line may outlast a question, so a question is printed above the prompt.
        if prompt != self._prompt:
            show(prompt)
        before = self.remote.situation
        while not self._lines:
            self.updates.ask(self._prompt, self.completions)
            self._handle_next_update()
            if self.remote.situation != before:
                raise PositionChanged
        return self._lines.popleft()

    def _wait(self) -> None:
        remote = self.remote
        if not remote.in_lobby:
            long_wait = remote.person_to_move is not None and self.narrator.view().between_turns
            if long_wait or not self.narrator.background.started:
                self.narrator.draw()
            self.narrator.background.start()
        self._say_waiting(waiting_sentence(self.remote))
        if not input_is_terminal():
            self._handle_next_update()
        elif self.ask(self._prompt):
            otherwise = msg("A bot is playing.") if remote.person_to_move is None else ""
            print_error(
                joined([msg("It is not your turn."), waiting_sentence(self.remote) or otherwise])
            )

    def _say_waiting(self, sentence: str) -> None:
        if sentence and sentence != self._waiting_for:
            self._waiting_for = sentence
            self.updates.hide_prompt()
            say(sentence, style=FAINT)

    def take_turn(self) -> None:
        self._waiting_for = ""  # After this move, say again whom the game waits for.
        super().take_turn()

    def _handle_next_update(self) -> None:
        update = self.updates.next()
        if update is None:
            if self.remote.idle and self.remote.person_to_move not in self.own_seats:
                self._say_waiting(waiting_sentence(self.remote))
        elif update.kind == "line":
            self._lines.append(update.data)
        else:
            self._show_update(update)

    def _show_update(self, update: Update) -> None:
        self.updates.hide_prompt()
        was_in_lobby, was_seated = self.remote.in_lobby, bool(self.own_seats)
        was_away = self.remote.away
        self.remote.apply(update)
        self.narrator.coach_open = self.remote.latest["coach_open"]
        self.narrator.catch_up(self.own_seats)
        if was_in_lobby and not self.remote.in_lobby:
            say(msg("Every seat is taken, and the game begins."))
        if was_seated and not self.own_seats:
            raise Quit
        if self.own_seats and not was_seated:
            self._seated()
        if self.remote.away and not was_away:
            self._waiting_for = STAND_IN
            alert(STAND_IN)
        self._announce_requests_and_guests()

    def _seated(self) -> None:
        say(msg("The seat is yours: you play as {name}.", name=self.remote.saved.name))
        self._set_prompt_and_commands()

    def _catch_up(self, answer: TableView | None = None) -> None:
        """Show all that has happened up to an answer of the server's, or up to now."""
        version = (answer or with_retries(self.client.table))["version"]
        if answer is None and version < self.match.version:
            raise ServerError(msg("The server has lost moves that it had sent. Join again."))
        while self.match.version < version:
            self._handle_next_update()

    # Acting

    def _send(self, route: str, body: Json | None = None) -> None:
        answer = read_table(with_retries(partial(self.client.post, route, body)))
        self.remote.requests.note(answer["requests"])
        self._catch_up(answer)

    def make(self, move: Move, dice: Dice) -> None:
        before = self.remote.situation
        # The version makes a move safe to send twice. It also rises when somebody joins or leaves,
        # so a move that is refused as stale is sent again if the position has not changed.
        while self.remote.situation == before:
            body = {"version": self.match.version, "move": move, "dice": dice or None}
            try:
                return self._send("/moves", body)
            except RefusedError as refusal:
                if refusal.status != _STALE:
                    raise
            self._catch_up()
            if self.match.version == body["version"]:
                raise ServerError(msg("The server refuses a move on its own latest position."))
        return None

    def take_back(self) -> None:
        self._send("/undo", {"version": self.match.version})

    def put_back(self) -> None:
        self._send("/redo", {"version": self.match.version})

    @property
    def can_undo(self) -> bool:
        return self.remote.latest["undo"] in self.own_seats

    def warning(self, move: Move) -> str | None:
        try:
            answer = with_retries(partial(self.client.get, f"/warning?{urlencode({'move': move})}"))
        except RefusedError:  # The game has moved on, as making the move will show.
            return None
        found = decoded(answer, WarningView)
        return found["warning"] if found["version"] == self.match.version else None

    def advice(self) -> AdviceView:
        if self.remote.latest["coach_open"] and not self.match.over:
            # The advice is worked out here. The server is asked so that it marks the seat assisted.
            with_retries(partial(self.client.get, "/advice"))
        elif not self.match.over:
            raise NotAllowedError(COACH_CLOSED)
        return self.narrator.background.coach.advise(self.match.state).as_json()
