import math
from functools import partial

import numpy as np
import pytest
from scipy import stats

from support.recipes import check_recipes, explained, readings_of

read = partial(readings_of, "likelihood")
DATA = [1, 2, 3, 4, 50]
GAUSSIAN = {"model": "gaussian", "data": DATA, "mean": 10, "scale": 4}


@pytest.mark.parametrize(
    ("keys", "name", "number", "words"),
    [
        ({"mean": 0.7}, "mean_nll", 6.109, "sum"),
        ({"mean": 0.7}, "log_likelihood", -0.611, "mean"),
        ({"mean": 0.7}, "likelihood", stats.binom.pmf(7, 10, 0.7), "binomial"),
        ({"mean": 0.7}, "likelihood", 0.7**7, "only the heads"),
        ({"mean": 0.7}, "nll", -stats.bernoulli.logpmf([1] * 7 + [0] * 3, 0.3).sum(), "swapped"),
        ({}, "estimate", 2.333, "odds"),
        (GAUSSIAN, "estimate", 3, "median"),
        (GAUSSIAN, "log_likelihood", stats.norm.logpdf(DATA, 10, 2).sum(), "variance"),
        (GAUSSIAN, "mean_nll", np.mean(np.square(np.subtract(DATA, 10))) / 32 + math.log(4), "GaussianNLLLoss"),
        (GAUSSIAN | {"mean": 12}, "best_scale", np.std(DATA, ddof=1), "N − 1"),
        ({"model": "laplace", "data": DATA}, "estimate", 12, "Gaussian"),
        ({"model": "laplace", "data": [1, 2, 6, 9]}, "estimate", 2, "midpoint"),
    ],
)
def test_slips(keys, name, number, words):
    assert words in explained(read(**keys), name, f"{number:.6g}")


@pytest.mark.parametrize(
    "keys", [{"mean": 1}, {"mean": 0, "unlocked": True}, {"tossed": 5000}, GAUSSIAN | {"scale": 1e-50}]
)
def test_nothing_is_invented_at_the_extremes(keys):
    assert explained(read(**keys), "mean_nll", "12.345") == ""


@pytest.mark.parametrize(
    "keys",
    [
        {"mean": 0.3, "unit": "bits"},
        {"mean": 1},
        {"tossed": 1990, "mean": 0.4},
        {"unlocked": True, "biases": [0.9, 0.2]},
        GAUSSIAN,
        {"model": "laplace", "unit": "bits"},
        {"model": "shaped", "peak": 0.5, "tails": 0.25},
        {"model": "shaped", "peak": 0, "tails": 1.5},
    ],
)
def test_recipes_print_the_readouts(keys):
    check_recipes(read(**keys), rel=1e-8)
