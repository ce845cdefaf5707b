"""Fill in `to_move` for the unfinished games that were stored before that column existed."""

from contextlib import suppress

import sqlalchemy as sa
from alembic import op

from rollwise.games import stored_game
from rollwise.games.parsing import parse_dice
from rollwise.match import Event, Match, Seat
from rollwise.match.dice import parse_source

revision = "0005"
down_revision = "0004"

_UNKNOWN = sa.text("SELECT id FROM tables WHERE to_move IS NULL AND status != 'over'")
_GAME = sa.text("SELECT game, rules, dice FROM tables WHERE id = :id").columns(
    rules=sa.JSON, dice=sa.JSON
)
_SEATS = sa.text("SELECT name, bot FROM seats WHERE table_id = :id ORDER BY seat")
_EVENTS = sa.text("SELECT kind, seat, move, dice FROM events WHERE table_id = :id ORDER BY version")
_SET = sa.text("UPDATE tables SET to_move = :to_move WHERE id = :id")


def upgrade() -> None:
    connection = op.get_bind()
    for id in connection.scalars(_UNKNOWN).all():
        to_move = None
        # Damage can raise anything. Such a game stays as it is, and is reported when it is opened.
        with suppress(Exception):
            to_move = _replay(connection, id)
        connection.execute(_SET, {"id": id, "to_move": to_move})


def _replay(connection: sa.Connection, id: str) -> int | None:
    """The seat to move after a game's last event."""
    name, rules, source = connection.execute(_GAME, {"id": id}).one()
    seats = [Seat(name, bot) for name, bot in connection.execute(_SEATS, {"id": id}).all()]
    match = Match(stored_game(name, rules, len(seats)), seats, parse_source(source))
    for kind, seat, move, dice in connection.execute(_EVENTS, {"id": id}).all():
        match.apply(Event(kind, seat, move, parse_dice(dice)))
    to_move: int | None = match.state.to_move
    return to_move
