import math

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special

from core.maths import losses

errors, deltas = st.floats(-50, 50), st.floats(0.01, 20)
labels, inner, logits = st.floats(0, 1), st.floats(0.001, 0.999), st.floats(-30, 30)


def close(value, rel=1e-13):
    return pytest.approx(float(value), rel=rel, abs=0)


def difference(function, at, step=1e-6):
    return (function(at + step) - function(at - step)) / (2 * step)


def exact_cross_entropy(label, probability, other):
    return -sum(mpmath.mpf(share) * mpmath.log(p) for share, p in ((label, probability), (1 - label, other)) if share)


@given(errors, deltas)
def test_huber_agrees_with_scipy(error, delta):
    assert losses.huber(error, delta) == pytest.approx(special.huber(delta, error), rel=1e-13)


@given(errors, deltas)
def test_huber_is_even_and_under_both_of_its_pieces(error, delta):
    loss = losses.huber(error, delta)
    assert loss == losses.huber(-error, delta)
    assert 0 <= loss <= min(losses.squared(error, True), delta * losses.absolute(error)) * (1 + 1e-15) + 1e-300


def test_huber_does_not_overflow_where_the_square_would():
    assert losses.huber(1e200, 2) == close(2e200)


@given(errors.filter(lambda error: abs(error) > 1e-3), deltas, st.booleans())
def test_regression_slopes_match_finite_differences(error, delta, half):
    for loss, slope in (
        (lambda e: losses.squared(e, half), losses.squared_slope(error, half)),
        (losses.absolute, losses.absolute_slope(error)),
        (lambda e: losses.huber(e, delta), losses.huber_slope(error, delta)),
    ):
        assert slope == pytest.approx(difference(loss, error), abs=1e-5)


@pytest.mark.parametrize("label", [0, 0.25, 1])
@pytest.mark.parametrize("probability", [5e-324, 1e-300, 1e-18, 0.1, 0.5, 0.98, 1 - 1e-12, 1 - 2**-53])
def test_cross_entropy_keeps_its_digits(label, probability):
    with mpmath.workdps(400):
        exact = exact_cross_entropy(label, probability, 1 - mpmath.mpf(probability))
    assert losses.binary_cross_entropy(label, probability) == close(exact)


@pytest.mark.parametrize("label", [0, 0.25, 1])
@pytest.mark.parametrize("logit", [-1000, -700, -40, -5, 0, 1e-9, 5, 40, 700, 1000])
def test_logits_keep_their_digits_where_the_sigmoid_rounds(label, logit):
    with mpmath.workdps(500):
        probability, other = mpmath.sigmoid(logit), mpmath.sigmoid(-logit)
        assert losses.sigmoid(logit) == close(probability)
        assert losses.sigmoid_slope(logit) == close(probability * other)
        assert losses.logit_cross_entropy(label, logit) == close(exact_cross_entropy(label, probability, other))
        assert losses.logit_cross_entropy_slope(label, logit) == close(probability - label)


@pytest.mark.parametrize(
    ("label", "probability", "loss", "slope"),
    [
        (1, 1, 0, -1),
        (0, 0, 0, 1),
        (1, 0, math.inf, -math.inf),
        (0, 1, math.inf, math.inf),
        (0.7, 0, math.inf, -math.inf),
        (0.7, 1, math.inf, math.inf),
    ],
)
def test_certainty_is_never_clipped(label, probability, loss, slope):
    found = float(losses.binary_cross_entropy(label, probability))
    assert (found, math.copysign(1, found)) == (loss, 1)
    assert losses.logit_cross_entropy(label, losses.logit_of(probability)) == loss
    assert losses.binary_cross_entropy_slope(label, probability) == slope


@given(labels, inner, logits)
def test_classification_slopes_match_finite_differences(label, probability, logit):
    by_probability = difference(lambda p: losses.binary_cross_entropy(label, p), probability, 1e-7)
    assert losses.binary_cross_entropy_slope(label, probability) == pytest.approx(by_probability, rel=1e-6, abs=1e-6)
    by_logit = difference(lambda z: losses.logit_cross_entropy(label, z), logit)
    assert losses.logit_cross_entropy_slope(label, logit) == pytest.approx(by_logit, abs=1e-7)


@given(inner, inner)
def test_cross_entropy_is_least_and_exactly_flat_at_the_label(label, probability):
    floor = losses.binary_cross_entropy(label, label)
    assert floor == close(special.entr(label) + special.entr(1 - label), 1e-12)
    assert losses.binary_cross_entropy(label, probability) >= floor - 1e-15
    assert losses.binary_cross_entropy_slope(label, label) == 0


@given(st.floats(-700, 10))
def test_the_logit_undoes_the_sigmoid(logit):
    assert losses.logit_of(losses.sigmoid(logit)) == pytest.approx(logit, abs=1e-10)


def test_arrays_agree_with_scikit_learn():
    from sklearn import metrics

    random = np.random.default_rng(0)
    truth, probability = random.integers(0, 2, 200).astype(float), random.random(200)
    error = probability - truth
    assert losses.binary_cross_entropy(truth, probability).mean() == close(metrics.log_loss(truth, probability))
    assert losses.squared(error, half=False).mean() == close(metrics.mean_squared_error(truth, probability))
    assert losses.absolute(error).mean() == close(metrics.mean_absolute_error(truth, probability))
