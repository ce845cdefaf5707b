"""People coming and going at an online table, in words. Such an event's `move` says why."""

from collections.abc import Sequence

from rollwise.text.messages import msg

#: On an "away" event: the player was there, and only too slow; or a device that was let in left.
TOO_SLOW, GUEST_LEFT = "slow", "guest"
#: On a "leave" event: it was a bot's seat.
REOPENED = "bot"
#: On a "back" event: a device that had been let in no longer has the seat.
PUT_OUT = "put-out"


def let_in_by(seat: int) -> str:
    """On a "back" event: this seat's player let another device in."""
    return f"let-in-by-{seat}"


def sentence(kind: str, why: str, player: str, players: Sequence[str]) -> str:
    """Empty if the event is nothing to tell."""
    granters = {let_in_by(seat): name for seat, name in enumerate(players)}
    match kind:
        case "join":
            return msg("{player} joined.", player=player)
        case "leave" if why == REOPENED:
            return msg("A bot's seat is open again.")
        case "leave":
            return msg("A player left the lobby.")
        case "away":
            return msg("A bot now plays for {player}.", player=player)
        case "back" if why in granters:
            return msg("{by} let another device play as {player}.", by=granters[why], player=player)
        case "back" if why == PUT_OUT:
            return msg("A device that was let in no longer plays as {player}.", player=player)
        case "back":
            return msg("{player} is back.", player=player)
        case "rematch":
            return msg("{player} asked for a rematch.", player=player)
    return ""
