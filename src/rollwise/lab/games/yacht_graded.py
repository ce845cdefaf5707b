"""Many games between Yacht's levels at once, a throw at a time, each as it would go alone.

The kernel values every game's moves, and `bots.slip` is followed on whole arrays of them. Where
float32 cannot rank two moves, or a joker may apply, the plain bot is asked instead.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rollwise.coach.base import pseudo_random
from rollwise.coach.yacht import bots
from rollwise.games.game import Move
from rollwise.games.parsing import FACES
from rollwise.games.yacht import YachtState
from rollwise.games.yacht.moves import keeps
from rollwise.games.yacht.rulesets import Card
from rollwise.lab.games.yacht_batch import FACE_CODES, roll_numbers
from rollwise.solvers.yacht.bulk import compiled_move_values
from rollwise.solvers.yacht.turn.layout import Solved
from rollwise.solvers.yacht.turn.outcomes import Floats, Ints, Outcomes

Flags = NDArray[np.bool_]
#: A level, and its plain bot.
Seat = tuple[str, Callable[[YachtState], Move]]


class _Written(str):
    """Stands in for what it is the `repr` of, which then need not be written out again."""

    __repr__ = str.__str__


class _Table:
    """The cards and the dice of many games."""

    def __init__(self, outcomes: Outcomes, seats: int, dice: Sequence[Iterator[int]]) -> None:
        self._outcomes, rules, count = outcomes, outcomes.ruleset, len(dice)
        most = seats * len(rules.boxes) * rules.rolls * rules.dice
        self._faces = np.frombuffer(b"".join(bytes(islice(d, most)) for d in dice), np.uint8)
        self._next_face = np.arange(count) * most
        self.cards = [[rules.blank_card()] * seats for _ in dice]
        self.written = [[_Written(repr(rules.blank_card()))] * seats for _ in dice]
        #: By seat and game, as `Outcomes.standing` gives them.
        self.shapes = np.full((seats, count), outcomes.all_open)
        self.uppers = np.zeros((seats, count), np.intp)
        self.dice = np.zeros((count, rules.dice), np.intp)

    def throw(self, games: Ints, kept: NDArray[np.int8]) -> None:
        """Keep so many dice of each face. As in `Keep.places`, the first of equal ones stay."""
        dice = self.dice[games]
        equal_before = np.zeros_like(dice)
        for place in range(dice.shape[1] - 1):
            equal_before[:, place + 1 :] += dice[:, place + 1 :] == dice[:, place, None]
        thrown = equal_before >= np.take_along_axis(kept, dice, 1)
        nth = thrown.cumsum(axis=1)
        fallen = self._faces[self._next_face[games, None] + nth - 1]
        self.dice[games] = np.where(thrown, fallen, dice)
        self._next_face[games] += nth[:, -1]

    def score(self, seat: int, places: Ints, points: Ints, by_the_rules: Flags) -> None:
        outcomes, rules = self._outcomes, self._outcomes.ruleset
        self.shapes[seat] -= 1 << places
        upper = self.uppers[seat] + points * (places < len(rules.upper_places))
        self.uppers[seat] = upper.clip(max=outcomes.bonus_at)
        entries = zip(places.tolist(), points.tolist(), by_the_rules.tolist(), strict=True)
        for game, (place, entry, is_special) in enumerate(entries):
            boxes, extra, _ = card = self.cards[game][seat]
            if is_special:
                card = rules.scored(card, tuple(self.dice[game].tolist()), place)
                self.shapes[seat, game], self.uppers[seat, game] = outcomes.standing(card)
            else:
                card = Card((*boxes[:place], entry, *boxes[place + 1 :]), extra)
            self.cards[game][seat], self.written[game][seat] = card, _Written(repr(card))


class GradedGames:
    """A move is a column: first the roll's keeps in the game's order, and then the boxes."""

    def __init__(self, solved: Solved) -> None:
        self._solved, self._outcomes = solved, solved.layout.outcomes
        rules, multisets = self._outcomes.ruleset, self._outcomes.multisets
        rolls = multisets.rolls
        self._roll_numbers = roll_numbers(rolls)
        self._first_box = width = max(len(keeps(dice)) for dice in rolls)
        boxes = {score: column for column, score in enumerate(self._outcomes.scores, width)}
        #: By roll, each move's column.
        self._columns: list[dict[Move, int]] = []
        #: By roll and column: a keep's index, the boxes that it is a try for, and its faces.
        self._keeps = np.full((len(rolls), width), -1)
        self._tries = np.zeros((len(rolls), width), np.int32)
        self._counts = np.zeros((len(rolls), width, len(FACES) + 1), np.int8)
        for roll, dice in enumerate(rolls):
            columns = {keep: column for column, keep in enumerate(keeps(dice))}
            self._columns.append(dict([*columns.items(), *boxes.items()]))
            for keep, column in columns.items():
                self._keeps[roll, column] = multisets.index[keep.faces] - len(rolls)
                self._counts[roll, column, 1:] = list(map(keep.faces.count, FACES))
            for place, box in enumerate(rules.boxes):
                tries = [columns[keep] for keep in bots.tries(dice, box.patterns[0])]
                self._tries[roll, tries] |= 1 << place
        self._points = np.array(list(map(rules.points, rolls)))
        self._is_made = (self._points > 0) & list(map(bots.is_all_or_nothing, rules.boxes))
        #: The rolls before this one may be extra five alike.
        self._first_plain = self._outcomes.arrays.first_plain * bool(self._outcomes.five_alike)
        #: Many times what float32 may be out by.
        self._too_close = 4e-6 * float(solved.values.max() + self._outcomes.arrays.gain.max())

    def play(self, seats: Sequence[Seat], dice: Sequence[Iterator[int]]) -> list[YachtState]:
        """The last position of a game for each stream of dice."""
        rules, table = self._outcomes.ruleset, _Table(self._outcomes, len(seats), dice)
        for seat in [*range(len(seats))] * len(rules.boxes):
            games, kept = np.arange(len(dice)), np.zeros((len(dice), len(FACES) + 1), np.int8)
            rolls, columns = np.zeros((2, len(dice)), np.intp)
            for left in reversed(range(rules.rolls)):
                if len(games):
                    table.throw(games, kept)
                    rolls[games] = self._roll_numbers[FACE_CODES[table.dice[games] - 1].sum(axis=1)]
                    columns[games] = self._choose(table, games, rolls[games], left, seat, seats)
                    games = games[columns[games] < self._first_box]
                    kept = self._counts[rolls[games], columns[games]]
            places = columns - self._first_box
            table.score(seat, places, self._points[rolls, places], rolls < self._first_plain)
        return [YachtState(tuple(cards), (), rules.rolls, None) for cards in table.cards]

    def _choose(
        self, table: _Table, games: Ints, rolls: Ints, left: int, seat: int, seats: Sequence[Seat]
    ) -> Ints:
        (level, bot), shapes = seats[seat], table.shapes[seat, games]
        values = self._values(shapes, table.uppers[seat, games], rolls, left)
        columns: Ints = values.argmax(axis=1)
        losses = np.take_along_axis(values, columns[:, None], 1) - values
        unsure = (losses < self._too_close).sum(axis=1) > 1

        def states(rows: Ints, cards: Sequence[Any]) -> Iterator[tuple[int, YachtState]]:
            some = zip(rows.tolist(), games[rows].tolist(), strict=True)
            for (row, game), dice in zip(some, table.dice[games[rows]].tolist(), strict=True):
                yield row, YachtState(tuple(cards[game]), tuple(dice), left, seat)

        if weaker := bots.LEVELS.get(level):
            tempting = self._tempting(losses, columns, rolls, left)
            unsure |= (tempting & (abs(losses - weaker.most_loss) < self._too_close)).any(axis=1)
            unsure |= (rolls < self._first_plain) & (shapes & self._outcomes.five_alike == 0)
            tempting &= (losses > 0) & (losses < weaker.most_loss)
            counts, slips = tempting.sum(axis=1), np.full(len(games), -1.0)
            for row, state in states(np.flatnonzero(counts * ~unsure), table.written):
                if pseudo_random(written := _Written(repr(state))) < weaker.slip_chance:
                    slips[row] = pseudo_random(written, weaker.most_loss)
            rows = np.flatnonzero(slips >= 0)
            nth = (slips[rows] * counts[rows]).astype(np.intp)
            columns[rows] = (tempting[rows].cumsum(axis=1) > nth[:, None]).argmax(axis=1)
        for row, state in states(np.flatnonzero(unsure), table.cards):
            columns[row] = self._columns[rolls[row]][bot(state)]
        return columns

    def _values(self, shapes: Ints, uppers: Ints, rolls: Ints, left: int) -> Floats:
        """Minus infinity where a move is not legal."""
        rolls_left, indexes = np.full(len(rolls), left), self._keeps[rolls]
        kept, boxes = compiled_move_values(self._solved, shapes, uppers, rolls, rolls_left)
        kept = np.where(indexes < 0, np.nan, np.take_along_axis(kept, indexes, 1))
        values: Floats = np.fmax(np.hstack([kept, boxes]), -np.inf)
        return values

    def _tempting(self, losses: Floats, best: Ints, rolls: Ints, left: int) -> Flags:
        """The legal moves that would tempt a person, whatever they cost."""
        offered, points = np.isfinite(losses[:, self._first_box :]), self._points[rolls]
        made = offered & self._is_made[rolls]
        tried = offered @ (1 << np.arange(offered.shape[1])) * ~made.any(axis=1)
        places = (best - self._first_box)[:, None]
        greedy = (places < 0) | (points >= np.take_along_axis(points, places.clip(0), 1))
        return np.hstack([self._tries[rolls] & tried[:, None] > 0, greedy & (made | (not left))])
