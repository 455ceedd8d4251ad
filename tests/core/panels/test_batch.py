import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import log_softmax, softmax
from sklearn.metrics import log_loss

from core.errors import InputError
from core.files import scene_file
from core.files.examples import example_paths
from core.lessons.explain import causes, recipes
from core.panels.batch import edits
from core.panels.batch.examples import Examples
from core.panels.batch.source import examples_of
from core.readings import Readings
from core.state.scene import DEFAULT_SCENE, apply

EXAMPLES = {path.stem[3:]: scene_file.load(path).scene for path in example_paths("batch")}
ONE_CAT = {"probabilities": [[0.7, 0.2, 0.1]], "targets": [0]}


def scene_with(**table):
    return apply(DEFAULT_SCENE, {f"batch.{key}": value for key, value in table.items()})


def values(scene, *ids):
    return [Readings(scene, "batch").value(id) for id in ids]


def edited(scene, edit, *arguments, **options):
    return apply(scene, edit(scene["batch"], *arguments, **options))


def test_logits_are_not_clipped():
    scene = scene_with(logits=[[300, 100, 100], [-100, 200, 500]], targets=[0, 1])
    assert values(scene, "total_loss", "mean_loss", "accuracy") == pytest.approx([300, 150, 0.5])


def test_the_more_accurate_model_has_the_higher_loss():
    found = values(EXAMPLES["accurate-but-costly"], "accuracy", "mean_loss", "rival_accuracy", "rival_mean_loss")
    assert found == pytest.approx([0.9, 0.930, 0.7, 0.597], abs=5e-4)


def test_bits_convert_losses_but_not_perplexity():
    scene = apply(scene_with(probabilities=[[0.25] * 4, [0.25] * 4]), {"display.unit": "bits"})
    assert values(scene, "total_loss", "mean_loss", "chance_loss", "perplexity") == pytest.approx([4, 2, 2, 4])


@given(st.lists(st.tuples(st.floats(1e-6, 1 - 1e-6), st.integers(0, 1)), min_size=1, max_size=8))
def test_both_formulas_give_scikit_learns_binary_loss(rows):
    chances, labels = zip(*rows, strict=True)
    scene = scene_with(probabilities=[[1 - p, p] for p in chances], targets=labels)
    expected = log_loss(labels, chances, labels=[0, 1])
    assert values(scene, "mean_loss", "binary_mean_loss") == pytest.approx([expected] * 2, rel=1e-8)


def test_both_formulas_agree_at_the_ends():
    scene = scene_with(probabilities=[[0, 1], [0, 1]], targets=[1, 0])
    assert values(scene, "selected_loss", "binary_selected_loss") == [0, 0]
    assert values(scene, "mean_loss", "binary_mean_loss") == [math.inf, math.inf]


def test_a_new_grid_defaults_to_the_first_class_and_drops_the_old_names():
    state = scene_with(logits=np.zeros((5, 3)))["batch"]
    assert (state.targets.tolist(), state.classes, state.probabilities) == ([0] * 5, (), None)


def test_setting_single_cells_keeps_the_targets_and_names():
    state = scene_with(**{"probabilities.1.1": 0.6, "probabilities.1.2": 0.3})["batch"]
    assert state.differing_keys(DEFAULT_SCENE["batch"]) == ["probabilities"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"probabilities": [[0.5, 0.5], [0.5, 0.9]]}, r"batch.probabilities.2: must sum to 1"),
        ({"probabilities": [[0.5, 0.5]], "targets": [2]}, r"batch.targets.1: 2 is not a class from 0 to 1"),
        ({"probabilities": [[0.5, 0.5]], "targets": [0.5]}, r"batch.targets.1: 0.5 is not a class"),
        ({"probabilities": [[0.5, 0.5]], "targets": [0, 1]}, r"batch.targets: needs one for each"),
        ({"probabilities": [[0.5, 0.5]], "logits": [[0, 1]]}, r"not both"),
        ({"logits": [[0, 1], [-math.inf, -math.inf]]}, r"batch.logits.2: every class is masked"),
        ({"logits": [[0, 1], [0, 1, 2]]}, r"batch.logits"),
        ({"logits": [[0, math.nan]]}, r"batch.logits"),
        ({"classes": ["a", "b", "a"]}, r"batch.classes.3: 'a' is used twice"),
        ({"rival": [[0.5, 0.5]]}, r"batch.rival: needs 5 rows of 3"),
    ],
)
def test_a_bad_grid_is_refused_by_key(table, message):
    with pytest.raises(InputError, match=message):
        scene_with(**table)


