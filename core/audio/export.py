"""The sampler's output as a WAV file."""

import tempfile
import wave
from pathlib import Path

import numpy as np

from core.audio.recording import MOST_MINUTES
from core.audio.sound import Sound, speed_of
from core.errors import InputError
from core.files.disk import replacing
from core.panels.sampler.recording import SLOW
from core.panels.sampler.state import Sampler
from core.progress import Progress, unwatched
from core.state.scene import Scene

RATE = 48_000
_BLOCK = 1 << 15
_FULL_SCALE = 1 << 15
_SHORTEST_TONES = 1.0


def write_wav(scene: Scene, path: Path, progress: Progress = unwatched) -> None:
    """One channel of 16 bits, at the output's own level unless that would clip."""
    state = scene.of(Sampler)
    SLOW.prepare(state, progress)
    if state.is_recording and state.recording and path.resolve() == Path(state.recording).resolve():
        raise InputError("is the recording itself, which would be lost; choose another name")
    sound = Sound(state, "output", speed_of(state), RATE)
    seconds = sound.seconds or max(state.duration / sound.speed, _SHORTEST_TONES)
    if seconds > 60 * MOST_MINUTES + 1:
        raise InputError(f"would be longer than the limit of {MOST_MINUTES} minutes; shorten sampler.duration")
    total, peak = max(round(seconds * RATE), 1), 1.0
    # The peak is known only at the end, so the sound waits on disk until then.
    with replacing(path) as scratch, tempfile.TemporaryFile(dir=scratch.parent) as unscaled:
        for first in range(0, total, _BLOCK):
            progress(0.9 * first / total)
            block = sound.frames(first, _BLOCK)[: total - first].astype(np.float32)
            peak = max(peak, float(np.abs(block).max()))
            unscaled.write(block.tobytes())
        unscaled.seek(0)
        with scratch.open("wb") as file, wave.open(file, "wb") as wav:
            wav.setparams((1, 2, RATE, total, "NONE", ""))
            for first in range(0, total, _BLOCK):
                progress(0.9 + 0.1 * first / total)
                levels = np.rint(np.frombuffer(unscaled.read(4 * _BLOCK), np.float32) * (_FULL_SCALE / peak))
                wav.writeframesraw(np.minimum(levels, _FULL_SCALE - 1).astype(np.int16).tobytes())
