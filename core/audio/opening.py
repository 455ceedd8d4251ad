"""The reader for sound files."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from core.audio import library
from core.audio.decoding import facts_of
from core.errors import InputError
from core.files.data_file import Opened, Options
from core.panels.sampler.state import Sampler
from core.progress import Progress, unwatched
from core.state.scene import Scene

_TELEPHONE_RATE = 8000.0


def report(path: Path, options: Options) -> Mapping[str, Any]:
    facts = facts_of(path, unwatched)
    audio = {"rate": facts.rate, "channels": len(facts.peaks), "frames": facts.frames, "peak": float(facts.peaks.max())}
    return {"audio": audio | ({"warning": " ".join(facts.faults)} if facts.faults else {})}


def opened(paths: Sequence[Path], scene: Scene, options: Options, progress: Progress) -> Opened:
    if len(paths) > 1:
        raise InputError("the sampler takes one recording at a time; open one of them")
    recording = library.load(paths[0], progress)
    patch: dict[str, Any] = {
        "sampler.source": "recording",
        "sampler.recording": str(paths[0]),
        "view.zoom": scene.view.without("sampler").zoom,
    }
    if not scene.of(Sampler).is_recording:
        patch |= {"sampler.rate": _TELEPHONE_RATE, "sampler.cutoff": None, "sampler.plots": "auto"}
    return Opened("sampler", patch, f"Opened {recording.name}. {recording.remarks}".strip())
