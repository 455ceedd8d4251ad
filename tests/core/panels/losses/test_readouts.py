import math
from functools import partial

import pytest

from core.errors import InputError
from core.panels.losses.curves import chosen_curves, to_axis
from support.recipes import readings_of

regression = partial(readings_of, "losses")
classification = partial(readings_of, "losses", task="classification")


@pytest.mark.parametrize(
    ("error", "delta", "half", "expected"),
    [
        (3, 1, True, [4.5, 3, 2.5]),
        (3, 1, False, [9, 3, 2.5]),
        (3, 2, True, [4.5, 3, 4]),
        (-3, 1, True, [4.5, 3, 2.5]),
        (0.5, 2, False, [0.25, 0.5, 0.125]),
    ],
)
def test_regression_values(error, delta, half, expected):
    readings = regression(error=error, delta=delta, half=half)
    assert [readings.value(name) for name in ("squared", "absolute", "huber")] == expected


@pytest.mark.parametrize(
    ("label", "probability", "unit", "expected"),
    [
        (1, 0.98, "nats", 0.020202707317519466),
        (1, 0.1, "nats", 2.3025850929940455),
        (0, 0.1, "nats", 0.10536051565782631),
        (1, 0.7, "bits", 0.5145731728297583),
        (1, 0, "nats", math.inf),
        (0, 0, "nats", 0),
        (1, 1, "nats", 0),
        (0.7, 0.7, "nats", 0.6108643020548935),
        (0, 1e-18, "nats", 1e-18),
    ],
)
def test_cross_entropy_values(label, probability, unit, expected):
    readings = classification(unit, label=label, probability=probability)
    assert readings.value("bce") == pytest.approx(expected, rel=1e-14, abs=0)


def test_squared_error_goes_flat_behind_a_sigmoid():
    readings = classification(probability=1 / (1 + math.exp(5)), axis="logit")
    assert [readings.text(name) for name in ("logit", "bce_slope", "brier_slope")] == ["−5", "−0.993", "−0.0066"]


@pytest.mark.parametrize("axis", ["probability", "logit"])
def test_slopes_are_exactly_zero_at_a_soft_label(axis):
    readings = classification(label=0.7, probability=0.7, axis=axis)
    assert readings.value("bce_slope") == readings.value("brier_slope") == 0


@pytest.mark.parametrize("axis", ["probability", "logit"])
@pytest.mark.parametrize("label", [0, 0.4, 1])
def test_the_marked_point_lies_on_each_curve(axis, label):
    readings = classification("bits", label=label, probability=0.2, axis=axis, compare=True)
    state = readings.scene["losses"]
    curves, x = chosen_curves(state, readings.scene.display, state.on_logits), to_axis(state, 0.2)
    assert len(curves) == 4
    for name, curve in curves.items():
        assert readings.value(name) == pytest.approx(curve.loss(x))
        assert readings.value(f"{name}_slope") == pytest.approx(curve.slope(x))
        assert curve.slope(x) == pytest.approx((curve.loss(x + 1e-6) - curve.loss(x - 1e-6)) / 2e-6, abs=1e-7)


@pytest.mark.parametrize(("key", "value"), [("error", math.nan), ("delta", 0), ("probability", 1.2), ("label", "yes")])
def test_a_bad_value_is_named(key, value):
    with pytest.raises(InputError, match=f"losses.{key}"):
        regression(**{key: value})