@pytest.mark.parametrize("grid", [{"probabilities": [[0.7, 0.2, 0.1]]}, {"logits": np.log([[7, 2, 1]])}])
@pytest.mark.parametrize("probability", [0, 0.4, 1])
def test_the_other_classes_keep_their_ratio(grid, probability):
    scene = edited(scene_with(**grid), edits.with_probability, *grid, 0, 0, probability)
    [key] = grid
    row = Examples(key, scene["batch"].grid, np.array([0])).probabilities(0)
    assert row == pytest.approx([probability, (1 - probability) * 2 / 3, (1 - probability) / 3])


def test_a_row_can_be_typed_from_the_left():
    scene = DEFAULT_SCENE
    for column, value in enumerate((0.1, 0.3, 0.6)):
        scene = edited(scene, edits.with_probability, "probabilities", 0, column, value, typed=True)
    assert scene["batch"].grid[0] == pytest.approx([0.1, 0.3, 0.6])
    assert scene["batch"].classes == ("cat", "dog", "wolf")


def test_typing_a_logit_keeps_the_other_rows_losses():
    scene = edited(DEFAULT_SCENE, edits.with_logit, "probabilities", 0, 0, 5)
    assert scene["batch"].logits[0, 0] == 5
    assert values(scene, "example_losses")[0][1:] == pytest.approx(values(DEFAULT_SCENE, "example_losses")[0][1:])


def test_repeating_the_examples_grows_the_sum_and_not_the_mean():
    total, mean = values(DEFAULT_SCENE, "total_loss", "mean_loss")
    scene = edited(DEFAULT_SCENE, edits.with_example_count, 15)
    assert values(scene, "total_loss", "mean_loss") == pytest.approx([3 * total, mean])


def test_classes_come_and_go_with_their_names_and_targets():
    wider = edited(DEFAULT_SCENE, edits.with_class_count, 5)
    assert values(wider, "mean_loss") == values(DEFAULT_SCENE, "mean_loss")
    state = edited(wider, edits.without_class, 1)["batch"]
    assert state.classes == ("cat", "wolf", "class 3", "class 4")
    assert state.targets.tolist() == [0, 0, 1, 1, 0]
    assert state.grid[0] == pytest.approx([0.875, 0.125, 0, 0])


def test_both_models_lose_a_row_together():
    state = edited(EXAMPLES["accurate-but-costly"], edits.without_example, 9)["batch"]
    assert state.grid.shape == state.rival.shape == (9, 2)


@pytest.mark.parametrize(
    "text",
    [
        "0.25\t0.75\n0.5\t0.5\n",
        "0,25;0,75\r\n\r\n0,5;0,5",
        "0.25,0.75\n0.5,0.5",
        "tensor([[0.2500, 0.7500],\n        [0.5000, 0.5000]], grad_fn=<SoftmaxBackward0>)",
        "[[0.25 0.75]\n [0.5  0.5 ]]",
    ],
)
def test_a_grid_is_pasted_from_a_spreadsheet_or_python(text):
    assert edited(DEFAULT_SCENE, edits.pasted, text)["batch"].grid.tolist() == [[0.25, 0.75], [0.5, 0.5]]


def test_pasted_logits_are_not_taken_for_probabilities():
    with pytest.raises(InputError, match="set Cells to Logits"):
        edited(DEFAULT_SCENE, edits.pasted, "2 1 -1")
    assert edited(scene_with(cells="logits"), edits.pasted, "2 1 -1")["batch"].logits.tolist() == [[2, 1, -1]]


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_row_has_the_same_loss_in_the_softmax_editor(name):
    scene = edited(apply(EXAMPLES[name], {"softmax.temperature": 3, "softmax.steps": 4}), edits.opened_elsewhere)
    here, there = values(scene, "selected_loss", "softmax.cross_entropy")
    assert there == pytest.approx(here, rel=1e-12)


