"""Where each die takes a pawn, as learned from the game."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from rollwise.games.errors import RollwiseError
from rollwise.games.game import ROLL, replaced
from rollwise.games.parsing import FACES
from rollwise.games.race import Pawn, Race, RaceState
from rollwise.solvers.rule_checks import (
    MOST_MOVES_CHECKED,
    has_own_play,
    has_unknown_rule,
    quickest_play,
)

#: The options whose whole effect a PawnMoves holds. A game with any other in force is declined.
KNOWN_RULES = ("length", "holes")

#: For each place short of the end, the place after each die. Any other place wins.
PawnMoves = dict[Pawn, dict[int, Pawn]]


@lru_cache(64)
def pawn_moves(game: Race) -> PawnMoves | None:
    """None unless seats take turns to roll one die, and each pawn moves as if it were alone."""
    start = game.start()
    if has_unknown_rule(game, Race(), KNOWN_RULES) or type(start) is not RaceState:
        return None
    try:
        moves: PawnMoves = {}
        for pawn in (None, *range(game.length)):
            state = RaceState(replaced(start.pawns, 0, pawn))
            moves[pawn] = {die: game.play(state, ROLL, (die,)).pawns[0] for die in FACES}
    except RollwiseError:
        return None
    if start != RaceState((None,) * game.seats) or not _can_always_finish(moves):
        return None
    fits = all(fits_at(game, moves, state) for state in _positions(game, list(moves)))
    return moves if fits else None


def is_checked(game: Race) -> bool:
    """Whether `pawn_moves` holds in every position, and not only in those that were tried."""
    positions: int = game.seats * (game.length + 1) ** game.seats
    return not _has_own_play(game) or positions * len(FACES) <= MOST_MOVES_CHECKED


def _has_own_play(game: Race) -> bool:
    return has_own_play(game, Race, "landing", "moved")


def fits_at(game: Race, moves: PawnMoves, state: RaceState) -> bool:
    """Whether each die does in one position just what `moves` says."""
    play, seat = quickest_play(game), state.to_move
    assert seat is not None
    try:
        for die, place in moves[state.pawns[seat]].items():
            to_move = (seat + 1) % game.seats if place in moves else None
            after = RaceState(replaced(state.pawns, seat, place), to_move)
            winners = (seat,) if to_move is None else ()
            if play(state, ROLL, (die,)) != after or game.winners(after) != winners:
                return False
        return (game.legal_moves(state), game.dice_needed(state, ROLL)) == ((ROLL,), 1)
    except RollwiseError:
        return False


def _positions(game: Race, places: list[Pawn]) -> Iterator[RaceState]:
    """Positions to check. A subclass gets them all if it can, and else every pair of places."""
    is_subclass = _has_own_play(game)
    if is_subclass and is_checked(game):
        for pawns, seat in product(product(places, repeat=game.seats), range(game.seats)):
            yield RaceState(pawns, seat)
        return
    for gap in range(len(places)) if is_subclass else [1]:
        for own in range(len(places)):
            pawns = tuple(places[(own + gap * seat) % len(places)] for seat in range(game.seats))
            for seat in range(game.seats) if is_subclass else [own % game.seats]:
                yield RaceState(pawns, seat)


def _can_always_finish(moves: PawnMoves) -> bool:
    stuck = set(moves)
    while freed := {pawn for pawn in stuck if not stuck.issuperset(moves[pawn].values())}:
        stuck -= freed
    return not stuck
