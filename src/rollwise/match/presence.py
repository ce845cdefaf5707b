"""Events about who is at an online table. Their `move` field holds a reason, defined here."""

from collections.abc import Sequence

from rollwise.text.messages import msg

#: On an "away" event: the player is still connected, but took too long.
TOO_SLOW = "slow"
#: On an "away" event: a second device, which had been allowed to play this seat, left.
GUEST_LEFT = "guest"
#: On a "leave" event: a bot was removed, so that a person can take its seat.
REOPENED = "bot"
#: On a "back" event: such a second device may no longer play the seat.
PUT_OUT = "put-out"


def let_in_by(seat: int) -> str:
    """On a "back" event: the player of this `seat` allowed a second device to play."""
    return f"let-in-by-{seat}"


def sentence(kind: str, why: str, player: str, players: Sequence[str]) -> str:
    """The event in a sentence, or empty if players need not hear of it."""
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
