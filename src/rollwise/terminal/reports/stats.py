"""Players' statistics, with a small chart for each figure."""

from rich.text import Text

from rollwise.games.game import Json
from rollwise.games.parsing import FACES, counted
from rollwise.terminal.charts import bar, sparkline
from rollwise.terminal.console import FAINT, Lines, Piece, columns, heading, line, width, wrapped
from rollwise.terminal.reports.review import signed


def player_lines(player: Json) -> Lines:
    lines = [heading(player["name"], counted(player["games"], "finished game"))]
    for group in player["groups"]:
        lines += [*_group(group), Text()]
    return lines + _faces(player)


def _group(group: Json) -> Lines:
    title = f"{group['title']}, {group['variant']}", "bold"
    lines = [line(title, f": {', '.join(_results(group))}")]
    rows = []
    for key, (name, figure) in _figures(group).items():
        series = [point[key] for point in group["timeline"] if point[key] is not None]
        chart = sparkline(series, min(width() - 27, 50), "cyan") if len(series) > 1 else ""
        rows.append((f"  {name}", figure, chart))
    if rows:
        lines += columns(rows, "<><", header=False)
    if group["mean_luck"] is not None or group["loss_per_decision"] is not None:
        chance = "win chance" + ", estimated" * (not group["exact"])
        order = "; charts run from oldest to newest" * any(chart for *_, chart in rows)
        units = "points" if group["unit"] == "points" else chance
        lines.append(line(f"  In {units}{order}.", style=FAINT))
    if group["stand_in"]:
        lines += wrapped((group["stand_in_sentence"], FAINT), lead="  ")
    return lines


def _results(group: Json) -> list[str]:
    results = [counted(group["games"], "game")]
    if group["contests"]:
        outcomes = {"won": group["wins"], "tied": group["ties"], "lost": group["losses"]}
        results += [
            f"{count} {word}" for word, count in outcomes.items() if count or word != "tied"
        ]
    results += [f"{group['assisted']} assisted"] * bool(group["assisted"])
    best, unaided = group["best"], group["best_unassisted"]
    if best is not None:
        aside = " (assisted)" if unaided is None else f" (unassisted {unaided})"
        results.append(f"best {best}{aside * (unaided != best)}")
    return results


def _figures(group: Json) -> dict[str, tuple[str, Piece]]:
    """The figures that the group has, by their keys in its timeline."""
    unit, figures = group["unit"], dict[str, tuple[str, Piece]]()
    if (score := group["mean_score"]) is not None:
        figures["score"] = "Mean score", f"{score:.1f}"
    if (luck := group["mean_luck"]) is not None:
        figures["luck"] = "Luck a game", signed(unit, luck)
    if (loss := group["loss_per_decision"]) is not None:
        figures["loss_per_decision"] = (
            "Loss a choice",
            f"{loss:{'.2%' if unit == 'win' else '.2f'}}",
        )
    return figures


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
