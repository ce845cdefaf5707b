"""Yacht itself: roll, keep some dice and roll again, score a box."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import chain, repeat
from operator import add
from pathlib import Path
from typing import ClassVar, Final, NamedTuple, NotRequired, Self, TypedDict

from rollwise.games.errors import UnreadableError, about
from rollwise.games.game import ROLL, Game, Json, Move, Scene, Step, options_given, replaced
from rollwise.games.parsing import Dice, parse_few_dice, parse_number, parse_title, spaced
from rollwise.games.yacht import editions, narration, rule_file
from rollwise.games.yacht.changes import changes
from rollwise.games.yacht.house import house_rules, point_settings
from rollwise.games.yacht.moves import Keep, Score, Strike, keeps, parse_move
from rollwise.games.yacht.named import TITLES, USUAL, familiar_set, named_rules, parse_set_name
from rollwise.games.yacht.options import OPTIONS
from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.games.yacht.scene import CardLayout, CardView, card_scene, layout
from rollwise.games.yacht.titles import box_words, number_word
from rollwise.text.messages import COLON, joined, listed, msg

MOST_TARGET = 9999
MOST_HEAD_START = 999


class YachtState(NamedTuple):
    cards: tuple[Card, ...]
    #: As they lie on the table: a kept die keeps its index. Empty before the first roll.
    dice: Dice = ()
    rolls_left: int = RuleSet.rolls
    to_move: int | None = 0

    @property
    def card(self) -> Card:
        """The card of the seat to move."""
        assert self.to_move is not None
        return self.cards[self.to_move]


class ScoredBox(TypedDict):
    seat: int
    box: str
    dice: Dice


class YachtScene(Scene, CardLayout):
    cards: list[CardView]
    dice: Dice
    #: The indexes in `dice` of those that the last move kept.
    kept: Sequence[int]
    rolls_left: int
    #: What the dice would score in each box that may be chosen now.
    offers: dict[str, int]
    #: Set if the last move scored a box.
    scored: ScoredBox | None
    target: NotRequired[int]


@lru_cache(1024)
def _scores_nothing(box: str, other: str, points: int) -> str:
    return msg(
        "That scores 0 in {box}, while {other} would score {points}.",
        box=box_words(box),
        other=box_words(other),
        points=points,
    )


class Yacht(Game[YachtState]):
    """Yacht for one to eight seats, under a named rule set or a rule file, and any house rules.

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
    rule_sets: ClassVar = TITLES
    seat_counts = range(1, Game.seat_counts.stop)
    options = OPTIONS
    move_help: ClassVar = {
        "roll": msg("throw the dice to start your turn"),
        "keep 3 3 5": msg("keep those dice and throw the others; reroll throws them all"),
        msg("score full house"): msg("enter the dice in a box and end your turn"),
    }

    def __init__(
        self,
        rules: str | os.PathLike[str] = USUAL,
        *,
        joker: str | None = None,
        points: Mapping[str, int | str] | Iterable[str] | None = None,
        five_alike_house: bool | None = None,
        four_alike_pairs: bool | None = None,
        bonus: int | None = None,
        bonus_at: int | None = None,
        extra: int | None = None,
        rolls: int | None = None,
        saved_rolls: bool | None = None,
        in_order: bool | None = None,
        dice: int | None = None,
        name: str | None = None,
        drop: Sequence[str] | None = None,
        boxes: Mapping[str, Json] | Sequence[Json] | None = None,
        order: Sequence[str] | None = None,
        target: int | None = None,
        seats: int = 1,
    ) -> None:
        keywords = locals()
        super().__init__(seats)
        given = Yacht.read_files({option.name: keywords[option.name] for option in OPTIONS})
        with about("rules"):
            usual = named_rules(parse_set_name(given["rules"]))
        with about("name"):
            #: The name that the players gave these rules, or empty.
            self.own_name: Final = parse_title(given.get("name"), msg("The name of the rules"))
        self.ruleset: Final = house_rules(usual, given)
        with about("target"):
            if target is not None and seats > 1:
                raise UnreadableError(msg("A target is for one player. Several play to win."))
            #: The total that a lone player aims at, if any. Only the advice depends on it.
            self.target: Final = (
                None if target is None else parse_number(target, 0, MOST_TARGET, msg("The target"))
            )
        self._score_moves = tuple(map(Score, self.ruleset.places))

    @cached_property
    def _strikes(self) -> dict[str, Strike]:
        return {box: Strike(box) for box in self.ruleset.places}

    @classmethod
    def from_rules(cls, rules: Mapping[str, object], seats: int | None = None) -> Self:
        # These rules may come from a request or an import, which must never name a file.
        if rules.get("rules") is not None:
            with about("rules"):
                parse_set_name(rules["rules"])
        return super().from_rules(editions.in_todays_terms(rules), seats)

    @classmethod
    def from_stored_rules(cls, rules: Mapping[str, object], seats: int | None = None) -> Self:
        return cls.from_rules({"edition": editions.FIRST, **rules}, seats)

    @classmethod
    def read_files(cls, rules: Mapping[str, object]) -> Json:
        path = rules.get("rules")
        if not rule_file.is_path(path):
            return dict(rules)
        try:
            found = cls.from_rule_file(rule_file.read_rule_file(Path(path))).rules
        except UnreadableError as error:
            said = joined([rule_file.shown(path), error.message], COLON)
            raise UnreadableError(said, field="rules") from error
        others = options_given({**rules, "rules": None}, msg("rules"))
        if "points" in found and "points" in others:
            with about("points"):
                settings = [*found["points"].items(), *point_settings(others["points"])]
            others["points"] = [f"{box}={worth}" for box, worth in settings]
        return found | others

    @classmethod
    def from_rule_file(cls, text: str, seats: int | None = None) -> Self:
        try:
            return cls.from_rules(rule_file.parse_rule_file(text), seats)
        except UnreadableError as error:
            key = error.field and rule_file.key_of(error.field)
            raise UnreadableError(joined([key, error.message], COLON)) from error

    @classmethod
    def familiar_rules(cls) -> Json:
        return {"rules": familiar_set()}

    @classmethod
    def edition_of(cls, rule_set: str) -> int:
        return editions.todays_edition(rule_set)

    @property
    def rule_file(self) -> str:
        return rule_file.write_rule_file(self.rules)

    @property
    def rules(self) -> Json:
        name = {"name": self.own_name} if self.own_name else {}
        target = {"target": self.target} if self.target is not None else {}
        return {"rules": self.ruleset.name, **name, **changes(self.ruleset), **target}

    @property
    def stored_rules(self) -> Json:
        edition = editions.edition_to_store(self.ruleset)
        return super().stored_rules | ({} if edition == editions.FIRST else {"edition": edition})

    @property
    def possible_head_starts(self) -> Sequence[int]:
        return range(MOST_HEAD_START + 1)

    @property
    def standard_rules(self) -> Json:
        return {name: value for name, value in self.rules.items() if name != "target"}

    @property
    def heading(self) -> str:
        return self.own_name or TITLES[self.ruleset.name]

    @property
    def variant(self) -> str:
        return narration.variant(self.ruleset)

    @property
    def rule_notes(self) -> list[str]:
        target = [msg("target {total}", total=self.target)] if self.target else []
        return [*narration.rule_notes(self.ruleset), *target]

    def start(self) -> YachtState:
        return YachtState((self.ruleset.blank_card(),) * self.seats, (), self.ruleset.rolls)

    def offers(self, state: YachtState) -> dict[str, int]:
        """The boxes that may be scored now, each with what it would hold."""
        offers = self.ruleset.offers(state.card, state.dice) if state.dice else {}
        scores = self._score_moves
        return {scores[place].box: points for place, points in offers.items()}

    def legal_moves(self, state: YachtState) -> tuple[Move, ...]:
        if not state.dice:
            return () if state.to_move is None else (ROLL,)
        scores = map(self._score_moves.__getitem__, self.ruleset.offers(state.card, state.dice))
        return (*(keeps(tuple(sorted(state.dice))) if state.rolls_left else ()), *scores)

    def worded(self, state: YachtState, moves: Sequence[Move]) -> Sequence[Move]:
        if Score not in map(type, moves):
            return moves
        offers = self.offers(state)
        return [
            self._strikes[move.box] if isinstance(move, Score) and not offers[move.box] else move
            for move in moves
        ]

    def parse_move(self, text: str) -> Move:
        return parse_move(self.ruleset, text)

    def dice_needed(self, state: YachtState, move: str) -> int:
        if not isinstance(move, Move):
            move = self.check(state, move)
        if isinstance(move, Keep):
            return self.ruleset.dice - len(move.faces)
        return self.ruleset.dice if move == ROLL else 0

    def parse_throw(self, state: YachtState, move: str, typed: object) -> Dice:
        """After a keep, people may type either the new dice or all the dice on the table."""
        if not isinstance(move, Move):
            move = self.check(state, move)
        dice = parse_few_dice(typed)
        if isinstance(move, Keep) and len(dice) == self.ruleset.dice:
            if len(kept := move.indexes(dice)) < len(move.faces):
                raise UnreadableError(
                    msg(
                        "Those {five} lack the {dice} that you kept.",
                        five=number_word(len(dice)),
                        dice=spaced(move.faces),
                    )
                )
            return tuple(face for at, face in enumerate(dice) if at not in kept)
        return super().parse_throw(state, move, dice)

    def advance(self, state: YachtState, move: str, dice: Dice) -> YachtState:
        if not isinstance(move, Move):
            return self.play(state, move, dice)
        cards, before, rolls_left, seat = state
        assert seat is not None
        if isinstance(move, Score):
            rules = self.ruleset
            card = rules.scored(cards[seat], before, rules.places[move.box], rolls_left)
            cards, seat = replaced(cards, seat, card), self.next_seat(seat)
            if None not in cards[seat].boxes:
                return YachtState(cards, (), rules.rolls, None)
            return YachtState(cards, (), rules.rolls + cards[seat].saved, seat)
        if isinstance(move, Keep):
            kept, thrown = move.indexes(before), iter(dice)
            dice = tuple([face if at in kept else next(thrown) for at, face in enumerate(before)])
        return YachtState(cards, dice, rolls_left - 1, seat)

    def scores(self, state: YachtState) -> tuple[int, ...]:
        return self.totals(state.cards)

    def totals(self, cards: Sequence[Card]) -> tuple[int, ...]:
        """Each seat's total, with its head start."""
        # The lab measures a crowded table's moves by the game for one, so there may be more cards.
        return tuple(map(add, map(self.ruleset.total, cards), chain(self.head_starts, repeat(0))))

    def _refusal(self, state: YachtState, move: Move) -> str:
        five = number_word(self.ruleset.dice)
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
            if self.ruleset.in_order:
                return msg("The boxes are filled in order, and {box} is next.", box=allowed)
            alike = number_word(self.ruleset.alike)
            return msg("These extra {five} alike must go in {boxes}.", five=alike, boxes=allowed)
        if not state.rolls_left:
            return msg("No rolls are left: score a box.")
        if not isinstance(move, Keep):
            return msg(
                "The dice are already thrown: keep some, reroll all {five}, or score a box.",
                five=five,
            )
        if len(move.indexes(state.dice)) < len(move.faces):
            return msg(
                "You cannot keep {kept}: the dice are {dice}.",
                kept=spaced(move.faces),
                dice=spaced(state.dice),
            )
        return msg(
            "Keeping all {five} leaves nothing to throw: keep up to {four}, or score a box.",
            five=five,
            four=number_word(self.ruleset.dice - 1),
        )

    def cautions(self, state: YachtState, moves: Sequence[Move]) -> dict[str, str]:
        scores = [move for move in moves if isinstance(move, Score)]
        offers = self.offers(state) if scores else {}
        if not any(offers.values()):
            return {}
        best = max(offers, key=offers.__getitem__)
        return {
            move: _scores_nothing(move.box, best, offers[best])
            for move in scores
            if not offers[move.box]
        }

    def how_to_play(self) -> list[str]:
        return narration.how_to_play(self.ruleset)

    def narrate(self, step: Step[YachtState], player: str) -> str:
        move = step.move
        if isinstance(move, Score):
            was, now = step.before.card, step.after.cards[step.seat]
            points = now.boxes[self.ruleset.places[move.box]] or 0
            total = self.scores(step.after)[step.seat]
            return narration.scored(self.ruleset, player, move.box, points, was, now, total)
        dice = spaced(step.dice)
        if not isinstance(move, Keep):
            return msg("{player} rolled {dice}.", player=player, dice=dice)
        if not move.faces:
            return msg("{player} kept none and rolled {dice}.", player=player, dice=dice)
        kept = spaced(move.faces)
        return msg("{player} kept {kept} and rolled {dice}.", player=player, kept=kept, dice=dice)

    def scene(self, state: YachtState, last: Step[YachtState] | None = None) -> YachtScene:
        kept: tuple[int, ...] = ()
        scored: ScoredBox | None = None
        if last and isinstance(last.move, Keep):
            kept = last.move.indexes(last.before.dice)
        elif last and isinstance(last.move, Score):
            scored = {"seat": last.seat, "box": last.move.box, "dice": last.before.dice}
        cards = list(map(partial(card_scene, self.ruleset), state.cards, self.head_starts))
        if state.to_move is not None:
            # A turn uses up its own rolls first, and then the saved ones.
            cards[state.to_move]["saved"] = min(state.card.saved, state.rolls_left)
        scene: YachtScene = {
            **layout(self.ruleset),
            "cards": cards,
            "dice": state.dice,
            "kept": kept,
            "rolls_left": state.rolls_left,
            "offers": self.offers(state),
            "scored": scored,
            "target": self.target or 0,
        }
        if not self.target:
            del scene["target"]
        return scene

    def figures(self, steps: Sequence[Step[YachtState]], seat: int) -> list[tuple[str, int]]:
        return narration.card_figures(
            self.ruleset, steps[-1].after.cards[seat], self.head_starts[seat]
        )
