"""A table as a list of games shows it. Only its row is read, so nothing is replayed."""

from collections.abc import Collection

from rollwise.games.game import Json
from rollwise.games.in_words import RulesInWords, rules_in_words
from rollwise.match.details import if_dated
from rollwise.match.dice import RealDice, TotalsDice
from rollwise.tables.store import TableRow


class TableSummary(RulesInWords):
    """One game in a list. `seats`, `scores`, `bots` and `away` have an item for each player."""

    id: str
    game: str
    over: bool
    seats: list[str]
    scores: list[int]
    winners: list[int]
    rules: Json
    bots: list[str | None]
    away: list[bool]
    #: The scores include them.
    head_starts: list[int]
    online: bool
    pad: bool
    real_dice: bool
    #: Its code, if it is a challenge.
    challenge: str | None
    to_move: int | None
    #: None if the date is unknown.
    started: float | None
    updated: float
    note: str
    #: Whether nothing but the totals is known.
    totals_only: bool
    #: Whether the game went two ways, and this is the course that does not count.
    other_course: bool
    #: When it went into the bin, if it is there.
    deleted: float | None


def summary(row: TableRow, other_courses: Collection[str] = ()) -> TableSummary:
    """Seats with no score, such as a pad's removed columns, are left out and the rest move up."""
    game = row.read_game()
    scores = row.scored
    listed, seats = list(scores), [row.seats[at] for at in scores]
    to_move = row.to_move if row.status in ("person", "bot") else None
    return {
        "id": row.id,
        "game": row.game,
        "over": row.over,
        "seats": [seat.label for seat in seats],
        "scores": list(scores.values()),
        "winners": [listed.index(at) for at in row.winners],
        "rules": game.rules,
        "head_starts": [game.head_starts[at] for at in scores],
        **rules_in_words(game, row.shown_names),
        "bots": [seat.bot for seat in seats],
        "away": [seat.away for seat in seats],
        "online": row.online,
        "pad": row.is_pad,
        "real_dice": row.is_pad or row.dice_source == RealDice.source,
        "challenge": row.challenge,
        "to_move": None if to_move is None else listed.index(to_move),
        "started": if_dated(row.started),
        "updated": row.updated,
        "note": row.note,
        "totals_only": row.dice_source == TotalsDice.source,
        "other_course": row.id in other_courses,
        "deleted": row.binned,
    }
