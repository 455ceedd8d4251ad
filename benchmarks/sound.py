"""Long recordings in the window, and how soon a change is heard."""

import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QAbstractButton, QApplication

from benchmarks import inputs
from benchmarks.desk import FRAME_HEADER, Desk, desk, settle
from benchmarks.memory import peak_megabytes
from benchmarks.timing import median_ms, table
from core.resources import RESOURCES
from core.state.scene import DEFAULT_SCENE, apply
from tests.support.sound import SoundServer, sound_server

_ALIASES = {8000: 1000, 10_000: 3000}
"""Where each rate puts a tone of 7,000 Hz."""
_STRETCH = 441


def _louder_alias(server: SoundServer) -> int:
    latest = server.heard(server.frames - _STRETCH)[:_STRETCH]
    heights = np.abs(np.fft.rfft(latest))
    return max(_ALIASES.values(), key=lambda hertz: heights[round(hertz * _STRETCH / server.rate)])


def _delays(bench: Desk) -> list[float]:
    """From each change of rate until the sound server's recording is mostly the new alias."""

    def listen(until: object) -> float:
        began = time.perf_counter()
        while time.perf_counter() - began < 0.7 and (not until or _louder_alias(server) != until):
            QApplication.processEvents()
            time.sleep(0.001)
        return 1000 * (time.perf_counter() - began)

    with sound_server() as server:
        server.start()
        bench.store.start_from(apply(DEFAULT_SCENE, {"sampler": {"rate": 10_000, "tones": [{"frequency": 7000}]}}))
        button = bench.window.findChild(QAbstractButton, "sampler.play")
        button.click()
        listen(None)
        delays = []
        for rate in [*_ALIASES] * 10:
            listen(None)
            bench.store.do({"sampler.rate": rate})
            delays.append(listen(_ALIASES[rate]))
        button.click()
        listen(None)
    return delays


def run() -> str:
    with tempfile.TemporaryDirectory() as name, desk() as bench:
        canvas, opening, frames = bench.show("sampler"), [], []
        for minutes in (1, 10):
            path = inputs.recording(Path(name), minutes)
            memory = peak_megabytes(RESOURCES / "sounds" / "voice.flac", path)
            opening.append([minutes, median_ms(partial(bench.open, path), 3), memory])
        for plots, title in (("time", "wave"), ("auto", "all plots")):
            bench.store.do({"sampler.plots": plots, "view.zoom": []})
            settle()
            middle = QPointF(*next(plot for plot in canvas.sheet.plots if plot.zoom_axes).frame.center).toPoint()
            frames.append(bench.zoom(canvas, middle, 45, 180).row(f"Zoom down to single samples and out, {title}"))
            for notches, view in ((2, "minutes"), (18, "seconds"), (32, "milliseconds")):
                frames.append(bench.pan(canvas, middle, notches).row(f"Pan with {view} in view, {title}"))
        delays = _delays(bench)
    return "\n\n".join((
        table(["Minutes", "File to first frame (ms)", "Memory (MB)"], opening),
        table(["Ten minutes", *FRAME_HEADER], frames),
        f"A changed rate is heard after {statistics.median(delays):.0f} ms, and at worst {max(delays):.0f} ms.",
    ))  # fmt: skip
