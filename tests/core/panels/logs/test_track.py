import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.panels.logs.track import Track

ROWS = 600_000
RANDOM = np.random.default_rng(0)
X = np.cumsum(RANDOM.choice([0.0, 1, 1, 5], ROWS))
Y = np.where(RANDOM.random(ROWS) < 0.01, np.nan, RANDOM.standard_cauchy(ROWS))
LONG = Track(X, Y)


@given(st.floats(0, 0.9), st.floats(-3, 0), st.integers(100, 2000))
def test_no_view_loses_or_misplaces_an_extreme(start, log_width, count):
    low, high = X[-1] * start, X[-1] * (start + 10**log_width)
    bins, width = LONG.binned(low, high, count), (high - low) / count
    assert len(bins.x) <= count + 4
    rows = np.flatnonzero((low <= X) & (high >= X) & ~np.isnan(Y))
    for row in rows[np.argsort(Y[rows])[[0, 1, 2, -3, -2, -1]]]:
        near = np.abs(bins.x - X[row]) <= 2 * width
        assert np.nanmin(bins.low[near]) <= Y[row] <= np.nanmax(bins.high[near])
    lowest, highest = LONG.extremes(low, high)
    assert lowest <= Y[rows].min() and highest >= Y[rows].max()


def test_bins_count_every_finite_row_once():
    bins = LONG.binned(X[0], X[-1], 500)
    assert bins.size.sum() == np.isfinite(Y).sum()
    assert bins.total.sum() == pytest.approx(np.nansum(Y))


def test_hovering_near_a_spike_finds_it():
    values = np.ones(10_000)
    values[5003] = 9
    assert Track(np.arange(10_000.0), values).row_near(5000, 10) == 5003
    assert Track(np.array([0.0, 10, 20]), np.array([1.0, 9, 1])).row_near(16, 0.1) == 2


def test_an_epochs_rows_are_averaged_without_those_that_diverged():
    track = Track(np.array([0.0, 0, 1, 1, 2]), np.array([1, 3, 5, np.inf, np.nan]))
    np.testing.assert_array_equal(track.means_at_each_x().y, [2, 5, np.nan])
    assert track.diverged.tolist() == [1, 2]
