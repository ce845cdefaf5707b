"""A table as everybody may see it: with no token, and with no seed until the game is over."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TypedDict

from rollwise.coach.advice import ChancesView
from rollwise.games.game import Json
from rollwise.games.in_words import RulesInWords, rules_in_words
from rollwise.match import Seat
from rollwise.match.dice import ChallengeDice, CheckableDice, DiceView
from rollwise.match.target import target_met
from rollwise.tables import bots, coaching, replay, seating, slow, undoing
from rollwise.tables.errors import NotAllowedError
from rollwise.tables.replay import EventView, PositionView
from rollwise.tables.requests import SeatRequestView
from rollwise.tables.store import Status
from rollwise.tables.table import Table, status_of

#: Win chances take time, so only this many of the latest versions are shown with them.
RECENT = 24
_rules_in_words = lru_cache(256)(rules_in_words)


class SeatView(TypedDict):
    name: str
    #: A bot's level, or None for a person.
    bot: str | None
    assisted: bool
    #: Whether a bot stands in for the person.
    away: bool
    open: bool
    stand_in_moves: int
    connected: bool


class TableView(PositionView, RulesInWords):
    """A table just after one of its events, as everybody sees it."""

    id: str
    version: int
    game: str
    rules: Json
    #: By seat. The scores include them.
    head_starts: Sequence[int]
    seats: list[SeatView]
    status: Status
    over: bool
    winners: Sequence[int]
    result: str | None
    target_met: bool | None
    #: How many moves have been made and not taken back.
    steps: int
    event: EventView | None
    #: The seat that may undo now, and the move that it would take back; or why nobody may.
    undo: int | None
    undo_text: str | None
    undo_refusal: str | None
    redo: int | None
    redo_text: str | None
    online: bool
    #: Whether the game may take days, so that nobody is hurried.
    slow: bool
    pad: bool
    coaching: bool
    coach_open: bool
    #: Whether bots play by rule of thumb, because their values are not solved yet.
    bots_guess: bool
    has_solver: bool
    chances: ChancesView | None
    dice: DiceView
    #: The seconds until the seat to move may be handed to a bot.
    idle_in: float | None
    #: The bots' seats that may be opened for a friend again.
    reopenable: list[int]
    #: When a lobby is dropped if its seats are still not filled, in seconds since 1970.
    lapses: float | None
    rematch: str | None
    requests: list[SeatRequestView]


def _seat(seat: Seat, stand_in_moves: int) -> SeatView:
    return {
        "name": seat.label,
        "bot": seat.bot,
        "assisted": seat.assisted,
        "away": seat.away,
        "open": seat.open,
        "stand_in_moves": stand_in_moves,
        "connected": False,
    }


def table_at(table: Table, version: int) -> TableView:
    """The table at any version, but with its present seats and settings, and nobody connected."""
    row, match, moment = table.row, table.match, table.match.moments[version]
    game, state = match.game, moment.state
    status, position = status_of(row.seats, state), replay.position(game, state, moment.last)
    over, recent = status == "over", row.version - version < RECENT
    dice = match.dice.public_json(over and row.over)
    shows_dice = isinstance(match.dice, CheckableDice | ChallengeDice)
    if status == "lobby":
        position.update({"to_move": None, "legal": [], "throws": {}})
    return {
        "id": row.id,
        "version": version,
        "game": row.game,
        "rules": game.rules,
        "head_starts": game.head_starts,
        **_rules_in_words(game, tuple(row.shown_names) if any(game.head_starts) else ()),
        "seats": list(map(_seat, row.seats, moment.stand_in_moves)),
        "status": status,
        **position,
        "over": over,
        "winners": game.winners(state),
        "result": match.result_at(state),
        "target_met": target_met(game, position["scores"]) if over else None,
        "steps": moment.steps,
        "event": replay.event(match, version) if version else None,
        "undo": None,
        "undo_text": None,
        "undo_refusal": None,
        "redo": None,
        "redo_text": None,
        "online": row.online,
        "slow": row.slow,
        "pad": row.is_pad,
        "coaching": row.coaching,
        "coach_open": coaching.is_open(table),
        "bots_guess": bots.lack_values(table),
        "has_solver": table.coach.has_solver,
        "chances": coaching.chances_at(table, state, quick=True) if recent else None,
        "dice": dice if shows_dice else {"source": dice["source"]},
        "idle_in": None,
        "reopenable": [],
        "lapses": None,
        "rematch": row.rematch if over else None,
        "requests": [],
    }


def table_now(table: Table, patience: float, lobby_life: float) -> TableView:
    """The table at its latest version, with what can be done there now.

    `patience` is the seconds that a player has to move, and `lobby_life` those that a lobby lasts.
    A slow table has longer for both.
    """
    view, match = table_at(table, table.row.version), table.match
    try:
        view["undo"] = undoing.undo_event(table).seat
        view["undo_text"] = match.narrate(match.step_to_undo())
    except NotAllowedError as refusal:
        view["undo_refusal"] = refusal.message
    with suppress(NotAllowedError):
        view["redo"] = undoing.redo_event(table).seat
        view["redo_text"] = match.narrate(match.step_to_redo())
    if table.row.status == "lobby":
        life = max(lobby_life, slow.LOBBY) if table.row.slow else lobby_life
        view["lapses"] = table.row.updated + life
    view["idle_in"] = seating.idle_in(table, patience)
    view["reopenable"] = seating.reopenable(table)
    return view


def with_presence(
    view: TableView, connected: Collection[int], requests: list[SeatRequestView]
) -> TableView:
    """A copy of a view with what only a server knows: who is connected, and what they ask."""
    seats: list[SeatView] = [
        {**seat, "connected": at in connected} for at, seat in enumerate(view["seats"])
    ]
    return {**view, "seats": seats, "requests": requests}
