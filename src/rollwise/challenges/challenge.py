"""A challenge is a game's rules and a code. The day's game is the one whose code is the date."""

import json
from collections.abc import Callable
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from rollwise.coach import coach_for
from rollwise.games import GAMES, Game, new_game, parse_game, stored_game
from rollwise.games.game import Json, Move
from rollwise.games.in_words import RulesInWords, rules_in_words
from rollwise.match.challenge import RIVAL, ChallengeMatch
from rollwise.match.dice import ChallengeDice, parse_code
from rollwise.tables.store import TableRow

#: The day's game, unless another is named.
USUAL = "yahtzee"


class ChallengeView(RulesInWords):
    code: str
    #: Whether the code is a date, so that this is that day's game.
    daily: bool
    game: str
    rules: Json


class Challenge(NamedTuple):
    game: Game[Any]
    code: str

    @property
    def day(self) -> date | None:
        return day_of_code(self.code)

    def as_json(self) -> ChallengeView:
        return {
            "code": self.code,
            "daily": self.day is not None,
            "game": self.game.name,
            "rules": self.game.rules,
            **rules_in_words(self.game),
        }

    def played(self, name: str, choose: Callable[[Any], str]) -> ChallengeMatch[Any]:
        """The whole game, with `choose` making the person's choices. It may wait for a solve."""
        match = ChallengeMatch.begun(self.game, name, ChallengeDice(self.code))
        rival = coach_for(self.game).bots.at_level(RIVAL)
        while not match.over:
            legal = self.game.legal_moves(match.state)
            chooser = rival if match.state.to_move else choose
            match.play(chooser(match.state) if len(legal) > 1 else legal[0])
        return match


def new_challenge(game: str, rules: Json | None, code: str) -> Challenge:
    """Raises UnreadableError."""
    seats = GAMES[parse_game(game)].seat_counts[0]
    return Challenge(new_game(game, rules, seats), parse_code(code))


def challenge_of(row: TableRow) -> Challenge:
    """The challenge that a table is a try at. Raises UnreadableError if its rules are damaged."""
    return Challenge(_game(row.game, json.dumps(row.rules), len(row.seats)), row.dice["code"])


@lru_cache(64)
def _game(name: str, rules: str, seats: int) -> Game[Any]:
    return stored_game(name, json.loads(rules), seats)


def day_of_code(code: str) -> date | None:
    try:
        day = date.fromisoformat(code)
    except ValueError:
        return None
    return day if day.isoformat() == code else None


def choices_in(match: ChallengeMatch[Any]) -> list[Move]:
    """The person's moves, where there was more than one to choose from."""
    own = (step for step in match.steps if step.seat == 0)
    return [step.move for step in own if len(match.game.legal_moves(step.before)) > 1]
