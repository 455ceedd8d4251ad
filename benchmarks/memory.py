"""How much memory opening a file takes."""

import multiprocessing
import threading
import time
from pathlib import Path

import psutil

from core.cli import scene_in
from core.process import tune
from core.state.scene import prepare


def _open(path: Path) -> None:
    scene, (panel,) = scene_in([path], {}, None)
    prepare(scene, panel)


def _growth(small: Path, path: Path) -> float:
    tune()
    _open(small)
    process, reading = psutil.Process(), threading.Thread(target=_open, args=(path,))
    before = peak = process.memory_info().rss
    reading.start()
    while reading.is_alive():
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.001)
    return (peak - before) / 1e6


def peak_megabytes(small: Path, path: Path) -> float:
    """The growth of a new process that has already opened `small`, so that libraries are not counted."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_growth, (small, path))