def test_thinning_keeps_the_worst_and_counting_keeps_all():
    random = np.random.default_rng(3)
    examples = Examples("logits", random.normal(0, 3, (5000, 3)), random.integers(3, size=5000))
    edges, (right, wrong) = np.arange(40.0), examples.groups
    assert (right.counts(edges) + wrong.counts(edges)).tolist() == np.histogram(examples.losses, edges)[0].tolist()
    assert wrong.thinned(edges)[-1] == examples.losses.argmax()
    assert set(examples.losses[wrong.thinned(edges)] // 1) == set(wrong.losses // 1)
    assert examples.worst_first[examples.ranks].tolist() == list(range(5000))


@pytest.mark.parametrize(
    ("table", "id", "typed", "words"),
    [
        (ONE_CAT, "mean_loss", "0.768", "softmax twice"),
        (ONE_CAT, "mean_loss", "0.685", "binary term for every class"),
        (ONE_CAT, "mean_loss", "1.609", "wrong class"),
        (ONE_CAT, "mean_loss", "0.119", "N × K"),
        (ONE_CAT, "example_losses.1", "0.515", "bits"),
        ({}, "mean_loss", "2.873", "the sum"),
        ({}, "total_loss", "0.575", "the mean"),
        ({}, "accuracy", "0.2", "wrong"),
        ({}, "perplexity", "1.489", "raises 2"),
        ({"logits": [[2, 1, 1]]}, "mean_loss", "0.693", "divides the logits"),
        ({"probabilities": [[0.25, 0.75]]}, "binary_mean_loss", "0.288", "swaps"),
        ({"probabilities": [[0, 1]]}, "mean_loss", "100", "PyTorch"),
        ({"probabilities": [[0, 1]]}, "mean_loss", "36.04", "scikit-learn"),
        ({"probabilities": [[0, 1]]}, "mean_loss", "16.118", "Keras"),
    ],
)
def test_slips_are_named(table, id, typed, words):
    assert words in " ".join(causes(Readings(scene_with(**table)), f"batch.{id}", typed))


@pytest.mark.parametrize("unit", ["nats", "bits"])
@pytest.mark.parametrize("base", [*EXAMPLES.values(), scene_with(logits=[[0, -math.inf], [1, 4]])])
def test_recipes_print_the_readouts(base, unit):
    scene = apply(base, {"display.unit": unit})
    found = recipes(scene, "batch")
    assert found.keys() >= ({"selected_loss"} if scene["batch"].file else {"total_loss", "mean_loss", "accuracy"})
    for id, code in found.items():
        printed = []
        exec(code, {"print": printed.append})
        assert printed[0] == pytest.approx(values(scene, id)[0], rel=1e-9), id


@pytest.mark.parametrize("key", ["logits", "probabilities"])
def test_a_large_grid_is_scored_alike_after_any_edit(key):
    rng = np.random.default_rng(0)
    logits = rng.normal(0, 2, (6000, 3))
    scene = scene_with(
        **{key: logits if key == "logits" else softmax(logits, axis=1)}, targets=rng.integers(3, size=6000)
    )
    for row, probability in ((7, 0.99), (7, 0.01), (5999, 0), (0, 1), (12, None), (12, 0.5)):
        state = scene["batch"]
        assert examples_of(state).groups  # as drawing it would
        if probability is None:
            patch = edits.with_target(state, row, int(state.targets[row] + 1) % 3)
        else:
            patch = edits.with_probability(state, key, row, int(state.targets[row]), probability)
        state = (scene := apply(scene, patch))["batch"]
        found, truth = examples_of(state), state.targets.astype(int)
        with np.errstate(divide="ignore"):
            each = -log_softmax(state.grid if key == "logits" else np.log(state.grid), axis=1)[np.arange(6000), truth]
        assert found.losses == pytest.approx(each, abs=1e-12)
        right = state.grid.argmax(axis=1) == truth
        for group, members in zip(found.groups, (right, ~right), strict=True):
            assert np.array_equal(np.sort(group.rows), np.flatnonzero(members))
            assert group.losses == pytest.approx(np.sort(each[members]), abs=1e-12)
