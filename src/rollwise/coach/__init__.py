"""Solved values put to use: hints, bots and the review. Nothing heavy loads until it is needed."""

from collections.abc import Mapping

from rollwise.coach.advice import Advice, Chances
from rollwise.coach.base import Coach
from rollwise.coach.bots import DEFAULT_LEVEL
from rollwise.coach.grades import GRADES
from rollwise.coach.lookup import coach_for, coach_type
from rollwise.games import GAMES, Game, local_rules, new_game, parse_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import S, options_given
from rollwise.games.options import Option
from rollwise.games.parsing import quote
from rollwise.games.registry import find_part
from rollwise.text.messages import listed, msg

__all__ = [
    "DEFAULT_LEVEL",
    "GRADES",
    "Advice",
    "Chances",
    "Coach",
    "advise",
    "coach_for",
    "position_options",
    "read_position",
]


def position_options(name: str) -> tuple[Option, ...]:
    """What a person gives to describe a position of the named game."""
    return find_part(GAMES[parse_game(name)], "coach", Coach).reader_type.options


def advise(game: Game[S] | str, state: S | None = None, /, **position: object) -> Advice:
    """Every legal move with its value, best first: for a state, or for a position described.

    >>> from rollwise.games import Pig
    >>> advice = advise(Pig(), me=41, them=49, turn=22)
    >>> advice.best, round(advice.moves[0].value, 4)
    ('hold', 0.6023)

    The keywords are the flags of `rollwise advise`; with a game's name, its rules' too. Raises
    UnreadableError for a position that cannot arise, and IllegalMoveError for a game that is over.
    """
    if isinstance(game, Game):
        chosen = game
    else:
        names = [option.name for option in GAMES[parse_game(game)].options if option.has_flag]
        rules = {name: position.pop(name, None) for name in names}
        chosen = new_game(game, local_rules(game, rules))
    if state is None:
        return advise(*read_position(chosen, position))
    if position or type(state) is not type(chosen.start()):
        keywords = listed(option.name for option in position_options(chosen.name))
        raise UnreadableError(
            msg(
                "Give either a state of {game}, or keywords: {keywords}.",
                game=chosen.title,
                keywords=keywords,
            )
        )
    if len(chosen.scores(state)) != chosen.seats:
        raise UnreadableError(
            msg("That state is not from a game for {seats}: set seats.", seats=chosen.seats)
        )
    return coach_for(chosen).advise(state)


def read_position(game: Game[S], position: Mapping[str, object]) -> tuple[Game[S], S]:
    """A described position, with the game for its number of seats. Raises UnreadableError."""
    reader = coach_type(game).reader_type(game)
    known = [option.name for option in reader.options]
    given = options_given(position, msg("parts of a position"))
    for name in given:
        if known and name not in known:
            raise UnreadableError(
                msg(
                    "A position of {game} has no {given}. It has {parts}.",
                    game=game.title,
                    given=quote(name),
                    parts=listed(known),
                )
            )
    return reader.read(given)
