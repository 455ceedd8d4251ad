"""The commands, from a new process to its exit, on small and large inputs."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import inputs
from benchmarks.timing import median_ms, table
from core.files import scene_file
from core.files.examples import example_paths, lesson_paths


def run() -> str:
    with tempfile.TemporaryDirectory() as name:
        folder, small = Path(name), example_paths("softmax")[1]
        large = folder / "large.toml"
        large.write_text(scene_file.to_text(scene_file.Document(inputs.points(100_000, "fit")), folder), "utf-8")
        logits = np.random.default_rng(0).normal(0, 2, (1_000_000, 11))
        logits[:, 0] = logits[:, 1:].argmax(axis=1)
        header = ",".join(["label", *(f"logit_{number}" for number in range(10))])
        np.savetxt(predictions := folder / "predictions.csv", logits, "%.6g", ",", header=header, comments="")
        recording = inputs.recording(folder, 10)
        commands = {
            "`values`, a small scene": ["values", small],
            "`values`, a scene of 100,000 points": ["values", large],
            "`values`, a log of 100 rows": ["values", inputs.log(folder, 100)],
            "`values`, a log of a million rows": ["values", inputs.log(folder, 1_000_000)],
            "`values`, a million predictions of ten classes": ["values", predictions],
            "`values`, a 10-minute recording": ["values", recording],
            "`explain`": ["explain", small, "softmax.cross_entropy", "0.515"],
            "`export`, a small scene to PNG": ["export", small, "-o", folder / "a.png"],
            "`export`, 100,000 points to PDF": ["export", large, "-o", folder / "a.pdf"],
            "`export`, a lesson's handout": ["export", lesson_paths()[0], "-o", folder / "a.pdf"],
            "`export`, a 10-minute recording to WAV": ["export", recording, "-o", folder / "a.wav"],
        }
        rows = [
            [title, median_ms(partial(subprocess.check_output, [sys.executable, "main.py", *arguments]), 3)]
            for title, arguments in commands.items()
        ]
    return table(["Command", "Time (ms)"], rows)
