"""Where each die takes a pawn, as learned from the game."""

from collections.abc import Iterator
from functools import lru_cache

from rollwise.games.errors import RollwiseError
from rollwise.games.game import ROLL, replaced
from rollwise.games.parsing import FACES
from rollwise.games.race import Pawn, Race, RaceState
from rollwise.solvers.probing import has_unknown_rule, quickest_play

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
    play = quickest_play(game)
    try:
        moves: PawnMoves = {}
        for pawn in (None, *range(game.length)):
            state = RaceState(replaced(start.pawns, 0, pawn))
            moves[pawn] = {die: game.play(state, ROLL, (die,)).pawns[0] for die in FACES}
        if start != RaceState((None,) * game.seats) or not _can_always_finish(moves):
            return None
        for state, seat in _positions(game, list(moves)):
            if (game.legal_moves(state), game.dice_needed(state, ROLL)) != ((ROLL,), 1):
                return None
            for die, place in moves[state.pawns[seat]].items():
                to_move = (seat + 1) % game.seats if place in moves else None
                after = RaceState(replaced(state.pawns, seat, place), to_move)
                winners = (seat,) if to_move is None else ()
                if play(state, ROLL, (die,)) != after or game.winners(after) != winners:
                    return None
    except RollwiseError:
        return None
    return moves


def _positions(game: Race, places: list[Pawn]) -> Iterator[tuple[RaceState, int]]:
    """Positions to check, each with its mover. A subclass is tried on every pair of places."""
    for gap in [1] if type(game) is Race else range(len(places)):
        for own in range(len(places)):
            pawns = tuple(places[(own + gap * seat) % len(places)] for seat in range(game.seats))
            for seat in [own % game.seats] if type(game) is Race else range(game.seats):
                yield RaceState(pawns, seat), seat


def _can_always_finish(moves: PawnMoves) -> bool:
    stuck = set(moves)
    while freed := {pawn for pawn in stuck if not stuck.issuperset(moves[pawn].values())}:
        stuck -= freed
    return not stuck
