import math

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

from core.files import scene_file
from core.files.examples import example_paths
from core.readings import Readings
from support.pictures import PAGES, blemishes, forbidden_text, sheet_of, texts_in

RIGHT_BUTTON = Qt.MouseButton.RightButton
EXAMPLES = {path.stem[3:]: scene_file.load(path).scene for path in example_paths("batch")}


def value(user, id):
    return Readings(user.scene, "batch").value(id)


def random_batch(count, width):
    random = np.random.default_rng(4)
    return {"batch.logits": random.normal(0, 2, (count, width)), "batch.targets": random.integers(width, size=count)}


def test_dragging_a_cell_shares_out_the_rest_and_is_one_undo_step(user):
    box = user.target("batch.cells.1").box(0)
    user.drag("batch.cells.1", x=box.center[0])
    assert user.scene["batch"].grid[0] == pytest.approx([0.5, 1 / 3, 1 / 6], abs=0.02)
    user.drag("batch.cells.1", x=box.left - 30)
    assert value(user, "mean_loss") == math.inf
    assert "∞" in user.texts("batch")
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert user.scene["batch"].grid[0].tolist() == [0.7, 0.2, 0.1]
    assert not user.store.history.can_undo


def test_a_cell_is_typed_nudged_and_made_the_truth(user):
    user.click("batch.cells.2", item=2, double=True)
    user.type_here("1/4")
    assert user.scene["batch"].grid[2] == pytest.approx([0.25, 0.25, 0.5])
    assert value(user, "accuracy") == 1
    user.click("batch.cells.2", item=2)
    user.keys("Right")
    assert user.scene["batch"].grid[2, 1] > 0.25
    user.click("batch.cells.1", item=2, button=RIGHT_BUTTON)
    assert user.scene["batch"].targets[2] == 0


def test_a_bad_entry_is_refused_and_changes_nothing(user):
    before = user.scene
    user.click("batch.cells.1", double=True)
    user.type_here("1.5")
    assert "1.5" in user.message
    assert user.scene == before


def test_the_loss_is_dragged_by_its_bar_and_on_the_curve(open_window):
    user = open_window((1920, 1080))
    user.drag("batch.loss_bars", x=1.5, item=1)
    assert (value(user, "example"), value(user, "selected_loss")) == (2, pytest.approx(1.5, abs=0.05))
    user.drag("batch.true_probability", x=0.6)
    assert value(user, "selected_loss") == pytest.approx(-math.log(0.6), abs=0.02)


def test_examples_and_classes_are_added_named_and_removed(user):
    user.press("batch.add")
    user.click("batch.rows", item=0, button=RIGHT_BUTTON)
    assert user.scene["batch"].targets.tolist() == [1, 2, 2, 0, 0]
    user.click("batch.classes.3", double=True)
    user.type_here("<b>$x$ {count}")
    user.type("batch.class_count", "4")
    assert user.scene["batch"].classes == ("cat", "dog", "<b>$x$ {count}", "class 3")


def test_the_sum_replaces_the_mean(user):
    user.press("batch.reduction.sum")
    assert "2.873\N{NO-BREAK SPACE}nats in all" in user.canvas("batch").sheet.description


def test_a_row_opens_in_the_softmax_editor(user):
    user.click("batch.rows", item=2)
    user.press("batch.open_row")
    assert user.window.docks["softmax"].panel.active
    assert (user.scene["softmax"].target, value(user, "softmax.cross_entropy")) == ("wolf", pytest.approx(math.log(5)))


def test_a_pasted_grid_replaces_the_batch(user):
    user.paste("batch", "0.5\t0.5\n0.25\t0.75")
    assert value(user, "total_loss") == pytest.approx(math.log(8))


def test_every_row_and_class_of_a_large_grid_is_within_reach(open_window):
    user = open_window((1920, 1080))
    user.start_with(random_batch(500, 40))
    user.click("batch.rows_pager", item=1)
    assert value(user, "example") == len(user.target("batch.rows").boxes) + 1
    user.wheel(user.canvas("batch").viewport(), QPointF(*user.target("batch.rows").anchor(2)), 1)
    assert value(user, "example") == 1
    user.drag("batch.scroll_bar", y=5000)
    assert value(user, "example") == 500
    user.start_with({"batch.first_class": 1})
    user.click("batch.classes_pager", item=1)
    assert user.scene["batch"].first_class > 1
    assert "batch.cells.1" not in [target.id for target in user.canvas("batch").sheet.targets]


class TestPictures:
    def test_both_formulas_are_worked_to_the_same_number(self):
        sheet = sheet_of("batch", {"batch.selected": 3}, EXAMPLES["two-formulas"])
        cards = [layer for layer in sheet.layers if layer.id in ("batch.categorical_formula", "batch.binary_formula")]
        assert cards[0].box.right <= cards[1].box.left
        for card in cards:
            assert {"0.916", "0.400"} <= {getattr(shape, "text", "") for shape in card.shapes}

    @pytest.mark.parametrize("page", PAGES)
    def test_long_numbers_do_not_cut_a_formula_short(self, page):
        patch = {"batch.logits": [[0, -12.3]], "batch.targets": [1], "display.unit": "bits"}
        sheet = sheet_of("batch", patch, page=page)
        assert not any("…" in text for text in texts_in(sheet))
        assert blemishes(sheet) == []

    def test_the_sentence_gives_its_perplexity_and_admits_to_being_invented(self):
        sheet = sheet_of("batch", scene=EXAMPLES["a-sentence"])
        assert "perplexity of 1.68" in sheet.description
        assert "invented" in " ".join(texts_in(sheet))

    @pytest.mark.parametrize("mask", ["batch.selected_loss", "batch.example_losses.3", "batch.example_losses"])
    @pytest.mark.parametrize("cells", ["probabilities", "terms"])
    def test_a_masked_loss_is_in_no_cell_dot_or_axis(self, mask, cells):
        patch = {
            "batch.probabilities.3.2": 0.74,
            "batch.probabilities.3.3": 0.01,
            "batch.selected": 3,
            "batch.cells": cells,
        }
        sheet = sheet_of("batch", patch | {"view.hidden": [mask]}, page="column")
        assert "4.605" in " ".join(texts_in(sheet_of("batch", patch, page="column")))
        assert "4.605" not in " ".join(texts_in(sheet))
        curve = next(plot for plot in sheet.plots if plot.id == "batch.curve_plot")
        assert curve.y.high < 4
        assert not any(np.isclose(series.y, 4.605, atol=1e-3).any() for series in curve.series if "dots" in series.id)

    @pytest.mark.parametrize("shape", [(1, 2), (3, 1000), (40, 12), (20_000, 10)])
    @pytest.mark.parametrize("page", PAGES)
    def test_any_shape_is_legible(self, shape, page):
        sheet = sheet_of("batch", random_batch(*shape), page=page)
        assert forbidden_text(sheet) + blemishes(sheet) == []
