import math
from itertools import product

import numpy as np
import pytest
from PySide6.QtCore import Qt

from core.readings import Readings
from gui.plot.shapes import Lines, Polygons
from support.pictures import PAGES, blemishes, forbidden_text, painted, sheet_of, texts_in

COURSE = {"softmax.probabilities": [0.7, 0.2, 0.1]}
BITS = COURSE | {"softmax.view": "bits", "softmax.target": [0.5, 0.25, 0.25], "display.unit": "bits"}


def value(user, id):
    return Readings(user.scene, "softmax").value(id)


def plot_in(sheet, id):
    return next(plot for plot in sheet.plots if plot.id == f"softmax.{id}")


def test_dragging_a_logit_moves_every_stage_and_is_one_undo_step(user):
    user.drag("softmax.logits.2", x=2)
    assert value(user, "logits") == pytest.approx([2, 2, -0.5], abs=0.06)
    assert Readings(user.scene).text("softmax.probabilities.2") in user.texts("softmax")
    user.keys("Ctrl+Z")
    assert value(user, "logits.2") == 1
    assert not user.store.history.can_undo


def test_dragging_a_probability_spares_a_locked_class(user):
    user.start_with(COURSE)
    user.click("softmax.locks", item=1)
    user.drag("softmax.probabilities.1", x=0.4)
    assert value(user, "probabilities") == pytest.approx([0.4, 0.2, 0.4], abs=0.015)
    assert value(user, "probabilities.2") == pytest.approx(0.2)


def test_a_bar_is_moved_and_typed_from_the_keyboard(user):
    user.start_with(COURSE)
    user.click("softmax.probabilities.1")
    user.keys("Right")
    assert 0.7 < value(user, "probabilities.1") < 0.75
    user.keys("Return")
    user.type_here("1/4")
    assert value(user, "probabilities") == pytest.approx([0.25, 0.5, 0.25])


def test_the_dot_on_the_curve_reaches_an_infinite_loss(user):
    user.drag("softmax.true_probability", x=-0.05)
    assert value(user, "cross_entropy") == math.inf


def test_a_click_chooses_the_true_class_and_a_drag_softens_it(user):
    user.click("softmax.classes", item=2)
    assert user.scene["softmax"].target == "bird"
    user.drag("softmax.shares", x=0.3, item=0)
    assert value(user, "shares") == pytest.approx([0.3, 0, 0.7], abs=0.015)


def test_classes_are_added_renamed_and_removed_in_the_picture(user):
    user.click("softmax.adder")
    user.click("softmax.classes", item=3, double=True)
    user.type_here("<b>$x$ {kl}")
    user.click("softmax.classes", item=1, button=Qt.MouseButton.RightButton)
    assert user.scene["softmax"].classes == ("cat", "bird", "<b>$x$ {kl}")
    assert "<b>$x$ {kl}" in user.texts("softmax")


def test_vectors_are_typed_or_pasted_and_a_bad_one_changes_nothing(user):
    user.type("softmax.logits", "3 1 -inf 0")
    assert value(user, "probabilities.3") == 0
    user.paste("softmax", "[0.6, 0.4]")
    assert value(user, "probabilities") == pytest.approx([0.6, 0.4])
    before = user.scene
    user.paste("softmax", "1, two")
    assert "'two' is not a number" in user.message
    assert user.scene == before


def test_step_and_play_trace_a_falling_loss(user):
    user.press("softmax.step")
    user.press("softmax.play")
    user.wait(lambda: user.scene["softmax"].steps >= 3)
    user.press("softmax.play")
    trace = user.plot("softmax.trace_plot").series[0].y
    assert len(trace) == user.scene["softmax"].steps + 1
    assert (np.diff(trace) < 0).all()


def test_any_of_a_thousand_classes_can_be_brought_into_the_rows(user):
    user.start_with({"softmax.logits": np.zeros(1000)})
    user.drag("softmax.focus", x=1010)
    assert "class 1000" in user.texts("softmax")


