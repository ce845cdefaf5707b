"""Yacht itself: roll, keep up to twice, score a box."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Final, NamedTuple

from rollwise.games.errors import UnreadableError
from rollwise.games.game import ROLL, Game, Json, Move, Step, replaced
from rollwise.games.parsing import Dice, parse_few_dice, spaced
from rollwise.games.yacht import narration
from rollwise.games.yacht.boxes import DICE
from rollwise.games.yacht.house import changes, house_rules
from rollwise.games.yacht.house import title as title_of
from rollwise.games.yacht.moves import Keep, Score, keeps, parse_move
from rollwise.games.yacht.options import OPTIONS
from rollwise.games.yacht.rulesets import RULE_SETS, Card, RuleSet
from rollwise.games.yacht.titles import box_words
from rollwise.messages import listed, msg


class YachtState(NamedTuple):
    cards: tuple[Card, ...]
    #: As they lie on the table: kept dice stay in their places. Empty before the first roll.
    dice: Dice = ()
    rolls_left: int = RuleSet.rolls
    to_move: int | None = 0

    @property
    def card(self) -> Card:
        """The card of the seat to move."""
        assert self.to_move is not None
        return self.cards[self.to_move]


class Yacht(Game[YachtState]):
    """Yacht for one to six seats, under any rule set and house rules.

    >>> yacht = Yacht(rules="yatzy")
    >>> state = yacht.play(yacht.start(), "roll", [3, 5, 3, 1, 3])
    >>> state = yacht.play(state, "keep 3 3 3 5", [5])
    >>> state.dice, yacht.offers(state)["full-house"]
    ((3, 5, 3, 5, 3), 19)
    >>> yacht.scores(yacht.play(state, "score full house"))
    (19,)
    """

    name = "yacht"
    title = msg("Yacht")
    pitch = msg("Five dice, three rolls, and a card of boxes to fill.")
    rule_sets: ClassVar = {name: title_of(ruleset) for name, ruleset in RULE_SETS.items()}
    seat_counts = range(1, 7)
    options = OPTIONS
    move_help: ClassVar = {
        "roll": msg("throw all five dice to start your turn"),
        "keep 3 3 5": msg("keep those dice and throw the others; reroll throws all five"),
        "score full house": msg("enter the dice in a box and end your turn"),
    }

    def __init__(
        self,
        rules: str = "classic",
        *,
        joker: str | None = None,
        points: Mapping[str, int] | Iterable[str] | None = None,
        five_alike_house: bool | None = None,
        seats: int = 1,
    ) -> None:
        super().__init__(seats)
        self.ruleset: Final = house_rules(rules, joker, points, five_alike_house)
        self._score_moves = tuple(map(Score, self.ruleset.places))

    @property
    def rules(self) -> Json:
        return {"rules": self.ruleset.name, **changes(self.ruleset)}

    @property
    def variant(self) -> str:
        return narration.variant(self.ruleset)

    @property
    def rule_notes(self) -> list[str]:
        return narration.rule_notes(self.ruleset)

    def start(self) -> YachtState:
        return YachtState((self.ruleset.blank_card(),) * self.seats, (), self.ruleset.rolls)

    def offers(self, state: YachtState) -> dict[str, int]:
        """The boxes that may be scored now, each with what it would hold."""
        offers = self.ruleset.offers(state.card, state.dice) if state.dice else {}
        return {self.ruleset.boxes[place].name: points for place, points in offers.items()}

    def legal_moves(self, state: YachtState) -> tuple[Move, ...]:
        if not state.dice:
            return () if state.to_move is None else (ROLL,)
        scores = [self._score_moves[place] for place in self.ruleset.offers(state.card, state.dice)]
        return (*(keeps(tuple(sorted(state.dice))) if state.rolls_left else ()), *scores)

    def parse_move(self, text: str) -> Move:
        return parse_move(self.ruleset, text)

    def dice_needed(self, state: YachtState, move: str) -> int:
        if not isinstance(move, Move):
            move = self.check(state, move)
        if isinstance(move, Keep):
            return DICE - len(move.faces)
        return DICE if move == ROLL else 0

    def parse_throw(self, state: YachtState, move: str, typed: object) -> Dice:
        """After a keep, people also read out all five dice as they now lie."""
        if not isinstance(move, Move):
            move = self.check(state, move)
        dice = parse_few_dice(typed)
        if isinstance(move, Keep) and len(dice) == DICE:
            if len(kept := move.places(dice)) < len(move.faces):
                raise UnreadableError(
                    msg("Those five lack the {dice} that you kept.", dice=spaced(move.faces))
                )
            return tuple(face for at, face in enumerate(dice) if at not in kept)
        return super().parse_throw(state, move, dice)

    def advance(self, state: YachtState, move: str, dice: Dice) -> YachtState:
        if not isinstance(move, Move):
            return self.play(state, move, dice)
        cards, before, rolls_left, seat = state
        assert seat is not None
        if isinstance(move, Score):
            card = self.ruleset.scored(cards[seat], before, self.ruleset.places[move.box])
            cards, seat = replaced(cards, seat, card), self.next_seat(seat)
            return YachtState(
                cards, (), self.ruleset.rolls, seat if None in cards[seat].boxes else None
            )
        if isinstance(move, Keep):
            kept, thrown = move.places(before), iter(dice)
            dice = tuple(face if at in kept else next(thrown) for at, face in enumerate(before))
        return YachtState(cards, dice, rolls_left - 1, seat)

    def scores(self, state: YachtState) -> tuple[int, ...]:
        return tuple(map(self.ruleset.total, state.cards))

    def _refusal(self, state: YachtState, move: Move) -> str:
        if not state.dice:
            return msg("No dice are on the table yet: roll first.")
        if isinstance(move, Score):
            place = self.ruleset.places[move.box]
            if (points := state.card.boxes[place]) is not None:
                title = self.ruleset.boxes[place].title
                return msg(
                    "{box} is already filled, with {points}. Choose an open box.",
                    box=title,
                    points=points,
                )
            allowed = listed(map(box_words, self.offers(state)), "or")
            return msg("These extra five alike must go in {boxes}.", boxes=allowed)
        if not state.rolls_left:
            return msg("No rolls are left: score a box.")
        if not isinstance(move, Keep):
            return msg("The dice are already thrown: keep some, reroll all five, or score a box.")
        if len(move.places(state.dice)) < len(move.faces):
            return msg(
                "You cannot keep {kept}: the dice are {dice}.",
                kept=spaced(move.faces),
                dice=spaced(state.dice),
            )
        return msg("Keeping all five leaves nothing to throw: keep up to four, or score a box.")

    def _caution(self, state: YachtState, move: Move) -> str | None:
        if not isinstance(move, Score) or (offers := self.offers(state))[move.box]:
            return None
        best = max(offers, key=offers.__getitem__)
        if not offers[best]:
            return None
        return msg(
            "That scores 0 in {box}, while {other} would score {points}.",
            box=box_words(move.box),
            other=box_words(best),
            points=offers[best],
        )

    def how_to_play(self) -> list[str]:
        return narration.how_to_play(self.ruleset)

    def narrate(self, step: Step[YachtState], player: str) -> str:
        move = step.move
        if isinstance(move, Score):
            was, now = step.before.card, step.after.cards[step.seat]
            points = self.offers(step.before)[move.box]
            return narration.scored(self.ruleset, player, move.box, points, was, now)
        dice = spaced(step.dice)
        if not isinstance(move, Keep):
            return msg("{player} rolled {dice}.", player=player, dice=dice)
        if not move.faces:
            return msg("{player} kept none and rolled {dice}.", player=player, dice=dice)
        kept = spaced(move.faces)
        return msg("{player} kept {kept} and rolled {dice}.", player=player, kept=kept, dice=dice)

    def scene(self, state: YachtState, last: Step[YachtState] | None = None) -> Json:
        kept: tuple[int, ...] = ()
        scored = None
        if last and isinstance(last.move, Keep):
            kept = last.move.places(last.before.dice)
        elif last and isinstance(last.move, Score):
            scored = {"seat": last.seat, "box": last.move.box, "dice": last.before.dice}
        return {
            **narration.layout(self.ruleset),
            "cards": [narration.card_scene(self.ruleset, card) for card in state.cards],
            "dice_count": DICE,
            "dice": state.dice,
            "kept": kept,
            "rolls_left": state.rolls_left,
            "offers": self.offers(state),
            "scored": scored,
        }

    def figures(self, steps: Sequence[Step[YachtState]], seat: int) -> list[tuple[str, int]]:
        return narration.card_figures(self.ruleset, steps[-1].after.cards[seat])
