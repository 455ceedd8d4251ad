import math

import pytest

from core.errors import InputError
from core.files import scene_file
from core.files.examples import example_paths
from core.lessons.explain import causes, recipes
from core.panels.logs import chart
from core.panels.logs.selection import quantity_in
from core.readings import Readings
from core.state.scene import DEFAULT_SCENE, apply

KERAS = "epoch,accuracy,loss,val_accuracy,val_loss\n0,0.5,1,0.4,0.9\n1,0.7,2,0.8,0.55\n2,0.9,3,0.6,0.7\n"
LIGHTNING = "epoch,step,train_loss,val_loss\n0,9,4,\n0,19,2,\n0,19,,3.5\n1,29,1.5,\n1,39,0.5,\n1,39,,2.5\n"


def scene_of(*tables, **keys):
    patch = {"runs": [{"cells": cells} for cells in tables], **keys}
    return apply(DEFAULT_SCENE, {f"logs.{key}": value for key, value in patch.items()})


def values(scene, *ids):
    return tuple(map(Readings(scene, "logs").value, ids))


@pytest.mark.parametrize("name", ["loss", "val_loss", "train/loss", "Loss/valid", "eval_loss", "train_loss_epoch"])
def test_a_split_is_no_part_of_the_quantity(name):
    assert quantity_in(name) == "loss"


def test_the_best_is_the_lowest_validation_loss_as_logged():
    assert values(scene_of(KERAS, smoothing=0.9), "best", "best_at", "last") == (0.55, 1, 0.7)


def test_the_best_accuracy_is_the_highest():
    assert values(scene_of(KERAS, quantity="accuracy"), "best", "best_at") == (0.8, 1)


def test_a_log_with_no_loss_plots_what_it_has():
    assert values(scene_of("epoch,accuracy\n0,0.5\n1,0.75\n2,0.7\n"), "best") == (0.75,)


def test_the_marker_reads_the_smoothed_lines():
    assert values(scene_of(KERAS, smoothing=0.6), "marked_training") == pytest.approx((2.326531,))
    assert values(scene_of(KERAS, marker=1.5), "marked_training", "gap") == pytest.approx((2, -1.45))


def test_by_epoch_the_rows_of_an_epoch_are_averaged():
    assert values(scene_of(LIGHTNING), "best_at", "marked_training") == (39, 0.5)
    assert values(scene_of(LIGHTNING, axis="epoch"), "best_at", "marked_training") == (1, 1)


def test_the_best_of_several_runs_that_are_switched_on():
    assert values(scene_of(KERAS, LIGHTNING), "best") == (0.55,)
    assert values(scene_of(KERAS, LIGHTNING, off=["pasted"]), "best") == (2.5,)


def test_divergence_is_never_the_best():
    scene = scene_of("step,loss\n1,-0.5\n2,-2\n3,-inf\n4,nan\n")
    assert values(scene, "best", "last", "diverged_at", "marked_training") == (-2, -2, 3, None)


def test_chance():
    assert values(scene_of(KERAS, classes=10), "chance") == pytest.approx((2.302585092994046,))
    assert values(scene_of(KERAS), "chance") == (None,)


def test_a_run_needs_a_file_or_cells():
    with pytest.raises(InputError, match=r"logs\.runs\.1: needs either"):
        apply(DEFAULT_SCENE, {"logs.runs": [{"name": "a"}]})


def test_files_of_one_name_are_told_apart_by_their_folders(tmp_path):
    files = [tmp_path / folder / "metrics.csv" for folder in ("a", "b")]
    for file in files:
        file.parent.mkdir()
        file.write_text(KERAS)
    state = apply(DEFAULT_SCENE, {"logs.runs": [{"file": str(file)} for file in (*files, files[0])]})["logs"]
    assert chart.prepare(state).names == ("a/metrics", "b/metrics")


def test_only_a_followed_file_goes_stale(tmp_path):
    (file := tmp_path / "history.csv").write_text(KERAS)
    state = apply(DEFAULT_SCENE, {"logs.runs": [{"file": str(file)}]})["logs"]
    chart.prepare(state)
    assert chart.is_stale(state) is False
    file.write_text(KERAS + "3,0.9,4,0.6,0.1\n")
    assert chart.is_stale(state.patched({"follow": False})) is None
    assert chart.is_stale(state)
    assert chart.prepare(state).leader.best == (3, 0.1)
    assert chart.is_stale(state) is False


@pytest.mark.parametrize(
    ("id", "typed", "cause"),
    [
        ("best", "0.700", "last value"),
        ("best_at", "2.0", "counts from 1"),
        ("marked_training", "1.824", "not divided"),
        ("marked_training", "2.040", "adjust=False"),
        ("chance", "0.100", "1/K"),
    ],
)
def test_slips(id, typed, cause):
    assert cause in " ".join(causes(Readings(scene_of(KERAS, smoothing=0.6, classes=10)), f"logs.{id}", typed))


def test_recipes_print_the_readouts(capsys):
    scenes = [scene_file.load(path).scene for path in example_paths("logs")]
    printed = set()
    for scene in (*scenes, scene_of(LIGHTNING, axis="epoch", smoothing=0.5), scene_of(KERAS, quantity="accuracy")):
        for id, lines in recipes(scene, "logs").items():
            exec(lines, {})
            assert math.isclose(float(capsys.readouterr().out), *values(scene, id), rel_tol=1e-9), id
            printed.add(id)
    assert printed == {"best", "best_at", "chance", "marked_training", "marked_validation"}
