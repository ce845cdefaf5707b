"""How an online table stands: what somebody is told on arriving, and whom the game waits for."""

from datetime import datetime

from rollwise.terminal.console import FAINT, LINK, emphasised, say, say_unwrapped, show
from rollwise.terminal.online.remote_table import RemoteTable
from rollwise.terminal.online.sharing import shared_link
from rollwise.terminal.units import day_and_time
from rollwise.text.messages import joined, listed, msg, plural

STAND_IN = msg("A bot is playing for you. Type back to take your seat again.")


def welcome(remote: RemoteTable) -> None:
    show(*remote.seat_lines())
    if remote.latest["coaching"]:
        say(msg("Coaching is on: hints and the review are open to everybody."))
    if remote.latest["slow"] and remote.yours and not remote.match.over:
        say(msg("This is a slow game. Type quit whenever you like: your seat is kept."))
    if remote.in_lobby:
        link = shared_link(remote.client)
        say_unwrapped(emphasised(msg("Friends join by {link}", link=link), (link, LINK)))
        if lapses := remote.latest["lapses"]:
            time = day_and_time(datetime.fromtimestamp(lapses))
            say(msg("If the game has not begun by {time}, the link lapses.", time=time))
    if remote.asked:
        say(msg("Your request for {name}'s seat has no answer yet.", name=remote.asked.name))
    elif not (remote.yours or remote.match.over) and remote.offline_seats:
        names = listed((remote.match.names[at] for at in remote.offline_seats), "or")
        say(msg("If you are {names}, type ask to get your seat back.", names=names))
    say(msg("Type help at any time."), style=FAINT)


def waiting_sentence(remote: RemoteTable) -> str:
    if remote.in_lobby:
        missing = sum(seat.open for seat in remote.match.seats)
        waiting = plural(
            "Waiting for {count} more player.", "Waiting for {count} more players.", missing
        )
        return joined([waiting, msg("Type bot to give a seat to a bot.") if remote.yours else ""])
    if remote.away:
        return STAND_IN
    if remote.person_to_move is None:
        return ""
    name = remote.match.names[remote.person_to_move]
    if remote.idle and remote.yours and remote.person_to_move not in remote.yours:
        if not (warned := remote.warned):
            return msg(
                "{name} has not moved for a while. Type bot to let a bot stand in.", name=name
            )
        if not remote.requests.seconds_left(warned):
            return msg(
                "{name} has not moved since the warning. Type bot to let a bot stand in.",
                name=name,
            )
        return ""
    if remote.latest["slow"]:
        return msg("Waiting for {name}, who may take days.", name=name)
    return msg("Waiting for {name}.", name=name)
