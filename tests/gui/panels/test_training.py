import numpy as np
import pytest
from PySide6.QtCore import Qt

from gui.plot.shapes import Rects, unpacked
from support.pictures import blemishes, forbidden_text, painted, sheet_of, texts_in

OUTLIER = {"model": "constant", "y": [1, 2, 3, 4, 50]}
BOWL = {"x": [-2, -1, 0, 1, 3], "y": [0.4, 2.1, 2.6, 4.4, 6.9], "task": "descent", "learning_rate": 0.1, "length": 20}
LABELS = {"model": "logistic", "x": [0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4], "y": [0, 0, 1, 0, 1, 0, 1, 1]}


def start(user, **keys):
    user.start_with({f"training.{key}": value for key, value in keys.items()})


def drawn(hidden=(), page="column", **keys):
    return sheet_of("training", {"training": keys, "view.hidden": [f"training.{id}" for id in hidden]}, page=page)


def series(sheet):
    return {each.id: each for plot in sheet.plots for each in plot.series}


def test_dragging_an_outlier_moves_the_mean_and_not_the_median_in_one_undo_step(user):
    start(user, **OUTLIER)
    user.drag("training.points", y=30, item=4)
    assert user.scene["training"].y.tolist() == [1, 2, 3, 4, 30]
    assert "8 by squared error, 3 by absolute error" in user.canvas("training").sheet.description
    user.keys("Ctrl+Z")
    assert user.scene["training"].y[4] == 50
    assert not user.store.history.can_undo


def test_points_are_added_typed_nudged_and_removed(user):
    start(user, **OUTLIER)
    user.click_at("training.data_plot", 2.5, 30)
    assert (user.scene["training"].x[5], user.scene["training"].y[5]) == pytest.approx((2.5, 30), rel=0.02)
    user.click("training.points", item=5, double=True)
    user.type_here("1,5; 20")
    assert (user.scene["training"].x[5], user.scene["training"].y[5]) == (1.5, 20)
    user.click("training.points", item=5)
    user.keys("Up")
    assert user.scene["training"].y[5] > 20
    user.click("training.points", item=5, button=Qt.MouseButton.RightButton)
    assert user.scene["training"].y.tolist() == OUTLIER["y"]


def test_pasting_replaces_the_points_and_bad_text_changes_nothing(user):
    user.paste("training", "hours\tpassed\n1\t0\n2\t1\n3\t0\n4\t1\n")
    pasted = user.scene["training"]
    assert (pasted.x.tolist(), pasted.model) == ([1, 2, 3, 4], "logistic")
    user.paste("training", "nothing to see")
    assert user.scene["training"] == pasted
    assert user.message.startswith("training")


def test_a_label_snaps_and_its_example_is_worked_in_a_row(user):
    start(user, **LABELS)
    user.click("training.points", item=5)
    texts = user.texts("training")
    assert {"3", "0.891", "0.709", "1.235\N{NO-BREAK SPACE}nats"} <= set(texts)
    user.drag("training.points", y=0.7, item=5)
    assert user.scene["training"].y[5] == 1


def test_step_play_pause_scrub_and_replay(user):
    start(user, **BOWL | {"length": 300, "plots": ["cost", "curve"]})
    user.press("training.step")
    assert user.scene["training"].steps == 1
    user.press("training.play")
    user.wait(lambda: user.scene["training"].steps > 3)
    user.press("training.play")
    assert 3 < user.scene["training"].steps < 300
    user.drag("training.steps", x=300)
    assert user.scene["training"].steps == 300
    user.press("training.play")
    user.wait(lambda: 0 < user.scene["training"].steps < 300)
    user.press("training.play")
    user.drag("training.steps", x=200)
    assert user.scene["training"].steps == 200


def test_the_start_is_dragged_and_a_kept_run_stays_where_it_was(user):
    start(user, **BOWL, plots=["cost", "curve"])
    user.press("training.keep")
    user.drag("training.start", x=1, y=2)
    state = user.scene["training"]
    assert state.start == pytest.approx([1, 2], abs=0.05)
    assert state.kept[0].start.tolist() == [0, 0]
    assert "from 0, 0" in user.texts("training")
    user.press("training.forget")
    assert "from 0, 0" not in user.texts("training")


