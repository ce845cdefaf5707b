"""A table as JSON. Everything here is public: no token, and no seed before the end."""

from typing import Any

from starlette.responses import JSONResponse

from rollwise.games.game import Game, Json, Step
from rollwise.match import Match
from rollwise.match.dice import CheckableDice
from rollwise.tables.seating import idle_in
from rollwise.tables.table import NotAllowedError, Table, status_of
from rollwise.web.limits import Limits

#: Older versions than this are replayed without their win chances, which take time.
RECENT = 24


class LongResponse(JSONResponse):
    """JSON written a piece at a time, since no other thread runs during one call of the encoder."""

    def render(self, content: Any) -> bytes:
        whole = super().render
        if isinstance(content, dict):
            pairs = (whole(str(key)) + b":" + self.render(value) for key, value in content.items())
            return b"{%b}" % b",".join(pairs)
        if isinstance(content, list):
            pieces = (whole(content[at : at + 50])[1:-1] for at in range(0, len(content), 50))
            return b"[%b]" % b",".join(pieces)
        return whole(content)


def position(game: Game[Any], state: Any, last: Step[Any] | None) -> Json:
    legal = game.legal_moves(state)
    return {
        "to_move": state.to_move,
        "legal": legal,
        "throws": {move: game.dice_needed(state, move) for move in legal},
        "cautions": {move: warning for move in legal if (warning := game.caution(state, move))},
        "scores": game.scores(state),
        "scene": game.scene(state, last),
    }


def event(match: Match, version: int) -> Json | None:
    happened = match.moments[version].event
    return happened and {**happened._asdict(), "text": match.tell(version)}


def chances(table: Table, state: Any, quick: bool) -> Json | None:
    found = table.coach.chances(state, quick=quick) if table.chances_open else None
    return found.as_json() if found else None


def table_at(table: Table, version: int) -> Json:
    """The table just after one of its events. Seats and settings are the present ones."""
    row, match, moment = table.row, table.match, table.match.moments[version]
    game, state = match.game, moment.state
    status = status_of(row.seats, state)
    over = status == "over"
    dice = match.dice.public_json(over)
    waiting: Json = {"to_move": None, "legal": [], "throws": {}} if status == "lobby" else {}
    return {
        "id": row.id,
        "version": version,
        "game": row.game,
        "rules": row.rules,
        "variant": game.variant,
        "seats": [
            {**seat._asdict(), "open": seat.open, "stand_in_moves": moment.stand_in_moves[at]}
            for at, seat in enumerate(row.seats)
        ],
        "status": status,
        **position(game, state, moment.last),
        **waiting,
        "over": over,
        "winners": game.winners(state),
        "result": match.result if over else None,
        "steps": moment.steps,
        "event": event(match, version),
        "undo": None,
        "undo_refusal": None,
        "online": row.online,
        "coaching": row.coaching,
        "coach_open": table.coach_open,
        "chances": chances(table, state, quick=True) if row.version - version < RECENT else None,
        "dice": dice if isinstance(match.dice, CheckableDice) else {"source": dice["source"]},
        "idle_in": None,
        "lapses": None,
        "rematch": row.rematch if over else None,
    }


def table_now(table: Table, limits: Limits) -> Json:
    """The table as it stands, with what can be done there now. The caller holds its lock."""
    view = table_at(table, table.row.version)
    try:
        view["undo"] = table.undo_event().seat
    except NotAllowedError as refusal:
        view["undo_refusal"] = str(refusal)
    if table.row.status == "lobby":
        view["lapses"] = table.row.updated + limits.lobby
    return view | {"idle_in": idle_in(table, limits.patience)}


def with_presence(view: Json, connected: set[int], requests: list[Json]) -> Json:
    seats = [{**seat, "connected": at in connected} for at, seat in enumerate(view["seats"])]
    return view | {"seats": seats, "requests": requests}
