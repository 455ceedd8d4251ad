"""Opening, saving, and everything that could lose work."""

import errno
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from core.cli import parse_arguments
from core.files import scene_file
from core.state.scene import DEFAULT_SCENE
from core.tables import opening
from gui import panel_widget
from gui.application import open_window as launch
from gui.window import dialogs
from support.user import LEFT, NO_KEYS, User

WORKS_UNTIL_KILLED = """
import time
from gui.application import application
from gui.preferences import home_folder
from support.user import User
application()
user = User.at_new_window(home_folder(), (800, 600))
user.type("losses.error", "1.25")
user.wait(lambda: any(home_folder().glob("unsaved/*.draft")))
print(flush=True)
time.sleep(60)
"""


@pytest.fixture
def start(qtbot):
    """Starts as `chalkplot` does, which restores what was left behind."""
    users = []

    def started():
        users.append(User(launch(parse_arguments([]))))
        users[-1].wait()
        return users[-1]

    yield started
    for user in users:
        user.leave()


@pytest.fixture
def full_disk(monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return lambda: monkeypatch.setattr(os, "fsync", fail)


@pytest.fixture
def slow_disk(monkeypatch):
    """Holds up what workers write until the event is set."""
    ready = threading.Event()
    monkeypatch.setattr(os, "fsync", lambda _: threading.current_thread() is threading.main_thread() or ready.wait(30))
    yield ready
    ready.set()


def test_work_goes_on_during_a_slow_save_and_is_not_taken_for_saved(user, tmp_path, slow_disk):
    user.store.do({"losses.error": 1})
    user.window.files.save_to(path := tmp_path / "a.toml")
    assert user.message == "Saving a.toml…" and not path.exists()
    user.store.do({"losses.error": 2})
    slow_disk.set()
    user.wait()
    assert scene_file.load(path).scene["losses"].error == 1
    assert user.window.files.path == path and user.window.isWindowModified()
    user.keys("Ctrl+Z")
    assert not user.window.isWindowModified()


@pytest.mark.parametrize("leave", [lambda window: window.close(), lambda window: window.files.new()])
def test_a_slow_save_ends_before_its_document_is_left(user, tmp_path, slow_disk, private_home, leave):
    user.store.do({"losses.error": 1})
    user.window.files.save_to(path := tmp_path / "a.toml")
    threading.Timer(0.05, slow_disk.set).start()
    leave(user.window)
    assert scene_file.load(path).scene["losses"].error == 1
    user.wait()
    assert not any(private_home.glob("unsaved/*.shelved")) and not user.window.isWindowModified()


def test_save_new_and_open_recent(user, save_as):
    path = save_as("week 1.toml")
    user.type("losses.error", "1/4")
    assert user.window.isWindowModified()
    user.keys("Ctrl+S")
    assert not user.window.isWindowModified() and scene_file.load(path).scene == user.scene
    user.keys("Ctrl+N")
    assert user.scene == DEFAULT_SCENE
    user.choose("File", "Open recent", str(path))
    assert user.scene["losses"].error == 0.25


def test_a_dropped_file_opens_in_its_panel(user, tmp_path):
    (path := tmp_path / "points [1].csv").write_text("x,y\n1,2\n3,5\n")
    content, copy = QMimeData(), Qt.DropAction.CopyAction
    content.setUrls([QUrl.fromLocalFile(str(path))])
    QApplication.sendEvent(user.window, QDragEnterEvent(QPointF(9, 9), copy, content, LEFT, NO_KEYS))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(9, 9), copy, content, LEFT, NO_KEYS))
    user.wait()
    assert user.scene["training"].y.tolist() == [2, 5] and user.window.docks["training"].in_sight


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [("a.toml", "[sampler]\nrate = 0", "sampler.rate"), ("a.toml", "format = 9", "newer"), ("a.csv", "", "is empty")],
)
def test_a_bad_file_leaves_the_scene_and_itself_as_they_were(user, tmp_path, name, text, cause):
    (path := tmp_path / name).write_text(text)
    user.type("losses.error", "1")
    before = user.scene
    user.open(path)
    assert name in user.message and cause in user.message
    assert (user.scene, path.read_text(), user.window.files.path) == (before, text, None)


def test_work_that_an_open_replaces_can_be_recovered(user, lesson_file):
    user.type("losses.error", "1.25")
    user.open(lesson_file)
    user.choose("File", "Recover unsaved work", "Untitled")
    assert user.scene["losses"].error == 1.25


