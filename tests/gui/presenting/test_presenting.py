import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QLineEdit, QMenu
from shiboken6 import delete

from core.files import scene_file
from core.lessons.lesson import Place, Stage
from core.panels import PANELS
from gui.plot.shapes import Lines, Text
from gui.window import dialogs


@pytest.fixture
def lecturer(user, lesson_file):
    user.open(lesson_file)
    user.present((1024, 768))
    return user


def words(user):
    return user.stage.text.page.words


def test_the_answer_is_hidden_until_the_reveal_and_again_on_going_back(lecturer):
    def in_sight():
        return " ".join([words(lecturer), *lecturer.texts("losses"), lecturer.hover("losses.loss_plot", 0.1, 1)])

    assert "2.30" not in in_sight()
    lecturer.keys("PgDown")
    assert "2.303" in words(lecturer)
    assert "2.303" in " ".join(lecturer.texts("losses"))
    lecturer.keys("PgUp")
    assert "2.30" not in in_sight()


def test_notes_never_reach_the_stage(lecturer):
    for _ in range(3):
        assert "PRIVATE" not in words(lecturer)
        lecturer.keys("PgDown")
    assert not lecturer.window.teaching.presenter.console.isVisible()


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080), (3840, 2160)])
def test_text_and_lines_scale_with_the_screen(user, lesson_file, size):
    user.open(lesson_file)
    user.present(size)
    user.keys("PgDown")
    shapes = [*user.stage.text.page.shapes, *(s for layer in user.canvas("losses").sheet.layers for s in layer.shapes)]
    assert min(shape.font.size for shape in shapes if isinstance(shape, Text)) >= 0.03 * size[1]
    assert 4 <= max(shape.width for shape in shapes if isinstance(shape, Lines)) * 1080 / size[1] <= 5.5


def test_only_the_steps_controls_show(lecturer):
    shown = [box.objectName() for box in lecturer.stage.findChildren(QLineEdit) if box.isVisible()]
    assert shown == ["losses.probability"]
    lecturer.keys("C")
    assert lecturer.stage.findChild(QLineEdit, "losses.label").isVisible()


@pytest.mark.parametrize("focus", ["losses.probability", "losses.probability.slider", "losses.figure"])
def test_the_clicker_works_whatever_has_the_focus(lecturer, focus):
    for key in ("B", "."):
        lecturer.control(focus).setFocus()
        lecturer.keys(key)
        assert lecturer.stage.blank.isVisible()
        lecturer.keys(key)
        assert not lecturer.stage.blank.isVisible()
    lecturer.keys("PgDown")
    assert lecturer.window.session.place == Place(0, Stage.REVEAL)
    assert lecturer.scene["losses"].probability == 0.1


def test_a_decimal_point_can_still_be_typed(lecturer):
    lecturer.type("losses.probability", "0.25")
    assert lecturer.scene["losses"].probability == 0.25
    assert "0.25" in words(lecturer)


def test_a_step_key_first_lifts_the_blank(lecturer):
    lecturer.keys("B", "PgDown")
    assert not lecturer.stage.blank.isVisible()
    assert lecturer.window.session.place == Place()


def test_escape_and_f5_lose_nothing(lecturer):
    lecturer.keys("PgDown", "PgDown", "G")
    lecturer.drag("losses.error", x=-1)
    scene, place = lecturer.scene, lecturer.window.session.place
    for _ in range(2):
        lecturer.keys("F5", "Escape")
        assert lecturer.window.teaching.presenter is None
        assert lecturer.canvas("losses").window() is lecturer.window
        lecturer.keys("F5")
        assert lecturer.stage.isFullScreen()
    assert (lecturer.scene, lecturer.window.session.place) == (scene, place)


def test_a_claim_is_judged_live_and_one_key_breaks_it(lecturer):
    lecturer.keys(*["PgDown"] * 4)
    assert "It holds here." in words(lecturer)
    lecturer.drag("losses.error", x=-1)
    assert "Broken" in words(lecturer)
    lecturer.type("losses.error", "0")
    assert "says nothing" in words(lecturer)
    lecturer.canvas("losses").setFocus()
    lecturer.keys("X")
    assert (lecturer.scene["losses"].error, "Broken" in words(lecturer)) == (1, True)
    lecturer.keys("PgDown")
    assert "With the ½ it is below" in words(lecturer)


def test_a_sweep_runs_to_its_end(lecturer):
    lecturer.keys("End", "PgDown")
    lecturer.wait(lambda: not lecturer.window.session.sweeping)
    assert lecturer.scene["softmax"].temperature == 10
    assert not lecturer.window.session.has_class_work


def test_improvising_changes_no_file_and_r_undoes_it(lecturer):
    written = lecturer.scene
    lecturer.keys("G")
    lecturer.drag("losses.probability", x=0.6)
    assert any(text.startswith("Pinned") for text in lecturer.texts("losses"))
    assert not lecturer.window.files.modified
    lecturer.keys("R")
    assert lecturer.scene == written


