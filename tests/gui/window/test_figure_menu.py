"""Copies and exports, read back by other programs."""

import csv
import gc
import io
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMenu

from core.panels import PANELS
from gui.plot import copying, export
from support.pictures import sheet_of, texts_in
from support.scenes import AWKWARD_NAMES

needs_readers = pytest.mark.skipif(
    not (shutil.which("rsvg-convert") and shutil.which("pdftoppm")), reason="needs librsvg and poppler"
)


def blurred(image):
    """Renderers differ along edges, so pictures are compared in blocks."""
    small = image.scaled(160, 90, mode=Qt.TransformationMode.SmoothTransformation)
    small = small.convertToFormat(QImage.Format.Format_RGB888)
    return np.array(small.constBits(), dtype=float)


def copied(user, *entry):
    user.choose("File", "Figure", *entry)
    return QApplication.clipboard().text()


@needs_readers
@pytest.mark.parametrize("panel", PANELS)
def test_exports_match_the_screen(user, save_as, panel):
    user.window.tell("")
    screen = user.canvas(panel).viewport().grab().toImage()
    readers = {"png": ["cat"], "svg": ["rsvg-convert"], "pdf": ["pdftoppm", "-png", "-r", "96"]}
    for kind, reader in readers.items():
        path = save_as(f"figure.{kind}")
        user.choose("File", "Figure", f"Export {kind.upper()}")
        picture = QImage.fromData(subprocess.run([*reader, path], capture_output=True, check=True).stdout)
        difference = np.abs(blurred(picture) - blurred(screen))
        assert difference.mean() < 0.25 * (255 - blurred(screen)).mean() and difference.max() < 100, kind


def test_a_formula_its_data_and_a_readout_are_copied(user):
    user.start_with({"losses": {"task": "classification", "probability": 0.25}})
    assert "1.386" in copied(user, "Copy formula as LaTeX")
    rows = [row for row in csv.DictReader(io.StringIO(copied(user, "Copy data"))) if row["series"] == "bce_curve"]
    x, y = np.array([(row["x"], row["y"]) for row in rows], dtype=float)[1:].T
    assert len(x) > 100 and y == pytest.approx(-np.log(x))
    printed = []
    exec(copied(user, "Copy as numpy", "Cross-entropy"), {"print": printed.append})
    assert printed == [pytest.approx(np.log(4))]


def test_a_figure_is_copied_as_a_picture(user):
    user.window.tell("")
    user.canvas("losses").setFocus()
    user.keys("Ctrl+C")
    assert QApplication.clipboard().image().size() == 2 * user.canvas("losses").size()
    QApplication.clipboard().clear()


def named(name):
    return {
        "softmax": {"softmax.classes": [name, "b"]},
        "batch": {"batch.classes": [name, "b", "c"]},
        "logs": {"logs.runs": [{"name": name, "cells": "loss\n2\n1"}, {"name": "b", "cells": "loss\n3\n1"}]},
    }


@pytest.mark.parametrize("name", AWKWARD_NAMES)
@pytest.mark.parametrize("panel", named(""))
def test_a_name_stays_text(panel, name):
    sheet = sheet_of(panel, named(name)[panel])
    assert any(name in text for text in texts_in(sheet))
    assert name in "".join(ElementTree.fromstring(export.encoded(sheet, ".svg")).itertext())
    cells = [cell for row in csv.reader(io.StringIO(copying.as_csv(sheet))) for cell in row[:3]]
    assert not any(cell.startswith("=") for cell in cells)
    assert name == "猫" or name == "=1+1" or name not in copying.as_latex(sheet)


def test_opening_the_menu_again_leaves_nothing_behind(user):
    menu, counts = user.control("losses.figure_menu").menu(), []
    for _ in range(4):
        menu.aboutToShow.emit()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        counts.append(sum(type(each) is QMenu for each in gc.get_objects()))
    assert counts[-1] == counts[1]
