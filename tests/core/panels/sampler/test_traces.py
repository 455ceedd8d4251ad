"""The plot itself must not alias."""

import numpy as np
import pytest

from core.maths.sampling import Partials, sinc_sum
from core.panels.sampler.quick_sinc import quick_sinc
from core.panels.sampler.traces import Envelope, Line, Window, of_partials, traced


def tone(frequency):
    return of_partials(Partials.of([frequency], [1], [0]))


@pytest.mark.parametrize(("frequency", "start", "end"), [(3, 0, 1), (80, 0, 1), (30_000, 0.5, 0.500_001)])
def test_a_line_stays_within_a_pixel_of_the_wave_at_any_zoom(frequency, start, end):
    line, time = traced(tone(frequency), Window(start, end, 1000)), np.linspace(start, end, 20_001)
    assert isinstance(line, Line)
    assert np.abs(np.interp(time, *line) - np.sin(2 * np.pi * frequency * time)).max() < 1 / 200


@pytest.mark.parametrize("frequency", [500, 1000, 1010, 32_000, 1e6])
def test_more_cycles_than_pixels_fill_the_band_with_no_false_wave(frequency):
    band = traced(tone(frequency), Window(0, 1, 1000))
    assert isinstance(band, Envelope)
    assert band.high.min() > 0.99 and band.low.max() < -0.99


def test_the_quick_sinc_sum_is_the_sinc_sum():
    random = np.random.default_rng(0)
    samples, position = random.uniform(-1, 1, 3000), random.uniform(0, 3000, 500)
    assert quick_sinc(samples)(position) == pytest.approx(sinc_sum(samples, position), abs=1e-3)
