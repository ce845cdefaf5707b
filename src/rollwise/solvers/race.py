"""The race, exactly. Pawns never meet, so one pawn's prospects answer for any number of seats."""

import numpy as np

from rollwise.games.game import rotated
from rollwise.games.parsing import FACES
from rollwise.games.race import Pawn, Race, RaceState
from rollwise.solvers.finish import NEGLIGIBLE, first_to_finish


class RaceOdds:
    """Win chances on one board.

    >>> race = Race()
    >>> [round(chance, 4) for chance in RaceOdds(race).chances(race.start())]
    [0.508, 0.492]
    """

    def __init__(self, game: Race) -> None:
        pawns: list[Pawn] = [None, *range(game.length)]
        self._rows = {pawn: row for row, pawn in enumerate(pawns)}
        onward, falls = np.zeros((len(pawns), len(pawns))), np.zeros(len(pawns))
        for pawn, row in self._rows.items():
            for die in FACES:
                falls[row] += (game.landing(pawn, die) in game.holes) / len(FACES)
                if (block := game.moved(pawn, die)) != game.length:
                    onward[row, self._rows[block]] += 1 / len(FACES)

        going = [np.ones(len(pawns))]
        while going[-1].max() > NEGLIGIBLE:
            going.append(onward @ going[-1])
        self._going = np.column_stack(going)
        #: The holes that one pawn falls into from outside to the end, on average.
        self.hole_hits = float(np.linalg.solve(np.eye(len(pawns)) - onward, falls)[0])

    def chances(self, state: RaceState) -> tuple[float, ...]:
        """Each seat's chance of winning a game that is not over."""
        pawns, seat = state
        assert seat is not None
        found = first_to_finish([self._going[self._rows[pawn]] for pawn in rotated(pawns, seat)])
        return tuple(map(float, rotated(found, -seat)))
