"""Array types shared by the whole program."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[np.float64]
type Real = float | Array
type Indices = NDArray[np.intp]


def frozen[AnyArray: NDArray[Any]](array: AnyArray) -> AnyArray:
    """The same array, made read-only so that scenes and caches can share it."""
    array.flags.writeable = False
    return array
