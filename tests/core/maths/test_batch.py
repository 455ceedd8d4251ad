import math

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.special import log_softmax, softmax
from sklearn.metrics import accuracy_score, log_loss

from core.maths import batch


def exact_loss(logits, target):
    with mpmath.workdps(60):
        others = (mpmath.exp(mpmath.mpf(z) - logits[target]) for k, z in enumerate(logits) if k != target)
        return float(mpmath.log1p(mpmath.fsum(others)))


@pytest.mark.parametrize("shape", [(1, 2), (20_001, 10), (3, 70_000)])
def test_agrees_with_the_libraries_across_blocks(shape):
    random = np.random.default_rng(1)
    logits, targets = random.normal(0, 3, shape), random.integers(shape[1], size=shape[0])
    expected = -log_softmax(logits, axis=1)[np.arange(shape[0]), targets]
    np.testing.assert_allclose(batch.losses_from_logits(logits, targets), expected, rtol=1e-9)
    np.testing.assert_allclose(batch.losses_from_probabilities(softmax(logits, axis=1), targets), expected, rtol=1e-9)


@pytest.mark.parametrize("shift", [-1e4, -740, -700, -660, 660, 700, 709, 1e4])
def test_shifted_logits_cost_the_same_where_their_exponentials_run_out(shift):
    logits, targets = np.array([[0.0, -60, -70], [0, 0.5, 0.25], [-50, 0, 1]]), np.zeros(3, np.intp)
    losses = batch.losses_from_logits(logits + shift, targets)
    assert losses == pytest.approx(batch.losses_from_logits(logits, targets), rel=1e-13, abs=0)


def test_mean_and_accuracy_agree_with_scikit_learn():
    random = np.random.default_rng(2)
    probabilities, targets = random.dirichlet(np.ones(4), 500), random.integers(4, size=500)
    losses = batch.losses_from_probabilities(probabilities, targets)
    assert batch.mean(losses) == pytest.approx(log_loss(targets, probabilities), rel=1e-12)
    assert batch.total(losses) == pytest.approx(log_loss(targets, probabilities, normalize=False), rel=1e-12)
    assert batch.accuracy(probabilities, targets) == accuracy_score(targets, probabilities.argmax(axis=1))


@given(arrays(float, 4, elements=st.floats(-2000, 2000)), st.integers(0, 3))
def test_logits_agree_with_mpmath(logits, target):
    loss = batch.losses_from_logits(logits[None], np.array([target]))[0]
    assert loss == pytest.approx(exact_loss(logits.tolist(), target), rel=1e-11, abs=1e-300)


@pytest.mark.parametrize(
    ("logits", "loss"),
    [
        ([0, -40], exact_loss([0, -40], 0)),
        ([-1e300, 1e300], 2e300),
        ([1e308, -1e308], 0),
        ([0, -math.inf], 0),
        ([-math.inf, 0], math.inf),
        ([-math.inf, -math.inf, 0], math.inf),
    ],
)
def test_extreme_logits(logits, loss):
    found = batch.losses_from_logits(np.array([logits], dtype=float), np.array([0]))[0]
    assert found == pytest.approx(loss, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("row", "loss"),
    [([0, 1], math.inf), ([1, 0], 0), ([5e-324, 1], 744.4400719213812), ([1, 1e-20], 1e-20), ([0.33] * 3, math.log(3))],
)
def test_probabilities_are_normalised_and_never_clipped(row, loss):
    found = batch.losses_from_probabilities(np.array([row], dtype=float), np.array([0]))[0]
    assert found == pytest.approx(loss, rel=1e-12, abs=0)


def test_the_input_is_left_as_it_was():
    row = np.array([[0.25, 0.75]])
    batch.losses_from_probabilities(row, np.array([0]))
    batch.losses_from_logits(row, np.array([0]))
    assert row.tolist() == [[0.25, 0.75]]


def test_the_mean_survives_a_sum_that_overflows():
    losses = np.array([1e308, 1e308])
    assert (batch.total(losses), batch.mean(losses), batch.perplexity(1e308)) == (math.inf, 1e308, math.inf)


def test_a_tie_goes_to_the_first_class():
    assert batch.picks(np.array([[0.2, 0.4, 0.4]])).tolist() == [1]
