"""The commands at an online table's prompt that change who plays a seat."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from rich.text import Text

from rollwise.games.errors import UnreadableError
from rollwise.match.seats import name_key
from rollwise.tables.errors import NotAllowedError
from rollwise.tables.seating import NOT_REOPENABLE
from rollwise.terminal.console import line, say
from rollwise.terminal.game_loop import PositionChanged, PromptCommand, Quit
from rollwise.terminal.keyboard import is_no, is_yes, yes_or_no
from rollwise.terminal.online.errors import RefusedError
from rollwise.terminal.online.guests import who_let_in
from rollwise.terminal.online.joining import held_seat
from rollwise.terminal.online.remote_table import RemoteTable
from rollwise.terminal.online.sharing import show_seat_link
from rollwise.terminal.streams import input_is_terminal
from rollwise.terminal.units import whole_seconds
from rollwise.text.messages import joined, listed, msg


@dataclass
class SeatCommands:
    remote: RemoteTable
    #: Posts to one of the table's routes, with an optional body, and shows what happened.
    _send: Callable[..., None]
    _read: Callable[[Text], str | None]
    _on_seated: Callable[[], None]

    def for_a_watcher(self) -> dict[str, PromptCommand]:
        return {"ask": PromptCommand(msg("ask for a seat whose player is offline"), self._ask_seat)}

    def for_a_player(self) -> dict[str, PromptCommand]:
        return {
            "bot": PromptCommand(msg("hand an open or idle seat to a bot"), self._hand_to_bot),
            "open": PromptCommand(
                msg("open a bot's seat again, before the first throw"), self._reopen
            ),
            "leave": PromptCommand(
                msg("give your seat up; in a game a bot stands in"), self._leave
            ),
            "back": PromptCommand(msg("take your seat back from the bot"), self._come_back),
            "grant": PromptCommand(
                msg("give a watcher the seat asked for"), partial(self._answer, "grant")
            ),
            "refuse": PromptCommand(msg("turn that watcher down"), partial(self._answer, "refuse")),
            "devices": PromptCommand(
                msg("see who was let in to your seat, and put them out"), self._go_through_guests
            ),
            "link": PromptCommand(
                msg("a secret link to your seat, for another device"),
                partial(show_seat_link, self.remote.client),
            ),
        }

    def _hand_to_bot(self) -> None:
        remote = self.remote
        opened = (at for at, seat in enumerate(remote.match.seats) if seat.open)
        if (seat := next(opened, remote.person_to_move)) is None or seat in remote.yours:
            raise NotAllowedError(
                msg("No other seat is open or idle. To hand yours over, type leave.")
            )
        if (warned := remote.warned) and (left := remote.requests.seconds_left(warned)):
            name = remote.match.names[seat]
            raise NotAllowedError(
                msg("{name} still has {time} to move.", name=name, time=whole_seconds(left))
            )
        if not warned and not self._confirms_hand_over(seat):
            say(msg("Nothing has changed."))
            return
        self._send(f"/seats/{seat}/bot")
        remote.requests.tell(remote.match.names, remote.yours)
        if seat in remote.latest["reopenable"]:
            say(msg("Until the first throw, type open to wait for a friend after all."))
        raise PositionChanged

    def _confirms_hand_over(self, seat: int) -> bool:
        """Ask first, unless input is a pipe or the server will refuse the request anyway."""
        name = self.remote.match.names[seat]
        if not input_is_terminal() or (name and not self.remote.idle):
            return True
        question = (
            msg("Let a bot play for {name}?", name=name)
            if name
            else msg("Give this seat to a bot?")
        )
        return is_yes(self._read(yes_or_no(question)))

    def _reopen(self) -> None:
        if not (seats := self.remote.latest["reopenable"]):
            raise NotAllowedError(NOT_REOPENABLE)
        self._send(f"/seats/{max(seats)}/open")
        raise PositionChanged

    def _go_through_guests(self) -> None:
        guests = self.remote.guests
        if not guests.present:
            raise NotAllowedError(msg("No device has been let in to your seat."))
        for guest in guests.present:
            if all(guest["id"] != each["id"] for each in guests.present):
                continue  # It was put out together with the device that let it in.
            question = joined(
                [who_let_in(guest, self.remote.match.names), msg("Put that device out?")]
            )
            if is_yes(typed := self._read(yes_or_no(question))):
                self._send(f"/guests/{guest['id']}/put-out")
            elif typed and is_no(typed):
                self._send(f"/guests/{guest['id']}/let-stay")
                say(msg("It keeps the seat."))
        raise PositionChanged

    def _leave(self) -> None:
        if self.remote.match.over:
            raise Quit
        self._send("/leave")
        raise PositionChanged if input_is_terminal() else Quit

    def _come_back(self) -> None:
        if not self.remote.away:
            raise NotAllowedError(msg("You are in your seat already."))
        self._send("/back")
        raise PositionChanged

    def _ask_seat(self) -> None:
        remote = self.remote
        if remote.asked:
            raise NotAllowedError(
                msg("You have asked for {name}'s seat already.", name=remote.asked.name)
            )
        if not remote.offline_seats:
            raise NotAllowedError(msg("Every player is connected, so there is no seat to ask for."))
        seat = self._which(remote.offline_seats)
        name = remote.match.names[seat]
        if (own := held_seat(remote.client.link, name)) and remote.take_seat(own):
            self._on_seated()
            raise PositionChanged
        saved = remote.saved.for_seat(name)
        try:
            self._send(f"/seats/{seat}/ask", {"token": saved.token})
        except RefusedError:
            saved.discard()
            raise
        remote.asked = saved
        say(msg("You have asked for {name}'s seat. Another player has to grant it.", name=name))

    def _answer(self, verb: str) -> None:
        asked = {each["seat"]: each for each in reversed(self.remote.requests.of("seat"))}
        if not asked:
            raise NotAllowedError(msg("Nobody is asking for a seat."))
        request = asked[self._which(sorted(asked))]
        self._send(f"/requests/{request['id']}/{verb}")
        say(msg("The seat is granted.") if verb == "grant" else msg("The watcher is turned down."))
        raise PositionChanged

    def _which(self, seats: Sequence[int]) -> int:
        """The only one of some seats, or the one that the player names."""
        if len(seats) == 1:
            return seats[0]
        names = [self.remote.match.names[at] for at in seats]
        either = listed(names, "or")
        typed = self._read(line(msg("Whose seat: {names}?", names=either), " ", style="bold")) or ""
        for at, name in zip(seats, names, strict=True):
            if name_key(name) == name_key(typed):
                return at
        raise UnreadableError(msg("That is not {names}. Nothing has changed.", names=either))
