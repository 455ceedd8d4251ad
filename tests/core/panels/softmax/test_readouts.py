import math

import numpy as np
import pytest
from scipy import special

from core.errors import InputError
from core.readings import Readings
from core.state.scene import DEFAULT_SCENE, apply

INF = math.inf
COURSE = [0.7, 0.2, 0.1]


def read(unit="nats", hidden=(), **table):
    masks = [f"softmax.{id}" for id in hidden]
    return Readings(apply(DEFAULT_SCENE, {"softmax": table, "display.unit": unit, "view.hidden": masks}), "softmax")


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ({"probabilities": COURSE}, {"cross_entropy": 0.3566749439387324, "entropy": 0, "gradient": [-0.3, 0.2, 0.1]}),
        ({"probabilities": COURSE, "target": "bird"}, {"kl": 2.3025850929940455}),
        (
            {"probabilities": COURSE, "target": [0.5, 0.25, 0.25], "unit": "bits"},
            {"cross_entropy": 1.6682506338585603, "entropy": 1.5, "kl": 0.1682506338585603},
        ),
        ({"probabilities": [0.5, 0.5, 0], "target": "bird"}, {"kl": INF, "gradient": [0.5, 0.5, -1]}),
        ({"logits": [2, 1, 0.1]}, {"probabilities": [0.6590011388859679, 0.24243297070471392, 0.09856589040931817]}),
        ({"logits": [2, 1, 0.1], "temperature": 0.05, "target": "dog"}, {"cross_entropy": 20.000000002061153}),
        ({"logits": [1000, 999, 998]}, {"cross_entropy": 0.4076059644443803}),
        ({"logits": [800, 1, 1], "target": "dog"}, {"cross_entropy": 799, "kl": 799, "gradient": [1, -1, 0]}),
        ({"logits": [0, -40]}, {"cross_entropy": 4.248354255291589e-18, "bce": 4.248354255291589e-18}),
        ({"logits": [1, 0, -INF]}, {"cross_entropy": 0.3132616875182228}),
        ({"probabilities": [0.33, 0.33, 0.33]}, {"cross_entropy": math.log(3)}),
        ({"probabilities": [0.8, 0.2], "temperature": 2}, {"probabilities": [2 / 3, 1 / 3]}),
    ],
)
def test_reference_values(table, expected):
    readings = read(**table)
    for id, value in expected.items():
        assert readings.value(id) == pytest.approx(value, rel=1e-12, abs=0), id


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"probabilities": [0.7, 0.7, 0.1]}, "probabilities: must sum to 1, not 1.5"),
        ({"logits": [1, 2], "probabilities": [0.5, 0.5]}, "not both"),
        ({"logits": [-INF, -INF]}, "logits: every class is masked"),
        ({"logits": [1, INF]}, "logits.2"),
        ({"logits": [1]}, "needs 2 to 1,000"),
        ({"logits": [0] * 1001}, "needs 2 to 1,000"),
        ({"classes": ["a", "b"], "logits": [1, 2, 3]}, "logits: has 3 numbers, but there are 2 classes"),
        ({"classes": ["a", "a"]}, "names two classes"),
        ({"classes": ["a", " "]}, "has no name"),
        ({"target": "brid"}, "target: .*did you mean bird"),
        ({"target": 1}, "target: 1 is neither"),
        ({"target": [0.5, 0.2, 0.1]}, "target: must sum to 1"),
        ({"temperature": 0}, "temperature"),
    ],
)
def test_bad_input_names_its_key_and_cause(table, message):
    with pytest.raises(InputError, match=message):
        read(**table)


def test_defaults_follow_what_is_given():
    assert read(logits=[1, 2, 3, 4]).value("true_class") == "class 1"
    assert read(classes=["x", "y"]).value("probabilities").tolist() == [0.5, 0.5]


def test_a_shift_moves_the_logits_and_changes_no_probability():
    before, after = read(), read(shift=1e6)
    assert (after.value("logits") - before.value("logits")).tolist() == [1e6] * 3
    assert after.value("probabilities").tolist() == before.value("probabilities").tolist()
    assert after.value("exponentials") / after.value("total") == pytest.approx(before.value("probabilities"))


@pytest.mark.parametrize("target", ["class 1", "class 2", [0.3, 0.7]])
def test_two_classes_are_one_sigmoid(target):
    readings = read(logits=[0.4, 2.1], temperature=0.6, target=target)
    assert readings.value("sigmoid") == pytest.approx(readings.value("probabilities.1"))
    assert readings.value("bce") == pytest.approx(readings.value("cross_entropy"))


@pytest.mark.parametrize("unit", ["nats", "bits"])
def test_descent_runs_in_nats(unit):
    logits = np.array([0, 1, 0.5])
    readings = read(unit, logits=logits, steps=25, learning_rate=0.3, temperature=2)
    for _ in range(25):
        logits = logits - 0.3 * (special.softmax(logits / 2) - [1, 0, 0]) / 2
    assert readings.value("logits") == pytest.approx(logits)


def test_a_wrong_class_can_rise():
    assert (
        read(probabilities=[0.9, 0.08, 0.02], target="bird", learning_rate=0.1, steps=1).text("probabilities.2")
        == "0.086"
    )


def test_descent_on_a_soft_target_ends_at_its_entropy():
    readings = read(logits=[0, 1], target=[0.7, 0.3], steps=200)
    assert readings.value("cross_entropy") == pytest.approx(0.6108643020548935)


def test_kl_is_what_is_wasted_less_what_is_saved_and_a_swap_differs():
    readings = read("bits", probabilities=COURSE, target=[0.5, 0.25, 0.25])
    assert readings.value("saved") == pytest.approx(0.5 * math.log2(1.4))
    assert readings.value("wasted") - readings.value("saved") == pytest.approx(readings.value("kl"))
    assert readings.value("swapped_cross_entropy") == pytest.approx(1.3)


def test_the_mean_code_length_converges_and_follows_the_seed():
    means = [
        read("bits", probabilities=COURSE, target=[0.5, 0.25, 0.25], symbols=10_000, seed=seed).value("mean_length")
        for seed in (1, 2, 1)
    ]
    assert means == pytest.approx([1.668] * 3, abs=0.04)
    assert means[0] == means[2] != means[1]


def test_a_symbol_that_the_target_rules_out_is_never_sent():
    readings = read("bits", probabilities=[0.5, 0, 0.5], target=[0.3, 0, 0.7], symbols=10_000)
    assert readings.value("mean_length") == pytest.approx(1)


@pytest.mark.parametrize(
    "names",
    [
        ("cross_entropy", "kl", "bce", "terms.1", "code_lengths.1"),
        ("probabilities.1", "true_probability", "sigmoid"),
    ],
)
def test_a_number_masked_under_one_name_is_masked_under_all(names):
    for masked in names:
        readings = read(hidden=[masked], logits=[1, 0])
        assert [readings.text(name) for name in names] == ["?"] * len(names), masked
