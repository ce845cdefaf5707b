"""A table as JSON. Everything here is public: no token, and no seed before the end."""

from contextlib import suppress
from typing import Any

from rollwise.games import stored_game
from rollwise.games.game import Game, Json, S, State, Step
from rollwise.games.parsing import parse_number
from rollwise.match import Match
from rollwise.match.dice import CheckableDice, PadDice, Sheet
from rollwise.match.target import target_met
from rollwise.tables.errors import NotAllowedError
from rollwise.tables.guessing import bots_guess
from rollwise.tables.records import record_name, record_text
from rollwise.tables.seating import idle_in, reopenable
from rollwise.tables.store import Row
from rollwise.tables.table import Table, status_of
from rollwise.text.messages import msg

#: Older versions than this are replayed without their win chances, which take time.
RECENT = 24


def summary(row: Row) -> Json:
    """A table as the history lists it."""
    game, row = stored_game(row.game, row.rules), _with_scores(row)
    return {
        "id": row.id,
        "game": row.game,
        "over": row.over,
        "seats": [seat.name for seat in row.seats],
        "scores": list(row.scores),
        "winners": list(row.winners),
        "rules": game.rules,
        **rules_in_words(game),
        "bots": [seat.bot for seat in row.seats],
        "away": [seat.away for seat in row.seats],
        "online": row.online,
        "pad": row.dice.get("source") in (PadDice.source, Sheet.source),
        "to_move": row.to_move if row.status in ("person", "bot") else None,
        "started": row.started,
        "updated": row.updated,
    }


def _with_scores(row: Row) -> Row:
    """The row without the seats that have no score, such as a pad's removed columns."""
    kept = [seat for seat, score in enumerate(row.scores) if score is not None]
    return row._replace(
        seats=tuple(row.seats[seat] for seat in kept),
        scores=[row.scores[seat] for seat in kept],
        winners=[kept.index(seat) for seat in row.winners],
        to_move=None if row.to_move is None else kept.index(row.to_move),
    )


def rules_in_words(game: Game[Any]) -> Json:
    return {"variant": game.variant, "title": game.heading, "rule_notes": game.rule_notes}


def position(game: Game[S], state: S, last: Step[S] | None) -> Json:
    legal = game.legal_moves(state)
    return {
        "to_move": state.to_move,
        "legal": legal,
        "throws": {move: game.dice_needed(state, move) for move in legal},
        "cautions": {move: warning for move in legal if (warning := game.caution(state, move))},
        "scores": game.scores(state),
        "scene": game.scene(state, last),
    }


def positions(table: Table) -> list[Json]:
    """The position before each move that stands, and after the last."""
    game = table.match.game
    later = (position(game, step.after, step) for step in table.match.steps)
    return [position(game, game.start(), None), *later]


def _event(match: Match[Any], version: int) -> Json | None:
    happened = match.moments[version].event
    return happened and {**happened._asdict(), "text": match.tell(version)}


def log(table: Table) -> list[Json]:
    """Every event, in words."""
    versions = range(1, table.row.version + 1)
    return [{"version": at, **(_event(table.match, at) or {})} for at in versions]


def text_record(table: Table) -> tuple[str, str]:
    """The name and the text of a finished game's record."""
    if not table.row.over:
        raise NotAllowedError(msg("The record is written when the game ends."))
    # An imported game does not say when it ended.
    played = table.row.started if table.row.record == "" else table.row.updated
    return record_name(played), record_text(table.match)


def table_at(table: Table, version: int) -> Json:
    """The table just after one of its events. Seats and settings are the present ones."""
    row, match, moment = table.row, table.match, table.match.moments[version]
    game, state = match.game, moment.state
    status = status_of(row.seats, state)
    over, winners, scores = status == "over", game.winners(state), game.scores(state)
    dice = match.dice.public_json(over and row.over)
    waiting: Json = {"to_move": None, "legal": [], "throws": {}} if status == "lobby" else {}
    return {
        "id": row.id,
        "version": version,
        "game": row.game,
        "rules": game.rules,
        **rules_in_words(game),
        "seats": [
            {**seat._asdict(), "open": seat.open, "stand_in_moves": moment.stand_in_moves[at]}
            for at, seat in enumerate(row.seats)
        ],
        "status": status,
        **position(game, state, moment.last),
        **waiting,
        "over": over,
        "winners": winners,
        "result": match.result_at(state),
        "target_met": target_met(game, scores) if over else None,
        "steps": moment.steps,
        "event": _event(match, version),
        "undo": None,
        "undo_text": None,
        "undo_refusal": None,
        "redo": None,
        "redo_text": None,
        "online": row.online,
        "pad": table.is_pad,
        "coaching": row.coaching,
        "coach_open": table.coach_open,
        "bots_guess": bots_guess(table),
        "has_solver": table.coach.has_solver,
        "chances": _chances(table, state, quick=True) if row.version - version < RECENT else None,
        "dice": dice if isinstance(match.dice, CheckableDice) else {"source": dice["source"]},
        "idle_in": None,
        "reopenable": [],
        "lapses": None,
        "rematch": row.rematch if over else None,
    }


def table_now(table: Table, patience: float, lobby_life: float) -> Json:
    """The table as it stands, with what can be done there now. Both times are in seconds."""
    view, match = table_at(table, table.row.version), table.match
    try:
        view["undo"] = table.undo_event().seat
        view["undo_text"] = match.narrate(match.step_to_undo())
    except NotAllowedError as refusal:
        view["undo_refusal"] = refusal.message
    with suppress(NotAllowedError):
        view["redo"] = table.redo_event().seat
        view["redo_text"] = match.narrate(match.step_to_redo())
    if table.row.status == "lobby":
        view["lapses"] = table.row.updated + lobby_life
    return view | {"idle_in": idle_in(table, patience), "reopenable": reopenable(table)}


def with_presence(view: Json, connected: set[int], requests: list[Json]) -> Json:
    seats = [{**seat, "connected": at in connected} for at, seat in enumerate(view["seats"])]
    return view | {"seats": seats, "requests": requests}


# What the coach says of a table. These may wait for a solve.


def _chances(table: Table, state: State, quick: bool) -> Json | None:
    found = table.coach.chances(state, quick=quick) if table.chances_open else None
    return found.as_json() if found else None


def require_chances(table: Table) -> None:
    if not table.chances_open:
        table.require_coach()


def chances(table: Table) -> Json:
    require_chances(table)
    return {"version": table.row.version, "chances": _chances(table, table.match.state, False)}


def warning(table: Table, move: str) -> Json:
    return {"version": table.row.version, "warning": table.warning(move)}


def accounts(table: Table) -> Json:
    """The review's seats alone."""
    from rollwise.coach.review import accounts

    table.require_coach()
    return {"seats": [account.as_json() for account in accounts(table.match)]}


def standing(table: Table) -> Json:
    """How good each finished card is."""
    from rollwise.coach.standing import standing

    return {"version": table.row.version, "standing": standing(table.match)}


def verdict(table: Table, step: int, move: str | None = None) -> Json:
    """The grade of the move made at a step, or of another tried in its place."""
    from rollwise.coach.review import judge

    table.require_coach()
    if table.is_pad:
        raise NotAllowedError(msg("A score pad has no moves to try again. See its review."))
    if not (steps := table.match.steps):
        raise NotAllowedError(msg("No move has been made yet."))
    made = steps[parse_number(step, 0, len(steps) - 1, msg("The step"))]
    return judge(table.match.game, made.before, made.move if move is None else move).as_json()
