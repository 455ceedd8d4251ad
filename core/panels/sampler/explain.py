"""The slips behind a wrong number in the sampler, and numpy that gives the right one."""

import math
from collections.abc import Iterator

import numpy as np

from core.maths import sampling
from core.panel import Slip
from core.panels.sampler import chain
from core.panels.sampler.state import Sampler
from core.state.display import Display

_MOST_SAMPLES_TO_RETRY = 10_000
_SINGULAR = {"alias_frequencies": "alias", "filter_gains": "gain", "filter_decibels": "decibels"}


def slips(state: Sampler, display: Display) -> Iterator[Slip]:
    yield Slip("nyquist_frequency", state.rate, "That is the sample rate. The Nyquist frequency is half of it.")
    yield Slip("nyquist_frequency", 2 * state.rate, "The rate was doubled. The Nyquist frequency is half of it.")
    if state.is_recording:
        return
    top = chain.top_frequency(state)
    yield Slip(
        "nyquist_frequency", 2 * top, "That is the Nyquist rate, twice the top frequency. Halve the sample rate."
    )
    yield Slip("nyquist_rate", state.nyquist, "That is the Nyquist frequency, half the sample rate.")
    yield Slip("nyquist_rate", top, "That is the top frequency itself. It must be doubled.")
    yield Slip("nyquist_rate", top / 2, "The top frequency was halved. It must be doubled.")
    yield Slip("sample_count", state.count + 1, "That includes the end of the duration, as np.linspace does.")
    yield Slip("interval", state.rate, "That is the rate. The time between samples is 1 / rate.")
    yield Slip("step", 2.0**-state.bits, "That spreads the levels over a range of 1. From −1 to 1 the range is 2.")
    yield Slip("step", 2 / (2**state.bits - 1), "That puts a level at both −1 and 1. The top one is a step below 1.")
    yield Slip("levels", 2 * state.bits, "The bits were doubled. Each bit doubles the number of levels.")
    for index, frequency in enumerate(chain.source_partials(state).frequency.tolist()):
        for name, value, cause in _tone_slips(state, frequency):
            yield Slip(f"{name}.{index + 1}", value, cause)
            if index == chain.focus(state):
                yield Slip(_SINGULAR[name], value, cause)
    yield from _probe_slips(state)


def _tone_slips(state: Sampler, frequency: float) -> Iterator[Slip]:
    name, rest = "alias_frequencies", frequency % state.rate
    if frequency > state.nyquist:
        yield Slip(name, frequency, "That is the source's own frequency, which is above half the rate and must fold.")
        yield Slip(name, frequency - state.nyquist, "That is how far it lies above half the rate. Fold it back down.")
        yield Slip(name, abs(frequency - state.rate), "The rate was taken off once. Take off its nearest multiple.")
    if rest > state.nyquist:
        yield Slip(name, rest, "That is f mod rate without folding: above half the rate, take it from the rate.")
    else:
        yield Slip(name, state.rate - rest, "That is its copy above half the rate. The alias is the one below.")
    gain = float(chain.gain_met(state, frequency))
    decibels = float(sampling.decibels(gain))
    yield Slip("filter_gains", gain**2, "That is the gain in power. The gain in amplitude is its square root.")
    yield Slip("filter_gains", decibels, "That is in decibels. This is a plain ratio of amplitudes.")
    yield Slip("filter_decibels", decibels / 2, "That is 10 log₁₀, which is for power. For amplitude it is 20 log₁₀.")
    yield Slip("filter_decibels", decibels * math.log(10), "That uses ln. Decibels use log base 10.")


