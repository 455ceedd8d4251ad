"""The sampler's controls."""

from collections.abc import Callable

import numpy as np

from core.panels.sampler import impostor
from core.panels.sampler.state import MOST_SAMPLES, MOST_TONES, Sampler, Tone
from core.state.kinds import Choice
from core.state.params import Patch
from gui.controls import Button, Control, Spec
from gui.panels.sampler import listening, ranges, recording, tones

_LOWEST_RECORDING_RATE = 1000


def _has_tones(state: Sampler) -> bool:
    return state.source == "tones"


def _is_pitched(state: Sampler) -> bool:
    return _has_tones(state) or state.is_shape


def _is_computed(state: Sampler) -> bool:
    return not state.is_recording


def _is_filtered(state: Sampler) -> bool:
    return state.filter != "none"


def _is_layered(state: Sampler) -> bool:
    return not state.shows_impostor


def _hertz(low: float, high: float) -> Callable[[Sampler], tuple[float, float]]:
    return lambda state: (low * ranges.slider_unit(state), high * ranges.slider_unit(state))


def _of_tone(part: str, *, folded: bool, slider: Callable[[Sampler], tuple[float, float]] | None = None) -> Control:
    """A control for one part of the chosen tone."""
    return Control(
        part,
        kind=Tone.kinds()[part],
        get=lambda state: getattr(state.tones[state.tone_number - 1], part),
        put=lambda state, value: {f"sampler.tones.{state.tone_number}.{part}": value},
        slider=slider,
        when=_is_pitched,
        folded=folded,
    )


def _with_source(state: Sampler, source: str) -> Patch:
    """A recording needs an audible rate, and a computed source no more samples than the limit."""
    patch: dict[str, object] = {"sampler.source": source}
    if source == "recording" and state.rate < _LOWEST_RECORDING_RATE:
        patch |= {"sampler.rate": 8000, "sampler.cutoff": None}
    elif source != "recording":
        patch["sampler.duration"] = min(state.duration, MOST_SAMPLES / state.rate)
    if source == "sweep" and state.sweep_end < state.nyquist:
        patch["sampler.sweep_end"] = state.rate
    return patch


def _tone_names(state: Sampler) -> dict[str, str]:
    return {str(number): str(number) for number in range(1, len(state.tones) + 1)}


_MAIN = (
    _of_tone("frequency", folded=False, slider=_hertz(0, 60)),
    Control("sweep_end", label="Sweep to", when=lambda state: state.is_sweep, slider=_hertz(0, 60)),
    Control("rate", slider=_hertz(1, 60)),
    Control("band", when=lambda state: state.shows_impostor),
    Control("reconstruction", when=_is_layered),
)

_SOURCE = (
    Control("source", put=_with_source, folded=True),
    Control(
        "selected",
        kind=Choice("Tone", {}, "The tone that the sliders change."),
        options=_tone_names,
        get=lambda state: str(state.tone_number),
        put=lambda _, name: {"sampler.selected": int(name)},
        when=lambda state: _has_tones(state) and len(state.tones) > 1,
        folded=True,
    ),
    Button(
        "add_tone",
        "Add a tone",
        tones.added,
        enabled=lambda state: len(state.tones) < MOST_TONES,
        when=_has_tones,
        folded=True,
    ),
    Button(
        "remove_tone",
        "Remove",
        lambda state: tones.without(state, state.tone_number - 1),
        "Remove the chosen tone. A right click on its handle does the same.",
        when=lambda state: _has_tones(state) and len(state.tones) > 1,
        folded=True,
    ),
    _of_tone("amplitude", folded=True),
    _of_tone("phase", folded=True),
    Control("harmonics", when=lambda state: state.is_shape, folded=True),
    Control("sweep_start", label="Sweep from", when=lambda state: state.is_sweep, slider=_hertz(0, 60), folded=True),
    Control("duration", when=_is_computed, folded=True),
)

_STAGES = (
    Control("filter", label="Filter", folded=True),
    Control("filter_position", when=_is_filtered, folded=True),
    Control(
        "cutoff",
        get=lambda state: state.cutoff_frequency,
        slider=_hertz(0.25, 30),
        when=_is_filtered,
        shows=("cutoff_frequency",),
        folded=True,
    ),
    Control("order", when=lambda state: state.filter == "butterworth", folded=True),
    Control("quantise", folded=True),
    Control("bits", when=lambda state: state.quantise, folded=True),
    Control("impostor", when=_is_computed, folded=True),
    Button(
        "scribble",
        "Scribble",
        lambda state: {"sampler.drawing": impostor.scribble(state, np.random.default_rng())},
        "Draw a random impostor.",
        when=lambda state: state.shows_impostor,
        folded=True,
    ),
    Button(
        "clear_drawing",
        "Clear",
        lambda _: {"sampler.drawing": None},
        "Rub the drawing out.",
        when=lambda state: state.shows_impostor,
        folded=True,
    ),
)

_LAYERS = (
    Control("plots", when=_is_layered, folded=True),
    Control("others", when=lambda state: _is_pitched(state) and _is_layered(state), folded=True),
    Control("show_source", when=_is_layered, folded=True),
    Control("show_filtered", when=lambda state: state.filters_before and _is_layered(state), folded=True),
    Control("show_samples", folded=True),
    Control("show_output", folded=True),
    Control("show_pulses", when=lambda state: state.reconstruction == "sinc" and _is_layered(state), folded=True),
    Control("show_error", when=_is_layered, folded=True),
    Control("show_copies", when=_is_layered, folded=True),
    Control("show_hearing", when=lambda state: state.rate >= _LOWEST_RECORDING_RATE or state.show_hearing, folded=True),
    Control("show_probe", when=_is_layered, folded=True),
    Control(
        "probe",
        slider=lambda state: (0, state.duration),
        when=lambda state: _is_computed(state) and (state.show_probe or state.is_sweep),
        folded=True,
    ),
)

CONTROLS: tuple[Spec, ...] = (*_MAIN, *listening.CONTROLS, *_SOURCE, *recording.CONTROLS, *_STAGES, *_LAYERS)
