"""Yacht's kinds of error. A puzzle is one card, played for points."""

from collections.abc import Mapping
from typing import Any, ClassVar

from rollwise.coach.base import Coach
from rollwise.coach.training.trainer import ErrorKind, StrategyChart, Trainer
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json, Move
from rollwise.games.parsing import FACES, parse_dice, parse_number
from rollwise.games.yacht import Yacht, YachtState
from rollwise.games.yacht.boxes import Anything, Box, Run
from rollwise.games.yacht.moves import Keep, Score
from rollwise.games.yacht.rulesets import Card
from rollwise.text.messages import msg

_MOST_POINTS = 100_000


class YachtTrainer(Trainer[YachtState]):
    game: Yacht
    kinds: ClassVar = {
        "chance-early": ErrorKind(
            msg("Spending chance early"),
            msg("The box that takes any dice is your way out of a bad turn: save it for one."),
        ),
        "neglecting-bonus": ErrorKind(
            msg("Neglecting the bonus"),
            msg("Collect and score sets in the upper boxes, and do not fill a high one cheaply."),
        ),
        "chasing-straight": ErrorKind(
            msg("Chasing a straight"),
            msg("A straight that misses is worth little. Dice that are alike have more ways out."),
        ),
        "missing-straight": ErrorKind(
            msg("Passing up a straight"),
            msg("Straights are hard to fill late, so go for one when the dice are nearly there."),
        ),
        "wrong-strike": ErrorKind(
            msg("Striking the wrong box"),
            msg("When a turn fails, give up the box that you expect least from."),
        ),
        "stopping-early": ErrorKind(
            msg("Scoring with a useful roll left"),
            msg("Before you score, see whether another roll could improve the dice."),
        ),
        "rolling-on": ErrorKind(
            msg("Rolling on with a good hand"),
            msg("When the dice already fill a hard box, take it."),
        ),
        "wrong-box": ErrorKind(
            msg("Scoring in the wrong box"),
            msg("Weigh the points against what that box would bring later, not against 0."),
        ),
        "wrong-keep": ErrorKind(
            msg("Keeping the wrong dice"),
            msg("Look at your open boxes first, and keep dice that can serve more than one."),
        ),
    }

    def kind_of(self, state: YachtState, move: Move, best: Move) -> str:
        box = self._box(move)
        if box and isinstance(box.patterns[0], Anything):
            return "chance-early"
        if box and isinstance(best, Keep):
            return "stopping-early"
        if box and not self.game.offers(state)[box.name]:
            return "wrong-strike"
        mine, wanted = self._for_a_straight(state, move), self._for_a_straight(state, best)
        if mine and not wanted and not box:
            return "chasing-straight"
        if wanted and not mine:
            return "missing-straight"
        if self._bonus_in_play(state.card) and self._for_bonus(state, move, best):
            return "neglecting-bonus"
        if box:
            return "wrong-box"
        return "rolling-on" if isinstance(best, Score) else "wrong-keep"

    def _box(self, move: Move) -> Box | None:
        rules = self.game.ruleset
        return rules.boxes[rules.places[move.box]] if isinstance(move, Score) else None

    def _open(self, card: Card) -> list[Box]:
        boxes = zip(self.game.ruleset.boxes, card.boxes, strict=True)
        return [box for box, points in boxes if points is None]

    def _for_a_straight(self, state: YachtState, move: Move) -> bool:
        """Whether a move scores a straight, or keeps three or more faces of one that is open."""
        if box := self._box(move):
            return isinstance(box.patterns[0], Run) and bool(box.points(state.dice))
        assert isinstance(move, Keep)
        kept, needs = set(move.faces), (box.patterns[0] for box in self._open(state.card))
        return 3 <= len(kept) == len(move.faces) and any(
            kept <= set(range(first, first + (run.length if run.first else max(run.length, 5))))
            for run in needs
            if isinstance(run, Run)
            for first in ([run.first] if run.first else FACES)
        )

    def _bonus_in_play(self, card: Card) -> bool:
        rules = self.game.ruleset
        most = rules.dice * sum(box.face or 0 for box in self._open(card))
        return bool(rules.bonus) and 0 < rules.bonus_at - rules.upper(card) <= most

    def _for_bonus(self, state: YachtState, move: Move, best: Move) -> bool:
        """Whether the best move does more for the upper boxes than the one that was made."""
        if isinstance(best, Score):
            return isinstance(move, Score) and self._over_par(state, best) > self._over_par(
                state, move
            )
        assert isinstance(best, Keep)
        assert isinstance(move, Keep)
        upper = {box.face for box in self._open(state.card)}

        def collects(keep: Keep) -> bool:
            return len(set(keep.faces)) == 1 and keep.faces[0] in upper

        return len(best.faces) > 1 and collects(best) and not collects(move)

    def _over_par(self, state: YachtState, move: Move) -> float:
        """How far a score beats its box's share of what the bonus needs.

        The extra 0.5 ranks an upper box that just meets its share above a lower box, which gives 0.
        """
        rules, box = self.game.ruleset, self._box(move)
        if not (box and box.face):
            return 0
        share = box.face * rules.bonus_at / sum(rules.upper_places)
        return self.game.offers(state)[box.name] - share + 0.5

    def write(self, state: YachtState) -> Json:
        card = state.card
        turn = {"dice": sorted(state.dice), "rolls_left": state.rolls_left}
        return {"boxes": list(card.boxes), "extra": card.extra, "saved": card.saved, **turn}

    def read(self, written: Mapping[str, Any]) -> tuple[Yacht, YachtState]:
        game = self.game if self.game.seats == 1 else self.game.from_rules(self.game.rules, 1)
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
