"""What only a score pad allows: entries and advice for any seat, and players who join late."""

from collections.abc import Mapping
from typing import TypedDict

from rollwise.coach import Advice
from rollwise.coach.pad import PadCoach
from rollwise.games.errors import IllegalMoveError
from rollwise.games.game import Step, replaced
from rollwise.games.pad.box_points import PointsByRoll, points_by_roll
from rollwise.games.pad.pad import JOIN, PadState
from rollwise.games.pad.totals import ONLY_TOTALS
from rollwise.games.pad.yacht import YachtPad
from rollwise.games.parsing import parse_dice, parse_number
from rollwise.match import Event, Seat
from rollwise.match.dice import PadDice
from rollwise.match.pad import PadMatch
from rollwise.match.seats import name_key, parse_name, seated
from rollwise.match.stamps import stamp_after
from rollwise.tables.errors import NotAllowedError
from rollwise.tables.room import Room
from rollwise.tables.store import seat_changes
from rollwise.tables.table import Table, latest_fields
from rollwise.text.messages import msg


def pad_match(table: Table) -> PadMatch:
    """Raises NotAllowedError unless the table is a score pad."""
    if not isinstance(table.match, PadMatch):
        raise NotAllowedError(msg("That is for a score pad, and this game is not kept on one."))
    return table.match


def enter(table: Table, seat: int, entry: str) -> Step[PadState]:
    """Make or mend an entry, for any seat."""
    match = pad_match(table)
    table.commit(Event("move", seat, entry))
    return match.steps[-1]


def last_players(room: Room, fewest: int) -> list[str]:
    """The players of the latest pad that had at least `fewest`. Empty if there is none."""
    for row in room.history(limit=50):
        names = [row.seats[at].name for at in row.scored]
        if row.dice_source == PadDice.source and len(names) >= fewest:
            return names
    return []


def add_player(table: Table, name: str) -> int:
    """Add a column for a player who joins late, and return its seat. Every token plays it too."""
    match, new = pad_match(table).copy(), Seat(parse_name(name))
    seat = _seat_for(match, new.name)
    if seat < len(match.seats):
        new = new._replace(changed=stamp_after(match.seats[seat].changed))
    seats = seated(replaced(table.row.seats, seat, new))
    match.reseat(seats)
    try:
        match.apply(joined := match.stamped(Event("move", seat, JOIN)))
    except IllegalMoveError as error:
        raise NotAllowedError(error.message) from error
    added = seats[len(table.row.seats) :]
    table.save(
        table.change(
            events=[joined],
            fields=latest_fields(match) | table.outdated_by(joined),
            seats=seat_changes(table.row.seats, seats),
            added=added,
            tokens={(token, seat) for token, _ in table.store.seat_tokens(table.id)},
        )
    )
    return seat


def _seat_for(match: PadMatch, name: str) -> int:
    """The seat for a late player: that of their own removed column, or else a new one.

    On a full pad, they get the seat of a removed column that was never written in.
    """
    written_in = {step.seat for step in match.steps if step.after.entries != step.before.entries}
    removed, count = sorted(match.state.removed), len(match.seats)
    own = [seat for seat in removed if name_key(match.names[seat]) == name_key(name)]
    is_full = count + 1 not in match.game.game.seat_counts
    spare = [seat for seat in removed if is_full and seat not in written_in]
    return [*own, *spare, count][0]


def advice(table: Table, seat: object, position: Mapping[str, object]) -> Advice:
    """Advice for the dice, or the turn score, that a seat has in front of it."""
    match, coach = pad_match(table), table.coach
    if not isinstance(coach, PadCoach):
        raise NotAllowedError(ONLY_TOTALS)
    return coach.advise_seat(match.state, _seat(table, seat), position)


class PadOffersView(TypedDict):
    #: Points, by the name of the box.
    offers: dict[str, int]


def offers(table: Table, seat: object, dice: object) -> PadOffersView:
    """What a seat's final dice would score in each box where they may go."""
    pad, state = _yacht_pad(table), table.match.state
    return {"offers": pad.offers(state, _seat(table, seat), parse_dice(dice, pad.ruleset.dice))}


def rolls(table: Table) -> PointsByRoll:
    """What every roll scores, so that the page can still score when it loses its connection."""
    return points_by_roll(_yacht_pad(table).ruleset)


def _yacht_pad(table: Table) -> YachtPad:
    if not isinstance(pad := pad_match(table).game, YachtPad):
        raise NotAllowedError(msg("{game} has no boxes.", game=pad.heading))
    return pad


def _seat(table: Table, seat: object) -> int:
    return parse_number(seat, 0, len(table.row.seats) - 1, msg("The seat"))
