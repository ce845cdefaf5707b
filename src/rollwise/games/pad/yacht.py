"""Yacht's pad: a card for each player.

A "further five alike" is five alike thrown after their own box was filled. Some rules pay extra
points for it, or let it be a joker. A pad often gets only points, so it must infer one, or ask.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import groupby
from typing import ClassVar, TypedDict

from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import Move, Scene, Step, replaced
from rollwise.games.pad import five_alike
from rollwise.games.pad.box_points import (
    every_roll,
    five_alike_points,
    plain_points,
    points_without_five_alike,
    possible_extras,
    possible_points,
    possible_totals,
)
from rollwise.games.pad.five_alike import FiveAlikeChoice, FiveAlikeChoices
from rollwise.games.pad.pad import (
    EMPTY,
    ColumnStatus,
    Entries,
    Entry,
    Pad,
    PadState,
    changed_entries,
    with_entry,
)
from rollwise.games.pad.yacht_entry import TypedEntry, parse_entry
from rollwise.games.parsing import Dice, parse_dice, parse_number, spaced
from rollwise.games.yacht import Yacht, YachtState, narration
from rollwise.games.yacht.box_names import parse_box
from rollwise.games.yacht.moves import Score
from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.games.yacht.scene import CardLayout, CardView, card_scene, layout
from rollwise.games.yacht.titles import box_to_type, box_words, number_word
from rollwise.text.messages import joined, listed, msg

__all__ = ["YachtPad", "card_entry", "possible_points"]

#: The `place` of the entry that holds all the extra points of a copied card. It is no box.
_EXTRAS = -1


class PadCardView(CardView, ColumnStatus):
    #: The points still needed for the bonus. None if the rules have no bonus.
    to_bonus: int | None
    #: For each filled upper box, its points above or below its share of the bonus: three of each.
    par: dict[str, int]
    bonus_in_reach: bool
    #: The boxes that may be filled now.
    open: list[str]
    five_alike: dict[str, list[FiveAlikeChoice]]
    #: The boxes that were filled with a further five alike.
    starred: list[str]
    #: The extra points of a card that was copied in, which belong to no one box.
    copied_extra: int


class EnteredBox(TypedDict):
    seat: int
    box: str


class DoubtfulExtra(TypedDict):
    """An earlier entry that earns the extra if it was really thrown after the five-alike box."""

    box: str
    points: int


class YachtPadScene(Scene, CardLayout):
    #: The points that each box can hold, jokers aside.
    values: dict[str, list[int]]
    five_alike: FiveAlikeChoices | None
    cards: list[PadCardView]
    no_score: list[int]
    last: EnteredBox | None
    #: The round that the player who is furthest behind is in, from 1. There is one for each box.
    round: int
    #: For each upper box, its share of the bonus. Empty if the bonus cannot be shared out evenly.
    par: dict[str, int]
    doubtful_extras: list[DoubtfulExtra]


class PointsByRoll(TypedDict):
    """What each roll, such as "33355", scores in each printed box, and which can be a joker."""

    points: dict[str, list[int]]
    five_alike: list[str]


def card_entry(points: Iterable[int], extra: int = 0) -> str:
    """The move that copies in a finished card: each box's points, then the extra points."""
    return f"card {spaced([*points, extra])}"


