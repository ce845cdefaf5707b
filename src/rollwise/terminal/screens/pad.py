"""A score pad as the terminal draws it: Yacht's card, or a column of turns for each player."""

from collections.abc import Sequence
from typing import TypeVar

from rich.text import Text

from rollwise.coach import Chances
from rollwise.coach.wording import bare_percent
from rollwise.games.pad.turns import PadTurnView, PigPadScene, RacePad, RacePadScene
from rollwise.games.pad.yacht import YachtPad
from rollwise.games.pad.yacht_scene import YachtPadScene
from rollwise.match.pad import PadMatch
from rollwise.terminal.console import FAINT, Lines, Piece, colour, fit, line, widest, width, wrapped
from rollwise.terminal.screens import View
from rollwise.terminal.screens.card import Cards, score_card
from rollwise.terminal.screens.race import RaceScreen
from rollwise.text.messages import joined, listed, msg

T = TypeVar("T")
_LATEST_TURNS = 8


def pad_lines(match: PadMatch, chances: Chances | None, every_turn: bool = False) -> Lines:
    pad, state, last = match.game, match.state, match.moments[-1].last
    # A player who was removed has no column, so the columns are numbered apart from the seats.
    seats = pad.columns(state)
    view = View.of(pad, match.names, state, last)
    view = view._replace(
        names=_of(seats, view.names),
        scores=_of(seats, view.scores),
        to_move=None if view.to_move is None else seats.index(view.to_move),
        chances=chances and Chances(_of(seats, chances.seats), chances.exact),
    )
    lines = _card(view, seats) if isinstance(pad, YachtPad) else _turns(view, seats, every_turn)
    if isinstance(pad, RacePad):
        lines += _race_board(view, seats)
    if gone := [match.names[seat] for seat in sorted(state.left - state.no_score)]:
        lines.append(line(msg("Left early: {players}.", players=listed(gone)), style=FAINT))
    if late := [match.names[seat] for seat in sorted(state.after_end)]:
        waited_for = msg("Not counted until the card is full: {players}.", players=listed(late))
        lines.append(line(waited_for, style=FAINT))
    return lines


def _of(seats: list[int], by_seat: Sequence[T]) -> tuple[T, ...]:
    return tuple(by_seat[seat] for seat in seats)


def _card(view: View[YachtPadScene], seats: list[int]) -> Lines:
    layout, last = view.scene.copy(), view.scene["last"]
    layout["saved_rolls"] = False  # A pad is not told how many rolls a turn took.
    latest = (seats.index(last["seat"]), last["box"]) if last else None
    cards = _of(seats, view.scene["cards"])
    lines = score_card(view, Cards(layout, cards, latest))
    if view.to_move is None:
        return lines
    now = msg("Round {number} of {rounds}", number=layout["round"], rounds=len(layout["boxes"]))
    ahead = [
        f"{name} {sum(card['par'].values()):+}"
        for name, card in zip(view.names, cards, strict=True)
        if card["par"]
    ]
    pace = msg("Above or below the bonus's pace: {players}", players=joined(ahead, ", "))
    return [*lines, *wrapped((joined([now, pace if ahead else None], ". "), FAINT))]


def _race_board(view: View[RacePadScene], seats: list[int]) -> Lines:
    board = view.scene["board"].copy()
    board["pawns"] = _of(seats, board["pawns"])
    if moved := board["moved"]:
        board["moved"] = {**moved, "seat": seats.index(moved["seat"])}
    return RaceScreen().board(View(board, *view[1:]))


def _turns(
    view: View[PigPadScene] | View[RacePadScene], shown_seats: list[int], every_turn: bool
) -> Lines:
    columns = _of(shown_seats, view.scene["columns"])
    seats, count = range(len(columns)), max(len(column["turns"]) for column in columns)
    titles = (
        msg("Turn"),
        msg("Total"),
        msg("Win") if view.chances and view.chances.exact else msg("Win ~"),
    )
    margin = widest(titles)
    cells = max(min((width() - margin) // len(seats) - 1, max(widest(view.names), 6)), 3)

    def row(title: Piece, entries: Sequence[Piece]) -> Text:
        return Text(" ").join(
            [fit(title, margin), *(fit(each, cells, "right") for each in entries)]
        )

    def cell(turns: list[PadTurnView], at: int) -> Piece:
        if at >= len(turns):
            return ""
        words = turns[at]["words"]
        words = words if widest([words]) <= cells else "x" if turns[at]["entry"] == "bust" else "xx"
        return words if turns[at]["counts"] else (f"({words})", FAINT)

    shown = range(0 if every_turn else max(count - _LATEST_TURNS, 0), count)
    lines = [
        row((titles[0], FAINT), [view.name(seat) for seat in seats]),
        *(row((str(at + 1), FAINT), [cell(each["turns"], at) for each in columns]) for at in shown),
        row((titles[1], "bold"), [(str(view.scores[at]), f"bold {colour(at)}") for at in seats]),
    ]
    if view.chances:
        lines.append(
            row(titles[2], [bare_percent(each, view.chances.exact) for each in view.chances.seats])
        )
    return lines
