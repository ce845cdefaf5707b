"""A simulation's report: standings, a histogram of scores, and how a user's bot chose."""

from collections.abc import Sequence
from itertools import accumulate

from rich.text import Text

from rollwise.coach.wording import amount, percent
from rollwise.lab.report import BotResult, Interval, Regret, Report
from rollwise.terminal.charts import bar
from rollwise.terminal.console import (
    FAINT,
    Lines,
    Piece,
    colour,
    columns,
    fit,
    line,
    width,
    wrapped,
)
from rollwise.terminal.game_help import game_heading

_MOST_BINS = 14
_BIN_SIZES = [size * 10**power for power in range(5) for size in (1, 2, 5)]
#: Scores rarer than this at either end share the first or the last bin.
_TAIL = 0.002
_NARROWEST_CHART = 16


def report_lines(report: Report) -> Lines:
    bots = [seat.bot for seat in report.seats]
    names = [f"{bot} ({at})" if bots.count(bot) > 1 else bot for at, bot in enumerate(bots, 1)]
    how = "Worked out exactly"
    if not report.exact:
        how = f"{report.games:,} game{'s' * (report.games > 1)} with seed {report.seed}"
    if len(bots) > 1:
        how += ", in fixed seats" if report.fixed_seats else ", taking turns to move first"
    lines = [game_heading(report.game), line(f"{how}."), Text()]
    lines += [*_standings(report, names), *_histograms(report.seats, names)]
    for name, seat in zip(names, report.seats, strict=True):
        if seat.regret:
            lines += [Text(), *_choices(name, seat.regret)]
    for note in report.notes:
        lines += [Text(), line(note, style=FAINT)]
    return lines


def _standings(report: Report, names: Sequence[str]) -> Lines:
    decimals = 4 if report.exact else 2 if report.games >= 100_000 else 1

    def rate(value: float | None) -> str:
        return "" if value is None else percent(value, decimals)

    def between(interval: Interval | None, scale: int) -> Piece:
        if report.exact or not interval:
            return ""
        return " to ".join(f"{end * scale:.{decimals}f}" for end in interval), FAINT

    def cells(seat: BotResult) -> list[tuple[str, Piece]]:
        first = None if report.fixed_seats else (seat.win_rate_by_seat or [None])[0]
        return [
            ("Wins", rate(seat.win_rate)),
            ("95% range", between(seat.win_interval, 100) if width() >= 48 else ""),
            ("Moving first", rate(first) if width() >= 78 else ""),
            ("Mean score", f"{seat.mean_score:.{min(decimals, 2)}f}"),
            ("95% range", between(seat.score_interval, 1) if width() >= 64 or alone else ""),
            ("Deviation", f"{seat.score_deviation:.1f}" if alone and width() >= 48 else ""),
        ]

    alone = len(names) == 1
    table = list(map(cells, report.seats))
    filled = [at for at in range(len(table[0])) if any(row[at][1] for row in table)]
    rows: list[list[Piece]] = [["Bot", *(table[0][at][0] for at in filled)]]
    for seat, (name, row) in enumerate(zip(names, table, strict=True)):
        rows.append([(name, colour(seat)), *(row[at][1] for at in filled)])
    return columns(rows, "<" + ">" * len(filled))


def _bins(seats: Sequence[BotResult]) -> range:
    """Where each bin starts: round numbers that cover all but the rarest scores."""
    usual = [
        score
        for seat in seats
        for (score, share), upto in zip(
            seat.histogram.items(), accumulate(seat.histogram.values()), strict=True
        )
        if upto > _TAIL and upto - share < 1 - _TAIL
    ]
    low, high = min(usual), max(usual)
    size = next(size for size in _BIN_SIZES if high // size - low // size < _MOST_BINS)
    return range(low // size * size, high + 1, size)


def _histograms(seats: Sequence[BotResult], names: Sequence[str]) -> Lines:
    bins = _bins(seats)
    shares: list[dict[int, float]] = [dict.fromkeys(bins, 0.0) for _ in seats]
    for seat, binned in zip(seats, shares, strict=True):
        for score, share in seat.histogram.items():
            binned[min(max(score - score % bins.step, bins[0]), bins[-1])] += share
    labels = [f"{at}-{at + bins.step - 1}" if bins.step > 1 else str(at) for at in bins]
    if any(min(seat.histogram) < bins[0] for seat in seats):
        labels[0] = f"<{bins[0] + bins.step}"
    if any(max(seat.histogram) >= bins[-1] + bins.step for seat in seats):
        labels[-1] = f"{bins[-1]}+"

    margin, tallest = max(5, *map(len, labels)), max(max(each.values()) for each in shares)
    room = min(width(), 80) - margin
    bands = -(-len(seats) // max(room // _NARROWEST_CHART, 1))
    across = -(-len(seats) // bands)
    cells = room // across - 2
    lines: Lines = []
    for start in range(0, len(seats), across):
        band = range(len(seats))[start : start + across]
        titles = (line("  ", fit((names[seat], colour(seat)), cells)) for seat in band)
        lines += [Text(), line(fit(("Score", FAINT), margin, "right"), *titles)]
        for at, label in zip(bins, labels, strict=True):
            bars = (_bar(shares[seat][at], tallest, cells, colour(seat)) for seat in band)
            lines.append(line(fit(label, margin, "right"), *bars))
    return lines


def _bar(share: float, tallest: float, cells: int, style: str) -> Text:
    room = cells - 5
    figure = fit((percent(min(share, 1), 0) if share else "", FAINT), 4, "right")
    return line("  ", figure, " ", fit(bar(1, round(share / tallest * room), style), room))


def _choices(name: str, regret: Regret) -> Lines:
    def cost(loss: float) -> str:
        return f"{loss:.3%} win chance" if regret.unit == "win" else f"{loss:.3f} points"

    standard = "perfect play" if regret.exact else "an estimate of perfect play"
    if not regret.worst:
        return [line((name, "bold"), f" gave up nothing against {standard}.")]
    lines = [
        line(
            (name, "bold"),
            f" gives up {cost(regret.loss_per_decision)} per choice against {standard}, and "
            f"{amount(regret.unit, regret.loss_per_game)} per game. Its worst choices:",
        )
    ]
    for place, choice in enumerate(regret.worst, 1):
        verdict = f"{choice.best} was better by {amount(regret.unit, choice.loss)}."
        told = line(f"With {choice.position}, it chose ", (choice.move, "bold"), f": {verdict}")
        lines += wrapped(told, lead=f"  {place}. ")
        lines += wrapped((choice.reason, FAINT), lead="     ") if choice.reason else []
    return lines