def _probe_slips(state: Sampler) -> Iterator[Slip]:
    frequency, amplitude, phase = chain.source_partials(state)
    turns, shift = frequency * state.probe, np.radians(phase)
    for angle, cause in (
        (turns + shift, "The 2π was left out of sin(2πft)."),
        (2 * np.pi * turns + phase, "The phase was taken as radians. It is in degrees."),
        (2 * np.pi * turns + shift + np.pi / 2, "That uses a cosine. A tone with phase 0 is a sine."),
        (np.radians(2 * np.pi * turns + shift), "The calculator was set to degrees, but 2πft is in radians."),
    ):
        yield Slip("original", float(amplitude @ np.sin(angle)), cause)
    yield Slip("reconstructed", float(chain.source_at(state, state.probe)), "That is the source, not the output.")
    if state.count > _MOST_SAMPLES_TO_RETRY:
        return
    for way, cause in (
        ("ideal", "That is the ideal reconstruction, from the samples of the endless signal."),
        ("sinc", "That is the sinc sum over the samples within the duration."),
        ("linear", "That joins the samples with straight lines."),
        ("hold", "That holds the last sample."),
    ):
        if way != state.reconstruction:
            yield Slip(
                "reconstructed", float(chain.output_at(state.patched({"reconstruction": way}), state.probe)), cause
            )
    if state.reconstruction == "sinc":
        plain = chain.samples(state) @ np.sinc((state.probe * state.rate - np.arange(state.count)) / np.pi)
        yield Slip("reconstructed", float(plain), "That uses sin x / x. Here sinc x is sin πx / πx, as in np.sinc.")


def recipes(state: Sampler, display: Display) -> dict[str, str]:
    start = ["import numpy as np", f"rate = {state.rate!r}"]
    found = {"nyquist_frequency": [*start, "print(rate / 2)"]}
    if not state.is_recording:
        tones = [*start, f"f = np.array({chain.source_partials(state).frequency.tolist()})"]
        alias, entry = "alias = f - rate * np.round(f / rate)", f"[{chain.focus(state)}]"
        gains = [*tones, alias, f"gain = {_gain_expression(state)}"]
        found |= {
            "alias_frequencies": [*tones, alias, "print(np.abs(alias))"],
            "alias": [*tones, alias, f"print(np.abs(alias){entry})"],
            "filter_gains": [*gains, "print(gain)"],
            "gain": [*gains, f"print(gain{entry})"],
        }
        if state.filter == "butterworth":
            found["decibels"] = [*gains, f"print(20 * np.log10(gain{entry}))"]
        if not state.is_sweep:
            found |= _wave_recipes(state, tones, gains)
    return {name: "\n".join(lines) for name, lines in found.items()}


def _gain_expression(state: Sampler) -> str:
    seen, cutoff = "np.abs(alias)" if state.filters_after else "f", state.cutoff_frequency
    return {
        "none": "np.ones_like(f)",
        "ideal": f"1.0 * ({seen} < {cutoff!r})",
        "butterworth": f"1 / np.sqrt(1 + ({seen} / {cutoff!r}) ** {2 * state.order})",
    }[state.filter]


def _wave_recipes(state: Sampler, tones: list[str], gains: list[str]) -> dict[str, list[str]]:
    source = chain.source_partials(state)
    sines = [f"a, phase = np.array({source.amplitude.tolist()}), np.radians({source.phase.tolist()})"]
    samples = [
        *gains,
        *sines,
        f"n = np.arange({state.count})",
        "x = exact = np.sin(2 * np.pi * f * n[:, None] / rate + phase) @ (a * gain)",
    ]
    if state.quantise:
        samples += [f"step = 2.0 ** (1 - {state.bits})", "x = np.clip(np.round(exact / step) * step, -1, 1 - step)"]
    rebuilt = {
        "hold": ["print(x[np.clip(int(t * rate + 1e-9), 0, n[-1])])"],
        "linear": ["print(np.interp(t * rate, n, x))"],
        "sinc": ["print(x @ np.sinc(t * rate - n))"],
        "ideal": [
            "cosine_part = np.sin(phase) * np.cos(np.pi * rate * t)  # all that is left at half the rate",
            "waves = np.where(np.isclose(abs(alias), rate / 2), cosine_part, np.sin(2 * np.pi * alias * t + phase))",
            "print(waves @ (a * gain)" + (" + (x - exact) @ np.sinc(t * rate - n))" if state.quantise else ")"),
        ],
    }
    probe = f"t = {state.probe!r}"
    return {
        "samples": [*samples, "print(x)"],
        "original": [tones[0], *tones[2:], *sines, probe, "print(a @ np.sin(2 * np.pi * f * t + phase))"],
        "reconstructed": [*samples, probe, *rebuilt[state.reconstruction]],
    }