def test_the_bits_view_counts_in_bits_and_swaps_and_sends(user):
    user.start_with(COURSE | {"softmax.target": [0.5, 0.25, 0.25]})
    user.press("softmax.view.bits")
    assert value(user, "cross_entropy") == pytest.approx(1.6682506338585603)
    user.press("softmax.swap")
    assert value(user, "cross_entropy") == pytest.approx(1.3)
    user.drag("softmax.code_lengths.1", y=2)
    assert value(user, "probabilities.1") == pytest.approx(0.25, abs=0.02)
    user.press("softmax.send")
    user.wait(lambda: user.scene["softmax"].symbols >= 2)
    user.press("softmax.send")
    assert user.plot("softmax.message_plot").series[0].y[-1] == pytest.approx(value(user, "mean_length"))


def test_the_rectangles_area_is_the_cross_entropy():
    plot = plot_in(sheet_of("softmax", BITS | {"view.hidden": ["softmax.split"]}), "area_plot")
    left, top, right, bottom = np.frombuffer(plot.marks[0].packed).reshape(-1, 4).T
    area = (plot.x.value(right) - plot.x.value(left)) * (plot.y.value(top) - plot.y.value(bottom))
    assert area.sum() == pytest.approx(1.6682506338585603)


@pytest.mark.parametrize(("target", "strikes"), [("cat", 2), ([0.5, 0.5, 0], 1), ([0.5, 0.25, 0.25], 0)])
def test_zero_terms_are_struck_out(target, strikes):
    layers = [layer for layer in sheet_of("softmax", {"softmax.target": target}).layers if "formula" in layer.id]
    assert sum(isinstance(shape, Lines) for layer in layers for shape in layer.shapes) == strikes


def test_every_logit_has_an_arrow_that_points_downhill():
    plot = plot_in(sheet_of("softmax", COURSE), "logits_plot")
    heads = np.frombuffer(next(mark for mark in plot.marks if isinstance(mark, Polygons)).packed).reshape(3, 3, 2)
    assert np.sign(heads[:, 0, 0] - heads[:, 1, 0]).tolist() == [1, -1, -1]


def test_two_classes_bring_the_sigmoid_and_the_binary_formula():
    two, three = (sheet_of("softmax", {"softmax.logits": logits}, page="column") for logits in ([1, 0], [1, 0, 0]))
    assert "softmax.sigmoid_plot" in two.layout.frames.keys() - three.layout.frames.keys()
    assert [any("0.313" in run.text for term in row for run in term) for row in two.formulas[-2:]] == [True, True]


@pytest.mark.parametrize(
    ("mask", "number"),
    [
        ("probabilities.1", "0.613"),
        ("probabilities.2", "0.274"),
        ("true_probability", "0.613"),
        ("cross_entropy", "0.489"),
        ("kl", "0.489"),
    ],
)
def test_a_masked_number_shows_in_no_view(mask, number):
    views = [{}, {"softmax.view": "bits"}, {"softmax.show": ["logits", "exponentials", "probabilities"]}]

    def count(hidden):
        base = {"softmax.probabilities": [0.613, 0.274, 0.113], "view.hidden": hidden}
        sheets = (sheet_of("softmax", base | view, page=page) for view, page in product(views, PAGES))
        return sum(number in text for sheet in sheets for text in texts_in(sheet))

    assert count([]) > 0 == count([f"softmax.{mask}"])


@pytest.mark.parametrize("count", [2, 4, 6, 7, 13, 1000])
@pytest.mark.parametrize("view", ["stages", "bits"])
def test_any_number_of_classes_is_legible(count, view):
    random = np.random.default_rng(count)
    table = {"view": view, "logits": random.normal(0, 2, count), "target": random.dirichlet(np.ones(count))}
    for page in PAGES:
        sheet = sheet_of("softmax", {"softmax": table | {"symbols": 40}}, page=page)
        assert forbidden_text(sheet) + blemishes(sheet) == [], page


@pytest.mark.parametrize("logits", [[1e308, -1e308, 0], [1e308, -1e308], [-math.inf, 0], [-800, -801, -math.inf]])
def test_extremes_together_are_drawn(logits):
    for view, temperature, steps in product(["stages", "bits"], [1e-9, 1, 1e9], [0, 5]):
        table = {"view": view, "logits": logits, "temperature": temperature, "steps": steps, "symbols": 9}
        sheet = sheet_of("softmax", {"softmax": table | {"learning_rate": 1e6}, "display.unit": "bits"})
        assert forbidden_text(sheet) == [], table
        painted(sheet)
