"""The sinc sum beside the matrix of `np.sinc` that textbooks use."""

import numpy as np

from benchmarks.timing import median_ms, table
from core.maths.sampling import sinc_sum
from core.panels.sampler.quick_sinc import quick_sinc

POINTS = 4000


def _row(count: int) -> list[object]:
    generator = np.random.default_rng(count)
    samples, position = generator.uniform(-1, 1, count), np.sort(generator.uniform(0, count, POINTS))
    ways = (
        lambda: np.sinc(position[:, None] - np.arange(count)) @ samples,
        lambda: sinc_sum(samples, position),
        lambda: quick_sinc(samples)(position),
    )
    matrix, exact, drawn = (median_ms(way) for way in ways)
    wanted, *ours = (way() for way in ways)
    exact_error, drawn_error = (f"{np.abs(values - wanted).max():.0e}" for values in ours)
    return [f"{count:,}", matrix, exact, matrix / exact, exact_error, drawn, matrix / drawn, drawn_error]


def run() -> str:
    header = ["Samples", "`np.sinc` (ms)", "Exact (ms)", "Speed-up", "Error", "For drawing (ms)", "Speed-up", "Error"]
    return table(header, map(_row, (32, 256, 2048)))
