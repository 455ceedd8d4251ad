import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, mean_squared_error, root_mean_squared_error

from core.files import scene_file
from core.files.examples import example_paths
from core.lessons.explain import causes, recipes
from core.readings import Readings
from core.state.scene import DEFAULT_SCENE, apply

OUTLIER = {"model": "constant", "y": [1, 2, 3, 4, 50]}
X, Y = np.arange(1, 9) / 2, np.array([0, 0, 1, 0, 1, 0, 1, 1])
LABELS = {"model": "logistic", "x": X, "y": Y}


def scene_with(keys, unit="nats"):
    return apply(DEFAULT_SCENE, {"training": keys, "display.unit": unit})


SCENES = [
    *(scene_file.load(path).scene for path in example_paths("training")),
    *(scene_with({**LABELS, "loss": loss, "steps": 3, "selected": 2}, "bits") for loss in ("bce", "squared", "cauchy")),
    *(
        scene_with({"loss": loss, "half": False, "steps": 3, "selected": 9})
        for loss in ("squared", "absolute", "huber")
    ),
]


@pytest.mark.parametrize("scene", SCENES)
def test_recipes_print_the_readouts(scene):
    found = recipes(scene, "training")
    assert {"cost", "gradient"} <= found.keys()
    for name, code in found.items():
        printed = []
        exec(code, {"print": printed.append})
        assert printed[0] == pytest.approx(Readings(scene, "training").value(name), rel=1e-9, abs=1e-12), name


def explained(keys, readout, number):
    return " ".join(causes(Readings(scene_with(keys)), f"training.{readout}", f"{number:.6g}"))


@pytest.mark.parametrize(
    ("keys", "readout", "number", "words"),
    [
        (OUTLIER, "lowest_cost", 905, "sum of the losses"),
        (OUTLIER, "lowest_cost", mean_squared_error(OUTLIER["y"], [12] * 5), "leaves out the ½"),
        (OUTLIER, "lowest_cost", root_mean_squared_error(OUTLIER["y"], [12] * 5), "root mean square"),
        (OUTLIER, "optimum", 3, "the median"),
        (OUTLIER, "absolute_fit.1", 12, "the mean"),
        ({**OUTLIER, "y": [1, 2, 7, 50], "loss": "absolute"}, "optimum", 2, "PyTorch takes the lower"),
        ({**OUTLIER, "y": [3], "loss": "huber", "delta": 2}, "cost", 2, "smooth L1"),
        ({**OUTLIER, "learning_rate": 0.1, "steps": 1}, "weights", 6, "sums the gradients"),
        ({**OUTLIER, "learning_rate": 0.1, "steps": 1}, "weights", -1.2, "climbs"),
        (OUTLIER, "gradient", -24, "leaves out the ½"),
        ({"y": OUTLIER["y"]}, "optimum.1", 10, "polyfit"),
        ({**LABELS, "start": [-100, 0]}, "cost", log_loss(Y, np.full(8, np.exp(-100))), "log_loss"),
        (LABELS, "optimum.2", LogisticRegression(tol=1e-10).fit(X[:, None], Y).coef_[0, 0], "penalty"),
    ],
)
def test_a_wrong_number_is_traced_to_its_cause(keys, readout, number, words):
    assert words in explained(keys, readout, number)


@pytest.mark.parametrize(
    "keys", [{"y": [1]}, {"x": [2, 2], "y": [3, 3]}, {**LABELS, "y": np.ones(8)}, {"learning_rate": 9, "steps": 99}]
)
def test_degenerate_scenes_have_no_false_explanation(keys):
    assert explained(keys, "count", 123) == ""
