"""The sampler's recording: reading it, and its readouts."""

from pathlib import Path

import numpy as np

from core.arrays import Array
from core.errors import under
from core.maths import sampling
from core.panel import Readout, SlowWork
from core.panels.sampler.chain import NEGLIGIBLE_GAIN
from core.panels.sampler.state import MOST_SAMPLES, Sampler
from core.progress import Progress
from core.resources import RESOURCES
lazy from core.audio import conversion, library
lazy from core.audio.conversion import Converter
lazy from core.audio.recording import Recording
lazy from core.audio.resampling import Floats


def path_of(state: Sampler) -> Path:
    return Path(state.recording) if state.recording else RESOURCES / "sounds" / f"{state.sound}.flac"


def recording_of(state: Sampler) -> Recording:
    return library.loaded(path_of(state))


def converter_of(state: Sampler) -> Converter:
    filtering = () if state.filter == "none" else (state.filter, state.cutoff_frequency, state.order)
    return Converter(state.rate, *filtering)._replace(after=state.filters_after, bits=state.bits * state.quantise)


def _is_ready(state: Sampler) -> bool:
    return not state.is_recording or library.is_loaded(path_of(state))


def _load(state: Sampler, progress: Progress) -> None:
    if state.is_recording:
        with under(f"recording: {path_of(state).name}", joint=": "):
            library.load(path_of(state), progress)


SLOW = SlowWork("Reading the recording", _is_ready, _load)


def _share(state: Sampler, weights: Floats) -> float:
    energy = recording_of(state).energy
    return float(energy @ weights / (energy.sum() or 1))


def _frequencies(state: Sampler) -> Array:
    recording = recording_of(state)
    return np.linspace(0, recording.rate / 2, len(recording.energy))


def _passed(state: Sampler) -> Array:
    return converter_of(state).gain(_frequencies(state)) ** 2


def aliased_share(state: Sampler) -> float:
    """The share of the source's energy that is above half the rate when it reaches the sampler."""
    return _share(state, (_frequencies(state) > state.nyquist) * (_passed(state) if state.filters_before else 1.0))


def _samples(state: Sampler) -> Array | None:
    recording = recording_of(state)
    count = sampling.sample_count(state.rate, min(state.duration, recording.duration))
    if max(count, min(state.duration, recording.duration) * recording.rate) > MOST_SAMPLES:
        return None
    return conversion.samples(recording, converter_of(state), 0, count)


def _original(state: Sampler) -> float:
    return float(conversion.wave(recording_of(state), state.probe, 1, 1)[0])


def _reconstructed(state: Sampler) -> float:
    at_probe = state.reconstruction, state.probe, 0.25 / state.rate, 1
    return float(conversion.output_values(recording_of(state), converter_of(state), *at_probe)[0])


def readouts(state: Sampler) -> dict[str, Readout]:
    return {
        "status": Readout("Status", lambda: "aliased" if aliased_share(state) > NEGLIGIBLE_GAIN**2 else "ok"),
        "aliased_share": Readout("Energy folded", lambda: aliased_share(state), "%", reveals=("status",)),
        "removed_share": Readout("Energy filtered out", lambda: _share(state, 1 - _passed(state)), "%"),
        "recording_rate": Readout("The recording's own rate", lambda: recording_of(state).rate, "Hz"),
        "recording_length": Readout("Length", lambda: recording_of(state).duration, "s"),
        "samples": Readout("Samples", lambda: _samples(state)),
        "original": Readout("Source", lambda: _original(state)),
        "reconstructed": Readout("Output", lambda: _reconstructed(state)),
    }
