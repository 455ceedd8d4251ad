"""How long the window is held up by things other than a short drag."""

import gc
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks import inputs
from benchmarks.desk import Desk, desk
from benchmarks.timing import table
from core.files.examples import example_paths, lesson_paths
from core.panels import PANELS
from core.state.scene import Scene
from gui import jobs

_TALKING_MS = 400
_CALM_TURNS = 500
"""Of a millisecond each: long enough to meet what the window puts off until later."""


def _longest_pause(act: Callable[[], object]) -> float:
    """The longest that the window goes without looking for input, from `act` until its work is done."""
    began, longest, calm = time.perf_counter(), 0.0, 0
    act()
    while calm < _CALM_TURNS:
        QApplication.processEvents()
        longest, calm = max(longest, time.perf_counter() - began), 0 if jobs.any_running() else calm + 1
        began = time.perf_counter()
        time.sleep(0.001)
    return 1000 * longest


def _steps(bench: Desk) -> Iterator[float]:
    """From PageDown to the painted frame, at every stage of every lesson, with a moment between presses."""
    session = bench.window.session
    for path in lesson_paths():
        bench.open(path)
        while session.beside(1):
            session.finish_sweep()
            QTest.qWait(_TALKING_MS)
            began = time.perf_counter()
            QTest.keyClick(bench.window.teaching.presenter.stage, Qt.Key.Key_PageDown)
            for _ in range(3):  # to lay out, to draw and to paint
                QApplication.processEvents()
            yield 1000 * (time.perf_counter() - began)


def _long_drag(bench: Desk) -> list[float]:
    """Long enough to meet whatever the window does on a timer."""
    bench.window.files.new()
    frames = bench.frames(
        bench.show("sampler"), lambda frame: bench.store.change({"sampler.rate": 4 + frame / 99}), 2000
    )
    bench.store.finish()
    return frames.ms


def _row(title: str, times: list[float]) -> list[object]:
    return [title, len(times), statistics.median(times), max(times), sum(each > 100 for each in times)]


def _with_a_large(bench: Desk, scene: Scene, panel: str, what: str, path: Path) -> Iterator[list[object]]:
    files = bench.window.files
    files.new()
    bench.store.start_from(scene)
    bench.show(panel)
    files.recovery.keep_now()
    bench.store.do({f"{panel}.selected": 2})
    yield _row(f"Keeping a spare copy of {what}", [_longest_pause(files.recovery.keep_in_background)])
    yield _row("Saving them", [_longest_pause(partial(files.save_to, path))])
    yield _row("Opening them", [_longest_pause(partial(files.open, [path]))])


def run() -> str:
    with tempfile.TemporaryDirectory() as name, desk() as bench:
        window, folder = bench.window, Path(name)
        window.preferences.project(None)
        groups = {
            "Bringing a panel forward": [partial(window.show_panel, panel) for panel in PANELS],
            "Opening an example": [
                partial(window.files.open, [path]) for panel in PANELS for path in example_paths(panel)
            ],
            "Opening a million-row log": [partial(window.files.open, [inputs.log(folder, 1_000_000)])],
            "Opening a 10-minute recording": [partial(window.files.open, [inputs.recording(folder, 10)])],
            "Changing the theme": [partial(window.preferences.set, theme=theme) for theme in ("dark", "light")],
            "Changing the text size": [partial(window.preferences.set, text_scale=scale) for scale in (1.3, 1.0)],
            "Opening a lesson": [partial(window.files.open, [path]) for path in lesson_paths()],
            "Collecting garbage after all that, at rest": [gc.collect],
        }
        rows = [_row(title, list(map(_longest_pause, acts))) for title, acts in groups.items()]
        rows.append(_row("A frame of one long drag of the sample rate", _long_drag(bench)))
        rows += _with_a_large(bench, inputs.points(100_000, "fit"), "training", "100,000 points", folder / "a.toml")
        rows += _with_a_large(bench, inputs.grid(100_000), "batch", "100,000 examples", folder / "b.toml")
        bench.present()
        rows.append(_row("A lesson's next step or reveal, until painted", list(_steps(bench))))
    return table(["Action", "Times", "Median (ms)", "Worst (ms)", "Over 100 ms"], rows)
