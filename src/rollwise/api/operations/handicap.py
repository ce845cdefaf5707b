"""An even game."""

from typing import Annotated

from msgspec import Meta

from rollwise.api.caller import WorkerCaller
from rollwise.api.new_games import catch_up_on
from rollwise.api.operation import Operation
from rollwise.api.operations.playing import WantedSeat, game_and_seats
from rollwise.api.parameters import Rules
from rollwise.coach.even import odds_for
from rollwise.games.errors import UnreadableError
from rollwise.people import handicap as even
from rollwise.people.handicap import Experience, HandicapView
from rollwise.people.strength import games_for_levels, latest_games
from rollwise.text.messages import msg


class EvenSeat(WantedSeat):
    """A seat as a table takes it. `plays` says how well a person plays, whatever their history."""

    plays: Experience | None = None


@Operation("POST /games/{game}/handicap", cancellable=True, queue="study")
async def handicap(
    caller: WorkerCaller,
    game: str,
    seats: list[EvenSeat],
    rules: Rules = None,
    head_starts: Annotated[
        list[int | str] | None, Meta(description="Give the chances under these, by seat")
    ] = None,
) -> HandicapView:
    """The head starts that make a game even, and each seat's chance of winning with them.

    To play with them, add `head_starts` to the `rules` of a new table.
    """
    chosen, checked = game_and_seats(game, rules, list(seats))
    if chosen.seats < 2:
        raise UnreadableError(msg("A head start needs an opponent."))
    given = None if head_starts is None else chosen.with_head_starts(head_starts)
    odds, store, games = odds_for(chosen), caller.store, caller.player.games
    names = [
        "" if seat.bot or wanted.plays or not chosen.has_choices else seat.name
        for seat, wanted in zip(checked, seats, strict=True)
    ]
    played = latest_games(store, games, chosen.name, names)
    if any(played):
        await catch_up_on(caller, games_for_levels(store, games, chosen, names), "few")
    if coach := odds.needs([seat.bot or 0.0 for seat in checked]):
        await caller.wait_for_values(coach, trial=True)
    strengths = [
        even.seat_strength(store, games, odds, seat, wanted.plays, own)
        for seat, wanted, own in zip(checked, seats, played, strict=True)
    ]
    return even.handicap(odds, strengths, given)
