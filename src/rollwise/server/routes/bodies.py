"""The shapes of request bodies. What the values mean is checked by the engine."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, SkipValidation, model_validator

from rollwise.games import GAMES, new_game
from rollwise.games.bounds import short
from rollwise.games.errors import RollwiseError, UnreadableError, about
from rollwise.match import Seat
from rollwise.match.seats import parse_name
from rollwise.tables import tokens
from rollwise.text.messages import msg

_MOST_SEATS = max(game.seat_counts[-1] for game in GAMES.values())


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _one_stray_key(cls, body: Any) -> Any:
        """Only the first fault is told, and pydantic would describe every one of thousands."""
        fields = cls.model_fields
        if not isinstance(body, dict) or len(body) <= len(fields):
            return body
        stray = next(key for key in body if key not in fields)
        return {key: body[key] for key in (*fields, stray) if key in body}


class SeatBody(Body):
    name: str | None = None
    bot: str | None = Field(None, min_length=1, description="A level, such as best")
    open: bool = False

    def seat(self, at: int) -> Seat:
        if self.open == (self.name is not None or self.bot is not None):
            raise UnreadableError(
                msg('A seat is {{"name": "Ana"}}, {{"bot": "best"}} or {{"open": true}}.')
            )
        with about(f"seats.{at}"):
            name = "" if self.name is None else parse_name(self.name)
            return Seat(name, self.bot and short(self.bot, msg("a bot's level")))


class Rules(Body):
    rules: dict[str, Any] | None = Field(None, description="The game's options, by name")


class RulesAndPlayer(Rules):
    player: str


class RulesAndSeats(Rules):
    seats: int | None = None
    rule_file: str | None = Field(None, description="The text of a rule file, in place of rules")


class TableBody(Rules):
    game: str
    seats: list[SeatBody] | None = Field(None, description="By default, you against the computer")
    real_dice: bool = False
    coaching: bool = False
    pad: bool = Field(False, description="Keep a score pad, which is told only what turns came to")

    @model_validator(mode="before")
    @classmethod
    def _count_seats_first(cls, body: Any) -> Any:
        match body:
            case {"seats": list(seats)} if len(seats) > _MOST_SEATS:
                try:
                    new_game(body.get("game"), seats=len(seats))
                except UnreadableError as error:
                    # Pydantic would reword a ValueError.
                    raise RollwiseError(error.message) from error
        return body


class MoveBody(Body):
    version: int = Field(description="The version of the table that you saw")
    # The engine reads these two, after the seat, the version and the turn have been checked.
    move: SkipValidation[str] = Field(examples=["roll", "keep 3 3 5", "score full-house"])
    dice: SkipValidation[list[int] | str | None] = Field(
        None, description="What you threw, with real dice"
    )
    seat: int | None = Field(None, description="Whose entry it is, on a score pad")


class PlayerBody(Body):
    version: int
    name: str


class UndoBody(Body):
    version: int | None = None


class TokenBody(Body):
    token: str | None = Field(
        None,
        pattern=f"^{tokens.PATTERN}$",
        description="A random secret of your own to hold the seat by, so a lost answer loses none",
    )


class LeaveBody(Body):
    seat: int | None = Field(None, description="By default, every seat that you hold")


class JoinBody(TokenBody):
    name: str
    entropy: str = ""


class EntropyBody(Body):
    entropy: str = Field(min_length=1)


class Position(Rules):
    position: dict[str, Any]
