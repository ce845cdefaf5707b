"""Which kind of match a source of dice calls for: a plain one, a challenge or a score pad."""

from collections.abc import Sequence
from typing import Any

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Game
from rollwise.games.pad import pad_for
from rollwise.games.pad.totals import TotalsPad
from rollwise.match.challenge import ChallengeMatch
from rollwise.match.dice import ChallengeDice, DiceSource, PadDice, TotalsDice
from rollwise.match.log import Match
from rollwise.match.pad import PadMatch
from rollwise.match.seats import Seat
from rollwise.text.messages import msg


def new_match(game: Game[Any], seats: Sequence[Seat], dice: DiceSource | None) -> Match[Any]:
    """A match with no events yet, on a pad if `dice` is PadDice. Raises UnreadableError."""
    if isinstance(dice, ChallengeDice):
        return ChallengeMatch(game, seats, dice)
    if not isinstance(dice, PadDice):
        return Match(game, seats, dice)
    if any(seat.bot or seat.open for seat in seats):
        raise UnreadableError(msg("A score pad is for people at one table. Give each a name."))
    pad = pad_for(game)
    return PadMatch(TotalsPad(pad.game) if isinstance(dice, TotalsDice) else pad, seats, dice)
