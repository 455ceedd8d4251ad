import gc
import logging
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from core.process import tune

tune()
os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["CHALKPLOT_SOUND"] = "none"
settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")

# As in the application, only the GUI thread collects: freeing a widget on a worker crashes Qt.
gc.disable()


def pytest_addoption(parser):
    parser.addoption("--actions", type=int, default=400, help="how many things the random user does")
    parser.addoption("--seed", type=int, default=0, help="the random user's seed")


@pytest.fixture(autouse=True, scope="module")
def collect_garbage():
    yield
    gc.collect()


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("CHALKPLOT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def faults():
    """Errors that the window would only log fail the test, unless it takes them from this list."""
    records = []
    handler = logging.Handler()
    handler.emit = records.append
    logging.getLogger("chalkplot").addHandler(handler)
    yield records
    logging.getLogger("chalkplot").removeHandler(handler)
    if records:
        raise records[0].exc_info[1]


@pytest.fixture
def open_window(qtbot, private_home):
    """Opens windows that share one settings folder, each with a User in front of it."""
    from gui.application import application
    from support.user import User

    application()
    users = []

    def opener(size=(1280, 800)):
        users.append(User.at_new_window(private_home, size))
        return users[-1]

    yield opener
    for user in users:
        user.leave()


@pytest.fixture
def user(open_window):
    return open_window()


@pytest.fixture
def lesson_file(tmp_path):
    return Path(shutil.copy(Path(__file__).parent / "data" / "lesson.toml", tmp_path))


@pytest.fixture
def save_as(monkeypatch, tmp_path):
    """Answers the next file dialogs with a name in the test's folder."""
    from PySide6.QtWidgets import QFileDialog

    def answer(name):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), ""))
        return tmp_path / name

    return answer
