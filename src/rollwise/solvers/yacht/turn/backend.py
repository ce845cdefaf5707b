"""The choice between the compiled kernels and their NumPy twins, which give the same bits."""

from typing import Protocol

from rollwise.solvers.arrays import Floats32, Ints
from rollwise.solvers.jit import LOAD_SECONDS, worth_compiling
from rollwise.solvers.yacht.duel.layers import Chances16, Layer
from rollwise.solvers.yacht.points.layout import Layout
from rollwise.solvers.yacht.turn import in_numpy
from rollwise.solvers.yacht.turn.outcomes import Outcomes

#: About what the twins take to play one turn from one position.
_NUMPY_SECONDS = 8e-6
#: The twins are as quick as loading a kernel for up to this many positions.
FEW_POSITIONS = int(LOAD_SECONDS / _NUMPY_SECONDS)


class Backend(Protocol):
    """What the modules `kernels` and `twins` both do."""

    def fill_open_sets(
        self, values: Floats32, jobs: Ints, layout: Layout, add: Floats32, scale: Floats32
    ) -> None:
        """Fill the solitaire values of one layer of `Layout.jobs`.

        An outcome is worth `add + scale * the value after it`.
        """

    def fill_rows(
        self,
        rows: Chances16,
        movers: range,
        layer: Layer,
        later: Layer,
        after: Chances16,
        outcomes: Outcomes,
    ) -> None:
        """Fill some movers' rows of a layer, from the chances `after` it in the `later` layer."""


def for_solitaire(positions: float) -> Backend:
    """The quicker way to solve this many solitaire positions."""
    return _choose(positions, "solve_open_sets")


def for_two_players(positions: float) -> Backend:
    """The quicker way to solve this many two-player positions."""
    return _choose(positions, "solve_rows")


def _choose(positions: float, kernel_name: str) -> Backend:
    if not worth_compiling(positions * _NUMPY_SECONDS, kernel_name):
        return in_numpy
    from rollwise.solvers.yacht.turn import kernels

    return kernels
