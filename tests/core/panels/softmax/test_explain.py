import math

import pytest

from core.lessons.explain import causes, recipes
from core.readings import Readings
from core.state.scene import DEFAULT_SCENE, apply

COURSE = {"probabilities": [0.7, 0.2, 0.1]}
IMPOSSIBLE = {"probabilities": [0, 1]}
SOFT = COURSE | {"target": [0.5, 0.25, 0.25]}


@pytest.mark.parametrize(
    ("table", "id", "typed", "cause"),
    [
        (COURSE, "cross_entropy", "0.515", "bits"),
        (COURSE, "cross_entropy", "0.155", "base 10"),
        (COURSE, "cross_entropy", "-0.357", "sign"),
        (COURSE, "cross_entropy", "0.768", "twice"),
        (COURSE, "cross_entropy", "0.685", "summed over the classes"),
        (COURSE, "cross_entropy", "1.609", "wrong class, dog"),
        (COURSE, "gradient.1", "-1.429", "by the probability"),
        ({"logits": [2, 1, 1]}, "cross_entropy", "0.693", "divided by their sum"),
        ({"logits": [2, 1, 1]}, "probabilities.2", "0.25", "divided by their sum"),
        ({"logits": [2, 1, 0.1], "temperature": 2}, "cross_entropy", "0.417", "temperature was left out"),
        (IMPOSSIBLE, "cross_entropy", "100", "PyTorch"),
        (IMPOSSIBLE, "bce", "36.04", "scikit-learn"),
        (IMPOSSIBLE, "cross_entropy", "16.118", "Keras"),
        (SOFT, "cross_entropy", "0.901", "swapped"),
        (SOFT, "cross_entropy", "0.1166", "KL"),
        (SOFT, "kl", "0.0993", "swapped"),
    ],
)
def test_a_slip_is_named(table, id, typed, cause):
    readings = Readings(apply(DEFAULT_SCENE, {"softmax": table}))
    assert cause in " ".join(causes(readings, f"softmax.{id}", typed))


def test_a_number_that_no_slip_gives_has_no_cause():
    assert causes(Readings(apply(DEFAULT_SCENE, {"softmax": COURSE})), "softmax.cross_entropy", "0.444") == []


@pytest.mark.parametrize("unit", ["nats", "bits"])
@pytest.mark.parametrize(
    "table",
    [
        {},
        SOFT | {"symbols": 500, "seed": 7},
        {"logits": [0.3, 1.2], "temperature": 0.5, "shift": 2, "steps": 2, "target": [0.7, 0.3]},
        {"logits": [1000, 999, -math.inf]},
        {"logits": [0, -40]},
        IMPOSSIBLE,
    ],
)
def test_every_number_has_a_recipe_that_prints_it(table, unit):
    scene = apply(DEFAULT_SCENE, {"softmax": table, "display.unit": unit})
    readouts, written = Readings(scene).readouts("softmax"), recipes(scene, "softmax")
    assert set(written) == {id for id, readout in readouts.items() if readout.value is not None} - {"true_class"}
    for id, recipe in written.items():
        printed = []
        exec(recipe, {"print": printed.append})
        assert printed[0] == pytest.approx(readouts[id].value, rel=1e-9, abs=1e-15 if id == "gradient" else 0), id
