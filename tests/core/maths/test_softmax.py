import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

from core.errors import InputError
from core.maths import softmax

LOGITS = st.lists(st.floats(-60, 60), min_size=2, max_size=6)
TEMPERATURES = st.sampled_from([0.01, 0.3, 1, 7, 100])


@given(LOGITS, TEMPERATURES)
def test_log_softmax_keeps_its_digits(logits, temperature):
    with mpmath.workdps(320):
        scaled = [mpmath.mpf(logit) / temperature for logit in logits]
        exact = [float(-mpmath.log(sum(mpmath.exp(other - own) for other in scaled))) for own in scaled]
    assert softmax.log_softmax(np.array(logits), temperature) == pytest.approx(exact, rel=1e-11, abs=1e-290)


def test_rows_agree_with_scipy():
    random = np.random.default_rng(1)
    logits, targets = random.normal(0, 3, (50, 7)), random.dirichlet(np.ones(7), 50)
    logs, probabilities = softmax.log_softmax(logits), special.softmax(logits, axis=1)
    assert softmax.softmax(logits) == pytest.approx(probabilities)
    assert softmax.entropy(targets) == pytest.approx(stats.entropy(targets, axis=1))
    assert softmax.kl_terms(targets, logs) == pytest.approx(special.rel_entr(targets, probabilities))
    assert softmax.kl_divergence(targets, logs) == pytest.approx(stats.entropy(targets, probabilities, axis=1))
    assert softmax.cross_entropy(targets, logs) == pytest.approx(-special.xlogy(targets, probabilities).sum(axis=1))


@pytest.mark.parametrize("temperature", [0.2, 1, 30])
def test_gradient_matches_finite_differences(temperature):
    random = np.random.default_rng(2)
    logits, target, nudges = random.normal(size=5), random.dirichlet(np.ones(5)), 1e-6 * np.eye(5)
    above, below = (
        softmax.cross_entropy(target, softmax.log_softmax(logits + way * nudges, temperature)) for way in (1, -1)
    )
    gradient = softmax.cross_entropy_gradient(target, softmax.log_softmax(logits, temperature), temperature)
    assert gradient == pytest.approx((above - below) / 2e-6, abs=1e-8)


def test_the_gradient_of_a_nearly_certain_class_is_not_rounded_away():
    gradient = softmax.cross_entropy_gradient(np.array([1.0, 0]), softmax.log_softmax(np.array([0.0, -40])))
    assert gradient == pytest.approx([-4.248354255291589e-18, 4.248354255291589e-18], abs=0)


def test_a_matching_prediction_has_exactly_no_kl_and_no_gradient():
    targets = np.random.default_rng(3).dirichlet(np.ones(9), 200)
    logs = softmax.log_softmax(np.log(targets))
    assert not softmax.kl_divergence(targets, logs).any()
    assert not softmax.cross_entropy_gradient(targets, logs).any()


@pytest.mark.parametrize(
    "row", [[0.33] * 3, [0.3] * 3, [0.667, 0.167, 0.167], [0.14] * 7, [1, 0], np.float32([0.1, 0.9])]
)
def test_a_sum_that_rounding_explains_passes(row):
    softmax.check_distribution(np.array(row, dtype=float), "p")
    assert softmax.normalised(np.array(row, dtype=float)).sum() == pytest.approx(1)


@pytest.mark.parametrize("row", [[0.7, 0.7, 0.1], [0.5, 0.4], [0.32, 0.33, 0.33], [0, 0], [1, 1], [0.6, 0.5, 0, 0]])
def test_any_other_sum_is_refused(row):
    with pytest.raises(InputError, match="p: must sum to 1, not"):
        softmax.check_distribution(np.array(row, dtype=float), "p")


def test_the_first_bad_row_among_many_rounded_ones_is_named():
    rows = np.random.default_rng(4).dirichlet(np.ones(10), 30_000).round(4)
    softmax.check_distribution(rows, "p")
    rows[[21_000, 29_000], 0] += 0.01
    with pytest.raises(InputError, match=r"p\.21001: must sum to 1"):
        softmax.check_distribution(rows, "p")
