"""Array types shared by the whole program."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[np.float64]
type Real = float | Array
type Indices = NDArray[np.intp]


_AT_ONCE = 4096


def in_pieces(count: int) -> Iterator[slice]:
    """For turning long lists into arrays and back. One call for it all would stop every other thread meanwhile."""
    return (slice(first, first + _AT_ONCE) for first in range(0, count, _AT_ONCE))


def frozen[AnyArray: NDArray[Any]](array: AnyArray) -> AnyArray:
    """The same array, made read-only so that scenes and caches can share it."""
    array.flags.writeable = False
    return array
