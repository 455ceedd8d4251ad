"""The sentence, the formula and the small print."""

import numpy as np

from core.panels.sampler import chain
from core.panels.sampler.state import MOST_IMPOSTOR_SAMPLES, Sampler
from gui.panels.sampler.masks import shows_aliases
from gui.panels.sampler.style import ERROR, FILTERED, OUTPUT
from gui.plot import Phrase, Sheet, say

_VERDICTS = {
    "ok": say("**No aliasing.** ", FILTERED),
    "critical": say("**Exactly twice.** ", ERROR),
    "aliased": say("**Aliased.** ", OUTPUT),
}
_SIGNS = {"ok": ">", "critical": "=", "aliased": "<"}
_FLAWS = {
    "hold": "Holding each sample adds steps that the source never had.",
    "linear": "Straight lines cut the corners off the source.",
    "sinc": "The pulses of {sample_count} samples add up to a wave that strays near the ends.",
}
_GAP = "    "


def write(sheet: Sheet, state: Sampler) -> None:
    status = chain.status(state)
    if shows_aliases(sheet, state) and sheet.shows("status"):
        sheet.sentence(_VERDICTS[status], say(_outcome(state, status)))
    else:
        sheet.sentence(say(_setting(state)))
    sign = _SIGNS[status] if sheet.shows("status") else "?"
    sheet.formula(say(rf"$f_s$ = {{rate:unit}}  {sign}  $2f_{{\max}}$ = {{nyquist_rate:unit}}{_GAP}"), _working(state))
    if state.filter != "none":
        sheet.note("filter_note", "The filter has an analogue filter's gain, and no phase shift.")
    if state.impostor:
        words = f"An impostor needs {MOST_IMPOSTOR_SAMPLES} samples or fewer: lower the rate or the duration."
        sheet.note("impostor_note", words)


def _setting(state: Sampler) -> str:
    """Words that give no result away."""
    if state.is_sweep:
        return "A sweep from {sweep_start:unit} to {sweep_end:unit} is sampled at {rate:unit}."
    if state.is_shape:
        return f"A {state.source} wave of {{frequencies.1:unit}} is sampled at {{rate:unit}}."
    if len(state.tones) > 1:
        return f"{len(state.tones)} tones are sampled at {{rate:unit}}."
    return "{frequency:unit} is sampled at {rate:unit}."


def _outcome(state: Sampler, status: str) -> str:
    if status == "aliased":
        return _aliasing(state)
    lone = state.source == "tones" and len(state.tones) == 1
    if status == "critical":
        if lone:
            return "What comes back depends on the phase: here an amplitude of {output_amplitude}."
        return "What comes back of {top_frequency:unit} depends on its phase."
    source = chain.source_partials(state)
    if not source.amplitude.any():
        return "The source is silent."
    if state.is_sweep and state.filters_before and max(state.sweep_start, state.sweep_end) >= state.nyquist:
        return "The filter stops the sweep before it can fold at {nyquist_frequency:unit}."
    if (chain.is_too_high(state) & ~chain.survives(state)).any():
        if state.filters_after:
            return "The false tones happen to lie above the cutoff, where true ones would go too."
        return "The filter removes " + ("{frequency:unit}" if lone else "what would fold") + " before it is sampled."
    if state.quantise:
        return "Rounding to {levels} levels moves the samples by up to {rounding_error}."
    if state.reconstruction != "ideal":
        return _FLAWS[state.reconstruction]
    if np.any((source.amplitude > 0) & (chain.gain_met(state, source.frequency) < 0.99)):
        return "The output lacks only what the filter at {cutoff_frequency:unit} takes away."
    if lone:
        return "{frequency:unit} sampled at {rate:unit} comes back as it was."
    return "Everything lies below {nyquist_frequency:unit}, so it all comes back."


def _aliasing(state: Sampler) -> str:
    if state.is_sweep and state.filters_after:
        return "The sweep has already folded at {nyquist_frequency:unit}, so the filter comes too late."
    if state.is_sweep and state.filters_before:
        return "The filter lets the sweep pass {nyquist_frequency:unit}, where what is left of it folds."
    if state.is_sweep:
        return "The sweep folds at {nyquist_frequency:unit}. At the probe, {frequency:unit} looks like {alias:unit}."
    index = chain.stray(state)
    tone, alias = f"{{frequencies.{index + 1}:unit}}", f"{{alias_frequencies.{index + 1}:unit}}"
    if state.filters_after:
        return f"{tone} has already become {alias}, so the filter comes too late."
    if state.filters_before and chain.gain(state, chain.source_partials(state).frequency[index]) < 0.99:
        return f"The filter only weakens {tone}. The rest looks like {alias}."
    if chain.beat(state):
        return f"{tone} looks like {alias}, which beats with its neighbour at {{beat:unit}}."
    if state.is_shape:
        return f"The harmonic at {tone}, sampled at {{rate:unit}}, looks like {alias}."
    return f"{tone} sampled at {{rate:unit}} looks like {alias}."


def _working(state: Sampler) -> Phrase:
    """The formula of the stage that is most in play."""
    if state.quantise:
        return say(r"$\Delta = 2^{1-b}$ = {step} for $b$ = {bits}")
    if state.filter == "butterworth":
        return say(r"$1/\sqrt{1+(f/f_c)^{2n}}$ = {gain} = {decibels:unit}")
    if state.filters_before:
        return say(r"$|H(f)|$ = {gain} at {frequency:unit}")
    if state.reconstruction == "sinc":
        return say(r"$\sum x_n\,\mathrm{sinc}(f_s t - n)$" + (" = {reconstructed}" if state.show_probe else ""))
    return say(r"$|f - k f_s|$ = |{frequency} − {folds} × {rate}| = {alias:unit}")
