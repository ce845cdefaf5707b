"""A score pad as the terminal draws it: Yacht's card, or a column of turns for each player."""

from collections.abc import Sequence
from typing import TypeVar

from rich.text import Text

from rollwise.coach import Chances
from rollwise.coach.wording import bare_percent
from rollwise.games.game import Json
from rollwise.match.pad import PadMatch
from rollwise.terminal.console import FAINT, Lines, Piece, colour, fit, line, widest, width
from rollwise.terminal.screens import View, screen_for
from rollwise.terminal.screens.card import score_card
from rollwise.text.messages import listed, msg

T = TypeVar("T")
_LATEST_TURNS = 8


def pad_lines(match: PadMatch, chances: Chances | None, every_turn: bool = False) -> Lines:
    state, last = match.state, match.moments[-1].last
    view = View.of(match.game, match.names, state, last)._replace(chances=chances)
    view = _with_columns(view, match.game.columns(state))
    scene = view.scene
    if "cards" in scene:
        lines = score_card(
            view._replace(
                scene=scene | {"offers": {}, "scored": scene["last"], "saved_rolls": False}
            )
        )
    else:
        lines = _turns(view, scene["columns"], every_turn)
        if not match.game.has_choices:
            lines += screen_for(match.game.game).board(
                view._replace(scene=scene["board"], last=None)
            )
    if gone := [match.names[seat] for seat in sorted(state.left - state.no_score)]:
        lines.append(line(msg("Left early: {players}.", players=listed(gone)), style=FAINT))
    if late := [match.names[seat] for seat in sorted(state.after_end)]:
        waited_for = msg("Not counted until the card is full: {players}.", players=listed(late))
        lines.append(line(waited_for, style=FAINT))
    return lines


def _with_columns(view: View, seats: list[int]) -> View:
    """The view of some seats alone, which are numbered afresh."""

    def picked(by_seat: Sequence[T]) -> tuple[T, ...]:
        return tuple(by_seat[seat] for seat in seats)

    def renumbered(mark: Json | None) -> Json | None:
        return mark and mark | {"seat": seats.index(mark["seat"])}

    scene: Json = view.scene | {"last": renumbered(view.scene["last"])}
    columns = "cards" if "cards" in scene else "columns"
    scene[columns] = picked(scene[columns])
    if "pawns" in (board := scene.get("board", {})):
        scene["board"] = board | {
            "pawns": picked(board["pawns"]),
            "moved": renumbered(board["moved"]),
        }
    return view._replace(
        scene=scene,
        names=picked(view.names),
        scores=picked(view.scores),
        to_move=None if view.to_move is None else seats.index(view.to_move),
        chances=view.chances and Chances(picked(view.chances.seats), view.chances.exact),
    )


def _turns(view: View, columns: Sequence[Json], every_turn: bool) -> Lines:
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

    def cell(turns: list[Json], at: int) -> Piece:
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
