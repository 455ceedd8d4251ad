import math
from functools import partial

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, special, stats

from core.panels.likelihood import measurements
from core.panels.likelihood.estimate import best_centre, is_ready
from core.panels.likelihood.sample import sample_of
from core.panels.likelihood.state import Likelihood
from support.recipes import readings_of

read = partial(readings_of, "likelihood")
samples = st.lists(st.integers(-300, 300).map(lambda tenths: tenths / 10), min_size=1, max_size=12)


def state_of(**keys):
    return Likelihood().patched(keys)


@pytest.mark.parametrize(
    ("model", "data", "mean", "scale", "expected"),
    [
        ("gaussian", [1, 2, 3, 4, 50], 10, 2, [12, -236.81042856882308, 47.36208571376462]),
        ("gaussian", [1, 1], 1, 0.1, [1, 2.7672931195787456, -1.3836465597893728]),
        ("laplace", [1, 2, 3, 4, 50], 10, 2, [3, -41.93147180559945, 8.38629436111989]),
    ],
)
def test_reference_values(model, data, mean, scale, expected):
    readings = read(model=model, data=data, mean=mean, scale=scale)
    found = [readings.value(name) for name in ("estimate", "log_likelihood", "mean_nll")]
    assert found == pytest.approx(expected, rel=1e-14)


@pytest.mark.parametrize(("model", "theirs"), [("gaussian", stats.norm), ("laplace", stats.laplace)])
@given(samples, st.floats(-20, 20), st.floats(0.5, 9))
def test_agrees_with_scipy_and_with_its_own_working(model, theirs, data, mean, scale):
    value = read("bits", model=model, data=data, mean=mean, scale=scale).value
    assert value("log_likelihood") == pytest.approx(theirs.logpdf(data, mean, scale).sum() / math.log(2))
    assert value("mean_nll") == pytest.approx(value("mean_error") / value("divisor") + value("constant"))
    centre, width = theirs.fit(data)
    assert value("estimate") == pytest.approx(centre, abs=1e-12)
    if len(set(data)) > 1:
        assert read(model=model, data=data, mean=centre).value("best_scale") == pytest.approx(width)


@pytest.mark.parametrize(
    ("data", "mean", "scale"),
    [([1e9 + 0.1, 1e9 + 0.2], 1e9, 0.1), ([-1e100, 1e100], 1e100, 1e-50), ([1e-30, 3e-30], 0, 1e-30), ([0], 0, 1e100)],
)
def test_extremes_keep_their_digits(data, mean, scale):
    with mpmath.workdps(60):
        constant = mpmath.log(scale * mpmath.sqrt(2 * mpmath.pi))
        exact = -sum(((mpmath.mpf(x) - mean) / scale) ** 2 / 2 + constant for x in data)
    found = read(model="gaussian", data=data, mean=mean, scale=scale).value("log_likelihood")
    assert found == pytest.approx(float(exact), rel=1e-13)


@pytest.mark.parametrize(("data", "mean"), [([0.1, 0.2, -0.3], 0), ([1e16, 1, -1e16], 1 / 3), ([0.1] * 3, 0.1)])
def test_the_mean_survives_cancellation(data, mean):
    assert read(model="gaussian", data=data).value("estimate") == mean


def test_tied_medians_give_their_midpoint():
    readings = read(model="laplace", data=[1, 2, 6, 9])
    assert (readings.value("estimate"), readings.value("status")) == (4, "tied")


@pytest.mark.parametrize(("delta", "expected"), [(1, 3), (3, 3.25), (10, 5), (100, 12)])
def test_huber_noise_gives_the_huber_estimate(delta, expected):
    data = np.array([1.0, 2, 3, 4, 50])
    theirs = optimize.minimize_scalar(lambda centre: special.huber(delta, data - centre).sum()).x
    found = read(model="shaped", data=data, mean=0, scale=1, peak=delta).value("estimate")
    assert found == pytest.approx(expected, rel=1e-12) == pytest.approx(theirs, rel=1e-6)


