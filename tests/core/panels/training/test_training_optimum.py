"""Optima against SciPy and scikit-learn."""

import numpy as np
import pytest
from scipy import optimize, special
from sklearn.linear_model import LinearRegression, LogisticRegression, QuantileRegressor

from core.panels.training.optimum import optimum
from core.panels.training.state import Training

OUTLIER = [1, 2, 3, 4, 50]
HOURS, PASSED = [0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4], [0, 0, 1, 0, 1, 0, 1, 1]


def best(**keys):
    return optimum(Training.from_table(keys).problem)


def noisy_line(seed, count=25):
    rng = np.random.default_rng(seed)
    x = rng.normal(3, 2, count)
    return x, 1 - 0.7 * x + rng.standard_t(1.5, count)


def noisy_labels(seed, count=60):
    rng = np.random.default_rng(seed)
    x = rng.normal(1, 2, count)
    return x, (rng.random(count) < special.expit(x - 1)).astype(float)


@pytest.mark.parametrize(
    ("keys", "weights"),
    [
        ({"model": "constant", "loss": "squared"}, [12]),
        ({"model": "constant", "loss": "absolute"}, [3]),
        ({"model": "constant", "loss": "huber", "delta": 1}, [3]),
        ({"model": "constant", "loss": "huber", "delta": 3}, [3.25]),
        ({"model": "constant", "loss": "huber", "delta": 10}, [5]),
        ({"model": "constant", "loss": "huber", "delta": 100}, [12]),
        ({"model": "line", "loss": "squared"}, [-18, 10]),
        ({"model": "logistic", "x": HOURS, "y": PASSED}, [-2.6733796208936003, 1.1881687203971558]),
    ],
)
def test_reference_optima(keys, weights):
    found = best(**{"y": OUTLIER, **keys})
    assert found.status == "ok"
    assert found.weights == pytest.approx(weights, rel=1e-7)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("loss", "peer"), [("squared", LinearRegression()), ("absolute", QuantileRegressor(alpha=0))], ids=["l2", "l1"]
)
def test_lines_match_scikit_learn(loss, peer, seed):
    x, y = noisy_line(seed)
    peer.fit(x[:, None], y)
    assert best(x=x, y=y, loss=loss).weights == pytest.approx([peer.intercept_, peer.coef_[0]], rel=1e-7)


@pytest.mark.parametrize("every_other", [0, 30], ids=["shuffled", "with a pattern that misleads a sample"])
def test_lines_through_many_points_match_scipy(every_other):
    x, y = noisy_line(0, 4500)
    y[::2] += every_other * x[::2]
    columns = np.vander(x, 2, increasing=True)
    # The least absolute error is the most that pulls of at most 1, which balance, can gain.
    dual = optimize.linprog(-y, A_eq=columns.T, b_eq=[0, 0], bounds=(-1, 1))
    assert best(x=x, y=y, loss="absolute").weights == pytest.approx(-dual.eqlin.marginals, rel=1e-7)
    errors = columns @ best(x=x, y=y, loss="huber", delta=1).weights - y
    assert np.clip(errors, -1, 1) @ columns == pytest.approx([0, 0], abs=1e-8)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("delta", [0.05, 1, 4])