def test_a_hundred_thousand_points_can_be_played_and_dragged(user):
    x = np.random.default_rng(0).normal(size=100_000)
    y = 2 + x + np.roll(x, 1)
    y[7] = 20
    start(user, x=x, y=y, task="descent", batch_size=32)
    user.press("training.step")
    assert "After 1 step" in user.canvas("training").sheet.description
    user.drag("training.points", y=15, item=7)
    assert user.scene["training"].y[7] == pytest.approx(15, abs=0.3)


def test_residuals_of_squared_error_are_true_squares():
    sheet = drawn(x=[1, 2, 3, 4, 5, 6], y=[100, 190, 310, 380, 520, 590], compare=False)
    plot = next(plot for plot in sheet.plots if plot.id == "training.data_plot")
    left, top, right, bottom = unpacked(next(m for m in plot.marks if isinstance(m, Rects)).packed, 4).T
    assert len(left) == 6
    assert right - left == pytest.approx(bottom - top)


def test_the_marked_batch_is_the_one_that_the_next_step_uses():
    now, after = (drawn(**BOWL, batch_size=2, steps=steps) for steps in (4, 5))
    batch, weights = series(now)["batch"], now.readings.value("weights")
    error = weights[0] + weights[1] * batch.x - batch.y
    expected = weights - 0.1 * np.array([error.mean(), (error * batch.x).mean()])
    assert after.readings.value("weights") == pytest.approx(expected)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({**BOWL, "learning_rate": 0.7, "steps": 20}, "is diverging"),
        ({**BOWL, "learning_rate": 1e30, "steps": 500}, "has diverged"),
        ({**BOWL, "learning_rate": 1e30, "steps": 5, "batch_size": 1, "curve": "excess"}, "has diverged"),
        ({**BOWL, "loss": "absolute", "learning_rate": 100, "steps": 1}, "overshoot"),
        ({**LABELS, "y": [0, 0, 0, 0, 1, 1, 1, 1]}, "separable, so there is no finite optimum"),
        ({**LABELS, "y": [0, 0, 0, 0, 1, 1, 1, 1], "steps": 9, "curve": "excess"}, "no finite optimum"),
        ({**LABELS, "y": [1] * 8}, "Every label is the same"),
        ({"model": "constant", "y": [1, 2, 7, 9]}, "not unique under absolute error"),
        ({**BOWL, "x": [2001, 2002, 2003, 2004, 2005], "learning_rate": 1e-7, "steps": 9}, "Descent crawls"),
        ({"x": [2, 2], "y": [1, 3]}, "any slope does as well"),
    ],
)
def test_trouble_is_said_in_words(keys, words):
    for page in ("column", "projector"):
        sheet = drawn(page=page, **keys)
        assert words in sheet.description
        assert forbidden_text(sheet) + blemishes(sheet) == []
        painted(sheet)


def test_a_kept_run_that_blows_up_is_named_and_does_not_squash_the_axis():
    sheet = drawn(**BOWL, kept=[{"learning_rate": 50}])
    assert "rate 50 (diverges)" in texts_in(sheet)
    assert sheet.layout.frames["training.curve_plot"].y.high < 6 * sheet.readings.value("cost")


@pytest.mark.parametrize("mask", ["optimum", "optimum.2", "weights", "cost", "lowest_cost", "status", "ahead"])
def test_the_steps_ahead_give_no_masked_answer_away(mask):
    assert "ahead" in series(drawn(**BOWL, steps=2))
    assert "ahead" not in series(drawn([mask], **BOWL, steps=2))


def test_a_masked_fit_takes_its_line_residuals_and_bars_with_it():
    sheet = drawn(["squared_fit"], **OUTLIER)
    assert series(sheet).keys() == {"points", "absolute_fit_curve", "huber_fit_curve"}
    assert not any(isinstance(mark, Rects) for plot in sheet.plots for mark in plot.marks)
    assert "12" not in " ".join(texts_in(sheet))


def test_a_masked_example_loss_has_no_bar():
    sheet = drawn(["example_loss"], **LABELS, selected=1)
    assert np.isnan(series(sheet)["losses"].y).tolist() == [True] + [False] * 7
    assert forbidden_text(sheet) == []
