"""Which habit lies behind an error in Yacht, from the position, the move and the best move.

The first that fits is taken. `error_kinds` has their words, and docs/reference/training.md lists
them.
"""

from collections import Counter

from rollwise.games.game import Move
from rollwise.games.parsing import FACES, Dice
from rollwise.games.yacht import Yacht, YachtState
from rollwise.games.yacht.boxes import Alike, Anything, Box, Run, split_worth
from rollwise.games.yacht.moves import Keep, Score

#: A die from this face up beats the average throw.
_HIGH = 4
#: A turn that scores less than this has failed.
_LITTLE = 10


def kind_of(game: Yacht, state: YachtState, move: Move, best: Move) -> str:
    turn = _Turn(game, state)
    box = turn.box(move)
    if box and isinstance(box.patterns[0], Anything):
        return "chance-early"
    if box and isinstance(best, Keep):
        return "stopping-early"
    if box and not turn.offers[box.name] and turn.has_failed(best):
        return "wrong-strike"
    mine, wanted = turn.for_a_straight(move), turn.for_a_straight(best)
    if mine and not wanted and not box:
        return "chasing-straight"
    if wanted and not mine:
        return "missing-straight"
    if right := turn.box(best):
        if box:
            return _other_box(turn, box, right)
        return "spending-rolls" if game.ruleset.saved_rolls else "rolling-on"
    assert isinstance(move, Keep)
    assert isinstance(best, Keep)
    if mine:
        return _other_straight(set(move.faces), set(best.faces))
    return _other_keep(turn, move.faces, best.faces)


class _Turn:
    """What the habits ask about a position."""

    def __init__(self, game: Yacht, state: YachtState) -> None:
        self.rules, self.card, self.dice = game.ruleset, state.card, state.dice
        self.offers = game.offers(state)
        boxes = zip(self.rules.boxes, self.card.boxes, strict=True)
        self.open = [box for box, points in boxes if points is None]
        self.open_faces = {box.face for box in self.open if box.face}

    def box(self, move: Move) -> Box | None:
        return self.rules.box(move.box) if isinstance(move, Score) else None

    def has_failed(self, best: Move) -> bool:
        """Whether even the best box gets little."""
        assert isinstance(best, Score)
        return self.offers[best.box] < _LITTLE

    def for_a_straight(self, move: Move) -> bool:
        """Whether a move scores a straight, or keeps three or more faces of one that is open."""
        if box := self.box(move):
            return isinstance(box.patterns[0], Run) and bool(box.points(self.dice))
        assert isinstance(move, Keep)
        kept, needs = set(move.faces), (box.patterns[0] for box in self.open)
        return 3 <= len(kept) == len(move.faces) and any(
            kept <= set(range(first, first + (run.length if run.first else max(run.length, 5))))
            for run in needs
            if isinstance(run, Run)
            for first in ([run.first] if run.first else FACES)
        )

    @property
    def bonus_in_play(self) -> bool:
        rules = self.rules
        most = rules.dice * sum(self.open_faces)
        return bool(rules.bonus) and 0 < rules.bonus_at - rules.upper(self.card) <= most

    @property
    def needs_two_sets(self) -> bool:
        needs = (box.patterns[0] for box in self.open)
        return any(isinstance(each, Alike) and len(each.sizes) > 1 for each in needs)

    @property
    def adds_up_all_dice(self) -> bool:
        return any(split_worth(box.worth)[0] == "all" for box in self.open)

    def collects(self, kept: Dice) -> bool:
        """Whether the dice are all of one face, whose box is open."""
        return len(set(kept)) == 1 and kept[0] in self.open_faces

    def over_par(self, box: Box) -> float:
        """How far a score beats its box's share of what the bonus needs.

        The extra 0.5 ranks an upper box that just meets its share above a lower box, which gives 0.
        """
        if not box.face:
            return 0
        share = box.face * self.rules.bonus_at / sum(self.rules.upper_places)
        return self.offers[box.name] - share + 0.5


def _other_box(turn: _Turn, used: Box, right: Box) -> str:
    if turn.bonus_in_play and turn.over_par(right) > turn.over_par(used):
        return "neglecting-bonus"
    if _dice_asked(right, turn.dice) > max(_dice_asked(used, turn.dice), 2):
        return "missing-hard-box"
    got, offered = turn.offers[used.name], turn.offers[right.name]
    if got == offered:
        return "equal-points"
    return "grabbing-points" if got > offered else "leaving-points"


def _dice_asked(box: Box, dice: Dice) -> int:
    """How many of the dice had to match to make a box. An upper box or chance asks for none."""
    return 0 if box.face or isinstance(box.patterns[0], Anything) else len(box.fit(dice))


def _other_straight(kept: set[int], right: set[int]) -> str:
    if kept < right:
        return "breaking-straight"
    ends = {FACES[0], FACES[-1]}
    return "straight-end" if kept - right <= ends and not (right - kept) & ends else "wrong-keep"


def _other_keep(turn: _Turn, kept: Dice, right: Dice) -> str:
    if turn.bonus_in_play and len(right) > 1 and turn.collects(right) and not turn.collects(kept):
        return "neglecting-bonus"
    extra, dropped = Counter(kept) - Counter(right), Counter(right) - Counter(kept)
    if _sets(right) > 1 and _sets(kept) < 2 and not extra and turn.needs_two_sets:
        return "breaking-pairs"
    if _sets(kept) > 1 and _sets(right) < 2 and len(right) < len(kept):
        return "holding-pairs"
    if kept and set(kept).isdisjoint(right):
        return _other_faces(turn, kept, right)
    if not dropped and all(kept.count(face) == 1 for face in extra):
        return "spare-die"
    if not extra and any(right.count(face) > 1 for face in dropped):
        return "breaking-set"
    unmatched = all(face >= _HIGH and turn.dice.count(face) == 1 for face in dropped)
    if not extra and unmatched and turn.adds_up_all_dice:
        return "dropping-high-die"
    return "wrong-keep"


def _other_faces(turn: _Turn, kept: Dice, right: Dice) -> str:
    """The best move keeps none of the faces that were kept."""
    is_filled = len(set(kept)) == 1 and kept[0] in turn.rules.upper_places.keys() - turn.open_faces
    if is_filled and turn.open_faces and turn.open_faces.issuperset(right):
        return "filled-number"
    is_lower = all(face > max(kept) for face in right)
    if is_lower and len(kept) == len(right) > 1 and len({*kept, *right}) == 2:
        return "lower-pair"
    # Three alike are a fair start, so giving them up is for a draw, and not for higher dice.
    is_low = max(kept) < _HIGH and (len(kept) < 3 or len(set(right)) < 2)
    return "low-dice" if is_lower and is_low else "wrong-keep"


def _sets(dice: Dice) -> int:
    """How many faces show twice or more."""
    return sum(dice.count(face) > 1 for face in set(dice))
