import numpy as np
import pytest

from core.errors import InputError
from core.panels.training import edits
from core.panels.training.readouts import descent_status
from core.panels.training.state import MOST_KEPT, Training
from core.state.scene import DEFAULT_SCENE, apply


def edited(state, patch):
    return apply(DEFAULT_SCENE.replaced(training=state), patch)["training"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"x": [1, 2], "y": [1, 2, 3]}, "y: has 3 numbers, but x has 2"),
        ({"model": "logistic", "y": [0, 2]}, "y.2: the logistic model needs labels from 0 to 1, not 2"),
        ({"model": "line", "loss": "bce"}, "loss: bce scores a probability"),
        ({"start": [1]}, "start: the line model needs two numbers"),
        ({"kept": [{"loss": "bce"}]}, "kept.1.loss: bce scores a probability"),
        ({"y": []}, "y: needs 1 to"),
        ({"y": [1, float("nan")]}, "y.2: nan is not a number"),
        ({"y": np.zeros(200_000), "steps": 100_000}, "steps: steps × batch_size is above"),
    ],
)
def test_bad_input_names_its_key(keys, message):
    with pytest.raises(InputError, match=message):
        Training.from_table(keys)


@pytest.mark.parametrize("scale", [1e-3, 1, 2000, 1e9])
def test_new_points_start_afresh_with_a_stable_rate(scale):
    used = Training().patched({"steps": 7, "start": [3, 4], "batch_size": 2, "learning_rate": 5})
    state = used.patched({"x": scale * np.arange(1, 5), "y": [2, 5, 4, 9], "selected": 2})
    assert (state.steps, state.start.tolist(), state.batch_count) == (0, [0, 0], 4)
    assert descent_status(state.patched({"steps": 100})) == "ok"


def test_labels_choose_the_logistic_model_unless_another_is_named():
    labels = {"x": [1, 2, 3], "y": [0, 1, 0]}
    logistic = Training.from_table(labels)
    assert (logistic.model, logistic.loss) == ("logistic", "bce")
    assert Training.from_table({**labels, "model": "line"}).loss == "squared"
    assert logistic.patched({"x": [1, 2], "y": [4, 5]}).model == "line"


def test_measurements_and_labels_both_survive_a_change_of_model():
    line = Training.from_table({"x": [1, 2, 4], "y": [7, 8, 3]})
    logistic = line.patched({"model": "logistic"})
    logistic = edited(logistic, edits.added(logistic, 9, 0.8))
    back = logistic.patched({"model": "line"})
    assert (back.y.tolist(), back.loss) == ([7, 8, 3], "squared")
    assert back.patched({"model": "logistic"}).x[-1] == 9
    assert Training.from_table(back.to_table()) == back


def test_editing_points_keeps_the_run_and_the_model():
    state = Training.from_table({"model": "line", "x": [1, 2, 3], "y": [0, 1, 5], "steps": 7, "batch_size": 2})
    state = edited(state, edits.kept(state))
    for patch in (edits.added(state, 4, 1), edits.moved(state, 2, 4, 1), edits.removed(state, 2)):
        assert set(edited(state, patch).differing_keys(state)) <= {"x", "y", "selected"}


def test_the_last_point_stays():
    with pytest.raises(InputError, match="last point"):
        edits.removed(Training.from_table({"y": [1]}), 0)


def test_the_oldest_kept_run_makes_way_and_none_is_kept_twice():
    state = Training()
    for seed in (0, 1, 2, 3, 4, 4):
        state = state.patched({"seed": seed})
        state = edited(state, edits.kept(state))
    assert [run.seed for run in state.kept] == list(range(5))[-MOST_KEPT:]


@pytest.mark.parametrize("keys", [{"length": 7}, {"length": 1001}, {"learning_rate": 10}])
def test_play_stops_at_the_end_of_the_run_or_at_divergence(keys):
    state = Training.from_table({"task": "descent", **keys})
    while patch := edits.played(state):
        state = edited(state, patch)
        status = descent_status(state)
    assert state.steps == keys["length"] if "length" in keys else status == "diverged" and state.steps < 10
