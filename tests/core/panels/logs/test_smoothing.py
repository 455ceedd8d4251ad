import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.panels.logs.smoothing import smoothed


def test_tensorboards_own_numbers():
    assert smoothed(np.array([1.0, 2, 3]), 0.6) == pytest.approx([1, 1.625, 2.326531], abs=5e-7)


@pytest.mark.parametrize("length", [1, 31, 32, 33, 1025, 40_000])
@pytest.mark.parametrize("weight", [1e-12, 0.3, 0.99, 0.999999])
def test_matches_pandas(length, weight):
    values = np.random.default_rng(length).lognormal(size=length)
    expected = pd.Series(values).ewm(alpha=1 - weight).mean()
    np.testing.assert_allclose(smoothed(values, weight), expected, rtol=1e-9)


def test_divergence_stays_and_is_not_averaged():
    result = smoothed(np.array([1, np.nan, 2, np.inf, 3]), 0.6)
    np.testing.assert_allclose(result, [1, np.nan, 1.625, np.inf, 2.326531], atol=5e-7)
    assert np.isnan(smoothed(np.array([np.nan]), 0.6)).all()


def test_a_huge_value_does_not_reach_back():
    values = np.ones(5000)
    values[4000] = 1e300
    assert smoothed(values, 0.9)[:4000] == pytest.approx(1, rel=1e-12)


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=80), st.floats(0, 0.999999))
def test_stays_within_the_values(values, weight):
    result = smoothed(np.array(values), weight)
    assert min(values) <= result.min() <= result.max() <= max(values)