@given(samples, st.sampled_from([0.05, 1, 8]), st.sampled_from([0, 0.2, 1, 3]), st.sampled_from([0.25, 0.7, 1, 1.4]))
def test_no_centre_is_more_likely_than_the_estimate(data, scale, peak, tails):
    state = state_of(model="shaped", data=data, scale=scale, peak=peak, tails=tails)
    centres = np.union1d(np.linspace(min(data), max(data), 6001), data)
    lowest = state.noise.penalty((state.data - centres[:, None]) / scale).mean(axis=1).min()
    assert measurements.mean_penalty(state, best_centre(state).centre) <= lowest * (1 + 1e-11)


def test_equally_deep_valleys_are_a_tie():
    assert best_centre(state_of(model="shaped", data=[0, 1, 20, 21], scale=1, tails=0.5)).tied
    assert not best_centre(state_of(model="shaped", data=[0, 1, 1, 20, 21], scale=1, tails=0.5)).tied


@pytest.mark.parametrize("keys", [{"model": "gaussian"}, {"model": "laplace"}, {"model": "shaped", "tails": 0.5}])
def test_the_slope_matches_finite_differences_and_is_zero_at_the_estimate(keys):
    before, after = (read(**keys, mean=3.3 + step).value("mean_nll") for step in (-1e-6, 1e-6))
    assert read(**keys, mean=3.3).value("slope") == pytest.approx((after - before) / 2e-6, rel=1e-6)
    assert read(**keys, mean=read(**keys).value("estimate")).value("slope") == 0


def test_a_long_search_is_slow_work_that_reports_progress():
    state, reports = state_of(model="shaped", data=np.random.default_rng(0).normal(3, 1, 20_000), tails=0.5), []
    assert not is_ready(state)
    assert best_centre(state, reports.append).centre == pytest.approx(3, abs=0.05)
    assert reports
    assert is_ready(state.patched({"mean": 1}))


def test_the_cost_of_many_points_is_drawn_within_a_pixel():
    state = state_of(model="laplace", data=np.random.default_rng(0).standard_t(3, 5000))
    centres, drawn = measurements.cost_curve(sample_of(state.data), state.noise, -5, 5)
    exact = [measurements.mean_nll(state, centre) for centre in centres]
    assert drawn == pytest.approx(exact, abs=np.ptp(exact) / 1000)


def test_bins_follow_the_interval_and_their_masses_sum_to_one():
    state = state_of(model="gaussian", mean=1.7, scale=0.08, interval=[1.65, 1.6])
    edges, masses = measurements.binned_masses(state, 1.02, 2.4, 80)
    assert masses == pytest.approx(np.diff(stats.norm.cdf(edges, 1.7, 0.08)), abs=1e-12)
    assert masses.sum() == pytest.approx(1)
    assert masses[np.abs(edges - 1.6).argmin()] == pytest.approx(measurements.mass(state))
    assert measurements.peak_density(state) > 1


MANY = {
    "heavy tails": lambda rng: rng.standard_cauchy(20_001),
    "timestamps": lambda rng: 1.7e9 + rng.normal(0, 3, 20_000),
    "repeats": lambda rng: rng.integers(0, 30, 20_000),
    "two clusters": lambda rng: np.append(rng.normal(0, 1, 9000), rng.normal(40, 1, 11_000)),
}


@pytest.mark.parametrize("kind", MANY)
@pytest.mark.parametrize(("peak", "tails"), [(1, 0.5), (0, 0.3), (2, 1.5)])
def test_sums_over_many_points_keep_every_digit(kind, peak, tails):
    state = state_of(model="shaped", data=MANY[kind](np.random.default_rng(0)), scale=0.7, peak=peak, tails=tails)
    noise, data = state.noise, state.data

    def summed(each):
        return math.fsum(each) / len(data)

    centres = np.quantile(data, [0, 0.2, 0.5, 0.73, 1]) + 0.01
    for centre in centres.tolist():
        moved = state.patched({"mean": centre})
        assert measurements.mean_nll(state, centre) == pytest.approx(summed(noise.loss(data - centre)), rel=1e-14)
        assert measurements.mean_pull(moved) == pytest.approx(summed(noise.pull(data - centre)), abs=1e-14)
    best = best_centre(state).centre
    rivals = [*np.quantile(data, np.linspace(0, 1, 40)), best - 1e-3, best + 1e-3]
    assert summed(noise.loss(data - best)) <= min(summed(noise.loss(data - rival)) for rival in rivals)
