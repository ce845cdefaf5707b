"""A tournament's standings, and why any bot forfeited."""

from rich.text import Text

from rollwise.coach.wording import percent
from rollwise.lab.tournament.results import Results, TournamentStanding
from rollwise.terminal.console import FAINT, Lines, Piece, columns, line, width, wrapped
from rollwise.terminal.game_help import game_heading
from rollwise.text.messages import joined, msg, plural


def results_lines(results: Results) -> Lines:
    how = msg(
        "{games:,} games a pair with seed {seed}, half from each seat.",
        games=results.games,
        seed=results.seed,
    )
    lines = [game_heading(results.game), line(how), Text(), *_table(results)]
    notes = list(results.notes)
    if any(each.loss_per_game is not None for each in results.standings):
        notes.insert(0, _loss_note(results))
    for note in notes:
        lines += [Text(), line(note, style=FAINT)]
    for each in results.standings:
        lines += [Text(), *_forfeits(each)] if each.forfeits else []
    return lines


def _table(results: Results) -> Lines:
    def cells(place: int, each: TournamentStanding) -> list[Piece]:
        low, high = (f"{100 * end:.1f}" for end in each.win_interval)
        loss = each.loss_per_game
        lost = "" if loss is None else f"{loss:.2f}" if results.unit == "points" else f"{loss:.2%}"
        within = msg("{low} to {high}", low=low, high=high), FAINT
        return [str(place), each.bot, percent(each.win_rate), within, lost, f"{each.forfeits:,}"]

    titles = "", msg("Bot"), msg("Wins"), msg("95% range"), msg("Loss"), msg("Forfeits")
    rows: list[list[Piece]] = [list(titles)]
    rows += (cells(*each) for each in enumerate(results.standings, 1))
    shown = [0, 1, 2, 3, 4, 5] if width() >= 60 else [0, 1, 2, 4]
    return columns([[row[at] for at in shown] for row in rows], "><>>>>"[: len(shown)])


def _loss_note(results: Results) -> str:
    if results.unit == "points":
        what = msg("Loss is the points that a bot gives up in a game, against perfect play.")
    else:
        what = msg("Loss is the win chance that a bot gives up in a game, against perfect play.")
    estimated = "" if results.loss_exact else msg("Under these rules the values are estimates.")
    return joined([what, msg("It is the mean of a sample of its games."), estimated])


def _forfeits(standing: TournamentStanding) -> Lines:
    said = plural(
        "{bot} forfeited {count:,} game:",
        "{bot} forfeited {count:,} games:",
        standing.forfeits,
        bot=standing.bot,
    )
    lines = [line(said, style="bold")]
    for fault in standing.faults:
        first = fault.position and msg("First at [{position}].", position=fault.position)
        lines += wrapped(joined([fault.cause, first]), lead=f"  {fault.games:,} x ")
    return lines
