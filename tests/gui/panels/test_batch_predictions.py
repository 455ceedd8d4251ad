"""The batch panel showing a file."""

import math

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from scipy.special import softmax
from sklearn.metrics import log_loss, mean_absolute_error, mean_squared_error

from core.lessons.explain import causes, recipes
from core.readings import Readings
from core.state.scene import DEFAULT_SCENE, apply
from gui.plot.shapes import Dots
from gui.window import dialogs
from support.pictures import PAGES, blemishes, forbidden_text, sheet_of, texts_in

PETS = "id,label,gold,dog,cat\n1,cat,dog,0.1,0.9\n2,dog,dog,0.2,0.8\n3,dog,cat,0.75,0.25\n"
TABLES = {
    "probabilities": "label,cat,dog\ncat,0.9,0.1\n,0.5,0.5\ndog,1,0\n",
    "logits": "y_true,logit_0,logit_1,logit_2\n0,900,1,-3\n1,2,-800,0.5\n",
    "labels": "y_true,y_pred\ncat,cat\ndog,cat\ndog,dog\n",
    "values": "y_true,y_pred\n1.5,2.25\n-3.25,-1.5\n4.5,4.5\n",
}


@pytest.fixture
def write(tmp_path):
    def written(text, name="predictions.csv"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return written


@pytest.fixture
def user(open_window):
    return open_window((1920, 1080))


def value(user, id):
    return Readings(user.scene, "batch").value(id)


def words(user):
    return " ".join(user.texts("batch"))


def choose(user, key, text):
    box = user.control(key)
    box.setCurrentIndex(box.findText(text))
    user.wait()


def open_pets(user, write):
    user.window.files.open([write(PETS)], {"truth": "label"})
    user.wait()


def test_the_columns_taken_are_shown_and_each_can_be_changed(user, write):
    open_pets(user, write)
    assert "the truth is “label”; the predictions are “dog”, “cat”, read as probabilities" in words(user)
    assert user.control("batch.predicted").text() == "dog,cat"
    assert value(user, "total_loss") == pytest.approx(-math.log(0.9 * 0.2 * 0.75))
    choose(user, "batch.truth", "gold")
    assert value(user, "total_loss") == pytest.approx(-math.log(0.1 * 0.2 * 0.25))
    choose(user, "batch.scores", "Logits")
    expected = log_loss([0, 0, 1], softmax([[0.1, 0.9], [0.2, 0.8], [0.75, 0.25]], axis=1))
    assert value(user, "mean_loss") == pytest.approx(expected)
    assert "read as logits" in words(user)
    user.type("batch.predicted", "LABEL")
    assert "1 of 3 are right" in user.canvas("batch").sheet.description


def test_a_column_that_is_not_there_is_refused(user, write):
    open_pets(user, write)
    before = user.scene
    user.type("batch.predicted", "dog, cap")
    assert "did you mean cat" in user.message
    assert user.scene == before


def test_a_scene_that_cannot_tell_the_truth_asks_for_it(user, write):
    write("a,b,dog,cat\ncat,dog,0.1,0.9\ndog,cat,0.2,0.8\ndog,cat,0.3,0.7\n")
    user.open(write('format = 1\n[batch]\nfile = "predictions.csv"', "scene.toml"))
    assert "set “Truth”" in words(user)
    choose(user, "batch.truth", "b")
    assert value(user, "right") == 2


def test_the_worst_example_comes_first_and_opens_in_the_softmax_editor(user, write):
    open_pets(user, write)
    assert value(user, "example") == 2
    user.press("batch.open_row")
    assert user.window.docks["softmax"].panel.active
    assert value(user, "softmax.cross_entropy") == pytest.approx(-math.log(0.2))


def test_a_dot_or_a_bin_leads_to_its_row(user, write):
    user.open(write("label,cat,dog\n" + "cat,0.9,0.1\n" * 40 + "dog,0.4,0.6\ndog,0.99,0.01\n"))
    user.click_at("batch.curve_plot", 0.6, -math.log(0.6))
    assert value(user, "example") == 41
    assert "40 with a loss from 0 to 0.5" in user.hover("batch.histogram_plot", 0.1, 3)
    user.click_at("batch.histogram_plot", 4.6, 3)
    assert value(user, "example") == 42


def test_a_moved_file_is_found_and_keeps_its_choices(user, write, monkeypatch):
    moved = write(PETS, "elsewhere.csv")
    user.open(write('format = 1\n[batch]\nfile = "gone.csv"\ntruth = "gold"\nscores = "logits"', "scene.toml"))
    assert "gone.csv" in words(user)
    monkeypatch.setattr(dialogs, "files_to_open", lambda *_: [moved])
    user.press("batch.remedy")
    assert "elsewhere.csv: the truth is “gold”" in words(user)
    assert user.scene["batch"].scores == "logits"


def test_opening_a_rewritten_file_shows_its_new_numbers(user, write):
    user.open(write("label,cat,dog\ncat,0.9,0.1\ndog,0.8,0.2\n"))
    assert "50%" in user.texts("batch")
    user.open(write("label,cat,dog\ncat,0.9,0.1\ndog,0.25,0.75\n"))
    assert "100%" in user.texts("batch")
    write("label,cat,dog\ncat,0.1,0.9\ndog,0.750,0.250\n")
    user.wait(lambda: "0%" in user.texts("batch"))


def test_the_file_is_reopened_as_points_and_closed(user, write):
    def pick(key):
        menu = user.control("batch.file").menu()
        menu.popup(user.window.pos())
        QTest.keyClick(menu, key)
        user.wait()

    user.open(write(TABLES["values"]))
    pick(Qt.Key.Key_P)
    assert user.scene["training"].y.tolist() == [1.5, -3.25, 4.5]
    pick(Qt.Key.Key_C)
    assert user.scene["batch"] == DEFAULT_SCENE["batch"]


def test_values_are_scored_by_squared_and_absolute_error(user, write):
    user.open(write(TABLES["values"]))
    columns = [1.5, -3.25, 4.5], [2.25, -1.5, 4.5]
    assert value(user, "mean_loss") == pytest.approx(mean_squared_error(*columns))
    assert value(user, "mean_absolute_error") == pytest.approx(mean_absolute_error(*columns))
    assert "root" in causes(Readings(user.scene), "batch.mean_loss", "1.099")[0]
    user.press("batch.open_error")
    assert value(user, "losses.squared") == value(user, "selected_loss") == 1.75**2


@pytest.mark.parametrize("kind", TABLES)
def test_every_kind_is_legible_and_its_recipes_are_right(kind, write):
    scene = apply(DEFAULT_SCENE, {"batch.file": str(write(TABLES[kind]))})
    for page in PAGES:
        for plots in ("all", "grid", "curve", "histogram"):
            sheet = sheet_of("batch", {"batch.plots": plots}, scene, page)
            assert kind in " ".join(texts_in(sheet))
            assert forbidden_text(sheet) + blemishes(sheet) == [], (page, plots)
    for id, code in recipes(scene, "batch").items():
        printed = []
        with np.errstate(divide="ignore"):
            exec(code, {"print": printed.append})
        assert printed == pytest.approx([Readings(scene, "batch").value(id)])


def test_many_rows_draw_no_more_dots_than_pixels_and_keep_the_worst(write):
    logits = np.random.default_rng(5).normal(2, 2, 50_000)
    logits[777] = -30
    path = write("label,logit\n0,-1.5\n" + "".join(f"1,{logit:.4f}\n" for logit in logits))
    sheet = sheet_of("batch", {"batch.file": str(path), "batch.selected": 1, "batch.plots": "curve"})
    curve = next(plot for plot in sheet.plots if plot.id == "batch.curve_plot")
    drawn = np.concatenate([series.y for series in curve.series if series.id == "dots" and np.ndim(series.y)])
    assert any(isinstance(mark, Dots) for mark in curve.marks)
    assert 100 < len(drawn) < curve.x.length + curve.y.length
    assert drawn.max() == pytest.approx(30)
