"""Playing bots against each other."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

from rollwise.games import Game, Yacht, local_rules, new_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import S, rotated
from rollwise.games.parsing import parse_flag, parse_number, quote
from rollwise.lab import workers
from rollwise.lab.bots import Bot, UserBot, bot_name
from rollwise.lab.games import adapter_for
from rollwise.lab.games.adapter import Adapter
from rollwise.lab.report import Report
from rollwise.lab.rows import CsvRows, Destination, rows_for
from rollwise.lab.run import Result, Simulation
from rollwise.lab.tally import Tally
from rollwise.match.dice import LARGEST_SEED
from rollwise.solvers import Progress, part_of
from rollwise.solvers.cores import core_count

if TYPE_CHECKING:
    from rollwise.solvers.arrays import Ints

USUAL_GAMES, MOST_GAMES, MOST_CORES = 1000, 10**9, 256


def simulate(
    game: Game[S] | str,
    bots: Iterable[Bot[S]],
    games: int = USUAL_GAMES,
    seed: int | None = None,
    fixed_seats: bool = False,
    *,
    exact: bool = False,
    cores: int | None = None,
    csv: Destination | None = None,
    progress: Progress | None = None,
    **rules: object,
) -> Report:
    """Play some bots against each other, one a seat, and report how each did.

    >>> def timid(state):
    ...     return "hold" if state.turn_score >= 10 else "roll"
    >>> mine, best = simulate("pig", [timid, "best"], games=200, seed=1).seats
    >>> mine.win_rate < best.win_rate, mine.regret.worst[0].move
    (True, 'hold')

    A bot is a level's name or a function from a state to a move. They take turns to move first
    unless `fixed_seats`. `exact` works out two-player Pig with no sampling, so it has no use for
    `games` or `seed`. A long run of levels alone uses every core, or at most `cores`, with the same
    result. `csv` is a path or an open file to get a row a game, and `progress` is told the fraction
    done. Any other keyword is one of the game's rules.

    Raises RollwiseError for bad input, a bot that fails, and a game that does not end.
    """
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise UnreadableError(f"Give the bots as a list, one a seat, not {quote(bots)}.")
    given = list(bots)
    adapter = adapter_for(game_for(game, rules, len(given)))
    seated = [adapter.parse_bot(bot) for bot in given]
    games, seed = parse_games(games), seed_for(seed)
    cores = parse_number(core_count() if cores is None else cores, 1, MOST_CORES, "The cores")
    seatings = 1 if parse_flag(fixed_seats, "fixed_seats") else len(seated)
    names, tallies = list(map(bot_name, seated)), [Tally(len(seated)) for _ in seated]
    progress = progress or (lambda _: None)

    if parse_flag(exact, "exact"):
        if csv:
            raise UnreadableError("An exact match-up plays no games, so it has no rows for CSV.")
        _solve_exactly(adapter, seated, seatings, tallies, progress)
    else:
        run = Simulation(adapter.game, seated, seed, fixed_seats)
        with rows_for(csv, names) as rows:
            _sample(run, games, cores, tallies, rows, progress)
    progress(1.0)

    played = seatings if exact else games
    results = tuple(
        tally.result(name, None if isinstance(bot, str) else bot.regret(played), exact)
        for bot, name, tally in zip(seated, names, tallies, strict=True)
    )
    notes = tuple(adapter.notes([bot for bot in seated if isinstance(bot, str)]))
    if exact:
        return Report(adapter.game, 0, None, exact, fixed_seats, results, notes)
    return Report(adapter.game, games, seed, exact, fixed_seats, results, notes)


def parse_games(given: object) -> int:
    return parse_number(given, 1, MOST_GAMES, "The number of games")


def seed_for(given: object) -> int:
    """The seed that was given, or else a new one. Raises UnreadableError."""
    seed = secrets.randbelow(10**9) if given is None else given
    return parse_number(seed, -LARGEST_SEED, LARGEST_SEED, "The seed")


def game_for(game: Game[S] | str, rules: Mapping[str, object], seats: int | None) -> Game[S]:
    """A game or its name, with more rules and so many seats. Raises UnreadableError."""
    chosen: Game[S] = game if isinstance(game, Game) else new_game(game)
    if rules:
        given = local_rules(game if isinstance(game, str) else game.name, rules)
        chosen = chosen.from_rules({**chosen.chosen_rules, **given}, chosen.seats)
    seats = chosen.seats if seats is None else seats
    if seats not in (counts := chosen.seat_counts):
        raise UnreadableError(
            f"{chosen.title} takes {counts[0]} to {counts[-1]} bots, one a seat, not {seats}."
        )
    return chosen.resized(seats)


def _count(tallies: Sequence[Tally], result: Result, weight: float = 1.0) -> list[float]:
    """Add a game to each bot's tally, and give each seat's share of the win."""
    first, scores, winners = result
    wins = [0.0] * len(scores)
    for seat in winners:
        wins[seat] = 1 / len(winners)
    for seat, tally in enumerate(rotated(tallies, first)):
        tally.add(seat, scores[seat], wins[seat], weight)
    return wins


def _count_batch(
    tallies: Sequence[Tally], numbers: range, totals: "Ints", seatings: int, rows: CsvRows | None
) -> None:
    """`_count` for games that the highest total wins, with a row of totals for each."""
    import numpy as np

    tops = totals == totals.max(axis=1, keepdims=True)
    wins = tops / tops.sum(axis=1, keepdims=True)
    for first in range(seatings):
        some = slice((first - numbers.start) % seatings, None, seatings)
        for seat, tally in enumerate(rotated(tallies, first)):
            tally.add_many(seat, np.bincount(totals[some, seat]).tolist(), wins[some, seat].sum())
    if rows:
        for number, scores, shares in zip(numbers, totals.tolist(), wins.tolist(), strict=True):
            first = number % seatings
            rows.add(number, first, rotated(scores, -first), rotated(shares, -first))


def _sample(
    run: Simulation[Any],
    games: int,
    cores: int,
    tallies: Sequence[Tally],
    rows: CsvRows | None,
    progress: Progress,
) -> None:
    if isinstance(run.game, Yacht):
        from rollwise.lab.bulk import totals_in_bulk

        if batches := totals_in_bulk(run, games, cores):
            for numbers, totals in batches:
                _count_batch(tallies, numbers, totals, 1 if run.fixed_seats else len(tallies), rows)
                progress(numbers.stop / games)
            return
    games_a_report = min(games // 1000 + 1, 1000)
    with closing(workers.results(run, games, cores)) as results:
        for number, result in enumerate(results):
            wins = _count(tallies, result)
            if rows:
                first, scores, _ = result
                rows.add(number, first, rotated(scores, -first), rotated(wins, -first))
            if not number % games_a_report:
                progress(number / games)


def _solve_exactly(
    adapter: Adapter[S],
    bots: Sequence[str | UserBot[S]],
    seatings: int,
    tallies: Sequence[Tally],
    progress: Progress,
) -> None:
    for first in range(seatings):
        part = part_of(progress, first / seatings, (first + 1) / seatings)
        for end, chance in adapter.endings(rotated(bots, first), part):
            _count(tallies, (first, adapter.game.scores(end), adapter.game.winners(end)), chance)
