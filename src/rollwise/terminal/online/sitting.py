"""Playing at a server's table, through the same prompt as at a local one."""

from collections import deque
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from urllib.parse import urlencode

from rich.text import Text

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json, Move
from rollwise.games.parsing import Dice, counted
from rollwise.match.seats import name_key
from rollwise.messages import listed
from rollwise.tables.errors import NotAllowedError
from rollwise.tables.table import COACH_CLOSED
from rollwise.terminal.console import FAINT, line, say, say_whole, show
from rollwise.terminal.online.answers import Request, making_sense, read_snapshot
from rollwise.terminal.online.arrival import remembered_seat
from rollwise.terminal.online.client import News, patiently
from rollwise.terminal.online.ending import keep_and_verify
from rollwise.terminal.online.errors import RefusedError, ServerError
from rollwise.terminal.online.inbox import Inbox
from rollwise.terminal.online.mirror import Mirror
from rollwise.terminal.online.sharing import shared_link, show_invitation, show_seat_link
from rollwise.terminal.sitting import Command, MovedOn, Quit, Sitting
from rollwise.terminal.streams import complain, person_types

_STALE = 409


class OnlineSitting(Sitting):
    def __init__(self, mirror: Mirror, inbox: Inbox) -> None:
        super().__init__(mirror.match)
        self.mirror, self.inbox, self.client = mirror, inbox, mirror.client
        self.narrator.coaching = mirror.table.coaching
        self.narrator.coach_open = mirror.table.coach_open
        #: Lines that came while nothing was being asked.
        self._lines: deque[str | None] = deque()
        self._waiting_for = ""
        #: Whether the dice are beyond reproach, as far as they have been checked.
        self.fair = True
        self.commands |= {
            "who": Command("who sits here, and is connected", lambda: show(*mirror.seat_lines())),
            "invite": Command(
                "the table's link and QR code, for friends", partial(show_invitation, self.client)
            ),
        }
        self._take_place()

    def _take_place(self) -> None:
        """Set the prompt and the commands of a player, or of a watcher."""
        if not self.own_seats:
            self._prompt = line(("Watching > ", "bold"))
            self.commands["ask"] = Command("ask for a seat whose player is offline", self._ask_seat)
            return
        self._prompt = super().prompt(min(self.own_seats))
        self.commands.pop("ask", None)
        self.commands |= {
            "bot": Command("hand an open or idle seat to a bot", self._hand_to_bot),
            "leave": Command("give your seat up; in a game a bot stands in", self._leave),
            "back": Command("take your seat back from the bot", self._come_back),
            "grant": Command("give a watcher the seat asked for", partial(self._answer, "grant")),
            "refuse": Command("turn that watcher down", partial(self._answer, "refuse")),
            "link": Command(
                "a secret link to your seat, for another device",
                partial(show_seat_link, self.client),
            ),
        }

    @property
    def own_seats(self) -> Collection[int]:
        return self.mirror.yours

    def play(self) -> str | None:
        """Follow the game to its end, and give the id of the rematch to go on to, if any."""
        self._welcome()
        if self.mirror.away and not self.match.over:
            self._send("/back")
        while True:
            while not self.match.over:
                with suppress(MovedOn):
                    self.take_turn() if self.mirror.awaited in self.own_seats else self._wait()
            self.narrator.announce_result()
            self.fair &= keep_and_verify(self.mirror, if_undone := ExitStack())
            self.narrator.sum_up(self.own_seats)
            while self.match.over:
                with suppress(MovedOn):
                    return self._rematch()
            if_undone.close()

    def _welcome(self) -> None:
        mirror = self.mirror
        self.narrator.open()
        show(*mirror.seat_lines())
        if mirror.table.coaching:
            say("Coaching is on: hints and the review are open to everybody.")
        if mirror.in_lobby:
            say_whole("Friends join by ", (shared_link(self.client), "bold cyan"))
            if lapses := mirror.table.lapses:
                say(f"If the game has not begun by {lapses:%Y-%m-%d %H:%M}, the link lapses.")
        if not (self.own_seats or self.match.over) and mirror.unattended:
            names = listed((self.match.names[at] for at in mirror.unattended), "or")
            say(f"If you are {names}, type ask to get your seat back.")
        say("Type help at any time.", style=FAINT)
        mirror.requests.tell(self.match.names, self.own_seats)

    def _rematch(self) -> str | None:
        """The next table's id, if the player wants to go there. A pipe waits for nobody."""
        if offered := self.mirror.table.rematch:
            return offered if self._accepts(offered) else None
        if not person_types():
            return None
        while not self.own_seats:
            self._say_waiting("Waiting for a rematch. Type review, or quit.")
            self.ask(self._prompt)
        if not self.wants_another():
            return None
        self._catch_up()
        if not self.match.over:
            raise MovedOn
        patiently(partial(self.client.post, "/rematch"))
        self._catch_up()
        return self.mirror.table.rematch

    def _accepts(self, rematch: str) -> bool:
        question = f"There is a rematch. {'Play' if self.own_seats else 'Watch'} it? [y/N] "
        if self.agrees(question):
            return True
        self.inbox.make_room()
        say_whole(f"To go there later: rollwise join {self.client.link}", style=FAINT)
        return False

    # Waiting

    def prompt(self, seat: int) -> Text:
        return self._prompt

    def read(self, prompt: Text) -> str | None:
        # The line being edited outlives a question, so its prompt stays the same throughout.
        if prompt != self._prompt:
            show(prompt)
        before = self.mirror.situation
        while not self._lines:
            self.inbox.ask(self._prompt, self.completions)
            self._take_news()
            if self.mirror.situation != before:
                raise MovedOn
        return self._lines.popleft()

    def _wait(self) -> None:
        mirror = self.mirror
        if not mirror.in_lobby:
            long_wait = mirror.awaited is not None and self.narrator.view().between_turns
            if long_wait or not self.narrator.thinking.begun:
                self.narrator.draw()
            self.narrator.thinking.begin()
        self._say_waiting(self._news_awaited())
        if not person_types():
            self._take_news()
        elif self.ask(self._prompt):
            otherwise = "A bot is playing." if mirror.awaited is None else ""
            complain(f"It is not your turn. {self._news_awaited() or otherwise}".strip())

    def _news_awaited(self) -> str:
        mirror, seated = self.mirror, bool(self.own_seats)
        if mirror.in_lobby:
            players = counted(sum(seat.open for seat in self.match.seats), "more player")
            return f"Waiting for {players}." + " Type bot to give a seat to a bot." * seated
        if mirror.away:
            return "A bot is playing for you. Type back to take your seat again."
        if mirror.awaited is None:
            return ""
        name = self.match.names[mirror.awaited]
        if mirror.idle and seated and mirror.awaited not in self.own_seats:
            if not (warned := self._warned()):
                return f"{name} has not moved for a while. Type bot to let a bot stand in."
            if not mirror.requests.seconds_left(warned):
                return f"{name} has not moved since the warning. Type bot to let a bot stand in."
            return ""
        return f"Waiting for {name}."

    def _warned(self) -> Request | None:
        """The warning that the seat to move has been given."""
        warnings = self.mirror.requests.of("move")
        return next((each for each in warnings if each.seat == self.mirror.awaited), None)

    def _say_waiting(self, sentence: str) -> None:
        if sentence and sentence != self._waiting_for:
            self._waiting_for = sentence
            self.inbox.make_room()
            say(sentence, style=FAINT)

    def take_turn(self) -> None:
        self._waiting_for = "your own move"
        super().take_turn()

    def _take_news(self) -> None:
        news = self.inbox.next()
        if news is None:
            if self.mirror.idle and self.mirror.awaited not in self.own_seats:
                self._say_waiting(self._news_awaited())
        elif news.kind == "line":
            self._lines.append(news.data)
        else:
            self._hear(news)

    def _hear(self, news: News) -> None:
        self.inbox.make_room()
        was_in_lobby, was_seated = self.mirror.in_lobby, bool(self.own_seats)
        self.mirror.hear(news)
        self.narrator.coach_open = self.mirror.table.coach_open
        self.narrator.catch_up(self.own_seats)
        if was_in_lobby and not self.mirror.in_lobby:
            say("Every seat is taken, and the game begins.")
        if was_seated and not self.own_seats:
            raise Quit
        if self.own_seats and not was_seated:
            self._seated()
        self.mirror.requests.tell(self.match.names, self.own_seats)

    def _seated(self) -> None:
        say(f"The seat is yours: you play as {self.mirror.ticket.name}.")
        self._take_place()

    def _catch_up(self, answer: Json | None = None) -> None:
        """Show all that has happened up to an answer of the server's, or up to now."""
        version = read_snapshot(answer or patiently(self.client.get)).version
        if answer is None and version < self.match.version:
            raise ServerError("The server has lost moves that it had sent. Join again.")
        while self.match.version < version:
            self._take_news()

    # Acting

    def _send(self, route: str, body: Json | None = None) -> None:
        answer = patiently(partial(self.client.post, route, body))
        self.mirror.requests.note(read_snapshot(answer).requests)
        self._catch_up(answer)

    def make(self, move: Move, dice: Dice) -> None:
        before = self.mirror.situation
        # The version makes a move safe to send twice. Somebody's coming or going raises it too.
        while self.mirror.situation == before:
            body = {"version": self.match.version, "move": move, "dice": dice or None}
            try:
                return self._send("/moves", body)
            except RefusedError as refusal:
                if refusal.status != _STALE:
                    raise
            self._catch_up()
            if self.match.version == body["version"]:
                raise ServerError("The server refuses a move on its own latest position.")
        return None

    def take_back(self) -> None:
        self._send("/undo", {"version": self.match.version})

    @property
    def can_undo(self) -> bool:
        return self.mirror.table.undo in self.own_seats

    def warning(self, move: Move) -> str | None:
        try:
            answer = patiently(partial(self.client.get, f"/warning?{urlencode({'move': move})}"))
        except RefusedError:  # The game has moved on, as making the move will show.
            return None
        with making_sense():
            current = answer["version"] == self.match.version
            return str(answer["warning"]) if current and answer["warning"] else None

    def advice(self) -> Json:
        if self.mirror.table.coach_open and not self.match.over:
            patiently(partial(self.client.get, "/advice"))  # so that the seat counts as assisted
        elif not self.match.over:
            raise NotAllowedError(COACH_CLOSED)
        return self.narrator.thinking.coach.advise(self.match.state).as_json()

    def _hand_to_bot(self) -> None:
        opened = (at for at, seat in enumerate(self.match.seats) if seat.open)
        if (seat := next(opened, self.mirror.awaited)) is None or seat in self.own_seats:
            raise NotAllowedError("No other seat is open or idle. To hand yours over, type leave.")
        if (warned := self._warned()) and (left := self.mirror.requests.seconds_left(warned)):
            name = self.match.names[seat]
            raise NotAllowedError(f"{name} still has {counted(left, 'second')} to move.")
        self._send(f"/seats/{seat}/bot")
        self.mirror.requests.tell(self.match.names, self.own_seats)
        raise MovedOn

    def _leave(self) -> None:
        if self.match.over:
            raise Quit
        self._send("/leave")
        raise MovedOn if person_types() else Quit

    def _come_back(self) -> None:
        if not self.mirror.away:
            raise NotAllowedError("You are in your seat already.")
        self._send("/back")
        raise MovedOn

    def _ask_seat(self) -> None:
        mirror = self.mirror
        if mirror.asked:
            raise NotAllowedError(f"You have asked for {mirror.asked.name}'s seat already.")
        if not mirror.unattended:
            raise NotAllowedError("Every player is connected, so there is no seat to ask for.")
        seat = self._which(mirror.unattended)
        name = self.match.names[seat]
        if (own := remembered_seat(self.client.link, name)) and mirror.take_up(own):
            self._seated()
            raise MovedOn
        ticket = mirror.ticket.for_seat(name)
        try:
            self._send(f"/seats/{seat}/ask", {"token": ticket.token})
        except RefusedError:
            ticket.discard()
            raise
        mirror.asked = ticket
        say(f"You have asked for {name}'s seat. Another player has to grant it.")

    def _answer(self, verb: str) -> None:
        asked = {each.seat: each for each in reversed(self.mirror.requests.of("seat"))}
        if not asked:
            raise NotAllowedError("Nobody is asking for a seat.")
        self._send(f"/requests/{asked[self._which(sorted(asked))].id}/{verb}")
        say("The seat is granted." if verb == "grant" else "The watcher is turned down.")
        raise MovedOn

    def _which(self, seats: Sequence[int]) -> int:
        """The only one of some seats, or the one that the player names."""
        if len(seats) == 1:
            return seats[0]
        names = [self.match.names[at] for at in seats]
        typed = self.read(line((f"Whose seat: {listed(names, 'or')}? ", "bold"))) or ""
        for at, name in zip(seats, names, strict=True):
            if name_key(name) == name_key(typed):
                return at
        raise UnreadableError(f"That is not {listed(names, 'or')}. Nothing has changed.")
