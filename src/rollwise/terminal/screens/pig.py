"""Pig: the die, and beside it everybody's way to the goal."""

from rich.text import Text

from rollwise.messages import listed
from rollwise.terminal.charts import bar
from rollwise.terminal.console import (
    BAD,
    FAINT,
    GOOD,
    Lines,
    beside,
    colour,
    fit,
    line,
    widest,
    width,
)
from rollwise.terminal.screens.base import Screen, View
from rollwise.terminal.screens.dice import DIE_WIDTH, die

_FIGURES = len("  Total  Turn")


class PigScreen(Screen):
    def board(self, view: View) -> Lines:
        scene = view.scene
        style = BAD if scene["lost"] is not None else colour(view.last.seat) if view.last else ""
        drawn = die(scene["die"], style)
        room = min(width(), 80) - DIE_WIDTH - 2
        if room < _FIGURES + 2 + min(widest(view.names), 10):
            return [*drawn, *_standings(view, width())]
        standings = _standings(view, room)
        return beside(drawn, [Text()] * (len(standings) < 5) + standings)

    def choices(self, view: View) -> Text:
        if view.scene["hold_wins"]:
            return line(("hold to win", f"bold {GOOD}"), (f", or {view.roll}", FAINT))
        if points := view.scene["turn_score"]:
            return line(f"{view.roll}, or hold to bank {points}", style=FAINT)
        return super().choices(view)

    def situation(self, view: View) -> str:
        assert view.to_move is not None
        others = list(view.scores)
        own = others.pop(view.to_move)
        return f"{view.scene['turn_score']} in hand, on {own} against {listed(others)}"


def _standings(view: View, room: int) -> Lines:
    goal, names = view.scene["goal"], min(widest(view.names), room - _FIGURES - 2, 24)
    gauge = room - names - _FIGURES - 4
    gauge *= gauge >= 10
    target = fit(f"goal {goal:,}", gauge + 2, "right") if gauge else ""
    rows = [line(" " * (names + 2), "  Total  Turn", target, style=FAINT)]
    for seat, total in enumerate(view.scene["totals"]):
        in_hand = view.scene["turn_score"] * (seat == view.to_move)
        turn = (f"+{in_hand}", f"bold {GOOD}") if in_hand else ("0" * (seat == view.to_move), FAINT)
        figures = fit((str(total), "bold"), 7, "right"), fit(turn, 6, "right")
        way = bar(total / goal, gauge, colour(seat), in_hand / goal)
        rows.append(line(view.label(seat, names), *figures, "  ", way))
    return rows
