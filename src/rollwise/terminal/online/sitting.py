"""Playing at a server's table, through the same prompt as at a local one."""

from collections import deque
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from rich.text import Text

from rollwise.games.game import Json, Move
from rollwise.games.reading import Dice, counted
from rollwise.tables.table import COACH_CLOSED, NotAllowedError
from rollwise.terminal.console import FAINT, line, say, say_whole, show
from rollwise.terminal.online.answers import making_sense, read_snapshot, read_token
from rollwise.terminal.online.client import News
from rollwise.terminal.online.ending import keep_and_verify
from rollwise.terminal.online.errors import RefusedError, ServerError
from rollwise.terminal.online.inbox import Inbox
from rollwise.terminal.online.link import Link
from rollwise.terminal.online.mirror import Mirror, patiently
from rollwise.terminal.qr import show_qr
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
        self.commands |= {
            "who": Command("who sits here, and is connected", lambda: show(*mirror.seat_lines())),
            "invite": Command("the table's link and QR code, for friends", self._invite),
        }
        if mirror.yours:
            self.commands |= {
                "bot": Command("hand an open or idle seat to a bot", self._hand_to_bot),
                "leave": Command("give your seat up; in a game a bot stands in", self._leave),
                "back": Command("take your seat back from the bot", self._come_back),
                "link": Command("a secret link to your seat, for another device", self._link),
            }
        seat = min(mirror.yours, default=None)
        self._prompt = line(("Watching > ", "bold")) if seat is None else super().prompt(seat)

    @property
    def own_seats(self) -> Collection[int]:
        return self.mirror.yours

    def play(self) -> bool:
        """Follow the game to its end, and say whether its dice are beyond reproach."""
        self.narrator.open()
        show(*self.mirror.seat_lines())
        if self.mirror.table.coaching:
            say("Coaching is on: hints and the review are open to everybody.")
        if self.mirror.in_lobby:
            say_whole("Friends join by ", (self._shared_link(), "bold cyan"))
        say("Type help at any time.", style=FAINT)
        if self.mirror.away and not self.match.over:
            self._send("/back")
        while not self.match.over:
            with suppress(MovedOn):
                self.take_turn() if self.mirror.awaited in self.own_seats else self._wait()
        self.narrator.announce_result()
        fair = keep_and_verify(self.mirror)
        self.narrator.sum_up(self.own_seats)
        return fair

    def rematch(self) -> str | None:
        """The next table's id, once somebody has asked for one. A pipe waits for nobody."""
        while not self.mirror.table.rematch and person_types():
            with suppress(MovedOn):
                if not self.own_seats:
                    self._say_waiting("Waiting for a rematch. Type review, or quit.")
                    self.ask(self._prompt)
                elif self.wants_another():
                    self._catch_up()
                    patiently(partial(self.client.post, "/rematch"))
                    self._catch_up()
                else:
                    break
        return self.mirror.table.rematch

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
            complain(f"It is not your turn. {self._news_awaited() or 'A bot is playing.'}")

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
            return f"{name} has not moved for a while. Type bot to let a bot stand in."
        return f"Waiting for {name}."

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
        was_in_lobby = self.mirror.in_lobby
        self.mirror.hear(news)
        self.narrator.coach_open = self.mirror.table.coach_open
        self.narrator.catch_up(self.own_seats)
        if was_in_lobby and not self.mirror.in_lobby:
            say("Every seat is taken, and the game begins.")
        event = self.mirror.table.event
        if event and event.kind == "leave" and event.seat in self.own_seats:
            self.mirror.ticket.discard()
            self.mirror.yours = frozenset()
            raise Quit

    def _catch_up(self, answer: Json | None = None) -> None:
        """Show all that has happened up to an answer of the server's, or up to now."""
        version = read_snapshot(answer or patiently(self.client.get)).version
        if answer is None and version < self.match.version:
            raise ServerError("The server has lost moves that it had sent. Join again.")
        while self.match.version < version:
            self._take_news()

    # Acting

    def _send(self, route: str, body: Json | None = None) -> None:
        self._catch_up(patiently(partial(self.client.post, route, body)))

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
        self._send(f"/seats/{seat}/bot")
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

    def _shared_link(self) -> str:
        """The link as the server would give it out, which may work where ours does not."""
        invitation = patiently(partial(self.client.get, "/invitation"))
        with making_sense():
            return str(Link.parse(invitation["url"])[0])

    def _invite(self) -> None:
        say_whole((link := self._shared_link(), "bold cyan"))
        show_qr(link)

    def _link(self) -> None:
        token = read_token(patiently(partial(self.client.post, "/tokens")))
        say("Whoever opens this link plays your seat, so keep it to yourself:")
        say_whole((link := f"{self._shared_link()}#seat={token}", "bold cyan"))
        show_qr(link)