@pytest.mark.parametrize("model", ["constant", "line"])
def test_huber_matches_scipy(model, delta, seed):
    x, y = noisy_line(seed)
    columns = np.vander(x, 1 if model == "constant" else 2, increasing=True)
    peer = optimize.minimize(
        lambda w: special.huber(delta, columns @ w - y).sum(), np.ones(columns.shape[1]),
        method="Nelder-Mead", options={"xatol": 1e-9, "fatol": 1e-12},
    )  # fmt: skip
    assert best(model=model, x=x, y=y, loss="huber", delta=delta).weights == pytest.approx(peer.x, abs=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_logistic_matches_scikit_learn(seed):
    x, y = noisy_labels(seed)
    peer = LogisticRegression(alpha=0, solver="newton-cholesky", tol=1e-12).fit(x[:, None], y)
    assert best(model="logistic", x=x, y=y).weights == pytest.approx([peer.intercept_[0], peer.coef_[0, 0]], rel=1e-7)


@pytest.mark.parametrize("seed", range(3))
def test_sigmoid_with_squared_error_matches_scipy(seed):
    x, y = noisy_labels(seed)
    peer = optimize.least_squares(lambda w: special.expit(w[0] + w[1] * x) - y, [0, 0], ftol=1e-15, xtol=1e-15)
    assert best(model="logistic", loss="squared", x=x, y=y).weights == pytest.approx(peer.x, rel=1e-4)


@pytest.mark.parametrize("each", [4, 20, 800])
def test_heavy_tails_find_a_valley_in_each_cluster(each):
    rng = np.random.default_rng(each)
    y = np.concatenate((rng.normal(2, 0.4, each + each // 2), rng.normal(9, 0.4, each)))
    peers = [
        optimize.least_squares(lambda w: w - y, [start], loss="cauchy", ftol=1e-15, xtol=1e-15).x[0] for start in (2, 9)
    ]
    found = best(model="constant", loss="cauchy", y=y)
    assert np.concatenate([found.weights, *found.other_valleys]) == pytest.approx(peers, rel=1e-5)


def test_heavy_tailed_line_follows_the_larger_of_two_groups():
    x = np.arange(20.0)
    y = np.where(np.arange(20) % 5 < 3, 1 + 2 * x, 90 - 3 * x) + np.random.default_rng(0).normal(0, 0.1, 20)
    peer = optimize.least_squares(lambda w: w[0] + w[1] * x - y, [1, 2], loss="cauchy", ftol=1e-15, xtol=1e-15)
    assert best(x=x, y=y, loss="cauchy").weights == pytest.approx(peer.x, rel=1e-5)


@pytest.mark.parametrize("loss", ["squared", "absolute", "huber", "bce"])
def test_timestamps_cost_no_digits(loss):
    x, y = (noisy_labels if loss == "bce" else noisy_line)(1)
    x = np.round(1024 * x)
    near, far = (best(x=x + shift, y=y, loss=loss).weights for shift in (0, 1.7e9))
    assert far == pytest.approx([near[0] - 1.7e9 * near[1], near[1]], rel=1e-9)


@pytest.mark.parametrize(
    ("keys", "weights"),
    [
        ({"model": "constant", "loss": "absolute", "y": [1, 2, 7, 50]}, [4.5]),
        ({"model": "constant", "loss": "huber", "y": [1, 2, 7, 50]}, [4.5]),
        ({"loss": "absolute", "x": [0, 0, 1, 1], "y": [0, 2, 3, 5]}, [1, 3]),
        ({"loss": "huber", "delta": 0.1, "x": [0, 0, 1, 1], "y": [0, 2, 3, 5]}, [1, 3]),
        ({"x": [2, 2, 2], "y": [1, 2, 6]}, [3, 0]),
        ({"x": [2], "y": [5]}, [5, 0]),
        ({"loss": "bce", "x": [3, 3], "y": [0, 1]}, [0, 0]),
    ],
)
def test_a_tie_is_reported_with_its_middle(keys, weights):
    found = best(**keys)
    assert found.status == "not_unique"
    assert found.weights == pytest.approx(weights)


@pytest.mark.parametrize("loss", ["bce", "squared"])
@pytest.mark.parametrize(
    ("x", "y"),
    [([1, 2, 3, 4], [0, 0, 1, 1]), ([1, 2, 3], [1, 1, 0]), ([1, 2, 2, 3], [0, 0, 1, 1]), ([1, 2], [1, 1]), ([1], [0])],
)
def test_separable_labels_have_no_optimum(x, y, loss):
    assert best(model="logistic", loss=loss, x=x, y=y)[:2] == (None, "separable")


def test_a_step_beats_every_sigmoid_under_absolute_error():
    assert best(model="logistic", loss="absolute", x=HOURS, y=PASSED)[:2] == (None, "unbounded")


def test_soft_labels_on_a_sigmoid_give_its_weights():
    x = np.linspace(-3, 3, 7)
    for loss in ("bce", "squared", "absolute", "huber", "cauchy"):
        found = best(model="logistic", loss=loss, x=x, y=special.expit(0.5 - 1.5 * x))
        assert found.weights == pytest.approx([0.5, -1.5], abs=1e-6), loss


def test_a_slope_beyond_floats_is_said_to_be():
    assert best(x=[0, 1e-300], y=[0, 1e50])[:2] == (None, "out_of_range")
