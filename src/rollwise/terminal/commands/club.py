"""`rollwise club`: one history on several devices, and what a server's host does for its clubs."""

import shlex
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from typing import Annotated, NamedTuple

import typer

from rollwise.api.local import LocalCaller, run
from rollwise.api.operations import club as own
from rollwise.api.operations import clubs
from rollwise.api.operations.clubs import ClubView
from rollwise.games.errors import RollwiseError, UnreadableError
from rollwise.games.parsing import parse_word
from rollwise.match.seats import parse_name
from rollwise.match.stamps import LATEST_TIME
from rollwise.terminal.callers import opened_caller
from rollwise.terminal.club import hosting
from rollwise.terminal.club.server import ClubServer, parse_link, parse_server
from rollwise.terminal.club.syncing import server_of, sync, tell_clashes
from rollwise.terminal.console import FAINT, LINK, Piece, columns, line, say, say_unwrapped, show
from rollwise.terminal.flags import AsJson
from rollwise.terminal.keyboard import confirm, read_line
from rollwise.terminal.online.errors import ServerError
from rollwise.terminal.qr import show_qr
from rollwise.terminal.streams import is_interactive, print_json, print_remark
from rollwise.terminal.units import day_and_time
from rollwise.text.messages import COLON, joined, listed, msg, plural


class _Command(NamedTuple):
    """Each action is a method. Its parameters are the words that follow it on the command line."""

    caller: LocalCaller
    you: str | None
    key: str
    share_history: bool
    as_json: bool

    # Getting in and out

    def new(self, url: str, name: str) -> None:
        self._enter(
            parse_server(url),
            "",
            lambda server, you: server.ask(clubs.start_club, name=name, you=you, key=self.key),
        )
        self.link()
        self._sync()

    def join(self, link: str) -> None:
        address, secret = parse_link(link)
        with closing(ClubServer(address)) as anybody:
            id = anybody.ask(clubs.preview_club, secret=secret)["id"]
        self._enter(
            address, id, lambda server, you: server.ask(clubs.join_club, secret=secret, you=you)
        )
        self.sync()

    def _enter(self, address: str, id: str, get_in: Callable[[ClubServer, str], ClubView]) -> None:
        token = run(own.club_token(self.caller, address, id))["token"]
        state, asks = run(own.own_club(self.caller)), is_interactive() and not self.as_json
        you = self.you or state["you"] or (asks and read_line(line(msg("Who are you?"), " ")))
        you, share = parse_name(you) if you else "", self.share_history
        if asks and state["games"] and not (share or state["club"]):
            question = plural(
                "Share the {count:,} game that is here with the club?",
                "Share the {count:,} games that are here with the club?",
                state["games"],
            )
            share = confirm(question)
        with closing(ClubServer(address, token)) as server:
            view = get_in(server, you)
        run(own.enter_club(self.caller, address, view["id"], view["name"], you, share))
        if not self.as_json:
            say(msg("This device is in the club {name}.", name=view["name"]))
        self._remark_on_private_games()

    def leave(self) -> None:
        with closing(server_of(self.caller.store)) as server:
            try:
                sync(self.caller.store, server)
                server.ask(clubs.remove_device, device="this")
            except RollwiseError:
                print_remark(msg("The club's server was not told, and may lack the latest games."))
        run(own.leave_club(self.caller))
        self._done({"club": None}, msg("This device has left the club. Every game stays here."))

    # Syncing

    def share(self) -> None:
        run(own.share_history(self.caller))
        self.sync()

    def _sync(self) -> tuple[object, str]:
        with closing(server_of(self.caller.store)) as server:
            synced = sync(self.caller.store, server, retry=True)
        tell_clashes(synced)
        if synced["problem"]:
            raise ServerError(joined([msg("Not everything is synced"), synced["problem"]], COLON))
        games = {"sent": synced["sent"], "fetched": synced["fetched"]}
        return synced, msg("Synced. Games sent: {sent:,}. Games fetched: {fetched:,}.", **games)

    def sync(self) -> None:
        self._done(*self._sync())

    # The link and the devices

    def link(self, new: bool = False) -> None:
        with closing(server_of(self.caller.store)) as server:
            url = server.ask(clubs.club_link, new=new)["url"]
        if self.as_json:
            return print_json({"link": url})
        say(msg("Whoever opens this link can see and change the club’s games."))
        say_unwrapped((url, LINK))
        if is_interactive():
            show_qr(url[:500])
        return None

    def relink(self) -> None:
        self.link(new=True)

    def remove(self, device: str) -> None:
        with closing(server_of(self.caller.store)) as server:
            view = server.ask(clubs.club)
            if device in ("this", *(each["id"] for each in view["devices"] if each["this"])):
                return self.leave()
            server.ask(clubs.remove_device, device=device)
        removed = msg("The device is removed, and every earlier link has stopped working.")
        return self._done({"removed": device}, removed)

    def status(self) -> None:
        if not (here := run(own.own_club(self.caller))["club"]):
            none = msg("This device is not in a club."), msg("See rollwise club --help.")
            return self._done({"club": None, "devices": []}, joined(none))
        if not self.as_json:
            say((here["name"], "bold"), f" ({here['server']})")
            last = here["synced"] and msg("Last synced: {when}", when=_when(here["synced"]))
            say(last or msg("Not synced yet"))
            self._remark_on_private_games()
        with closing(server_of(self.caller.store)) as server:
            view = server.ask(clubs.club)
        if self.as_json:
            shown = {k: v for k, v in here.items() if k not in ("token", "game_is_private")}
            return print_json({"club": shown, "devices": view["devices"], "tables": view["tables"]})
        return _show(view)

    # What is said

    def _remark_on_private_games(self) -> None:
        if (here := run(own.own_club(self.caller))["club"]) and here["private"]:
            kept = plural(
                "{count} game from before you joined is on this device only.",
                "{count} games from before you joined are on this device only.",
                here["private"],
            )
            print_remark(joined([kept, msg("To share: rollwise club share")]))

    def _done(self, document: object, sentence: str) -> None:
        if self.as_json:
            print_json(document)
        else:
            say(sentence)

    # For a server's host

    def host_key(self) -> None:
        self._done(*hosting.new_key(self.caller))

    def hosted(self) -> None:
        hosting.list_clubs(self.caller, self.as_json)

    def erase(self, id: str) -> None:
        self._done(*hosting.erase(self.caller, id))


