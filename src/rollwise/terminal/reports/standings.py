"""The standings as lines."""

from rollwise.match.details import day_played
from rollwise.people.standings import Standing, StandingsView
from rollwise.terminal.charts import sparkline
from rollwise.terminal.console import FAINT, Lines, Piece, columns, heading, line, width, wrapped
from rollwise.text.messages import COLON, figure, joined, listed, msg, plural

_CHART, _SHORTEST_NAME = 16, 8


def standings_lines(found: StandingsView) -> Lines:
    if not found["players"]:
        others = listed((each["name"] for each in found["played"]), "or")
        return wrapped(
            joined([msg("No finished game matches."), others and msg("Try {games}.", games=others)])
        )
    games = plural("{count:,} game", "{count:,} games", found["games"])
    lines = [heading(found["title"], games), *_table(found["players"])]
    if found["sentence"]:
        lines += wrapped((found["sentence"], "bold"))
    for record in found["records"]:
        when = day_played(record["started"])
        lines += wrapped(
            line(
                record["title"],
                COLON,
                str(record["value"]),
                ", ",
                listed(record["names"]),
                " ",
                (when, FAINT),
            )
        )
    return lines + [
        row for each in found["players"] for r in each["rivals"] for row in wrapped(r["sentence"])
    ]


def _table(players: list[Standing]) -> Lines:
    titles = [
        msg("Name"),
        msg("Games"),
        msg("Wins"),
        msg("Average"),
        msg("Best score"),
        msg("Rating"),
        "",
    ]
    rows: list[list[Piece]] = [[*titles]]
    for each in players:
        rated = [rating for rating in each["ratings"] if rating is not None]
        rows.append(
            [
                each["name"],
                figure(each["games"], ","),
                figure(round(each["wins"], 2), ",g"),
                "" if each["mean"] is None else figure(each["mean"], ".1f"),
                "" if each["best"] is None else str(each["best"]),
                "" if each["rating"] is None else figure(each["rating"], ".0f"),
                sparkline(rated, _CHART) if len(rated) > 1 and width() >= 72 else "",
            ]
        )
    shown = [at for at in range(len(titles)) if any(row[at] for row in rows[1:])]
    # On a narrow screen the best score goes first, and then the average.
    for spare in (4, 3):
        figures = (max(line(row[at]).cell_len for row in rows) + 2 for at in shown[1:])
        if sum(figures) + _SHORTEST_NAME > width() and spare in shown:
            shown.remove(spare)
    return columns(
        [[row[at] for at in shown] for row in rows], "".join("<>>>>><"[at] for at in shown)
    )
