"""Moving, adding and removing tones."""

from core.numbers import round_step, snapped
from core.panels.sampler.state import FREQUENCIES, Sampler, Tone
from core.state.params import Patch
from gui.plot import Actions, At, Plot


def draggable(state: Sampler) -> int:
    """How many of the source's sines have a handle. Harmonics follow their fundamental."""
    return len(state.tones) if state.source == "tones" else 1


def actions(plot: Plot, state: Sampler, index: int, sets_amplitude: bool) -> Actions:
    """For a handle on a frequency axis. On a sweep, it moves the probe to when that frequency sounds."""

    def drag(at: At) -> Patch | None:
        if state.is_sweep:
            rise = state.sweep_end - state.sweep_start
            share = min(max((at.x - state.sweep_start) / rise, 0), 1) if rise else 0
            return {"sampler.probe": share * state.duration}
        tone, key = state.tones[index], f"sampler.tones.{index + 1}"
        patch: dict[str, float] = {"sampler.selected": index + 1}
        across = abs(plot.x.pixel(at.x) - plot.x.pixel(abs(tone.frequency)))
        upward = abs(plot.y.pixel(at.y) - plot.y.pixel(abs(tone.amplitude))) if sets_amplitude else 0
        # A hand wobbles, so a move along one axis leaves the other as it was when the drag began.
        slack = min(plot.theme.em, max(across, upward) / 2)
        patch[f"{key}.frequency"] = (
            min(at.x, FREQUENCIES[1]) * _sign(tone.frequency) if across > slack else tone.frequency
        )
        patch[f"{key}.amplitude"] = at.y * _sign(tone.amplitude) if upward > slack else tone.amplitude
        return patch

    return Actions(
        drag=drag,
        axes="xy" if sets_amplitude else "x",
        click=lambda _: {"sampler.selected": index + 1},
        remove=lambda _: without(state, index),
    )


def _sign(value: float) -> int:
    return -1 if value < 0 else 1


def without(state: Sampler, index: int) -> Patch | None:
    if state.source != "tones" or len(state.tones) == 1:
        return None
    return {"sampler.tones": state.tones[:index] + state.tones[index + 1 :], "sampler.selected": max(index, 1)}


def added(state: Sampler) -> Patch:
    """A quieter tone, a little above the others."""
    step = round_step(state.rate / 6)
    frequency = min(snapped(max(abs(tone.frequency) for tone in state.tones) + step, step), FREQUENCIES[1])
    tone = Tone(frequency, max(abs(tone.amplitude) for tone in state.tones) / 2 or 0.5)
    return {"sampler.tones": (*state.tones, tone), "sampler.selected": len(state.tones) + 1}
