"""A position of Pig as somebody at a real table describes it."""

from collections.abc import Mapping

from rollwise.coach.positions import PositionReader, me_and_them
from rollwise.games.errors import UnreadableError, about
from rollwise.games.game import rotated
from rollwise.games.options import Option
from rollwise.games.parsing import parse_number
from rollwise.games.pig import Pig, PigState
from rollwise.solvers.pig import supported_model
from rollwise.solvers.pig.model import TurnModel
from rollwise.text.messages import msg


class PigReader(PositionReader[PigState]):
    game: Pig
    options = (
        Option("turn", "number", "Your turn score. Default: 0.", "N", label=msg("Turn score")),
        Option("me", "number", "Your total score.", "N", label=msg("Your total score")),
        Option(
            "them",
            "list",
            "Your opponent's total, or several in the order of play.",
            "N",
            label=msg("Their total score"),
            hint=msg("For several: 40, 62, in order of play"),
            default=0,
        ),
        Option(
            "seat",
            "text",
            "With --equal-turns: your seat, where 1 begins each round. Default: the first that "
            "fits the totals.",
            "N",
            label=msg("Your seat"),
            hint=msg("1 begins each round"),
            adapt=lambda game, field: field if game.equal_turns else None,
        ),
    )

    def read(self, position: Mapping[str, object]) -> tuple[Pig, PigState]:
        game = self.game
        model, theirs = supported_model(game), msg("their total score")

        def total(typed: object, what: str) -> int:
            if game.equal_turns and what == theirs:
                return _read_score(model, typed, 1_000_000, msg("Their total score"))
            what = msg("While a game to {goal} goes on, {what}", goal=game.goal, what=what)
            return _read_score(model, typed, game.goal - 1, what)

        totals = me_and_them(position, msg("your total score"), theirs, total)
        turn_score = _read_turn_score(model, position)
        with about("them"):
            seated = game.resized(len(totals))
        with about("seat"):
            seat = _read_seat(seated, totals, position.get("seat", ""))
        return seated, PigState(rotated(totals, -seat), turn_score, seat)

    def read_turn(self, state: PigState, turn: Mapping[str, object]) -> PigState:
        return state._replace(turn_score=_read_turn_score(supported_model(self.game), turn))


def _read_turn_score(model: TurnModel, position: Mapping[str, object]) -> int:
    with about("turn"):
        return _read_score(model, position.get("turn", 0), 1_000_000, msg("The turn score"))


def _read_seat(game: Pig, totals: tuple[int, ...], typed: object) -> int:
    """The mover's seat, from 0. Whoever has banked the goal must sit earlier in the round."""
    past_goal = [place for place, total in enumerate(totals) if total >= game.goal]
    earliest = game.seats - past_goal[0] if past_goal else 0
    if typed == "":
        return earliest
    if not game.equal_turns:
        raise UnreadableError(msg("Your seat matters only with equal turns."))
    seat = parse_number(typed, 1, game.seats, msg("Your seat")) - 1
    if seat < earliest:
        raise UnreadableError(
            msg(
                "Whoever has banked {total} has had their last turn, so your seat is {seat} or "
                "later.",
                total=totals[past_goal[0]],
                seat=earliest + 1,
            )
        )
    return seat


def _read_score(model: TurnModel, typed: object, most: int, what: str) -> int:
    score = parse_number(typed, 0, most, what)
    if score >= model.goal or score in model.totals:
        return score
    if score == 1 and model.dice == 1:
        raise UnreadableError(
            msg("{what} cannot be 1: a 1 scores nothing and ends the turn.", what=what)
        )
    raise UnreadableError(
        msg("{what} cannot be {score}: no rolls add up to that.", what=what, score=score)
    )
