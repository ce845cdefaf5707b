"""Data to train on: a row for each decision of some games, with the value of every move."""

import csv
from collections.abc import Iterator
from itertools import islice
from typing import TextIO

import numpy as np

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Game, Move, S
from rollwise.lab.dice import dice_for
from rollwise.lab.games import adapter_for
from rollwise.lab.games.adapter import Adapter
from rollwise.lab.rows import cell
from rollwise.lab.run import endless_game_error, play_out
from rollwise.lab.simulation import USUAL_GAMES, parse_games, seed_for
from rollwise.solvers import Progress

_ROWS_AT_ONCE = 4096


def write_positions(
    game: Game[S],
    file: TextIO,
    games: int | str = USUAL_GAMES,
    seed: int | str | None = None,
    bot: str = "best",
    progress: Progress | None = None,
) -> int:
    """Write the decisions of games that a level plays in every seat, and count them."""
    adapter = adapter_for(game)
    count, level = parse_games(games), adapter.parse_level(bot)
    decisions = _decisions(adapter, level, count, seed_for(seed))
    if not game.has_choices:
        raise UnreadableError(f"{game.title} has no decisions, so it has no rows to write.")
    adapter.coach.advise(game.start())  # Rules with no solver are refused before any row.
    moves, write, rows = adapter.actions(), csv.writer(file, lineterminator="\n").writerow, 0
    write(map(cell, ("game", "seat", *adapter.observed(), "played", "best", *moves)))
    while some := list(islice(decisions, _ROWS_AT_ONCE)):
        seen = [adapter.observe(state, seat) for _, seat, state, _ in some]
        values = adapter.move_values(seen)
        legal, best = ~np.isnan(values), np.nanargmax(values, axis=1).tolist()
        cells = np.full(values.shape, "", object)
        cells[legal] = [f"{value:.9g}" for value in values[legal].tolist()]
        for (number, seat, _, move), each, top, row in zip(some, seen, best, cells, strict=True):
            write((number + 1, seat, *map(int, each), move, moves[top], *row.tolist()))
        rows += len(some)
        if progress:
            progress((some[-1][0] + 1) / count)
    return rows


def _decisions(
    adapter: Adapter[S], level: str, games: int, seed: int
) -> Iterator[tuple[int, int, S, Move]]:
    """Each move that was not forced, after its game's number, its seat and its position."""
    game, bot = adapter.game, adapter.bot(level)
    made: list[tuple[int, S, Move]] = []

    def noted(state: S) -> Move:
        move = bot(state)
        if len(game.legal_moves(state)) > 1:
            made.append((state.to_move or 0, state, move))
        return move

    for number in range(games):
        end = play_out(game, [noted] * game.seats, dice_for(seed, number))
        if end.to_move is not None:
            raise endless_game_error(adapter, [level], end)
        yield from ((number, *each) for each in made)
        made.clear()
