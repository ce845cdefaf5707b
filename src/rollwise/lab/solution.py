"""A solved game's values, as data."""

from collections.abc import Iterable, Mapping
from typing import Any, Generic

import numpy as np
from numpy.typing import ArrayLike

from rollwise.games.errors import RollwiseError
from rollwise.games.game import Game, S
from rollwise.games.parsing import parse_number
from rollwise.lab import notebook
from rollwise.lab.games import adapter_for
from rollwise.lab.games.batch import Observations
from rollwise.lab.simulation import game_for, simulate
from rollwise.solvers import Progress
from rollwise.solvers.arrays import Flags, Floats

#: A plot leaves out the totals at either end that are rarer than this.
_UNSEEN = 1e-5


def solve(
    game: Game[S] | str, *, seats: int | None = None, progress: Progress | None = None, **rules: Any
) -> "Solution[S]":
    """Solve a game, or load its stored values. Any other keyword is one of the game's rules.

    >>> solution = solve("pig")
    >>> round(solution.value, 4), solution.moves
    (0.5306, ('roll', 'hold'))
    >>> solution.move_values([[41, 49, 22, 1], [0, 0, 0, 1]]).round(4).tolist()
    [[0.6013, 0.6023], [0.5306, nan]]

    It runs however long that takes. Raises RollwiseError for rules that have no solver.
    """
    return Solution(game_for(game, rules, seats), progress)


class Totals(dict[int, float]):
    """The chance of each final total that can occur, lowest first."""

    def __init__(self, chances: Mapping[int, float], exact: bool) -> None:
        super().__init__({total: chance for total, chance in chances.items() if chance})
        #: False if the chances are estimates.
        self.exact = exact

    def _repr_html_(self) -> str:
        seen = [total for total, chance in self.items() if chance > _UNSEEN]
        line = {total: self.get(total, 0.0) for total in range(seen[0], seen[-1] + 1)}
        up = "Chance" if self.exact else "Estimated chance"
        return notebook.plot([("", line)], "Final total, with perfect play", up, ".1%")


class Solution(Generic[S]):
    """Yacht is solved for the mover's own card, whatever the seats, as the lab's `best` plays."""

    def __init__(self, game: Game[S], progress: Progress | None = None) -> None:
        self.game, self._adapter = game, adapter_for(game)
        solved = self._adapter.coach.solver.solve(progress=progress)
        #: At the start: the first seat's chance of winning, or the best average score.
        self.value = solved.value
        #: False if the values are estimates.
        self.exact = solved.exact
        self.unit = self._adapter.coach.advice_unit
        self._sentence = solved.sentence

    @property
    def moves(self) -> tuple[str, ...]:
        """The move that each action stands for."""
        return self._adapter.actions()

    @property
    def observed(self) -> tuple[str, ...]:
        """A name for each number of an observation."""
        return tuple(self._adapter.observed())

    def encode(self, states: Iterable[S]) -> Observations:
        """A row for each state: what its mover observes in an environment."""
        adapter = self._adapter
        seen = [adapter.observe(each, each.to_move or 0) for each in map(adapter.checked, states)]
        return np.array(seen, np.float32).reshape(-1, len(self.observed))

    def move_values(self, observations: ArrayLike) -> Floats:
        """The value of each action, for an observation or an array of them. NaN where illegal.

        A value is the observer's chance of winning, or in Yacht the points still to come.
        Raises UnreadableError for numbers that are no observation of this game.
        """
        return self._adapter.move_values(observations)

    def policy(self, seat: int = 0) -> Flags:
        """Two-player Pig: whether to hold, by your total, theirs and the turn score.

        The seat matters only under equal turns.
        """
        return self._adapter.policy(parse_number(seat, 0, self.game.seats - 1, "The seat"))

    def distribution(self, progress: Progress | None = None) -> Totals:
        """The first seat's final total under perfect play, in Yacht and two-player Pig."""
        if found := self._adapter.coach.solver.distribution(asked=True, progress=progress):
            return Totals(dict(enumerate(found.chances)), found.exact)
        if self.game.seats != 2 or not self.game.has_choices:
            raise RollwiseError("Only Yacht and two-player Pig have a distribution. Use simulate.")
        played = simulate(self.game, ["best"] * 2, fixed_seats=True, exact=True, progress=progress)
        return Totals(played.seats[0].histogram, exact=True)

    def __repr__(self) -> str:
        return f"Solution({self.game!r}, value={self.value:.6g}, exact={self.exact})"

    def _repr_html_(self) -> str:
        row = self.game.title, self.game.variant, self.game.seats, f"{self.value:.6g}"
        titles = "Game", "Rules", "Seats", "Value" if self.exact else "Estimated value"
        return notebook.table(titles, [row]) + notebook.paragraphs(self._sentence)
