"""A million-row training log: from file to first frame beside pandas with matplotlib, then panning and zooming."""

import tempfile
from functools import partial
from pathlib import Path

import pandas as pd
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure
from PySide6.QtWidgets import QApplication

from benchmarks import inputs
from benchmarks.desk import FRAME_HEADER, SIZE, desk, settle
from benchmarks.memory import peak_megabytes
from benchmarks.timing import median_ms, table

SIZES = 100_000, 1_000_000


def _peer_ms(path: Path) -> float:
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

    taken = median_ms(show)
    canvas.close()
    return taken


def run() -> str:
    with tempfile.TemporaryDirectory() as name, desk() as bench:
        small, opening, frames = inputs.log(Path(name), 100), [], []
        canvas = bench.show("logs")
        for rows in SIZES:
            path = inputs.log(Path(name), rows)
            peer, own = _peer_ms(path), median_ms(partial(bench.open, path))
            opening.append([f"{rows:,}", own, peer, f"{peer / own:.1f}×", peak_megabytes(small, path)])
        for smoothing, suffix in ((0, ""), (0.99, ", smoothed")):
            bench.store.do({"logs.smoothing": smoothing, "view.zoom": []})
            settle()
            frames.append(bench.zoom(canvas, canvas.rect().center(), 30, 120).row(f"Zoom in and out{suffix}"))
            frames.append(bench.pan(canvas, canvas.rect().center(), 2).row(f"Pan{suffix}"))
    header = ["Rows", "Chalkplot (ms)", "pandas and matplotlib (ms)", "Faster by", "Memory (MB)"]
    return table(header, opening) + "\n\n" + table(["A million rows", *FRAME_HEADER], frames)
