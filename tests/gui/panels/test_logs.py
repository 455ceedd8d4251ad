import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from gui import panel_widget
from gui.window import dialogs
from support.pictures import blemishes, forbidden_text, painted, sheet_of, texts_in

HISTORY = "epoch,accuracy,loss,val_accuracy,val_loss\n0,0.5,1,0.4,0.9\n1,0.7,0.5,0.8,0.55\n2,0.9,0.25,0.6,0.7\n"


@pytest.fixture
def history(tmp_path):
    (tmp_path / "history.csv").write_text(HISTORY)
    return tmp_path / "history.csv"


def sentence(user):
    return user.canvas("logs").sheet.description


def pasted(*tables, page="laptop", **keys):
    patch = {"runs": [{"cells": cells} for cells in tables], **keys}
    return sheet_of("logs", {f"logs.{key}": value for key, value in patch.items()}, page=page)


def choose_from_runs(user, *texts):
    user.press("logs.runs")
    menu = popup = QApplication.activePopupWidget()
    for text in texts:
        action = next(action for action in menu.actions() if action.text().replace("&", "") == text)
        menu = action.menu()
    action.trigger()
    popup.close()
    user.wait()


def test_three_epochs_get_whole_ticks():
    assert pasted(HISTORY).layout.frames["logs.plot"].x.whole


def test_a_file_takes_the_place_of_the_invented_run_until_undone(user, history):
    user.open(history)
    assert sentence(user).startswith("The lowest validation loss is 0.55, at epoch 1; it ends at 0.7.")
    assert "loss 0.5 val_loss 0.55" in user.hover("logs.plot", 1.1, 0.8)
    user.keys("Ctrl+Z")
    assert sentence(user).startswith("An invented run")


def test_the_marker_moves_by_mouse_and_keys(user):
    user.drag("logs.marker", x=1000)
    assert user.scene["logs"].marker == 1000
    user.keys("Right")
    assert user.scene["logs"].marker == 1050
    user.drag("logs.marker", x=3100)
    assert user.scene["logs"].marker is None


def test_the_controls(user):
    user.press("logs.log_axis")
    user.press("logs.axis.epoch")
    user.type("logs.classes", "10")
    plot = user.plot("logs.plot")
    assert (plot.y.axis.log, plot.x.axis.label) == (True, "Epoch")
    assert any("ln 10 = 2.303" in text for text in user.texts("logs"))
    user.control("logs.quantity").setFocus()
    user.keys("Down")
    assert "highest validation accuracy" in sentence(user)
    assert not any("chance" in text for text in user.texts("logs"))


def test_pasted_cells_join_the_open_runs_and_other_text_changes_nothing(user, history):
    user.open(history)
    user.paste("logs", "epoch\tloss\tval_loss\r\n0\t0,9\t0,8\r\n1\t0,4\t0,25\r\n")
    assert "0.25, at epoch 1, in pasted" in sentence(user)
    before = user.scene
    user.paste("logs", "Dear class,\nsee you on Monday")
    assert user.scene == before
    assert user.message.startswith("logs: ")


def test_the_legend_switches_a_run_off_and_the_menu_removes_it(user, history):
    user.open(history)
    user.paste("logs", "epoch,val_loss\n0,0.3\n1,0.2\n")
    user.click("logs.legend", item=1)
    assert "is 0.55" in sentence(user)
    choose_from_runs(user, "history", "Remove")
    assert "is 0.2" in sentence(user)


def test_a_growing_file_is_followed_with_no_undo_step(monkeypatch, open_window, history):
    monkeypatch.setattr(panel_widget, "_WATCH_MS", 10)
    user = open_window()
    user.open(history)
    canvas, before = user.canvas("logs"), user.scene
    with history.open("a") as file:
        file.write("3,0.95,0.2,0.9,0.125\n")
    user.wait(lambda: "0.125, at epoch 3" in canvas.sheet.description, seconds=10)
    assert user.scene is before


def test_a_moved_file_is_offered_to_be_found(user, history, tmp_path, monkeypatch):
    (tmp_path / "scene.toml").write_text('format = 1\n[[logs.runs]]\nfile = "old/history.csv"\n')
    user.open(tmp_path / "scene.toml")
    assert "is not there any more" in " ".join(user.texts("logs"))
    monkeypatch.setattr(dialogs, "files_to_open", lambda *_: [history])
    user.press("logs.remedy")
    assert "is 0.55" in sentence(user)


def test_a_spike_shows_when_zoomed_out_and_hovering_reads_it(user):
    user.start_with({"logs.invented": "noisy", "logs.smoothing": 0.99})
    plot, picture = user.plot("logs.plot"), painted(user.canvas("logs").sheet)
    column, row = round(plot.x.pixel(31_416)), round(plot.y.pixel(2.62))
    assert min(picture.pixelColor(column + shift, row).red() for shift in range(-2, 3)) < 160
    assert "loss 2.7" in user.hover("logs.plot", 31_416, 2)


def test_zooming_into_the_tail_fits_the_values_there(user):
    user.start_with({"logs.invented": "noisy"})
    user.zoom("logs.plot", 48_000, 1, notches=12)
    user.wait(lambda: not user.store.dragging)
    plot = user.plot("logs.plot")
    assert plot.x.low > 32_000
    assert plot.y.high < 1


class TestPictures:
    @pytest.mark.parametrize("log_axis", [False, True])
    @pytest.mark.parametrize("smoothing", [0, 0.9])
    @pytest.mark.parametrize(
        "cells",
        [
            "loss\n0.5",
            "loss\n0\n0\n0",
            "loss\n-3\n-1\n2",
            "loss\n1\nnan\ninf\n-inf\n2",
            "loss,val_loss\n1,nan\n0.5,nan",
            "loss\n1.7e308\n-1.7e308\n5e-324",
            "step,loss\n5,1\n5,2\n5,3",
            "step,loss\n1700000000000,1\n1700000000001,2",
            "step,loss\n0,3\n1,2\n2,1\n0,4\n1,3",
            pytest.param("loss\n" + "1e308\n-1e308\nnan\n0\n" * 800, id="crowded"),
            pytest.param("loss\n1\n" + "nan\n" * 3000, id="all lost"),
        ],
    )
    def test_awkward_logs(self, cells, smoothing, log_axis):
        sheet = pasted(cells, smoothing=smoothing, log_axis=log_axis)
        assert forbidden_text(sheet) + blemishes(sheet) == []
        painted(sheet)

    def test_divergence_is_marked_where_it_begins(self):
        sheet = pasted("step,loss\n10,1\n20,2\n30,nan\n40,inf\n")
        assert "diverged at step 30" in sheet.description
        (plot,) = (plot for plot in sheet.plots if plot.id == "logs.plot")
        assert [np.asarray(mark.x).tolist() for mark in plot.series if mark.id == "diverged_at"] == [[30, 40]]

    @pytest.mark.parametrize("page", ["column", "projector"])
    def test_the_most_runs_stay_legible(self, page):
        sheet = pasted(*(f"loss,val_loss\n{run + 2},{run + 3}\n1,{run + 1}" for run in range(24)), page=page)
        assert blemishes(sheet) == []

    def test_names_stay_text(self):
        names = ["<b>x</b>", r"$\frac$ {best}", "**a&b**"]
        runs = [{"cells": f"loss\n3\n{number}", "name": name} for number, name in enumerate(names)]
        assert set(names) <= set(texts_in(sheet_of("logs", {"logs.runs": runs})))
