"""Yacht's own moves, and reading them as people type them."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import combinations
from typing import Self

from rollwise.games.errors import UnreadableError
from rollwise.games.game import ROLL, Move, as_text
from rollwise.games.parsing import Dice, did_you_mean, parse_few_dice, quote, spaced, suggest, tidy
from rollwise.games.yacht.box_names import box_after_a_word, candidates, is_box_name, parse_box
from rollwise.games.yacht.rulesets import UPPER, RuleSet
from rollwise.games.yacht.titles import box_to_type, box_words, number_word
from rollwise.text.messages import in_words, joined, msg

_THROW_ALL = r"re[- ]?roll|(re[- ]?)?(roll|throw) (them )?all( five| six| 5| 6)?( dice)?( again)?"
_THROW_SOME = r"(r|rr|(re[- ]?)?(roll|throw)|discard|drop|swap)(\W*\d| )"


class Keep(Move):
    """Keep some dice and throw the others again."""

    faces: Dice
    #: How many dice the game has.
    out_of: int

    def __new__(cls, faces: Iterable[int], out_of: int = 5) -> Self:
        faces = tuple(sorted(faces))
        move = super().__new__(cls, f"keep {spaced(faces)}".strip())
        move.faces, move.out_of = faces, out_of
        return move

    def __reduce__(self) -> tuple[type[Self], tuple[Dice, int]]:
        return type(self), (self.faces, self.out_of)

    @cached_property
    def words(self) -> str:
        if self.faces:
            return msg("keep {dice}", dice=spaced(self.faces))
        return msg("reroll all {five}", five=number_word(self.out_of))

    def indexes(self, dice: Dice) -> tuple[int, ...]:
        """Where the dice that stay are. Among equal dice, the first ones stay."""
        wanted, indexes = list(self.faces), []
        for at, face in enumerate(dice):
            if face in wanted:
                wanted.remove(face)
                indexes.append(at)
        return tuple(indexes)


class Score(Move):
    """Enter the dice in a box and end the turn."""

    box: str

    def __new__(cls, box: str) -> Self:
        move = super().__new__(cls, f"score {box}")
        move.box = box
        return move

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.box,)

    @cached_property
    def words(self) -> str:
        return msg("score {box}", box=box_words(self.box))


class Strike(Score):
    """A score of 0. It is the same move, and only its words differ."""

    @cached_property
    def words(self) -> str:
        return msg("score 0 in {box}", box=box_words(self.box))


@cache
def keeps(ascending: Dice) -> tuple[Keep, ...]:
    """Every distinct way to keep some of the dice, but not all."""
    count = len(ascending)
    choices = (faces for size in range(count) for faces in combinations(ascending, size))
    return tuple(Keep(faces, count) for faces in dict.fromkeys(choices))


def parse_move(ruleset: RuleSet, text: str) -> Move:
    """The move that somebody typed. The verb is optional: "3 3 5" keeps, "full house" scores."""
    words = tidy(as_text(text))
    verb = re.split(r"[\W\d_]", words)[0]
    rest = words.removeprefix(verb).lstrip(" :")
    if words in ("roll", "r"):
        return ROLL
    if re.fullmatch(_THROW_ALL, words):
        return Keep((), ruleset.dice)
    # "reroll 1 2" is refused because its numbers could be faces, positions or a new throw.
    if re.match(_THROW_SOME, words):
        raise UnreadableError(
            msg(
                "{given} is not a move. Once you have rolled, name the dice to keep: "
                "keep 3 3 5 keeps those and throws the others, and reroll throws all {five}.",
                given=quote(text),
                five=number_word(ruleset.dice),
            )
        )
    # A Pig player types a bare "hold" to stop, so it must not be read as keeping no dice.
    if words in ("hold", "keep all"):
        raise UnreadableError(msg("To stand on these dice, score a box. Or name the dice to keep."))
    if verb in ("keep", "k", "hold"):
        return Keep(() if rest in ("none", "nothing") else parse_few_dice(rest), ruleset.dice)
    if re.fullmatch(r"[1-6]", words):
        box = box_to_type(UPPER[int(words) - 1].name)
        raise UnreadableError(
            msg(
                "{given} could be keep {face} or score {box}. Say which.",
                given=quote(text),
                face=words,
                box=box,
            )
        )
    if words.startswith("score "):
        return Score(parse_box(ruleset, rest.removeprefix("0 in ")))
    # Several digits are dice to keep, even on a card with a box called "1-2-3".
    if re.fullmatch(r"\W*\d\W*\d[\d\W]*", words):
        return Keep(parse_few_dice(words), ruleset.dice)
    # A letter or two are not enough: a stray "y" must not score the yacht box.
    is_long = len(verb) > 2 or not words.isascii()
    if is_box_name(ruleset, words) or (is_long and candidates(ruleset, words)):
        return Score(parse_box(ruleset, words))
    if verb in ("score", "s"):
        return Score(parse_box(ruleset, rest))
    if re.fullmatch(r"\W*\d\W*", words):
        return Keep(parse_few_dice(words), ruleset.dice)
    boxes = {box_to_type(name).lower(): name for name in ruleset.places}
    guess = box_after_a_word(ruleset, words) or boxes.get(suggest(words, boxes) or "")
    if verb_guess := suggest(verb, ("roll", "reroll", "keep", "score")):
        fix = did_you_mean(verb_guess)
    elif guess:
        fix = did_you_mean(f"score {in_words(box_words(guess))}")
    else:
        fix = msg("A turn is roll, then keep and some dice, or score and a box.")
    raise UnreadableError(joined([msg("{given} is not a move.", given=quote(text)), fix]))
