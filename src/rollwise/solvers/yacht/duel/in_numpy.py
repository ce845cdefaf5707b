"""One turn of two-player Yacht in plain NumPy. kernels.py gives the same bits."""

from itertools import product

import numpy as np

from rollwise.solvers.arrays import Floats32
from rollwise.solvers.yacht.duel.layers import MARGIN, WIN, Chances16, Layer
from rollwise.solvers.yacht.turn.in_numpy import NEVER, TurnBatch, batches
from rollwise.solvers.yacht.turn.outcomes import Outcomes

_PAIRS_AT_ONCE = 32


def fill_rows(
    rows: Chances16, movers: range, layer: Layer, later: Layer, after: Chances16, outcomes: Outcomes
) -> None:
    """Fill some movers' rows of a layer. `after` has the chances of the `later` layer."""
    cards = layer.movers
    used = np.unique(cards.outcome[cards.starts[movers.start] : cards.starts[movers.stop]])

    def after_each_outcome(mover: int, waiter: int) -> tuple[Floats32, Floats32]:
        """At each lead: each outcome's chance less the first's, and the first's."""
        moves = slice(cards.starts[mover], cards.starts[mover + 1])
        leads = np.arange(cards.most[mover] + layer.waiters.most[waiter] + MARGIN)
        leads -= cards.most[mover] + 1
        found = later.locate(waiter, cards.leads_to[moves, None], leads + cards.gain[moves, None])
        chances = after[later.rows(waiter)].take(found).astype(np.float32)
        worth = np.full((len(used), len(leads)), NEVER)
        worth[used.searchsorted(cards.outcome[moves])] = chances - chances[0]
        return worth, chances[0]

    turn, end = TurnBatch(outcomes, used), 0
    pairs = list(product(movers, range(len(layer.waiters.most))))
    for first in range(0, len(pairs), _PAIRS_AT_ONCE):
        some = [after_each_outcome(*pair) for pair in pairs[first : first + _PAIRS_AT_ONCE]]
        worth, wins = (np.hstack(parts) for parts in zip(*some, strict=True))
        # Where every outcome is worth the same, the game is decided and the turn needs no playing.
        undecided = np.flatnonzero(((worth != 0) & (worth != NEVER)).any(axis=0))
        for batch in batches(undecided):
            wins[batch] += turn.play(worth.take(batch, axis=1)[None])[0]
        rounded = (wins.astype(np.float64) + 0.5).astype(np.uint16)
        for row in np.split(rounded, np.cumsum([len(base) for _, base in some[:-1]], dtype=int)):
            # As in the kernel, a longer lead is never worth less, and the row is the waiter's.
            rows[end : end + len(row)] = WIN - np.maximum.accumulate(row)[::-1]
            end += len(row)
