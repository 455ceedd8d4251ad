"""From a new process to its first painted frame, and what the window costs while nothing happens."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import psutil

from benchmarks.timing import table

ROUNDS = 40
_IDLE_SECONDS = 10

# Lazy, so that each program imports Qt when it would by itself.
_REPORT_WHEN_PAINTED = """
import os
lazy from PySide6.QtCore import QRect, QTimer
lazy from PySide6.QtGui import QScreen
def report(kind, is_whole=lambda widget: True):
    QScreen.availableGeometry = lambda _: QRect(0, 0, 1920, 1080)
    paint = kind.paintEvent
    def painted(widget, event):
        paint(widget, event)
        if is_whole(widget):
            QTimer.singleShot(0, lambda: os.write(1, b"painted\\n"))  # once the frame has reached the screen
    kind.paintEvent = painted
"""
_PROGRAMS = {
    "Chalkplot": """
import main, gui.launch
lazy from gui.application import run_window
lazy from gui.plot.canvas import Canvas
def watched(arguments):
    report(Canvas, lambda one: all(dock.panel.canvas.sheet for dock in one.window().docks.values() if dock.in_sight))
    return run_window(arguments)
gui.launch.run_window = watched
main.main()
""",
    "A bare pyqtgraph window": """
import pyqtgraph as pg
report(pg.GraphicsView)
app = pg.mkQApp()
plot = pg.PlotWidget()
plot.plot([1, 3, 2])
plot.resize(1920, 1080)
plot.show()
app.exec()
""",
    "Four plots in matplotlib": """
import matplotlib.pyplot as plt
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
report(FigureCanvasQTAgg, lambda canvas: hasattr(canvas, "renderer"))
plt.switch_backend("qtagg")
for axes in plt.subplots(2, 2, figsize=(19.2, 10.8))[1].flat:
    axes.plot([1, 3, 2])
plt.show()
""",
}


def _started(name: str, idle: bool = False) -> tuple[float, ...]:
    """Milliseconds to the first frame or, if `idle`, the share of a core and the megabytes that it then rests at."""
    command = [sys.executable, "-c", _REPORT_WHEN_PAINTED + _PROGRAMS[name]]
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        with psutil.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"CHALKPLOT_HOME": home}) as process:
            try:
                assert process.stdout.readline(), f"{name} never painted"
                if not idle:
                    return (1000 * (time.perf_counter() - began),)
                time.sleep(5)
                return process.cpu_percent(_IDLE_SECONDS), process.memory_info().rss / 1e6
            finally:
                process.kill()


def run() -> str:
    rounds = [[_started(name)[0] for name in _PROGRAMS] for _ in range(ROUNDS + 1)][1:]
    # A shared processor flips between two speeds, and a median would flip with it.
    times = [statistics.mean(each) for each in zip(*rounds, strict=True)]
    rows = [[name, ms, f"{times[0] / ms:.2f}×"] for name, ms in zip(_PROGRAMS, times, strict=True)]
    cpu, megabytes = _started("Chalkplot", idle=True)
    resting = f"At rest, with every panel built, Chalkplot uses {cpu:.1f}% of a core and {megabytes:.0f} MB."
    return table(["Program", "First frame (ms)", "Chalkplot takes"], rows) + "\n\n" + resting
