"""The sinc sum of many samples at many points, to within a pixel, for drawing."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array

_NODES = np.arange(16.0)
_WEIGHTS = np.array([(-1) ** j * math.comb(len(_NODES) - 1, j) for j in range(len(_NODES))], dtype=np.float64)
_MARGIN = len(_NODES) // 2


@lru_cache(maxsize=1)
def _halfway_kernel(size: int) -> NDArray[np.complex128]:
    """The transform of sinc(d + ½), for whole d of either sign."""
    distance = np.fft.fftfreq(size, 1 / size) + 0.5
    kernel = 1 / (np.pi * distance)
    kernel[1::2] *= -1
    return np.fft.rfft(kernel)


def quick_sinc(samples: Array) -> Callable[[Array], Array]:
    """The sinc sum as a function of position, from 0 to the number of samples.

    One convolution gives the exact values halfway between the samples. At twice the rate the wave is
    so smooth that a polynomial through the nearest 16 values is within 0.1% of it.
    """
    padded = np.pad(samples, _MARGIN)
    size = 2 << (len(padded) - 1).bit_length()
    halfway = np.fft.irfft(np.fft.rfft(padded, size) * _halfway_kernel(size))[: len(padded)]
    windows = np.lib.stride_tricks.sliding_window_view(np.column_stack((padded, halfway)).ravel(), len(_NODES))

    def at(position: Array) -> Array:
        place = 2 * (np.clip(position, 0, len(samples)) + _MARGIN)
        first = place.astype(np.intp) - (_MARGIN - 1)
        # The barycentric form of the polynomial. The tiny term keeps it finite on a node.
        shares = _WEIGHTS / ((place - first)[..., None] - _NODES + 1e-100)
        return np.asarray(np.einsum("...j,...j", shares, windows[first]) / (shares @ np.ones(len(_NODES))))

    return at
