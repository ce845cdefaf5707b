"""Yacht's kinds of error. A kind's advice must fit every move that `habits` puts in that kind."""

from rollwise.coach.training.trainer import ErrorKind
from rollwise.text.messages import msg

KINDS = {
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
        msg("A straight that misses is worth little. Keep dice that can score in other boxes."),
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
        msg("When the dice already fit an open box, another roll can cost more than it gains."),
    ),
    "spending-rolls": ErrorKind(
        msg("Using rolls that you could save"),
        msg("Rolls that you do not use are saved. Score now, and have them for a harder turn."),
    ),
    "missing-hard-box": ErrorKind(
        msg("Passing up a hard box"),
        msg("When the dice fit two boxes, fill the one that is harder to make again."),
    ),
    "grabbing-points": ErrorKind(
        msg("Using up a good box too cheaply"),
        msg("Take fewer points now, even a 0, to keep open a box that will bring more later."),
    ),
    "equal-points": ErrorKind(
        msg("Using up the better of two boxes"),
        msg("When two boxes pay the same, fill the one that you expect less from later."),
    ),
    "leaving-points": ErrorKind(
        msg("Leaving points on the table"),
        msg("Look at every open box before you score: another one may pay more for these dice."),
    ),
    "straight-end": ErrorKind(
        msg("Keeping a 1 or a 6 for a straight"),
        msg("A 1 or a 6 fits fewer straights than the middle numbers do. Throw it again."),
    ),
    "breaking-straight": ErrorKind(
        msg("Throwing away part of a straight"),
        msg("When you go for a straight, keep every die that belongs to it."),
    ),
    "breaking-pairs": ErrorKind(
        msg("Breaking up two pairs"),
        msg("While a box needs two sets, as a full house does, keep both pairs."),
    ),
    "holding-pairs": ErrorKind(
        msg("Holding on to two pairs"),
        msg("Two pairs leave few dice to throw. Let a pair go, and more boxes stay in reach."),
    ),
    "filled-number": ErrorKind(
        msg("Collecting a number that is already filled"),
        msg("A number is worth less once its box is filled. Go for one whose box is open."),
    ),
    "lower-pair": ErrorKind(
        msg("Keeping the lower pair"),
        msg("Of two sets, keep the higher one: it is as easy to add to, and scores more."),
    ),
    "low-dice": ErrorKind(
        msg("Holding on to low dice"),
        msg("Low dice score little even when they match. Keep a higher die, or throw them all."),
    ),
    "breaking-set": ErrorKind(
        msg("Throwing away dice that match"),
        msg("Most boxes start from dice that match. Keep them together."),
    ),
    "spare-die": ErrorKind(
        msg("Keeping a die too many"),
        msg("Keep only the dice that you are building on, and give the odd ones another throw."),
    ),
    "dropping-high-die": ErrorKind(
        msg("Throwing a high die again"),
        msg("Some boxes add up the dice, so a high die can be worth keeping without a match."),
    ),
    "wrong-keep": ErrorKind(
        msg("Other choices of dice"),
        msg("Look at your open boxes first, and keep dice that can serve more than one."),
    ),
}
