"""A tenth of the work for a sum over very many measurements, with none of its digits lost.

Away from the density's peak, a loss is smooth. Over a narrow block of neighbours it then equals, to rounding, the
polynomial through its values at a few Chebyshev nodes, so the block's sum is a weighted sum over those nodes.
"""

import numpy as np
from numpy.polynomial import chebyshev

from core.arrays import Array

_SIZE, _NODES = 256, 16
_CLEARANCE = 5
"""In half widths, from a block's middle to the peak's edge. Each node then gains a digit."""


class Blocks:
    def __init__(self, ordered: Array) -> None:
        whole = len(ordered) // _SIZE * _SIZE
        self._values, self._rest = ordered[:whole].reshape(-1, _SIZE), ordered[whole:]
        self._middles = (self._values[:, 0] + self._values[:, -1]) / 2
        offsets = self._values - self._middles[:, None]
        self._halves = np.maximum(-offsets[:, 0], offsets[:, -1])
        places = offsets / np.where(self._halves > 0, self._halves, 1)[:, None]
        nodes = chebyshev.chebpts1(_NODES)
        self._offsets = self._halves[:, None] * nodes
        # The weights that give each Chebyshev polynomial the same sum over the nodes as over the block.
        sums = chebyshev.chebvander(places, _NODES - 1).sum(axis=1)
        self._weights = sums @ np.linalg.inv(chebyshev.chebvander(nodes, _NODES - 1))

    def errors(self, centre: float, reach: float) -> tuple[Array, Array]:
        """Values of x − `centre` and their weights, for a function that is smooth except at ± `reach`."""
        middles = self._middles - centre
        far = np.abs(np.abs(middles) - reach) > _CLEARANCE * self._halves
        near = np.append(self._values[~far], self._rest) - centre
        errors = np.append(near, middles[far, None] + self._offsets[far])
        return errors, np.append(np.ones(len(near)), self._weights[far])
