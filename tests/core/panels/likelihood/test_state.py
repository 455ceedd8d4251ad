import math

import pytest

from core.errors import InputError
from core.panels.likelihood.state import MOST_POINTS, Likelihood


@pytest.mark.parametrize(
    ("patch", "key"),
    [
        ({"data": [1, 0, 2]}, "data.3"),
        ({"data": []}, "data"),
        ({"data": "HTX"}, "data"),
        ({"mean": 1.5}, "mean"),
        ({"tossed": MOST_POINTS}, "tossed"),
        ({"model": "gaussian", "scale": 0}, "scale"),
        ({"model": "gaussian", "data": [1, math.nan]}, "data.2"),
        ({"model": "cauchy"}, "model"),
    ],
)
def test_a_bad_value_is_named(patch, key):
    with pytest.raises(InputError, match=f"^{key}:"):
        Likelihood().patched(patch)


def test_changing_the_model_loses_neither_tosses_nor_measurements():
    coin = Likelihood().patched({"data": "HTT", "mean": 0.2, "tossed": 5})
    measured = coin.patched({"model": "laplace"}).patched({"data": [170, 180], "mean": 175})
    back = measured.patched({"model": "bernoulli"})
    assert (back.data.tolist(), back.mean, back.tossed) == ([1, 0, 0], 0.2, 5)
    assert back.patched({"model": "laplace"}) == measured
    assert Likelihood.from_table(measured.to_table()) == measured
    assert Likelihood.from_table(back.to_table()) == back


def test_the_density_starts_over_the_data_unless_it_is_placed():
    keys = {"model": "gaussian", "data": [160, 170, 186]}
    assert Likelihood().patched(keys).mean == 170
    placed = Likelihood().patched(keys | {"mean": 0})
    assert (placed.mean, placed.scale) == (0, 1)
