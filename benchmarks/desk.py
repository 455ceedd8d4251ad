"""A real window to time, and the gestures that are timed in it."""

import gc
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.inputs import unseen
from benchmarks.stages import stage_clock
from core.files.data_file import is_scene_file
from gui import jobs
from gui.application import application
from gui.collector import Collector
from gui.plot import Sheet, typeset
from gui.plot.canvas import Canvas
from gui.theme import Theme
from gui.window.main_window import MainWindow

SIZE = 1920, 1080
FRAME_HEADER = "Median (ms)", "95th percentile (ms)"
LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Frames(NamedTuple):
    """Each frame's time from input to paint, and the time that all spent in each stage."""

    ms: list[float]
    stages: Counter[str]

    @property
    def median(self) -> float:
        return float(np.median(self.ms))

    @property
    def slow(self) -> float:
        return float(np.percentile(self.ms, 95))

    def row(self, title: str) -> list[object]:
        assert len(self.ms) > 20, f"{title} hardly changed the picture"
        return [title, self.median, self.slow]


def settle() -> None:
    calm = 0
    while calm < 3:
        QApplication.processEvents()
        calm = 0 if jobs.any_running() else calm + 1
        time.sleep(0.001)


class Desk:
    """One panel at a time fills the window, or the projector, with lines 4 px wide."""

    def __init__(self, window: MainWindow) -> None:
        self.window, self.store = window, window.store
        self._film: list[Sheet] | None = None

    def show(self, panel: str) -> Canvas:
        window = self.window
        if presenter := window.teaching.presenter:
            presenter.stage.show_panels([panel])
        else:
            window.arrangement.leave_maximised()
            window.show_panel(panel)
            window.arrangement.toggle_maximised(window.docks[panel])
        settle()
        gc.collect()
        return window.docks[panel].panel.canvas

    def open(self, path: Path) -> None:
        """Returns when the file has been painted. A data file opens alone, and is never found in a cache."""
        self.store.do({"logs.runs": []})
        self.window.files.open([path if is_scene_file(path) else unseen(path)])
        settle()
        assert self.window.message.property("role") != "fault", self.window.message.text()

    def present(self) -> None:
        self.window.teaching.present()
        assert self.window.teaching.presenter
        stage = self.window.teaching.presenter.stage
        stage.setWindowState(Qt.WindowState.WindowNoState)
        stage.setGeometry(0, 0, *SIZE)
        QTest.qWait(200)

    def filmed(self, gesture: Callable[[], object]) -> list[Sheet]:
        """What each frame of a gesture shows. Keeping them takes fresh memory, which would spoil a timing."""
        film = self._film = []
        gesture()
        self._film = None
        return film

    def frames(self, canvas: Canvas, act: Callable[[int], object], count: int) -> Frames:
        """An input that leaves the scene as it was is not counted. Work on a thread is waited for."""
        with stage_clock() as stages:
            return self._timed(Frames([], stages), canvas, act, count)

    def _timed(self, frames: Frames, canvas: Canvas, act: Callable[[int], object], count: int) -> Frames:
        for frame in range(count):
            scene, sheet, began = self.store.scene, canvas.sheet, time.perf_counter()
            act(frame)
            if self.store.scene == scene:
                continue
            QApplication.processEvents()
            while canvas.sheet is sheet and time.perf_counter() - began < 5:
                time.sleep(0.0002)
                QApplication.processEvents()
            QApplication.processEvents()  # the last turn drew; this one paints
            frames.ms.append(1000 * (time.perf_counter() - began))
            if self._film is not None and canvas.sheet:
                self._film.append(canvas.sheet)
        return frames

    def drag(self, canvas: Canvas, start: QPoint, stride: QPoint, count: int) -> Frames:
        view = canvas.viewport()
        QTest.mousePress(view, LEFT, NO_KEYS, start)
        frames = self.frames(canvas, lambda frame: QTest.mouseMove(view, start + stride * (frame + 1)), count)
        QTest.mouseRelease(view, LEFT, NO_KEYS, start + stride * count)
        settle()
        return frames

    def zoom(self, canvas: Canvas, where: QPoint, notches: int, count: int) -> Frames:
        """In by `notches`, out again, and so on."""
        frames = self.frames(canvas, lambda frame: turn(canvas, where, -1 if frame // notches % 2 else 1), count)
        self.store.finish()
        return frames

    def pan(self, canvas: Canvas, where: QPoint, notches: int) -> Frames:
        """After zooming in from the whole by `notches`."""
        self.store.do({"view.zoom": []})
        for _ in range(notches):
            settle()
            turn(canvas, where, 1)
        settle()
        return self.drag(canvas, where, QPoint(5, 0), 120)


def turn(canvas: Canvas, where: QPoint, notches: int) -> None:
    at, phase = QPointF(where), Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(at, at, QPoint(), QPoint(0, 120 * notches), Qt.MouseButton.NoButton, NO_KEYS, phase, False)
    QApplication.sendEvent(canvas.viewport(), wheel)


@contextmanager
def desk() -> Iterator[Desk]:
    gc.disable()  # garbage is dealt with as in the application
    application()
    with tempfile.TemporaryDirectory() as home:
        window = MainWindow(Path(home))
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.setGeometry(0, 0, *SIZE)
        window.preferences.project(Theme(line=4))
        window.show()
        Collector(window.store, window)
        typeset.engine()
        gc.freeze()
        QTest.qWait(2000)  # the other panels are built meanwhile
        yield Desk(window)
        window.close()
        jobs.stop_all()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
