import math
from functools import partial

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, optimize, stats

from core.panels.likelihood import coin
from core.panels.likelihood.readouts import STAGE_READOUTS, exp_as_text
from core.panels.likelihood.state import Likelihood
from support.recipes import readings_of

read = partial(readings_of, "likelihood")
tosses, biases = st.lists(st.integers(0, 1), min_size=1, max_size=30), st.floats(0.01, 0.99)


@pytest.mark.parametrize(
    ("data", "mean", "expected"),
    [
        ("HHHHHHHTTT", 0.7, [0.7, -6.108643020548935, 0.6108643020548935]),
        ("HHH", 1, [1, 0, 0]),
        ("TT", 0, [0, 0, 0]),
        ("HHT", 1, [2 / 3, -math.inf, math.inf]),
        ("TT", 1e-18, [0, -2e-18, 1e-18]),
    ],
)
def test_reference_values(data, mean, expected):
    readings = read(data=data, mean=mean)
    found = [readings.value(name) for name in ("estimate", "log_likelihood", "mean_nll")]
    assert found == pytest.approx(expected, rel=1e-14, abs=0)


@given(tosses, biases)
def test_each_step_agrees_with_scipy(data, mean):
    logs, readings = stats.bernoulli(mean).logpmf(data), read("bits", data=data, mean=mean)
    bits = logs / math.log(2)
    found = [readings.value(name) for name in STAGE_READOUTS.values()]
    assert found == pytest.approx([np.exp(logs).prod(), bits.sum(), -bits.sum(), -bits.mean()], rel=1e-11, abs=0)


@pytest.mark.parametrize("stage", STAGE_READOUTS)
@pytest.mark.parametrize(("data", "mean"), [("HHTHT", 0.3), ("HHH", 0.8), ("TTT", 0.8), ("HHH", 1), ("T", 0)])
def test_the_tangent_matches_finite_differences(stage, data, mean):
    low, high = max(mean - 1e-7, 0), min(mean + 1e-7, 1)
    before, after = (read("bits", data=data, mean=at).value(STAGE_READOUTS[stage]) for at in (low, high))
    slope = read("bits", data=data, mean=mean, stage=stage).value("slope")
    assert slope == pytest.approx((after - before) / (high - low), rel=1e-5)


@pytest.mark.parametrize("stage", STAGE_READOUTS)
def test_the_tangent_is_exactly_flat_at_the_optimum(stage):
    data = [1, 1, 0, 0, 0, 0, 0]
    best = optimize.minimize_scalar(lambda mean: -stats.bernoulli.logpmf(data, mean).sum(), bounds=(0, 1)).x
    assert (estimate := read(data=data).value("estimate")) == pytest.approx(best, abs=1e-5)
    assert read(data=data, mean=estimate, stage=stage).value("slope") == 0


def test_all_heads_is_on_the_boundary_with_a_slope():
    readings = read(data="HHHH", mean=1, stage="log")
    assert (readings.value("status"), readings.value("slope")) == ("boundary", 4)


def test_the_product_underflows_and_its_log_does_not():
    readings = read(data=[1, 0] * 1000, mean=0.5)
    assert readings.value("likelihood") == np.prod(np.full(2000, 0.5)) == 0
    assert readings.value("log_likelihood") == pytest.approx(-2000 * math.log(2), rel=1e-14)
    assert mpmath.nstr(mpmath.mpf(2) ** -2000, 3) == "8.71e-603"
    assert readings.value("true_likelihood") == "8.71×10⁻⁶⁰³"


def test_digits_that_round_up_carry_into_the_exponent():
    assert exp_as_text(math.log(9.999) - 400 * math.log(10)) == "1.00×10⁻³⁹⁹"


def test_the_area_is_not_one():
    area, _ = integrate.quad(lambda mean: mean**7 * (1 - mean) ** 3, 0, 1)
    assert read().value("area") == pytest.approx(area)
    assert read().text("area_inverse") == "1320"


def test_unlocked_biases_are_scored_as_a_classifier_is():
    from sklearn.metrics import log_loss

    readings = read(data="HTTH", unlocked=True, biases=[0.9, 0.2, 0.6], mean=0.3)
    assert readings.value("mean_nll") == pytest.approx(log_loss([1, 0, 0, 1], [0.9, 0.2, 0.6, 0.3]))


def test_unlocking_changes_nothing_by_itself():
    assert read(unlocked=True, mean=0.3).value("nll") == pytest.approx(read(mean=0.3).value("nll"))


def test_more_tosses_keep_the_earlier_ones_and_approach_the_hidden_bias():
    few, many = (coin.tosses(Likelihood(tossed=count, true_bias=0.2)) for count in (50, 100_000))
    assert few.tolist() == many[:60].tolist()
    assert many.mean() == pytest.approx(0.2, abs=0.01)
    assert coin.tosses(Likelihood(tossed=50, true_bias=0.2, seed=2)).tolist() != few.tolist()


def test_running_losses_end_at_the_readouts():
    readings = read(tossed=5000, mean=0.6)
    n, sums, means = coin.running_losses(readings.scene["likelihood"], 100)
    assert (len(n), n[0], sums[0]) == (100, 1, pytest.approx(-math.log(0.6)))
    assert [n[-1], sums[-1], means[-1]] == pytest.approx([readings.value(id) for id in ("count", "nll", "mean_nll")])