def _when(seconds: float) -> str:
    with suppress(ValueError, OSError, OverflowError):
        return day_and_time(datetime.fromtimestamp(min(seconds, LATEST_TIME)))
    return "?"


def _show(view: ClubView) -> None:
    rows: list[list[Piece]] = [[msg("Device"), msg("Name"), "", msg("Synced")]]
    for each in view["devices"]:
        kind = msg("This device") if each["this"] else each["kind"]
        rows.append([each["id"], each["name"], (kind, FAINT), _when(each["synced"])])
    show("", *columns(rows, "<<<<"))
    for table in view["tables"]:
        turn = msg("Your turn") if table["your_turn"] else None
        show("")
        say(joined([turn, table["title"], listed(filter(None, table["seats"]))], " · "))
        say_unwrapped(f"  rollwise join {shlex.quote(table['link'])}")


#: Each action with the words that it takes.
_ACTIONS: dict[str, tuple[Callable[..., None], tuple[str, ...]]] = {
    "new": (_Command.new, ("URL", "NAME")),
    "join": (_Command.join, ("LINK",)),
    "sync": (_Command.sync, ()),
    "share": (_Command.share, ()),
    "link": (_Command.link, ()),
    "relink": (_Command.relink, ()),
    "remove": (_Command.remove, ("DEVICE",)),
    "leave": (_Command.leave, ()),
    "key": (_Command.host_key, ()),
    "hosted": (_Command.hosted, ()),
    "erase": (_Command.erase, ("ID",)),
}


def club(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="ACTION", help="One of the above. With none, it lists the devices."),
    ] = None,
    you: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="With new or join: who you are.")
    ] = None,
    key: Annotated[
        str, typer.Option("--key", metavar="KEY", help="With new: the key from the server's host.")
    ] = "",
    share_history: Annotated[
        bool, typer.Option("--share-history", help="With new or join: add the games that are here.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """A club is a secret link, with no accounts. Other commands sync by themselves when they end.

    new URL NAME starts one, and join LINK joins one. sync sends and fetches what is new, and share
    adds the games from before you joined. link shows the link, and relink ends the old one. remove
    DEVICE shuts a lost device out. leave keeps the games here.

    For a server's host: key gives a key that starts one club, hosted lists the clubs, and erase ID
    deletes one for good.

    Examples:
      rollwise club new https://dice.example Family --key k7m2-p9q4-x3bc
      rollwise club join 'https://dice.example/club#SECRET' --name Ana
      rollwise club sync
    """
    name, *given = words or [""]
    name = name and parse_word(name, _ACTIONS, msg("action"))
    action, wanted = _ACTIONS.get(name, (_Command.status, ()))
    if len(given) != len(wanted):
        usage = " ".join(["rollwise club", name, *wanted])
        raise UnreadableError(msg("Type it as: {usage}", usage=usage))
    with opened_caller() as caller:
        action(_Command(caller, you, key, share_history, as_json), *given)
