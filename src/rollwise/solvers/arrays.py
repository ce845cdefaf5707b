"""Short names for the kinds of NumPy array that the solvers and the lab pass around."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
#: Yacht's solves use these, which halves their memory and doubles what fits in a vector.
Floats32 = NDArray[np.float32]
