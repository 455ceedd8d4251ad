"""The sampler's named values."""

from core.panel import Readout
from core.panels.sampler import chain
from core.panels.sampler.state import Sampler
from core.state.display import Display


def readouts(state: Sampler, display: Display) -> dict[str, Readout]:
    values = {
        "nyquist_frequency": Readout("Nyquist frequency", state.nyquist, "Hz"),
        "cutoff_frequency": Readout("Cutoff", state.cutoff_frequency, "Hz"),
    }
    if state.is_recording:
        return values
    source, output = chain.source_partials(state), chain.output_partials(state)
    return values | {
        "status": Readout("Status", chain.status(state)),
        "alias_frequencies": Readout("Alias", output.frequency, "Hz"),
        "filter_gains": Readout("Filter gain", chain.gain_met(state, source.frequency)),
        "samples": Readout("Samples", lambda: chain.samples(state)),
        "original": Readout("Source", lambda: float(chain.source_at(state, state.probe))),
        "reconstructed": Readout("Output", lambda: float(chain.output_at(state, state.probe))),
    }
