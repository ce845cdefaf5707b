"""The strategy chart, as each game's trainer gives it."""

from typing import NotRequired, TypedDict


class HoldGridView(TypedDict):
    """Pig: the turn score to hold at, by the mover's total and then the opponent's."""

    title: str
    #: None where it is best to roll until the goal.
    hold_at: list[list[int | None]]


class ExampleThrowView(TypedDict):
    dice: list[int]
    move: str
    words: str


class ExceptionThrowsView(TypedDict):
    """Throws whose best move is not the one that the rule of thumb gives."""

    move: str
    words: str
    throws: list[list[int]]


class FirstThrowView(TypedDict):
    """Yacht: what to do with one kind of first throw, such as two pairs."""

    title: str
    chance: float
    #: The rule of thumb, an example of it, and the throws for which it is right.
    advice: str
    example: ExampleThrowView
    throws: list[list[int]]
    exceptions: list[ExceptionThrowsView]


class BoxWorthView(TypedDict):
    """Yacht: what a box is worth on an empty card, and as the last open box."""

    box: str
    title: str
    worth: float
    last: float | None


class StrategyChart(TypedDict):
    """A game's strategy on one page. Pig has `totals` and `grids`, and Yacht has the other two."""

    #: How to read it.
    how: str
    totals: NotRequired[list[int]]
    grids: NotRequired[list[HoldGridView]]
    first_throws: NotRequired[list[FirstThrowView]]
    boxes: NotRequired[list[BoxWorthView]]
