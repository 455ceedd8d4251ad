"""The sampler's named values."""

from core.arrays import Real
from core.maths import sampling
from core.panel import Readout
from core.panels.sampler import chain, impostor, recording
from core.panels.sampler.state import Sampler
from core.state.display import Display


def readouts(state: Sampler, display: Display) -> dict[str, Readout]:
    values = {
        "nyquist_frequency": Readout("Nyquist frequency", state.nyquist, "Hz", ("rate",)),
        "cutoff_frequency": Readout(
            "Cutoff", state.cutoff_frequency, "Hz", ("nyquist_frequency" if state.cutoff is None else "cutoff",)
        ),
    }
    if state.is_recording:
        return values | recording.readouts(state)
    values |= _frequencies(state) | _waves(state)
    if state.quantise:
        values |= _rounding(state)
    if state.shows_impostor:
        values["band_edge"] = Readout("Top of the band", state.band * state.nyquist, "Hz")
        values["impostor_distance"] = Readout("Distance from the legal wave", lambda: impostor.distance(state))
    return values


def _frequencies(state: Sampler) -> dict[str, Readout]:
    """Lists have one entry a tone or harmonic. Their singular twins are for the one in focus."""
    source, output, index = chain.source_partials(state), chain.output_partials(state), chain.focus(state)
    frequency, top = float(source.frequency[index]), chain.top_frequency(state)
    gains = chain.gain_met(state, source.frequency)
    decibels = sampling.decibels(gains)

    def twins(one: str, each: str) -> tuple[str, ...]:
        return one, each, f"{each}.{index + 1}"

    aliases = twins("alias", "alias_frequencies")
    levels = (*twins("gain", "filter_gains"), *twins("decibels", "filter_decibels"))
    loudness = (*twins("output_amplitude", "output_amplitudes"), *levels)
    return {
        "status": Readout("Status", chain.status(state), reveals=aliases),
        "top_frequency": Readout("Top frequency", top, "Hz"),
        "nyquist_rate": Readout("Twice the top frequency", 2 * top, "Hz", ("top_frequency",)),
        "frequency": Readout("Frequency", frequency, "Hz", (f"tones.{state.tone_number}.frequency",)),
        "frequencies": Readout(
            "Frequency", source.frequency, "Hz", ("frequency", f"tones.{state.tone_number}.frequency")
        ),
        "folds": Readout("Rates taken off", chain.folds(state, frequency), reveals=aliases),
        "alias": Readout("Alias", float(output.frequency[index]), "Hz", aliases),
        "alias_frequencies": Readout("Alias", output.frequency, "Hz", ("alias",)),
        "beat": Readout("Beats of an alias with its neighbour", lambda: chain.beat(state), "Hz", aliases),
        "other_frequencies": Readout("Other waves", lambda: [each for each, _ in chain.other_waves(state)], "Hz"),
        "gain": Readout("Filter gain", float(gains[index]), reveals=levels),
        "filter_gains": Readout("Filter gain", gains, reveals=levels),
        "decibels": Readout("Filter gain in decibels", float(decibels[index]), "dB", levels),
        "filter_decibels": Readout("Filter gain in decibels", decibels, "dB", levels),
        "output_amplitude": Readout("Output amplitude", float(output.amplitude[index]), reveals=loudness),
        "output_amplitudes": Readout("Output amplitude", output.amplitude, reveals=loudness),
    }


def _waves(state: Sampler) -> dict[str, Readout]:
    def clean(value: Real) -> float:
        return float(chain.without_dust(value, chain.source_partials(state), state.probe))

    def output() -> float:
        return float(
            chain.without_dust(chain.output_at(state, state.probe), chain.filtered_partials(state), state.probe)
        )

    original = Readout("Source at the probe", lambda: clean(chain.source_at(state, state.probe)))
    rebuilt = Readout("Output at the probe", output)
    return {
        "sample_count": Readout("Number of samples", state.count),
        "interval": Readout("Time between samples", 1 / state.rate, "s", ("rate",)),
        "samples": Readout("Samples", lambda: chain.samples(state)),
        "last_sample": Readout(
            "Last sample before the probe",
            lambda: float(sampling.held(chain.samples(state), state.probe * state.rate)),
            reveals=("samples",),
        ),
        "original": original,
        "reconstructed": rebuilt,
        "error": Readout(
            "Output − source at the probe",
            lambda: clean(rebuilt.value - original.value),
            reveals=("original", "reconstructed"),
        ),
    }


def _rounding(state: Sampler) -> dict[str, Readout]:
    return {
        "levels": Readout("Levels", 2**state.bits, reveals=("step",)),
        "step": Readout("Step between levels", sampling.quantising_step(state.bits), reveals=("levels",)),
        "rounding_error": Readout("Largest rounding error", lambda: float(abs(chain.rounding_errors(state)).max())),
    }
