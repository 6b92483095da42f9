"""PageRank on a graph that is given only by its product with a vector."""

from collections.abc import Callable

import numpy as np

from storyline.arrays import Floats

DAMPING = 0.85
_TOLERANCE = 1e-4


def pagerank(receive: Callable[[Floats], Floats], outgoing: Floats) -> Floats:
    """Solve x_i = (1 − d) + d·Σ_j (w_ji / Σ_k w_jk)·x_j.

    `receive(y)` is Σ_j w_ji·y_j and `outgoing` is Σ_k w_jk. Spreading the rank of nodes without
    edges over all the others would only scale the result, so many graphs can be solved as one.
    """
    spread = np.divide(DAMPING, outgoing, out=np.zeros(len(outgoing)), where=outgoing > 1e-5)
    ranks: Floats = np.ones(len(outgoing))
    for _ in range(200):
        previous, ranks = ranks, 1 - DAMPING + receive(ranks * spread)
        if np.abs(ranks - previous).max(initial=0) < _TOLERANCE:
            break
    return ranks