def test_work_is_back_after_a_kill(start):
    tests = Path(__file__).parents[2]
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tests, tests.parent)))}
    with subprocess.Popen([sys.executable, "-c", WORKS_UNTIL_KILLED], stdout=subprocess.PIPE, env=variables) as process:
        assert process.stdout.readline()
        assert start().scene == DEFAULT_SCENE, "an open window's work is its own"
        process.kill()
    assert start().scene["losses"].error == 1.25


def test_two_windows_keep_their_own_work(open_window, start):
    users = open_window(), open_window()
    for user, error in zip(users, (1, 2), strict=True):
        user.store.do({"losses.error": error})
        user.window.close()
    assert {start().scene["losses"].error for _ in users} == {1, 2}


def test_a_file_changed_by_another_window_is_not_replaced_unasked(user, save_as, monkeypatch):
    path, questions = save_as("a.toml"), []
    monkeypatch.setattr(dialogs, "confirm", lambda _, text, verb: questions.append(text))
    user.keys("Ctrl+S")
    path.write_text("format = 1\n")
    user.keys("Ctrl+S")
    assert "another window" in questions[0] and path.read_text() == "format = 1\n"


def test_on_a_full_disk_the_old_file_stays_and_quitting_asks(user, save_as, full_disk, monkeypatch):
    path, questions = save_as("a.toml"), []
    user.keys("Ctrl+S")
    full_disk()
    user.type("losses.error", "1")
    user.keys("Ctrl+S")
    assert "No space left" in user.message
    assert scene_file.load(path).scene == DEFAULT_SCENE and user.window.isWindowModified()
    monkeypatch.setattr(dialogs, "confirm", lambda _, text, verb: questions.append(text))
    assert not user.window.close() and "not saved" in questions[0]
    monkeypatch.undo()


def test_with_nowhere_to_keep_settings_it_starts_and_saves_elsewhere(start, private_home, save_as):
    private_home.write_text("a file, so nothing can be written under it")
    user, path = start(), save_as("a.toml")
    user.choose("View", "Theme", "Dark")
    user.store.do({"losses.error": 1})
    user.choose("File", "Save")
    assert user.canvas("losses").sheet.theme.name == "dark"
    assert scene_file.load(path).scene["losses"].error == 1


@pytest.mark.parametrize(
    "damage", [b"", b"\xff\0\xfe", b"[1]", b'{"theme": 3, "layout": "00ff00", "geometry": "zz", "data": {"x": 1}}']
)
def test_damaged_settings_and_recovery_files_do_not_stop_a_start(start, private_home, damage):
    (private_home / "unsaved").mkdir(parents=True)
    for name in ("settings.json", "unsaved/a.draft"):
        (private_home / name).write_bytes(damage)
    user = start()
    assert user.scene == DEFAULT_SCENE and user.window.docks["losses"].in_sight
    assert (private_home / "unsaved/a.damaged").read_bytes() == damage


def test_a_load_can_be_cancelled(user, tmp_path, monkeypatch):
    def endless(paths, scene, options, progress):
        while True:
            progress(0.5)
            threading.Event().wait(0.005)

    monkeypatch.setattr(opening, "opened", endless)
    user.window.files.open([tmp_path / "long.csv"])
    while not user.window.files.progress.isVisible():
        QApplication.processEvents()
    user.press("open.cancel")
    assert user.scene == DEFAULT_SCENE and not user.window.files.progress.isVisible()


def test_an_error_in_one_panel_is_logged_and_the_others_carry_on(open_window, faults, monkeypatch):
    user, compose = open_window((1920, 1080)), panel_widget.compose

    def faulty(figure, *rest):
        return compose(
            figure._replace(draw=lambda *_: 1 / 0) if figure.hues and figure.panel == "losses" else figure, *rest
        )

    with monkeypatch.context() as patch:
        patch.setattr(panel_widget, "compose", faulty)
        user.start_with({"losses.error": 1, "sampler.rate": 15})
        assert "Something went wrong" in " ".join(user.texts("losses"))
        assert "5\N{NO-BREAK SPACE}Hz" in user.canvas("sampler").sheet.description
    assert faults.pop().exc_info[0] is ZeroDivisionError
    faults.clear()
    user.type("losses.error", "2")
    assert "Something went wrong" not in " ".join(user.texts("losses"))
