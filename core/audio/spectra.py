"""The amplitude of each frequency in short stretches of sound."""

import numpy as np

from core.audio.resampling import Floats, fourier


def amplitudes(stretches: Floats, size: int = 0) -> Floats:
    """For each row, padded to the even length `size`: the amplitude of a sine at each bin, by a Hann window.

    A sine is two phasors, at ±f, so a bin counts twice. At 0 Hz and at half the rate the two are one.
    """
    length = stretches.shape[1]
    window = np.sin(np.pi * (np.arange(length) + 0.5) / length) ** 2
    windowed = stretches * (2 * window / window.sum()).astype(stretches.dtype)
    # Only recordings are in single precision, and reading one has imported SciPy on a worker.
    heights: Floats = np.abs((fourier() if windowed.dtype == np.float32 else np.fft).rfft(windowed, size or length))
    heights[:, [0, -1]] /= 2
    return heights.astype(np.float32, copy=False)
