"""A million-row training log: from file to first frame beside pandas with matplotlib, then panning and zooming."""

import multiprocessing
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.timing import median_ms, table
from core.panels.logs import chart
from core.panels.logs.state import Logs, Run
from gui.application import application
from gui.window.main_window import MainWindow

ROWS = 1_000_000
SIZE = 1920, 1080
FRAMES = 120

_copies = count()


def _write_log(path: Path, rows: int) -> Path:
    """A noisy loss and its validation twin on every row, with the 16 or so digits that Python writes."""
    steps, noise = np.arange(rows), np.random.default_rng(0).lognormal(0, 0.1, (2, rows))
    losses = (2 / (1 + 8 * steps / rows) + np.array([[0.2], [0.7]])) * noise
    lines = (f"{step},{loss},{validation}\n" for step, (loss, validation) in enumerate(losses.T.tolist()))
    path.write_text("step,loss,val_loss\n" + "".join(lines))
    return path


def _unseen(path: Path) -> Path:
    """The same bytes under a name that no cache of Chalkplot's knows."""
    (link := path.with_stem(f"run{next(_copies)}")).hardlink_to(path)
    return link


@contextmanager
def _window(home: Path) -> Iterator[MainWindow]:
    window = MainWindow(home)
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(*SIZE)
    window.show()
    window.show_panel("logs")
    window.arrangement.toggle_maximised(window.docks["logs"])
    QTest.qWait(2000)  # the other panels are built meanwhile
    yield window
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _open(window: MainWindow, path: Path) -> None:
    """Returns when the log has been painted."""
    canvas = window.docks["logs"].panel.canvas
    window.store.do({"logs.runs": []})
    window.files.open([link := _unseen(path)])
    deadline = time.monotonic() + 60
    while not (canvas.sheet and canvas.sheet.readings.scene["logs"].files == [str(link)] and canvas.sheet.description):
        assert time.monotonic() < deadline, window.message.text()
        QApplication.processEvents()
        time.sleep(0.001)
    QApplication.processEvents()


def _peer_ms(path: Path) -> float:
    import pandas as pd
    from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
    from matplotlib.figure import Figure

    canvas = FigureCanvasQTAgg(Figure())
    axes = canvas.figure.subplots()
    canvas.resize(*SIZE)
    canvas.show()

    def show() -> None:
        log = pd.read_csv(path)
        axes.clear()
        axes.plot(log["step"], log["loss"], log["step"], log["val_loss"])
        canvas.draw()
        QApplication.processEvents()

    taken = median_ms(show, 3)
    canvas.close()
    return taken


def _frames(name: str, window: MainWindow, act: Callable[[int], object]) -> list[object]:
    canvas, times = window.docks["logs"].panel.canvas, []
    for frame in range(FRAMES):
        before, began = canvas.sheet, time.perf_counter()
        act(frame)
        for _ in range(2):  # one turn draws, the next paints
            QApplication.processEvents()
        if canvas.sheet is not before:
            times.append(1000 * (time.perf_counter() - began))
    assert len(times) > 0.9 * FRAMES, f"{name} hardly changed the picture"
    return [name, statistics.median(times), float(np.percentile(times, 95))]


def _navigation(window: MainWindow, suffix: str) -> Iterator[list[object]]:
    view = window.docks["logs"].panel.canvas.viewport()
    middle, keys, left = view.rect().center(), Qt.KeyboardModifier.NoModifier, Qt.MouseButton.LeftButton

    def turn(notches: int) -> None:
        where, phase = QPointF(middle), Qt.ScrollPhase.NoScrollPhase
        wheel = QWheelEvent(
            where, where, QPoint(), QPoint(0, 120 * notches), Qt.MouseButton.NoButton, keys, phase, False
        )
        QApplication.sendEvent(view, wheel)

    window.store.do({"view.zoom": []})
    yield _frames(f"Zoom in and out{suffix}", window, lambda frame: turn(1 if frame % 60 < 30 else -1))
    turn(2)
    QApplication.processEvents()
    QTest.mousePress(view, left, keys, middle)
    yield _frames(f"Pan{suffix}", window, lambda frame: QTest.mouseMove(view, middle + QPoint(20 + frame, 0)))
    QTest.mouseRelease(view, left, keys, middle)


def _peak_megabytes(small: Path, path: Path) -> float:
    """The growth of a new process that has already read `small`, so that libraries are not counted."""
    chart.prepare(Logs(runs=(Run(file=str(small)),)))
    process = psutil.Process()
    before = peak = process.memory_info().rss
    reading = threading.Thread(target=chart.prepare, args=(Logs(runs=(Run(file=str(path)),)),))
    reading.start()
    while reading.is_alive():
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.001)
    return (peak - before) / 1e6


def run() -> str:
    application()
    with tempfile.TemporaryDirectory() as name:
        small, *logs = (_write_log(Path(name, f"{rows}.csv"), rows) for rows in (100, ROWS // 10, ROWS))
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            memory = [pool.apply(_peak_megabytes, (small, path)) for path in logs]
        peers = [_peer_ms(path) for path in logs]
        with _window(Path(name, "home")) as window:
            ours = [median_ms(lambda path=path: _open(window, path), 3) for path in logs]
            frames = list(_navigation(window, ""))
            window.store.do({"logs.smoothing": 0.99})
            QTest.qWait(1000)
            frames += _navigation(window, ", smoothed")
    opening = [
        [f"{int(path.stem):,}", own, peer, f"{peer / own:.1f}×", megabytes]
        for path, own, peer, megabytes in zip(logs, ours, peers, memory, strict=True)
    ]
    return "\n\n".join((
        "From a CSV file of step, loss and val_loss to the painted frame, in an open 1920×1080 window, "
        "with the libraries imported. Memory is the peak growth of the process while Chalkplot reads.",
        table(["Rows", "Chalkplot (ms)", "pandas and matplotlib (ms)", "Faster by", "Memory (MB)"], opening),
        f"Ten times the rows take {ours[1] / ours[0]:.1f}× the time and {memory[1] / memory[0]:.1f}× the memory.",
        table([f"Input to painted frame, {ROWS:,} rows", "Median (ms)", "95th percentile (ms)"], frames),
    ))  # fmt: skip