class YachtPad(Pad):
    game: Yacht
    move_help: ClassVar = {
        msg("threes 9"): msg("a box and its points, in either order"),
        msg("large straight"): msg("a box with fixed points, made"),
        msg("strike ones"): msg("a 0 in that box"),
        msg("33355 full house"): msg(
            "the final dice and their box, which the review can then grade"
        ),
        msg("fours 20 extra"): msg("a further five alike, where the rules reward one"),
    }

    @property
    def ruleset(self) -> RuleSet:
        return self.game.ruleset

    def card(self, entries: Entries, seat: int) -> Card:
        """A seat's card after some entries."""
        rules, extras = self.ruleset, 0
        boxes: list[int | None] = [None] * len(rules.boxes)
        for entry in entries:
            if entry.seat == seat and entry.place == _EXTRAS:
                extras += entry.points
            elif entry.seat == seat:
                boxes[entry.place], extras = entry.points, extras + entry.extra * rules.extra
        card = Card(tuple(boxes))
        return card._replace(extra=extras) if rules.five_alike_points(card) else card

    def position(self, entries: Entries, left: frozenset[int]) -> YachtState:
        cards = tuple(self.card(entries, seat) for seat in range(self.seats))
        # Whoever is furthest behind is next, which also lets a latecomer catch up.
        seat = max(self.playing(left), key=lambda at: cards[at].boxes.count(None))
        return YachtState(
            cards, (), self.ruleset.rolls, seat if None in cards[seat].boxes else None
        )

    def has_finished(self, state: PadState, seat: int) -> bool:
        return None not in state.cards[seat].boxes

    def _entered(self, state: PadState, seat: int, words: str) -> tuple[Move, Entries]:
        rules, entries = self.ruleset, state.entries
        verb, _, rest = words.partition(" ")
        if verb == "card":
            return self._copied(state, seat, rest.split())
        if verb == "clear":
            box = parse_box(rules, rest)
            at = self._filled(entries, seat, rules.places[box])
            return Move(f"clear {box}"), with_entry(entries, at, None)
        typed = parse_entry(rules, rest if verb in ("mend", "score") else words)
        if verb != "mend":
            entry = self._entry(state.cards[seat], seat, typed)
            return Move(f"score {self._text(entry)}"), (*entries, entry)
        at = self._filled(entries, seat, typed.place)
        if typed.extra and (card := self._card_for_late_extra(entries, at)):
            # Drop the dice, or the review would grade them against the card of a different turn.
            entry = self._entry(card, seat, typed)._replace(dice=(), in_turn=entries[at].in_turn)
        elif entries[at].in_turn:
            entry = self._entry(self._card_before(entries, at), seat, typed)
        else:
            entry = self._copied_box(seat, typed.place, self._points(typed))
        return Move(f"mend {self._text(entry)}"), with_entry(entries, at, entry)

    def _cells(self, own: Entries) -> Iterator[tuple[str, str]]:
        for entry in own:
            flags = ["extra"] * entry.extra + ["copied"] * (not entry.in_turn)
            dice = ["".join(map(str, entry.dice))] * bool(entry.dice)
            yield str(entry.place), " ".join([str(entry.points), *dice, *flags])

    def _put(self, state: PadState, seat: int, cell: str, value: str) -> Entries:
        entries = state.entries
        place = parse_number(cell, _EXTRAS, len(self.ruleset.boxes) - 1, msg("The box"))
        at = next((at for at, e in enumerate(entries) if (e.seat, e.place) == (seat, place)), None)
        at = len(entries) if at is None else at
        if value == EMPTY:
            return with_entry(entries, at, None)
        figure, *more = value.split()
        points = parse_number(figure, 0, 9999, msg("The points"))
        if place == _EXTRAS:
            return with_entry(entries, at, self._copied_extra(seat, points, self.ruleset.extra))
        entry = self._copied_box(seat, place, points)
        is_extra = "extra" in more and points in possible_extras(self.ruleset, place)
        entry = entry._replace(extra=is_extra, in_turn="copied" not in more)
        # The review grades dice against the card, so they are kept only if they still fit it.
        with suppress(UnreadableError, IllegalMoveError):
            dice = parse_dice("".join(filter(str.isdecimal, more)), self.ruleset.dice)
            thrown = self._entry(self.card(entries[:at], seat), seat, TypedEntry(place, dice=dice))
            entry = thrown if thrown._replace(dice=()) == entry else entry
        return with_entry(entries, at, entry)

    def is_possible_total(self, total: int) -> bool:
        return total in possible_totals(self.ruleset)

    def _filled(self, entries: Entries, seat: int, place: int) -> int:
        for at, entry in enumerate(entries):
            if (entry.seat, entry.place) == (seat, place):
                return at
        title = self.ruleset.boxes[place].title
        raise IllegalMoveError(msg("{box} is still open, so there is nothing to mend.", box=title))

    def _card_before(self, entries: Entries, at: int) -> Card:
        """The card that an entry was made on."""
        card, place = self.card(entries[:at], entries[at].seat), entries[at].place
        if self.ruleset.in_order:  # A box above it may have been cleared since.
            above, boxes = self.ruleset.above(place), enumerate(card.boxes)
            return Card(tuple(points or 0 if box in above else points for box, points in boxes))
        return card

    def _card_for_late_extra(self, entries: Entries, at: int) -> Card | None:
        """The card to check an entry against if the players say that it was a further five alike.

        The order of the entries cannot show this if the five-alike box was written down later, or
        if the card was copied. In all other cases this returns None.
        """
        rules, entry = self.ruleset, entries[at]
        now, own = self.card(entries, entry.seat), rules.five_alike_place
        if own is None or own == entry.place or now.boxes[own] is None:
            return None
        if not entry.in_turn:
            return Card(replaced(now.boxes, entry.place, None))
        before = self._card_before(entries, at).boxes
        return Card(replaced(before, own, now.boxes[own])) if before[own] is None else None

    def _open_places(self, card: Card) -> list[int]:
        no_five_alike = tuple(range(1, self.ruleset.dice + 1))
        return list(self.ruleset.offers(card, no_five_alike))

    def _entry(self, card: Card, seat: int, typed: TypedEntry) -> Entry:
        rules, place, dice = self.ruleset, typed.place, tuple(sorted(typed.dice))
        box = rules.boxes[place]
        if card.boxes[place] is not None:
            filled = msg("{box} already holds {points}.", box=box.title, points=card.boxes[place])
            raise IllegalMoveError(joined([filled, msg("Choose an open box, or mend that one.")]))
        if dice or place not in self._open_places(card):
            state = YachtState((card,), dice or tuple(range(1, rules.dice + 1)), 0)
            self.game.check(state, Score(box.name))
            return Entry(
                seat, rules.offers(card, dice)[place], place, dice, rules.is_extra(card, dice)
            )
        points, as_extra = self._points(typed), five_alike_points(rules, card, place)
        if typed.extra and points not in as_extra:
            raise IllegalMoveError(self._why_no_extra(card, place, as_extra))
        if points not in plain_points(rules, place) | as_extra:
            raise self._impossible(place, points, plain_points(rules, place) | as_extra)
        sure = points in as_extra - points_without_five_alike(rules, place)
        return Entry(seat, points, place, extra=typed.extra or sure)

    def _points(self, typed: TypedEntry) -> int:
        box = self.ruleset.boxes[typed.place]
        if typed.dice:
            return box.points(typed.dice)
        if typed.points is not None:
            return typed.points
        if isinstance(box.worth, int):
            return box.worth
        most = max(plain_points(self.ruleset, typed.place))
        raise UnreadableError(
            msg(
                "Give its points or the dice too, such as {box} {points}.",
                box=box_words(box.name),
                points=most,
            )
        )

    def _impossible(self, place: int, points: int, possible: Iterable[int]) -> UnreadableError:
        title = self.ruleset.boxes[place].title
        return UnreadableError(
            msg(
                "{box} cannot hold {points}: it takes {values}.",
                box=title,
                points=points,
                values=listed(_in_spans(possible), "or"),
            )
        )

    def _why_no_extra(self, card: Card, place: int, possible: set[int]) -> str:
        rules = self.ruleset
        five, box = number_word(rules.alike), box_words(rules.boxes[place].name)
        if not (rules.joker or rules.extra):
            return msg("These rules have no joker and no extra for {five} alike.", five=five)
        if rules.five_alike_points(card) is None:
            return msg(
                "A further {five} alike counts only once their own box is filled.", five=five
            )
        if not possible:
            return msg(
                "The joker's rules do not let {five} alike go in {box} now.", five=five, box=box
            )
        values = listed(sorted(possible), "or")
        return msg(
            "A further {five} alike gives {values} in {box}.", five=five, values=values, box=box
        )

    def _copied(self, state: PadState, seat: int, figures: list[str]) -> tuple[Move, Entries]:
        rules = self.ruleset
        if any(entry.seat == seat for entry in state.entries):
            raise IllegalMoveError(msg("A whole card can only be copied onto a blank one."))
        if len(figures) != len(rules.boxes) + 1:
            raise UnreadableError(
                msg(
                    "A card is the points of its {boxes} boxes, and then its extra.",
                    boxes=len(rules.boxes),
                )
            )
        *points, extra = (parse_number(each, 0, 9999, msg("The points")) for each in figures)
        entries = [self._copied_box(seat, place, each) for place, each in enumerate(points)]
        pays = rules.extra if rules.five_alike_points(Card(tuple(points))) else 0
        entries += [self._copied_extra(seat, extra, pays)] if extra else []
        return Move(card_entry(points, extra)), (*state.entries, *entries)

    def _copied_extra(self, seat: int, extra: int, pays: int) -> Entry:
        rules = self.ruleset
        if not pays or extra % pays or extra >= pays * len(rules.boxes):
            raise UnreadableError(
                msg(
                    "This card cannot have {points} for extra {five} alike.",
                    points=extra,
                    five=number_word(rules.alike),
                )
            )
        return Entry(seat, extra, _EXTRAS, in_turn=False)

    def _copied_box(self, seat: int, place: int, points: int) -> Entry:
        if points not in (possible := possible_points(self.ruleset, place)):
            raise self._impossible(place, points, possible)
        return Entry(seat, points, place, in_turn=False)

    def _text(self, entry: Entry) -> str:
        box = self.ruleset.boxes[entry.place].name
        if entry.dice:
            return f"{box} {''.join(map(str, entry.dice))}"
        return f"{box} {entry.points}" + " extra" * entry.extra

    def words(self, entry: Entry) -> str:
        box = box_words(self.ruleset.boxes[entry.place].name)
        if entry.extra:
            return msg("{points} in {box} as a further five alike", points=entry.points, box=box)
        return msg("{points} in {box}", points=entry.points, box=box)

    def narrate_entry(
        self, entry: Entry, player: str, before: YachtState, after: YachtState
    ) -> str:
        box = self.ruleset.boxes[entry.place].name
        was, now = before.cards[entry.seat], after.cards[entry.seat]
        total = self.game.scores(after)[entry.seat]
        return narration.scored(self.ruleset, player, box, entry.points, was, now, total)

    def start_of_turn(self, state: PadState, seat: int) -> tuple[Yacht, YachtState, Sequence[int]]:
        seats = self.playing(state.left)
        game = self.game.for_seats(seats)
        cards = tuple(state.cards[at] for at in seats)
        return game, YachtState(cards, (), self.ruleset.rolls, seats.index(seat)), seats

    def offers(self, state: PadState, seat: int, dice: Dice) -> dict[str, int]:
        """What some dice would score in each box where a seat may put them."""
        return self.game.offers(YachtState(state.cards, dice, 0, seat))

    def points_by_roll(self) -> PointsByRoll:
        rules, full = self.ruleset, Card((0,) * len(self.ruleset.boxes))
        rolls = {"".join(map(str, dice)): dice for dice in every_roll(rules.dice)}
        return {
            "points": {
                roll: [rules.points(dice)[place] for place in rules.printed_places]
                for roll, dice in rolls.items()
            },
            "five_alike": [roll for roll, dice in rolls.items() if rules.is_extra(full, dice)],
        }

    def completions(self, state: PadState) -> list[str]:
        return [box_to_type(box.name) for box in self.ruleset.printed]

    def scene(self, state: PadState, last: Step[PadState] | None = None) -> YachtPadScene:
        rules, newest = self.ruleset, last and changed_entries(last)[1]
        scored: EnteredBox | None = None
        if newest and newest.place != _EXTRAS:
            scored = {"seat": newest.seat, "box": rules.boxes[newest.place].name}
        open_boxes = max(state.cards[seat].boxes.count(None) for seat in self.playing(state.left))
        return {
            **layout(rules),
            "values": {box: sorted(plain_points(rules, at)) for box, at in rules.places.items()},
            "five_alike": five_alike.on_any_card(rules),
            "cards": [self._card_scene(state, seat) for seat in range(self.seats)],
            "no_score": sorted(state.no_score),
            "last": scored,
            "round": len(rules.boxes) - max(open_boxes - 1, 0),
            "par": self._par,
            "doubtful_extras": self.doubtful_extras(last) if last else [],
        }

    @cached_property
    def _par(self) -> dict[str, int]:
        rules = self.ruleset
        if not rules.bonus or not rules.upper_places:
            return {}
        of_each, rest = divmod(rules.bonus_at, sum(rules.upper_places))
        shares = {rules.boxes[at].name: of_each * face for face, at in rules.upper_places.items()}
        return {} if rest else shares

    def _card_scene(self, state: PadState, seat: int) -> PadCardView:
        rules, card = self.ruleset, state.cards[seat]
        names, is_gone = list(rules.places), seat in state.left - state.after_end
        own = tuple(entry for entry in state.entries if entry.seat == seat)
        needed = max(rules.bonus_at - rules.upper(card), 0)
        open_faces = [face for face, at in rules.upper_places.items() if card.boxes[at] is None]
        return {
            **card_scene(rules, card, self.head_starts[seat]),
            **self.column_status(state, seat),
            "to_bonus": needed if rules.bonus else None,
            "par": {
                box: points - par
                for box, par in self._par.items()
                if (points := card.boxes[rules.places[box]]) is not None
            },
            "bonus_in_reach": bool(rules.bonus) and needed <= rules.dice * sum(open_faces),
            "open": [] if is_gone else [names[place] for place in self._open_places(card)],
            "five_alike": _five_alike_choices(self, own) if rules.joker or rules.extra else {},
            "starred": [names[entry.place] for entry in own if entry.extra],
            "copied_extra": sum(entry.points for entry in own if entry.place == _EXTRAS),
        }

    def five_alike_choices(self, own: Entries) -> dict[str, list[FiveAlikeChoice]]:
        """For each box of one seat's entries, what a further five alike may put there."""
        rules = self.ruleset
        now = self.card(own, own[0].seat) if own else rules.blank_card()
        found = {place: five_alike.choices(rules, now, place) for place in self._open_places(now)}
        for at, entry in enumerate(own):
            if entry.place != _EXTRAS:
                late = self._card_for_late_extra(own, at)
                card = late or self._card_before(own, at)
                found[entry.place] = five_alike.choices(rules, card, entry.place, knows=not late)
        return {rules.boxes[place].name: choices for place, choices in found.items() if choices}

    def doubtful_extras(self, step: Step[PadState]) -> list[DoubtfulExtra]:
        """If a step scored the five-alike box: the earlier entries that need five alike.

        Those earn the extra points if they were in fact thrown later, so the pad asks the players.
        """
        rules, new, entries = self.ruleset, changed_entries(step)[1], step.after.entries
        if not (rules.extra and new and new.points and new.place == rules.five_alike_place):
            return []
        return [
            {"box": rules.boxes[entry.place].name, "points": entry.points}
            for at, entry in enumerate(entries)
            if entry.seat == step.seat and entry.in_turn and not entry.extra
            if (card := self._card_for_late_extra(entries, at))
            and entry.points in five_alike_points(rules, card, entry.place)
            and entry.points not in points_without_five_alike(rules, entry.place)
        ]

    def figures(self, steps: Sequence[Step[PadState]], seat: int) -> list[tuple[str, int]]:
        return narration.card_figures(
            self.ruleset, steps[-1].after.cards[seat], self.head_starts[seat]
        )


def _in_spans(values: Iterable[int]) -> Iterator[object]:
    """Numbers in order, with four or more in a row shortened to "5 to 30"."""
    for _, numbered in groupby(enumerate(sorted(values)), lambda each: each[1] - each[0]):
        row = [value for _, value in numbered]
        yield from [msg("{low} to {high}", low=row[0], high=row[-1])] if len(row) > 3 else row


# Cached because an entry changes only one card, and every scene shows all of them.
_five_alike_choices = lru_cache(64)(YachtPad.five_alike_choices)