def test_ink_stays_with_the_plot_and_can_be_kept_as_a_step(lecturer, lesson_file):
    lecturer.keys("P")
    plot = lecturer.plot("losses.loss_plot")
    lecturer.drag_pixels("losses", *((plot.x.pixel(x), plot.y.pixel(y)) for x, y in ((0.3, 1), (0.7, 2))))
    lecturer.keys("PgDown", "PgDown")
    assert not lecturer.scene.view.ink
    lecturer.keys("Home", "Escape")
    (stroke,) = lecturer.scene.view.ink
    assert stroke.points[[0, -1]].ravel() == pytest.approx([0.3, 1, 0.7, 2], abs=0.02)
    assert not lecturer.canvas("losses").pen_down
    lecturer.choose("Lesson", "Keep class work")
    lecturer.keys("Ctrl+S")
    kept = scene_file.load(lesson_file)
    assert kept.steps[1].title == "In class: A confident mistake"
    assert kept.lesson.final_scene(1).view.ink == (stroke,)


def test_with_no_lesson_the_clicker_reveals_and_changes_panel(user):
    user.present((1024, 768))
    user.keys("H")
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    next(action for action in menu.actions() if action.text() == "Squared").trigger()
    menu.close()
    user.stage.activateWindow()
    user.wait()
    assert "3.125" not in " ".join(user.texts("losses"))
    user.keys("PgDown")
    assert "3.125" in " ".join(user.texts("losses"))
    user.keys("PgUp")
    assert user.scene.view.hidden == ("losses.squared",)
    user.keys("PgDown", "PgDown")
    assert user.stage.shown != ("losses",)


def test_the_keys_and_the_spotlight_show(lecturer):
    lecturer.keys("?")
    assert lecturer.stage.key_list.isVisible()
    assert not lecturer.stage.grab().isNull()
    lecturer.keys("Escape", "S")
    corner = lecturer.stage.grab().toImage().pixelColor(1023, 400)
    assert corner.lightness() < 150


def test_a_fault_is_a_few_words_and_never_a_dialog(lecturer, tmp_path):
    lecturer.type("losses.probability", "7")
    assert "7 is above 1" in lecturer.stage.message.text()
    (tmp_path / "bad.toml").write_text("format = ")
    lecturer.open(tmp_path / "bad.toml")
    assert "bad.toml" in lecturer.stage.message.text()
    assert not any(isinstance(top, QDialog) and top.isVisible() for top in QApplication.topLevelWidgets())


TWO_SCREENS = """
import sys
from pathlib import Path
from PySide6.QtGui import QGuiApplication
from gui.application import application
from support.user import User

app = application()
user = User.at_new_window(Path(sys.argv[1]), (1000, 700))
user.open(Path(sys.argv[2]))
user.present()
console = user.window.teaching.presenter.console
assert (user.stage.screen().name(), console.screen().name()) == ("projector", "laptop")
assert "PRIVATE" in console.notes.page.words and "2.303" in console.notes.page.words
assert "Which is larger?" in console.next.page.words and ":" in console.clock.text()
assert "2.303" not in user.stage.text.page.words
console.activateWindow()
user.wait()
user.keys("PgDown", "W")
assert (user.stage.screen().name(), console.screen().name()) == ("laptop", "projector")
user.keys("W")
scene = user.scene

screens = app.screens()
QGuiApplication.screens = lambda: screens[:1]
app.screenRemoved.emit(screens[1])
user.wait()
assert user.stage.screen().name() == "laptop" and user.stage.isVisible() and not console.isVisible()
assert user.scene == scene and "2.303" in user.stage.text.page.words
user.leave()
"""


def test_a_second_screen_has_the_notes_and_may_be_unplugged(tmp_path, lesson_file):
    sizes = {"laptop": (0, 1366, 768), "projector": (1366, 1920, 1080)}
    screens = [{"name": name, "x": x, "y": 0, "width": w, "height": h} for name, (x, w, h) in sizes.items()]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    root = Path(__file__).parents[3]
    environment = {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "PYTHONPATH": os.pathsep.join((str(root), str(root / "tests"))),
    }
    command = [sys.executable, "-c", TWO_SCREENS, tmp_path / "home", lesson_file]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr


def squeezed_controls(user, panel):
    bar = user.canvas(panel).parent().controls
    parts = [part for kind in (QAbstractButton, QLabel) for part in bar.findChildren(kind) if part.isVisible()]
    assert parts
    return [part.text() for part in parts if part.size() != part.size().expandedTo(part.minimumSizeHint())]


@pytest.mark.parametrize("panel", PANELS)
def test_controls_fit_their_text_when_its_size_changes_and_the_width_does_not(open_window, panel):
    user = open_window(QApplication.primaryScreen().size().toTuple())
    user.window.show_panel(panel, focus=True)
    width = user.canvas(panel).width()
    user.present()
    assert user.canvas(panel).width() == width
    assert squeezed_controls(user, panel) == []
    user.keys("Esc")
    for _ in range(4):
        user.choose("View", "Larger text")
    assert squeezed_controls(user, panel) == []


def test_floating_docks_and_dialogs_leave_for_the_presentation_and_come_back(user, lesson_file):
    user.open(lesson_file)
    user.keys("Ctrl+E")
    editor = user.window.teaching.editor
    editor.setFloating(True)
    dialogs.inform(user.window, "Open", "and not modal")
    dialogs.inform(user.window, "Gone", "before the end")
    user.press("losses.float")
    user.present()
    assert [top for top in QApplication.topLevelWidgets() if top.isVisible()] == [user.stage]
    delete(user.window.findChildren(QDialog)[-1])
    user.keys("Esc")
    assert editor.isVisible() and editor.isFloating()
    assert user.canvas("losses").isVisible()
    assert user.window.findChild(QDialog).isVisible()
