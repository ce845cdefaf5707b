"""Where each die takes a pawn. It is learned by playing moves in the game."""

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

#: The options that PawnMoves can express. A game that sets any other is declined.
KNOWN_RULES = ("length", "holes")

#: For each place before the end, the place after each die. A pawn that reaches any other has won.
PawnMoves = dict[Pawn, dict[int, Pawn]]


@lru_cache(64)
def pawn_moves(game: Race) -> PawnMoves | None:
    """A pawn's moves, or None if the solver cannot model this race.

    It can if the seats take turns to roll one die, and each pawn moves as if it were alone.
    """
    if any(game.head_starts):
        return pawn_moves(game.with_head_starts([]))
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
    """Whether `pawn_moves` is known to be right in every position, and not just in a sample."""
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
    """The positions to check. A subclass gets all if they are few, or else every pair of places."""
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
