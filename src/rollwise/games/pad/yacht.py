"""Yacht's pad: reading each entry, and checking it against the player's card."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import ClassVar

from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import Move, Step
from rollwise.games.pad.box_points import (
    plain_points,
    points_as_extra,
    points_without_five_alike,
    possible_extras,
    possible_points,
    possible_totals,
)
from rollwise.games.pad.pad import (
    EMPTY,
    Entries,
    Entry,
    Pad,
    PadState,
    with_entry,
)
from rollwise.games.pad.yacht_cards import (
    EXTRAS,
    card_before,
    card_for_late_extra,
    card_of,
    open_places,
)
from rollwise.games.pad.yacht_entry import TypedEntry, parse_entry
from rollwise.games.pad.yacht_scene import YachtPadScene, pad_scene
from rollwise.games.parsing import Dice, parse_dice, parse_number, spaced
from rollwise.games.yacht import Yacht, YachtState, narration
from rollwise.games.yacht.box_names import parse_box
from rollwise.games.yacht.moves import Score
from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.games.yacht.titles import box_to_type, box_words, number_word
from rollwise.text.messages import joined, listed, msg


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

    def position(self, entries: Entries, left: frozenset[int]) -> YachtState:
        cards = tuple(card_of(self.ruleset, entries, seat) for seat in range(self.seats))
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
        if typed.extra and (card := card_for_late_extra(rules, entries, at)):
            # Drop the dice, or the review would grade them against the card of a different turn.
            entry = self._entry(card, seat, typed)._replace(dice=(), in_turn=entries[at].in_turn)
        elif entries[at].in_turn:
            entry = self._entry(card_before(rules, entries, at), seat, typed)
        else:
            entry = self._copied_box(seat, typed.place, self._points(typed))
        return Move(f"mend {self._text(entry)}"), with_entry(entries, at, entry)

    def _cells(self, own: Entries) -> Iterator[tuple[str, str]]:
        for entry in own:
            flags = ["extra"] * entry.extra + ["copied"] * (not entry.in_turn)
            dice = ["".join(map(str, entry.dice))] * bool(entry.dice)
            yield str(entry.place), " ".join([str(entry.points), *dice, *flags])

    def _put(self, state: PadState, seat: int, cell: str, value: str) -> Entries:
        rules, entries = self.ruleset, state.entries
        place = parse_number(cell, EXTRAS, len(rules.boxes) - 1, msg("The box"))
        at = _index_of(entries, seat, place)
        if value == EMPTY:
            return with_entry(entries, at, None)
        figure, *more = value.split()
        points = parse_number(figure, 0, 9999, msg("The points"))
        if place == EXTRAS:
            return with_entry(entries, at, self._copied_extra(seat, points, rules.extra))
        entry = self._copied_box(seat, place, points)
        is_extra = "extra" in more and points in possible_extras(rules, place)
        entry = entry._replace(extra=is_extra, in_turn="copied" not in more)
        # The review grades dice against the card, so they are kept only if they still fit it.
        with suppress(UnreadableError, IllegalMoveError):
            dice = parse_dice("".join(filter(str.isdecimal, more)), rules.dice)
            thrown = self._entry(
                card_of(rules, entries[:at], seat), seat, TypedEntry(place, dice=dice)
            )
            entry = thrown if thrown._replace(dice=()) == entry else entry
        return with_entry(entries, at, entry)

    def is_possible_total(self, total: int) -> bool:
        return total in possible_totals(self.ruleset)

    def _filled(self, entries: Entries, seat: int, place: int) -> int:
        if (at := _index_of(entries, seat, place)) < len(entries):
            return at
        title = self.ruleset.boxes[place].title
        raise IllegalMoveError(msg("{box} is still open, so there is nothing to mend.", box=title))

    def _entry(self, card: Card, seat: int, typed: TypedEntry) -> Entry:
        rules, place, dice = self.ruleset, typed.place, tuple(sorted(typed.dice))
        box = rules.boxes[place]
        if card.boxes[place] is not None:
            filled = msg("{box} already holds {points}.", box=box.title, points=card.boxes[place])
            raise IllegalMoveError(joined([filled, msg("Choose an open box, or mend that one.")]))
        if dice or place not in open_places(rules, card):
            state = YachtState((card,), dice or tuple(range(1, rules.dice + 1)), 0)
            self.game.check(state, Score(box.name))
            return Entry(
                seat, rules.offers(card, dice)[place], place, dice, rules.is_extra(card, dice)
            )
        points, as_extra = self._points(typed), points_as_extra(rules, card, place)
        if typed.extra and points not in as_extra:
            raise IllegalMoveError(self._why_no_extra(card, place, as_extra))
        if points not in plain_points(rules, place) | as_extra:
            raise self._impossible(place, points, plain_points(rules, place) | as_extra)
        needs_five_alike = points in as_extra - points_without_five_alike(rules, place)
        return Entry(seat, points, place, extra=typed.extra or needs_five_alike)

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
        if rules.in_five_alike_box(card) is None:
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
        if state.entries_of(seat):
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
        pays = rules.extra if rules.in_five_alike_box(Card(tuple(points))) else 0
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
        return Entry(seat, extra, EXTRAS, in_turn=False)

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

    def completions(self, state: PadState) -> list[str]:
        return [box_to_type(box.name) for box in self.ruleset.printed]

    def scene(self, state: PadState, last: Step[PadState] | None = None) -> YachtPadScene:
        return pad_scene(self, self.ruleset, state, last)

    def figures(self, steps: Sequence[Step[PadState]], seat: int) -> list[tuple[str, int]]:
        return narration.card_figures(
            self.ruleset, steps[-1].after.cards[seat], self.head_starts[seat]
        )


def _index_of(entries: Entries, seat: int, place: int) -> int:
    """The index of a seat's entry in one box. If it has none, the index past the last entry."""
    found = (at for at, entry in enumerate(entries) if (entry.seat, entry.place) == (seat, place))
    return next(found, len(entries))


def _in_spans(values: Iterable[int]) -> Iterator[object]:
    """Numbers in order, with four or more in a row shortened to "5 to 30"."""
    for _, numbered in groupby(enumerate(sorted(values)), lambda each: each[1] - each[0]):
        row = [value for _, value in numbered]
        yield from [msg("{low} to {high}", low=row[0], high=row[-1])] if len(row) > 3 else row
