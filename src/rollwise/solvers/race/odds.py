"""The race's win chances. Pawns never meet, so one pawn's solve serves any number of seats."""

import numpy as np

from rollwise.games.errors import RollwiseError
from rollwise.games.game import ROLL, Step, rotated
from rollwise.games.race import Race, RaceState
from rollwise.solvers.finish import NEGLIGIBLE, first_to_finish
from rollwise.solvers.race.model import pawn_moves
from rollwise.text.messages import msg


class RaceOdds:
    """Win chances on one board. Raises RollwiseError for rules that have no `pawn_moves`.

    >>> race = Race()
    >>> [round(chance, 4) for chance in RaceOdds(race).chances(race.start())]
    [0.508, 0.492]
    """

    def __init__(self, game: Race) -> None:
        if (moves := pawn_moves(game)) is None:
            raise RollwiseError(msg("The race cannot be solved under these rules."))
        self._rows = {pawn: row for row, pawn in enumerate(moves)}
        onward, falls = np.zeros((len(moves), len(moves))), np.zeros(len(moves))
        for pawn, row in self._rows.items():
            before = RaceState((pawn,))
            for die, place in moves[pawn].items():
                step = Step(0, before, ROLL, (die,), RaceState((place,)))
                falls[row] += (game.hole_hit(step) is not None) / len(moves[pawn])
                if place in moves:
                    onward[row, self._rows[place]] += 1 / len(moves[pawn])

        going = [np.ones(len(moves))]
        while going[-1].max() > NEGLIGIBLE:
            going.append(onward @ going[-1])
        self._going = np.column_stack(going)
        visits = np.linalg.inv(np.eye(len(moves)) - onward)[self._rows[None]]
        #: How many turns one pawn takes to finish, and how many holes it hits, on average.
        self.turns, self.hole_hits = float(visits.sum()), float(visits @ falls)

    def chances(self, state: RaceState) -> tuple[float, ...]:
        """Each seat's chance of winning a game that is not over."""
        pawns, seat = state
        assert seat is not None
        found = first_to_finish([self._going[self._rows[pawn]] for pawn in rotated(pawns, seat)])
        return tuple(map(float, rotated(found, -seat)))
