"""Subclasses such as a user might write, each of which changes one rule or none."""

from rollwise import Pig, Race
from rollwise.games.game import ROLL, replaced
from rollwise.games.pig import HOLD, PigState


class SixBusts(Pig):
    def advance(self, state, move, dice):
        return super().advance(state, move, (1,) if dice == (6,) else dice)


class SixCountsDouble(Pig):
    def advance(self, state, move, dice):
        return super().advance(state, move, (12,) if dice == (6,) else dice)


class TwoDice(Pig):
    """One 1 loses the turn score, and two lose the total as well."""

    def dice_needed(self, state, move):
        return 2 * super().dice_needed(state, move)

    def advance(self, state, move, dice):
        if dice == (1, 1):
            state = state._replace(totals=replaced(state.totals, state.to_move, 0))
        return super().advance(state, move, (1,) if 1 in dice else (sum(dice),))


class HoldFromTen(Pig):
    def legal_moves(self, state):
        legal = super().legal_moves(state)
        return legal if state.turn_score >= 10 else legal[:1]


class UnluckyThirteen(Pig):
    def advance(self, state, move, dice):
        unlucky = move == ROLL and state.turn_score + dice[0] == 13
        return super().advance(state, move, (1,) if unlucky else dice)


class ExactGoal(Pig):
    def advance(self, state, move, dice):
        if move == HOLD and state.totals[state.to_move] + state.turn_score > self.goal:
            return super().advance(state, ROLL, (1,))
        return super().advance(state, move, dice)


class KnockBack(Pig):
    """Banking an opponent's very total sends them back to 0. The rule is in `play`."""

    def play(self, state, move, dice=()):
        after, seat = super().play(state, move, dice), state.to_move
        if move != HOLD:
            return after
        mine = after.totals[seat]
        totals = tuple(0 if total == mine else total for total in after.totals)
        return after._replace(totals=replaced(totals, seat, mine))


class HeadStart(Pig):
    def start(self):
        return PigState((0, 5))


class LowestWins(Pig):
    def scores(self, state):
        return tuple(-total for total in state.totals)


class NewOption(Pig):
    """The option does nothing that playing could reveal, but the solver cannot know that."""

    new = True

    @property
    def rules(self):
        return {**super().rules, "new": self.new}


class NewOptionOff(NewOption):
    new = False


class Counted(Pig):
    moves = 0

    def advance(self, state, move, dice):
        self.moves += 1
        return super().advance(state, move, dice)


class HolesSendOut(Race):
    def moved(self, pawn, die):
        return None if self.landing(pawn, die) in self.holes else super().moved(pawn, die)


class Bumping(Race):
    """Landing on another pawn sends it out."""

    def advance(self, state, move, dice):
        after, seat = super().advance(state, move, dice), state.to_move
        mine = after.pawns[seat]
        pawns = tuple(None if pawn == mine else pawn for pawn in after.pawns)
        return after._replace(pawns=replaced(pawns, seat, mine))


class SixRollsAgain(Race):
    def advance(self, state, move, dice):
        after = super().advance(state, move, dice)
        again = dice == (6,) and after.to_move is not None
        return after._replace(to_move=state.to_move) if again else after


class NeverIn(Race):
    def moved(self, pawn, die):
        return pawn and super().moved(pawn, die)


class Renamed(Race):
    title = "Our race"
