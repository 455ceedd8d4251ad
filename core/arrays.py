"""Array types shared by the whole program."""

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Real: TypeAlias = float | Array

_AnyArray = TypeVar("_AnyArray", bound=NDArray[Any])


def frozen(array: _AnyArray) -> _AnyArray:
    """The same array, made read-only so that scenes and caches can share it."""
    array.flags.writeable = False
    return array
