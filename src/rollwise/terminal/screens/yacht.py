"""Yacht: the score card, and under it the dice."""

from collections.abc import Sequence

from rich.text import Text

from rollwise.games.parsing import spaced
from rollwise.games.yacht.titles import box_to_type
from rollwise.games.yacht.yacht import YachtScene
from rollwise.terminal.console import FAINT, WARNING, Lines, beside, colour, line, width
from rollwise.terminal.screens.card import Cards, score_card
from rollwise.terminal.screens.dice import dice_row
from rollwise.terminal.screens.screen import Screen
from rollwise.terminal.screens.view import View
from rollwise.text.messages import msg, plural


class YachtScreen(Screen[YachtScene]):
    shows_chances = True
    pace = 0.6

    def inline_dice(self, view: View[YachtScene]) -> Sequence[int]:
        dice = scored["dice"] if (scored := view.scene["scored"]) else view.scene["dice"]
        return dice if width() >= 70 else ()

    def redraws(self, view: View[YachtScene], own: bool) -> bool:
        return False

    def board(self, view: View[YachtScene]) -> Lines:
        scene, scored = view.scene, view.scene["scored"]
        latest = (scored["seat"], scored["box"]) if scored else None
        cards = Cards(scene, scene["cards"], latest, scene["offers"], scene.get("target"))
        card = score_card(view, cards)
        if view.to_move is None or not scene["dice"]:
            return card
        dice = dice_row(scene["dice"], scene["kept"], colour(view.to_move), width())
        rolls = scene["rolls_left"]
        left = line(_rolls_left(rolls) if rolls else (msg("No rolls left"), WARNING))
        if len(dice) > 1 and dice[0].cell_len + 2 + left.cell_len <= width():
            return [*card, *beside(dice, [Text(), Text(), left])]
        return [*card, *dice, left]

    def choices(self, view: View[YachtScene]) -> Text:
        offers = view.scene["offers"]
        if not offers:
            return super().choices(view)
        # The examples use the first box and the first dice, so that they are no hint.
        score = msg("score a box (as in score {box})", box=box_to_type(next(iter(offers))))
        if not view.scene["rolls_left"]:
            return line(score, style=FAINT)
        kept = spaced(sorted(view.scene["dice"][:2]))
        return line(
            msg("keep some dice (as in keep {dice}), or {score}", dice=kept, score=score),
            style=FAINT,
        )

    def situation(self, view: View[YachtScene]) -> str:
        dice, rolls = sorted(view.scene["dice"]), view.scene["rolls_left"]
        return msg("{dice} with {rolls_left}", dice=spaced(dice), rolls_left=_rolls_left(rolls))


def _rolls_left(rolls: int) -> str:
    return plural("{count} roll left", "{count} rolls left", rolls)
