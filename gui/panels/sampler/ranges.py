"""How far the axes and sliders reach. They move in coarse steps, so that small changes leave them alone."""

import math

from core.panels.sampler import chain
from core.panels.sampler.state import FREQUENCIES, MOST_SAMPLES, RATES, Sampler
from gui.plot import Axis, Sheet

_STEPS = (1, 1.5, 2, 3, 4, 5, 6, 8, 10)


def rounded_up(size: float) -> float:
    size = max(size, 1e-200)
    power = 10.0 ** math.floor(math.log10(size))
    return next(power * step for step in _STEPS if power * step >= size * (1 - 1e-9))


def full_scale(amplitude: float) -> float:
    """1 for everyday amplitudes, so that a quiet tone looks quiet."""
    return 1.0 if amplitude == 0 or 0.1 <= amplitude <= 1 else rounded_up(amplitude)


def _highest(state: Sampler) -> float:
    if state.is_sweep:
        return max(state.sweep_start, state.sweep_end)
    return float(chain.source_partials(state).frequency.max())


def frequency_axis(sheet: Sheet, state: Sampler) -> Axis:
    """Past the rate, and for a lone tone past twice its frequency, so that a drag can cure its alias."""
    lone = state.source == "tones" and len(state.tones) == 1 and not state.show_hearing
    ends = {
        "frequency": (2.2 if lone else 1.1) * _highest(state),
        "rate": (1.15 if state.show_hearing else 1.5) * state.rate,
        "other_frequencies": 1.1 * max((abs(frequency) for frequency, _ in chain.other_waves(state)), default=0),
        "cutoff_frequency": 1.2 * state.cutoff_frequency * (state.filter != "none"),
    }
    reach = rounded_up(max((end for id, end in ends.items() if sheet.shows(id)), default=0) or 1)
    return Axis(0, reach, "Frequency", "Hz", grid=False, limits=(0, 10 * FREQUENCIES[1]))


def allowed_rate(state: Sampler, rate: float) -> float:
    """The nearest rate that the scene accepts."""
    most = RATES[1] if state.is_recording else min(RATES[1], MOST_SAMPLES / state.duration)
    return max(min(rate, most), RATES[0])


def slider_unit(state: Sampler) -> float:
    """The power of ten of which sliders cover 60."""
    if state.is_recording:
        return 800.0
    pitch = _highest(state) if state.is_sweep else abs(state.tones[state.tone_number - 1].frequency)
    return 10.0 ** max(math.ceil(math.log10(max(state.rate, pitch) / 60)), 0 if state.rate >= 1 else -3)
