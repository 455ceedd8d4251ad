"""Large inputs, made from seeded noise."""

from pathlib import Path

import numpy as np
import soundfile

from core.state.scene import DEFAULT_SCENE, Scene, apply

RATE = 44_100


def points(count: int, task: str) -> Scene:
    random = np.random.default_rng(count)
    x = random.normal(0, 1, count)
    keys = {"x": x, "y": 1 + 2 * x + random.standard_t(3, count), "model": "line", "task": task}
    return apply(DEFAULT_SCENE, {"training": keys | {"batch_size": 32}})


def grid(count: int) -> Scene:
    random = np.random.default_rng(0)
    keys = {"logits": random.normal(0, 2, (count, 5)), "targets": random.integers(5, size=count)}
    return apply(DEFAULT_SCENE, {"batch": keys})


def log(folder: Path, rows: int) -> Path:
    """A noisy loss and its validation twin on every row, with the 16 or so digits that Python writes."""
    steps, noise = np.arange(rows), np.random.default_rng(0).lognormal(0, 0.1, (2, rows))
    losses = (2 / (1 + 8 * steps / rows) + np.array([[0.2], [0.7]])) * noise
    lines = (f"{step},{loss},{validation}\n" for step, (loss, validation) in enumerate(losses.T.tolist()))
    (path := folder / f"{rows}.csv").write_text("step,loss,val_loss\n" + "".join(lines))
    return path


def recording(folder: Path, minutes: int) -> Path:
    """A stereo WAV of a warbling tone in noise."""
    random = np.random.default_rng(0)
    with soundfile.SoundFile(path := folder / f"{minutes}.wav", "w", RATE, 2) as file:
        for second in range(60 * minutes):
            time = second + np.arange(RATE) / RATE
            tone = np.sin(2 * np.pi * (5000 * time + 2000 * np.sin(time))) * (0.4 + 0.3 * np.sin(time / 7))
            file.write(tone[:, None] + random.normal(0, 0.03, (RATE, 2)))
    return path


def unseen(path: Path) -> Path:
    """The same bytes under a name that no cache of Chalkplot's knows."""
    (link := path.with_stem(f"copy{len(list(path.parent.iterdir()))}")).hardlink_to(path)
    return link
