"""Training in Yacht. A puzzle is one card, played for points."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, ClassVar

from rollwise.coach.base import Coach
from rollwise.coach.bots.yacht import YachtBots
from rollwise.coach.training.chart import StrategyChart
from rollwise.coach.training.trainer import Trainer, after_move
from rollwise.coach.yacht.error_kinds import KINDS
from rollwise.coach.yacht.habits import kind_of
from rollwise.games.errors import UnreadableError
from rollwise.games.game import ROLL, Json, Move
from rollwise.games.parsing import parse_dice, parse_number
from rollwise.games.yacht import Yacht, YachtState
from rollwise.games.yacht.moves import Score
from rollwise.games.yacht.rulesets import Card
from rollwise.text.messages import msg

_MOST_POINTS = 100_000


class YachtTrainer(Trainer[YachtState]):
    game: Yacht
    kinds: ClassVar = KINDS

    def kind_of(self, state: YachtState, move: Move, best: Move) -> str:
        return kind_of(self.game, state, move, best)

    def turn_loss(
        self, coach: Coach[YachtState, Any], level: str
    ) -> Callable[[YachtState, Random], float]:
        assert isinstance(coach.bots, YachtBots)
        choose = coach.bots.with_loss(level)

        def played(state: YachtState, dice: Random) -> float:
            move, lost = ROLL, 0.0
            while not isinstance(move, Score):
                state = after_move(self.game, state, move, dice)
                move, loss = choose(state)
                lost += loss
            return lost

        return played

    def write(self, state: YachtState) -> Json:
        card = state.card
        turn = {"dice": sorted(state.dice), "rolls_left": state.rolls_left}
        return {"boxes": list(card.boxes), "extra": card.extra, "saved": card.saved, **turn}

    def read(self, written: Mapping[str, Any]) -> tuple[Yacht, YachtState]:
        game = self.game.resized(1)
        rules, boxes = game.ruleset, written.get("boxes")
        if not isinstance(boxes, list) or len(boxes) != len(rules.boxes) or None not in boxes:
            raise _not_a_card()
        filled = len(boxes) - boxes.count(None)
        if rules.in_order and None in (boxes[at] for at in rules.printed_places[:filled]):
            raise _not_a_card()
        for box, points in zip(rules.boxes, boxes, strict=True):
            most, unit = (rules.dice * box.face, box.face) if box.face else (_MOST_POINTS, 1)
            if points is not None and not (
                type(points) is int and points in range(0, most + 1, unit)
            ):
                raise _not_a_card()
        extra = parse_number(written.get("extra"), 0, _MOST_POINTS, msg("The extra points"))
        saved = parse_number(written.get("saved"), 0, rules.most_saved(filled), msg("Saved rolls"))
        left = parse_number(
            written.get("rolls_left"), 0, rules.rolls + saved - 1, msg("Rolls left")
        )
        card = Card(tuple(boxes), extra, saved)
        return game, YachtState((card,), parse_dice(written.get("dice"), rules.dice), left)

    def chart(self, coach: Coach[YachtState, Any], step: int | None) -> StrategyChart:
        from rollwise.coach.yacht.chart import chart

        if step is not None:
            raise UnreadableError(msg("Only Pig's chart has a step."))
        return chart(self.game, coach)


def _not_a_card() -> UnreadableError:
    return UnreadableError(msg("That puzzle's card does not fit these rules."))
