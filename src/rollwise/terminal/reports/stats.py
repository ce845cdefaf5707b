"""Players' statistics, with a small chart for each figure."""

from typing import Literal

from rich.text import Text

from rollwise.games.parsing import FACES
from rollwise.match.details import day_played
from rollwise.people.stats import GroupStats, PlayerStats
from rollwise.terminal.charts import bar, sparkline
from rollwise.terminal.console import (
    FAINT,
    Lines,
    Piece,
    columns,
    heading,
    line,
    widest,
    width,
    wrapped,
)
from rollwise.terminal.reports.level import level_lines
from rollwise.terminal.reports.review import signed
from rollwise.text.messages import COLON, figure, joined, msg, plural

#: The keys of a timeline's figures that get a chart.
_Charted = Literal["score", "luck", "loss_per_decision"]
#: What a report holds: what is known without a review, what only a review tells, or both.
Part = Literal["results", "coach", "all"]


def player_lines(player: PlayerStats, details: bool = False, part: Part = "all") -> Lines:
    """Empty for the coach's part, if the coach has nothing to say."""
    count = plural("{count} finished game", "{count} finished games", player["games"])
    lines = [heading(player["name"], count)]
    for group in player["groups"]:
        if of_group := _group(group, details, part):
            lines += [*of_group, Text()]
    return lines + _faces(player) if part != "coach" and any(player["faces"]) else lines[:-1]


def _group(group: GroupStats, details: bool, part: Part) -> Lines:
    title = joined([group["title"], *group["rule_notes"]], ", "), "bold"
    figures = _figures(group, part)
    level = level_lines(group, details) if part != "results" else []
    if part == "coach":
        return [line(title), *_charts(group, figures), *level] if figures or level else []
    lines = [line(title, COLON, joined(_results(group), ", ")), *_charts(group, figures)]
    for sentence in filter(None, (group["stand_in_sentence"], group["on_pad_sentence"])):
        lines += wrapped((sentence, FAINT), lead="  ")
    return lines + level + _highlights(group) + _boxes(group)


def _charts(group: GroupStats, figures: dict[_Charted, tuple[str, Piece]]) -> Lines:
    rows = []
    # The indent, the figure and the two gaps take up to 14 columns.
    room = min(width() - widest(name for name, _ in figures.values()) - 14, 50)
    for key, (name, shown) in figures.items():
        series = [value for point in group["timeline"] if (value := point[key]) is not None]
        chart = sparkline(series, max(room, 8), "cyan") if len(series) > 1 else ""
        rows.append(("", name, shown, chart))
    lines = columns(rows, "><><", header=False) if rows else []
    if figures.keys() - {"score"}:
        if group["unit"] == "points":
            units = msg("In points") if group["exact"] else msg("In points, estimated")
        else:
            units = msg("In win chance") if group["exact"] else msg("In win chance, estimated")
        if any(chart for *_, chart in rows):
            note = msg("{units}; charts run from oldest to newest.", units=units)
        else:
            note = msg("{units}.", units=units)
        lines.append(line("  ", note, style=FAINT))
    return lines


def _highlights(group: GroupStats) -> Lines:
    sentences = [group["streak_sentence"]]
    if len(group["bests"]) > 1:
        bests = (
            msg("{score} ({day})", score=best["score"], day=day_played(best["started"]))
            for best in group["bests"]
        )
        sentences.append(msg("Best scores: {scores}.", scores=joined(bests, ", ")))
    sentences += [rival["sentence"] for rival in group["rivals"]]
    return [text for each in sentences if each for text in wrapped(each, lead="  ")]


def _boxes(group: GroupStats) -> Lines:
    if not group["boxes"]:
        return []
    rows: list[tuple[Piece, ...]] = [(line("  ", msg("Box")), msg("Mean"), msg("Top"), msg("Zero"))]
    rows += [
        (
            line("  ", box["title"]),
            figure(box["mean"], ".1f"),
            str(box["best"]),
            figure(box["zero"], ".0%"),
        )
        for box in group["boxes"]
    ]
    return columns(rows, "<>>>")


def _results(group: GroupStats) -> list[str]:
    results: list[str] = [plural("{count} game", "{count} games", group["games"])]
    if group["contests"]:
        results.append(msg("{games} won", games=group["wins"]))
        if group["ties"]:
            results.append(msg("{games} tied", games=group["ties"]))
        results.append(msg("{games} lost", games=group["losses"]))
    if group["assisted"]:
        results.append(msg("{games} assisted", games=group["assisted"]))
    if group["best"] is not None:
        results.append(_best(group["best"], group["best_unassisted"]))
    return results


def _best(score: int, unassisted: int | None) -> str:
    if unassisted is None:
        return msg("best {score} (assisted)", score=score)
    if unassisted == score:
        return msg("best {score}", score=score)
    return msg("best {score} (unassisted {unassisted})", score=score, unassisted=unassisted)


def _figures(group: GroupStats, part: Part) -> dict[_Charted, tuple[str, Piece]]:
    """The figures that the group has, by their keys in its timeline."""
    unit, figures = group["unit"], dict[_Charted, tuple[str, Piece]]()
    if part != "coach" and (score := group["mean_score"]) is not None:
        figures["score"] = msg("Mean score"), figure(score, ".1f")
    if part == "results":
        return figures
    if (luck := group["mean_luck"]) is not None:
        figures["luck"] = msg("Luck per game"), signed(unit, luck)
    if (loss := group["loss_per_decision"]) is not None:
        figures["loss_per_decision"] = (
            msg("Win chance lost per choice") if unit == "win" else msg("Points lost per choice"),
            figure(loss, ".2%" if unit == "win" else ".2f"),
        )
    return figures


def _faces(player: PlayerStats) -> Lines:
    counts, fair = player["faces"], player["fair"]
    most, cells = max(*counts, 1), min(width() - 20, 40)
    rows: list[tuple[Piece, ...]] = [
        (f"  {face}", f"{count:,}", bar(count / most, cells, "cyan"))
        for face, count in zip(FACES, counts, strict=True)
    ]
    rows.append(
        (
            line("  ", msg("fair"), style=FAINT),
            (figure(fair, ",.1f"), FAINT),
            bar(fair / most, cells, FAINT),
        )
    )
    return [
        line((msg("Faces thrown"), "bold")),
        *columns(rows, "<><", header=False),
        line(player["faces_sentence"]),
    ]
