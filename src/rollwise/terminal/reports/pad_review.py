"""A reviewed score pad: how each turn moved a player's prospects, and any graded boxes."""

from collections.abc import Sequence

from rollwise.coach.review.results import PadTurn, Review
from rollwise.coach.wording import percent
from rollwise.games.parsing import spaced
from rollwise.match.pad import PadMatch
from rollwise.terminal.console import (
    FAINT,
    Lines,
    Piece,
    columns,
    heading,
    line,
    say,
    show,
    wrapped,
)
from rollwise.terminal.reports.percentiles import percentile_lines
from rollwise.terminal.reports.review import signed
from rollwise.terminal.reports.verdict import verdict_lines
from rollwise.text.messages import figure, joined, msg


def show_pad_review(match: PadMatch, review: Review) -> None:
    title = msg("Review") if review.over else msg("Review so far")
    show(heading(title, joined([match.game.heading, *match.game.rule_notes], ", ")))
    for seat in match.game.playing(match.state.no_score):
        show(review.seats[seat].sentence())
    if review.standing:
        show(*percentile_lines(review.standing, (), to_you=False))
    for seat, name in enumerate(match.names):
        if turns := [turn for turn in review.turns or () if turn.seat == seat]:
            show("", heading(name), *_turns(review, turns))
        for move in review.costliest(seat):
            chose = msg("With {dice}: {move}", dice=spaced(move.dice), move=move.verdict.move.words)
            show("", *wrapped(line((chose, "bold"))), *verdict_lines(move.verdict))
    show()
    say(review.note, style=FAINT)
    if review.start_chances:
        say(msg("Win chances are estimates until near the end."), style=FAINT)


def _turns(review: Review, turns: Sequence[PadTurn]) -> Lines:
    in_points = review.unit == "points"
    titles = [msg("Turn"), "+/-", *[msg("Expected")] * in_points]
    titles += [msg("Win")] * bool(review.start_chances or not in_points)
    rows: list[Sequence[Piece]] = [titles]
    for turn in turns:
        value, wins = turn.values[turn.seat], turn.chances if in_points else turn.values
        row: list[Piece] = [
            turn.words,
            signed(review.unit, turn.change),
            *[figure(value, ".0f")] * in_points,
        ]
        rows.append(row + ([percent(wins[turn.seat], decimals=0)] if wins else []))
    return columns(rows, "<" + ">" * (len(titles) - 1))
