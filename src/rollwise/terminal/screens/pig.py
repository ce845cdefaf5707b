"""Pig: the last throw, and beside it how near everybody is to the goal."""

from collections.abc import Sequence

from rich.text import Text

from rollwise.games.pig import PigScene
from rollwise.terminal.charts import bar
from rollwise.terminal.console import (
    BAD,
    FAINT,
    GOOD,
    WARNING,
    Lines,
    beside,
    colour,
    emphasised,
    fit,
    line,
    widest,
    width,
)
from rollwise.terminal.screens.dice import die, side_by_side
from rollwise.terminal.screens.screen import Screen
from rollwise.terminal.screens.view import View
from rollwise.text.messages import listed, msg

_TOTAL, _TURN = msg("Total"), msg("Turn")


class PigScreen(Screen[PigScene]):
    def board(self, view: View[PigScene]) -> Lines:
        scene = view.scene
        style = BAD if scene["lost"] is not None else colour(view.last.seat) if view.last else ""
        faces: Sequence[int | None] = (view.last and view.last.dice) or scene.get("dice", [None])
        drawn = side_by_side([die(face, style) for face in faces])
        room = min(width(), 80) - drawn[0].cell_len - 2
        if room < sum(_figure_widths()) + 2 + min(widest(view.names), 10):
            return [*drawn, *_standings(view, width()), *_last_round(view)]
        standings = _standings(view, room)
        return [*beside(drawn, [Text()] * (len(standings) < 5) + standings), *_last_round(view)]

    def choices(self, view: View[PigScene]) -> Text:
        if view.scene["hold_wins"]:
            hold = msg("hold to win")
            either = msg("{hold}, or {roll}", hold=hold, roll=view.roll)
            return line(emphasised(either, (hold, f"not dim bold {GOOD}")), style=FAINT)
        if needed := view.scene.get("to_lead"):
            return line(
                msg("{roll}: {needed} more to lead", roll=view.roll, needed=needed), style=FAINT
            )
        if points := view.scene["turn_score"]:
            return line(
                msg("{roll}, or hold to bank {points}", roll=view.roll, points=points), style=FAINT
            )
        return super().choices(view)

    def situation(self, view: View[PigScene]) -> str:
        assert view.to_move is not None
        others = list(view.scores)
        own = others.pop(view.to_move)
        return msg(
            "{points} in hand, on {own} against {others}",
            points=view.scene["turn_score"],
            own=own,
            others=listed(others),
        )


def _last_round(view: View[PigScene]) -> Lines:
    if not (best := view.scene.get("to_beat")):
        return []
    return [line(msg("Last round: {best} to beat.", best=best), style=f"bold {WARNING}")]


def _figure_widths() -> tuple[int, int]:
    """The columns for a total and for a turn's points, each with the gap before it."""
    return max(widest([_TOTAL]), 5) + 2, max(widest([_TURN]), 4) + 2


def _standings(view: View[PigScene], room: int) -> Lines:
    for_total, for_turn = _figure_widths()
    room -= for_total + for_turn
    goal, names = view.scene["goal"], min(widest(view.names), room - 2, 24)
    gauge = room - names - 4
    gauge *= gauge >= 10
    target = fit(msg("goal {goal:,}", goal=goal), gauge + 2, "right") if gauge else ""
    titles = fit(_TOTAL, for_total, "right"), fit(_TURN, for_turn, "right")
    rows = [line(" " * (names + 2), *titles, target, style=FAINT)]
    for seat, total in enumerate(view.scene["totals"]):
        in_hand = view.scene["turn_score"] * (seat == view.to_move)
        turn = (f"+{in_hand}", f"bold {GOOD}") if in_hand else ("0" * (seat == view.to_move), FAINT)
        figures = fit((str(total), "bold"), for_total, "right"), fit(turn, for_turn, "right")
        way = bar(total / goal, gauge, colour(seat), in_hand / goal)
        rows.append(line(view.label(seat, names), *figures, "  ", way))
    return rows
