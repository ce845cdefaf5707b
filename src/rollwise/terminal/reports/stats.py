"""Players' statistics, with a small chart for each figure."""

from rich.text import Text

from rollwise.games.game import Json
from rollwise.games.reading import FACES, counted
from rollwise.terminal.charts import bar, sparkline
from rollwise.terminal.console import FAINT, Lines, Piece, columns, heading, line, width
from rollwise.terminal.reports.review import signed


def player_lines(player: Json) -> Lines:
    lines = [heading(player["name"], counted(player["games"], "finished game"))]
    for group in player["groups"]:
        lines += [*_group(group), Text()]
    return lines + _faces(player)


def _group(group: Json) -> Lines:
    results = [counted(group["games"], "game")]
    if group["contests"]:
        outcomes = {"won": group["wins"], "tied": group["ties"], "lost": group["losses"]}
        results += [
            f"{count} {word}" for word, count in outcomes.items() if count or word != "tied"
        ]
    results += [f"{group['assisted']} assisted"] * bool(group["assisted"])
    best = f"best {group['best']}"
    if group["best_unassisted"] != group["best"]:
        unaided = group["best_unassisted"]
        best += " (assisted)" if unaided is None else f" (unassisted {unaided})"

    unit, loss = group["unit"], group["loss_per_decision"]
    figures: dict[str, tuple[str, Piece]] = {
        "score": ("Mean score", f"{group['mean_score']:.1f}"),
        "luck": ("Luck a game", signed(unit, group["mean_luck"])),
    }
    if loss is not None:
        figures["loss_per_decision"] = (
            "Loss a choice",
            f"{loss:{'.2%' if unit == 'win' else '.2f'}}",
        )
    rows = []
    for key, (title, figure) in figures.items():
        series = [point[key] for point in group["timeline"] if point[key] is not None]
        chart = sparkline(series, min(width() - 27, 50), "cyan") if len(series) > 1 else ""
        rows.append((f"  {title}", figure, chart))
    units = "points" if unit == "points" else "win chance" + ", estimated" * (not group["exact"])
    order = "; charts run from oldest to newest" * (len(group["timeline"]) > 1)
    return [
        line((f"{group['title']}, {group['variant']}", "bold"), f": {', '.join([*results, best])}"),
        *columns(rows, "<><", header=False),
        line(f"  In {units}{order}.", style=FAINT),
    ]


def _faces(player: Json) -> Lines:
    counts, fair = player["faces"], player["fair"]
    most, cells = max(*counts, 1), min(width() - 20, 40)
    rows: list[tuple[Piece, ...]] = [
        (f"  {face}", f"{count:,}", bar(count / most, cells, "cyan"))
        for face, count in zip(FACES, counts, strict=True)
    ]
    rows.append((("  fair", FAINT), (f"{fair:,.1f}", FAINT), bar(fair / most, cells, FAINT)))
    return [
        line(("Faces thrown", "bold")),
        *columns(rows, "<><", header=False),
        line(player["faces_sentence"]),
    ]
