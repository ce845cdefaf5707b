"""Yacht in the lab."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from rollwise.coach import Coach, coach_for
from rollwise.coach.bots import LEVELS
from rollwise.games.errors import UnreadableError
from rollwise.games.game import ROLL, Move, rotated
from rollwise.games.parsing import FACES, parse_word, spaced
from rollwise.games.yacht import Yacht, YachtState
from rollwise.games.yacht.boxes import every_roll
from rollwise.games.yacht.moves import Keep, Score
from rollwise.games.yacht.rulesets import Card
from rollwise.lab.games.adapter import RANDOM, Adapter, FastPath
from rollwise.solvers.rule_checks import has_unknown_rule
from rollwise.text.messages import listed, plural

if TYPE_CHECKING:
    from rollwise.lab.games.batch import Batch
    from rollwise.solvers.arrays import Floats, Ints

#: The level that is called `best` at a table. It solves an endgame in every game, which is too slow
#: for it to be the lab's `best`.
TO_WIN = "best-to-win"
#: Totals are observed up to here, which no rule set reaches without house points.
HIGHEST_TOTAL = 2000
#: The options that only change the `ruleset` in ways that the fast path follows. With any other
#: in force, games are played by the plain rules.
_KNOWN_RULES = (
    *("rules", "name", "dice", "drop", "boxes", "points", "five_alike_house", "four_alike_pairs"),
    *("joker", "extra", "bonus", "bonus_at", "rolls", "saved_rolls", "in_order", "order"),
)


class YachtAdapter(Adapter[YachtState]):
    game: Yacht

    @cached_property
    def _alone(self) -> Yacht:
        return Yacht.from_rules(self.game.rules, 1)

    @property
    def coach(self) -> Coach[YachtState, Any]:
        """Solitaire's coach, who looks only at the mover's card and so plays for points."""
        return coach_for(self._alone)

    @cached_property
    def _is_modelled(self) -> bool:
        """Whether the fast paths, which use the solitaire values alone, can follow these rules."""
        return not has_unknown_rule(self.game, Yacht(), _KNOWN_RULES) and self.coach.has_solver

    def describe(self, state: YachtState) -> str:
        rules, totals, seat = self.game.ruleset, self.game.scores(state), state.to_move
        assert seat is not None
        mine, *theirs = rotated(totals, seat)
        boxes = [
            box.name for box in rules.printed if state.card.boxes[rules.places[box.name]] is None
        ]
        parts = [
            f"dice {spaced(sorted(state.dice))}" if state.dice else "no dice yet",
            plural("{count} roll left", "{count} rolls left", state.rolls_left),
            "every box open" if len(boxes) == len(rules.boxes) else f"{listed(boxes)} open",
            *[f"upper {rules.upper(state.card)}"] * bool(rules.bonus),
            f"total {mine}" + (f" against {listed(theirs)}" if theirs else ""),
        ]
        return "; ".join(parts)

    def parse_level(self, text: object) -> str:
        return parse_word(text, (*LEVELS, TO_WIN, RANDOM), "yacht bot")

    def bot(self, level: str) -> Callable[[YachtState], Move]:
        return coach_for(self.game).bots.at_level("best") if level == TO_WIN else super().bot(level)

    def notes(self, levels: Sequence[str]) -> list[str]:
        if not self.coach.has_solver:
            return super().notes(["best" if level == TO_WIN else level for level in levels])
        notes = {
            "best": "Here best plays for the most points on average. The bot that you meet at a "
            f"table watches the other cards too: it is {TO_WIN}, and far slower.",
            TO_WIN: f"{TO_WIN} plays for the win, by estimates where exact chances are not to "
            "hand. Solving the whole two-player game changes a few of its moves.",
        }
        found = [note for level, note in notes.items() if level in levels and self.game.seats > 1]
        estimated = (
            "These rules are not solved whole, so bots play by estimates until near the end."
        )
        return found if self.coach.exact else [*found, estimated]

    def fast_path(self, levels: Sequence[str]) -> FastPath[YachtState] | None:
        if set(levels) != {"best"} or not self._is_modelled:
            return None
        self.coach.solver.prepare()
        rules, solved = self.game.ruleset, self.coach.solver.solved

        def after_turn(card: Card, dice: Iterator[int]) -> Card:
            best, showing = solved.turn(card).best, tuple(islice(dice, rules.dice))
            rolls_left = rules.rolls + card.saved - 1
            while isinstance(move := best(showing, rolls_left), Keep):
                showing = (*move.faces, *islice(dice, rules.dice - len(move.faces)))
                rolls_left -= 1
            return rules.scored(card, showing, rules.places[move.box], rolls_left)

        def play(dice: Iterator[int]) -> YachtState:
            cards = list(self.game.start().cards)
            for _ in rules.boxes:
                cards = [after_turn(card, dice) for card in cards]
            return YachtState(tuple(cards), (), rules.rolls, None)

        return play

    def actions(self) -> tuple[Move, ...]:
        return self._actions

    @cached_property
    def _actions(self) -> tuple[Move, ...]:
        rules = self.game.ruleset
        kept = (k for size in range(rules.dice) for k in every_roll(size))
        return (ROLL, *(Keep(faces, rules.dice) for faces in kept), *map(Score, rules.places))

    def observe(self, state: YachtState, seat: int) -> Sequence[int]:
        rules = self.game.ruleset
        seen = [*map(state.dice.count, FACES), state.rolls_left]
        for card in rotated(state.cards, seat):
            seen += [points is None for points in card.boxes]
            seen += (
                min(rules.upper(card), rules.bonus_at),
                bool(rules.in_five_alike_box(card)),
                min(rules.total(card), HIGHEST_TOTAL),
                *[card.saved] * rules.saved_rolls,
            )
        return (*seen, state.to_move == seat)

    def highest(self) -> Sequence[int]:
        rules = self.game.ruleset
        saved = rules.most_saved(len(rules.boxes))
        card = [1] * len(rules.boxes) + [rules.bonus_at, 1, HIGHEST_TOTAL] + [saved] * bool(saved)
        return (*[rules.dice] * len(FACES), rules.rolls + saved, *card * self.game.seats, 1)

    def observed(self) -> Sequence[str]:
        rules = self.game.ruleset
        card = [f"open_{box}" for box in rules.places] + ["upper", "five_alike", "total"]
        card += ["saved"] * rules.saved_rolls
        theirs = (f"{name}_{place}" for place in range(1, self.game.seats) for name in card)
        return (*(f"dice_{face}" for face in FACES), "rolls_left", *card, *theirs, "to_move")

    def decode(self, seen: Sequence[int]) -> YachtState:
        """A state with just the mover's card. Its points are made up, but give the same future."""
        rules, first = self.game.ruleset, len(FACES) + 1
        dice = tuple(face for face, count in zip(FACES, seen, strict=False) for _ in range(count))
        boxes = [None if is_open else 0 for is_open in seen[first : first + len(rules.boxes)]]
        upper, five_alike, total, saved = seen[first + len(boxes) :][:4]
        if 0 in boxes[: len(rules.upper_places)]:
            boxes[boxes.index(0)] = upper
        if five_alike and rules.five_alike_place is not None:
            boxes[rules.five_alike_place] = 1
        card = Card(tuple(boxes), total - rules.total(Card(tuple(boxes))))
        return YachtState((card._replace(saved=saved * rules.saved_rolls),), dice, seen[first - 1])

    def checked(self, state: Any) -> YachtState:
        found, rules = super().checked(state), self.game.ruleset
        if found.to_move is not None and not (
            len(found.dice) in (0, rules.dice)
            and set(found.dice) <= set(FACES)
            and None in found.card.boxes
            and (found.rolls_left < rules.rolls + found.card.saved) == bool(found.dice)
        ):
            raise UnreadableError(f"That state cannot arise: {self.describe(found)}.")
        return found

    def batch(self, size: int) -> "Batch[YachtState] | None":
        from rollwise.lab.games.yacht_batch import YachtBatch

        if self.game.seats > 1 or has_unknown_rule(self.game, Yacht(), _KNOWN_RULES):
            return None
        return YachtBatch(self.game.ruleset, self.actions(), size, self.highest())

    def _fill_move_values(self, table: "Floats", rows: "Ints", seen: "Ints") -> None:
        from rollwise.lab.games.yacht_values import positions_of
        from rollwise.solvers.yacht.bulk import move_values_for

        if self._is_modelled:
            solved = self.coach.solver.solved
            positions = positions_of(solved.outcomes, seen)
            move_values_for(solved, self.actions()).fill(table, rows, positions)
        else:
            super()._fill_move_values(table, rows, seen)
