"""Any exception, logged error or Qt warning fails this. `--actions 100000` makes the long run."""

import functools
import gc
import sys

import psutil
import pytest
from PySide6.QtCore import Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QPixmapCache
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from core.process import release_memory
from gui.faults import message_for
from support.random_user import RandomUser

ACTIONS_BETWEEN_WEIGHINGS = 5000
MOST_GROWTH_MB = 15


def megabytes():
    """Without the pages of libraries, which the system drops and reads again as it likes."""
    memory = psutil.Process().memory_info()
    return (memory.rss - getattr(memory, "shared", 0)) / 1e6


def megabytes_at_rest(user):
    """In the same window each time, since its pixels outweigh any leak, and without the caches of bounded size."""
    window = user.window
    window.teaching.stop_presenting()
    window.files.new()
    for dialog in window.findChildren(QDialog):
        dialog.close()
    window.preferences.set(theme="light", text_scale=1.0)
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1280, 800)
    window.reset_layout()
    QTest.qWait(500)  # the panels are restyled in turns
    user.wait()
    QPixmapCache.clear()
    for each in gc.get_objects():
        if type(each) is functools._lru_cache_wrapper and each.cache_info().maxsize:
            each.cache_clear()
    gc.collect()
    release_memory()
    return megabytes()


@pytest.fixture
def qt_warnings(pytestconfig):
    """pytest-qt keeps even the messages that it ignores, which a long run would weigh as growth."""
    warnings, ignored = [], tuple(pytestconfig.getini("qt_log_ignore"))

    def note(kind, _, text):
        if kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg) and not text.startswith(ignored):
            warnings.append(text)

    before = qInstallMessageHandler(note)
    yield warnings
    qInstallMessageHandler(before)
    assert not warnings


@pytest.mark.no_qt_log
def test_nothing_that_a_user_does_goes_wrong(qt_warnings, user, tmp_path, monkeypatch, request, faults, capsys):
    monkeypatch.setenv("CHALKPLOT_SOUND", "null")
    actions, seed = request.config.getoption("actions"), request.config.getoption("seed")
    monkey, weights = RandomUser(user, seed, tmp_path, monkeypatch), []
    monkeypatch.setattr(sys, "excepthook", lambda _, error, __: message_for(error))  # as in the application
    for number in range(1, actions + 1):
        try:
            monkey.act()
            assert not faults, faults[0].exc_info[1]
            assert not qt_warnings
        except BaseException as error:
            error.add_note(f"Action {number} of seed {seed}, after {list(monkey.recent)}")
            raise
        if number % 200 == 0:
            gc.collect()
        if number % ACTIONS_BETWEEN_WEIGHINGS == 0:
            in_use = megabytes()
            weights.append(megabytes_at_rest(user))
            with capsys.disabled():
                print(f"{number:,} actions: {in_use:.0f} MB, and {weights[-1]:.0f} MB at rest", flush=True)
    monkey.undo_everything()
    # Libraries are loaded as they are first needed, so only the second half counts.
    if quarter := len(weights) // 4:
        assert min(weights[-quarter:]) - min(weights[-2 * quarter : -quarter]) < MOST_GROWTH_MB
