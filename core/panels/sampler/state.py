"""The parameters of the sampler: source → filter → sampler → filter → rounding → reconstruction."""

from dataclasses import dataclass

from core.arrays import Array
from core.errors import InputError
from core.maths.sampling import Sweep, sample_count
from core.state.kinds import Choice, FilePath, Flag, ListOf, Number, Numbers, Table
from core.state.params import State, param

MOST_TONES = 16
MOST_SAMPLES = 1_000_000
RATES = (1e-3, 1e12)
FREQUENCIES = (-1e12, 1e12)
MOST_IMPOSTOR_SAMPLES = 64
SHAPES = ("square", "saw", "triangle")

_SOURCES = {
    "tones": "Tones",
    "square": "Square wave",
    "saw": "Saw wave",
    "triangle": "Triangle wave",
    "sweep": "Sweep",
    "recording": "Recording",
}
_PLOTS = {
    "auto": "Whatever fits",
    "time": "Wave",
    "spectrum": "Spectrum",
    "folding": "Folding",
    "spectrogram": "Spectrogram",
    "time+spectrum": "Wave, spectrum",
    "time+folding": "Wave, folding",
    "time+spectrogram": "Wave, spectrogram",
    "spectrum+folding": "Spectrum, folding",
    "spectrogram+folding": "Spectrogram, folding",
    "time+spectrum+folding": "Wave, spectrum, folding",
}


@dataclass(frozen=True, eq=False, repr=False)
class Tone(State):
    frequency: float = param(1.0, Number("Frequency", "Cycles a second.", unit="Hz", slider=(0, 30), valid=FREQUENCIES))
    amplitude: float = param(1.0, Number("Amplitude", "The height of the peaks.", slider=(0, 1), valid=(-1e12, 1e12)))
    phase: float = param(
        0.0, Number("Phase", "0 gives a sine and 90 a cosine.", unit="°", slider=(-180, 180), valid=(-1e9, 1e9))
    )


@dataclass(frozen=True, eq=False, repr=False)
class Sampler(State):
    source: str = param(
        "tones", Choice("Source", _SOURCES, "What is sampled. The first tone sets a square, saw or triangle wave.")
    )
    tones: tuple[Tone, ...] = param(
        (Tone(10.0),),
        ListOf("Tones", Table("Tone", Tone), "The sines A·sin(2πft + phase°) to add.", length=(1, MOST_TONES)),
    )
    selected: int = param(1, Number("Tone", "The tone that the sliders change.", valid=(1, MOST_TONES), whole=True))
    harmonics: int = param(
        9,
        Number(
            "Harmonics",
            "The last harmonic of a square, saw or triangle wave.",
            slider=(1, 49),
            valid=(1, 99),
            whole=True,
        ),
    )
    sweep_start: float = param(
        0.0, Number("From", "The sweep's first frequency.", unit="Hz", slider=(0, 30), valid=(0, 1e12))
    )
    sweep_end: float = param(
        12.0,
        Number("To", "The sweep's frequency at the end of the duration.", unit="Hz", slider=(0, 30), valid=(0, 1e12)),
    )
    recording: str = param("", FilePath("Recording", "The sound file that the source `recording` samples."))
    sound: str = param(
        "voice",
        Choice(
            "Sound",
            {"voice": "Voice", "bells": "Bells", "band": "Band"},
            "The built-in sound that is sampled while `recording` names no file.",
        ),
    )
    listen: str = param(
        "output",
        Choice(
            "Listen to",
            {"source": "Source", "output": "Output", "lost": "Lost"},
            "What is played. Lost is source − output.",
        ),
    )
    speed: float | None = param(
        None,
        Number(
            "Pitch factor",
            "Multiplies the tones and the rate for listening. If absent, it is chosen to make them audible.",
            valid=(1e-12, 1e12),
        ),
    )

    rate: float = param(12.0, Number("Sample rate", "Samples a second.", unit="Hz", slider=(1, 60), valid=RATES))
    duration: float = param(
        1.0,
        Number(
            "Duration",
            "Samples are taken from 0 until just before this.",
            unit="s",
            slider=(1e-4, 10),
            log=True,
            valid=(1e-12, 1e9),
        ),
    )
    probe: float = param(
        0.3, Number("Probe", "The instant at which the waves are read.", unit="s", slider=(0, 1), valid=(-1e9, 1e9))
    )
    reconstruction: str = param(
        "ideal",
        Choice(
            "Rebuild",
            {"ideal": "Ideal", "sinc": "Sinc sum", "linear": "Lines", "hold": "Hold"},
            "How the samples become a wave. Ideal uses the endless signal; the sinc sum only the duration.",
        ),
    )

    filter: str = param(
        "none",
        Choice(
            "Filter",
            {"none": "None", "ideal": "Ideal", "butterworth": "Butterworth"},
            "A low-pass filter with no phase shift.",
        ),
    )
    cutoff: float | None = param(
        None,
        Number(
            "Cutoff",
            "Where the filter cuts. If absent, half the sample rate.",
            unit="Hz",
            slider=(0.5, 30),
            valid=(1e-6, 1e12),
        ),
    )
    order: int = param(
        4,
        Number(
            "Order",
            "A Butterworth filter falls 6 dB an octave for each order.",
            slider=(1, 16),
            valid=(1, 1000),
            whole=True,
        ),
    )
    filter_position: str = param(
        "before",
        Choice("Filter position", {"before": "Before sampling", "after": "After"}, "After sampling is too late."),
    )
    quantise: bool = param(False, Flag("Round the samples", "Round each sample to the bit depth."))
    bits: int = param(
        3, Number("Bit depth", "Gives 2^bits levels from −1 to 1.", slider=(1, 16), valid=(1, 32), whole=True)
    )

    others: int = param(
        0,
        Number(
            "Other waves",
            "How many more waves to draw through the same samples.",
            slider=(0, 3),
            valid=(0, 3),
            whole=True,
        ),
    )
    impostor: bool = param(False, Flag("Draw an impostor", "Draw another wave through the same samples."))
    drawing: Array | None = param(
        None,
        Numbers(
            "Drawing", "The impostor as drawn, at even steps over the window.", valid=(-1e15, 1e15), length=(2, 4096)
        ),
    )
    band: float = param(
        6.0, Number("Band", "The impostor's top frequency, in multiples of half the rate.", slider=(1, 8), valid=(1, 8))
    )

    plots: str = param("auto", Choice("Plots", _PLOTS, "Which plots show."))
    show_source: bool = param(True, Flag("Source", "Draw the wave that is sampled."))
    show_filtered: bool = param(True, Flag("Filtered", "Draw the source after a filter that comes before sampling."))
    show_samples: bool = param(True, Flag("Samples", "Draw the samples."))
    show_output: bool = param(True, Flag("Output", "Draw the wave that is rebuilt from the samples."))
    show_error: bool = param(False, Flag("Error", "Draw output − source."))
    show_pulses: bool = param(True, Flag("Pulses", "Draw each sample's pulse in a sinc sum."))
    show_probe: bool = param(False, Flag("Probe", "Mark the probe, with the value of each wave there."))
    show_copies: bool = param(True, Flag("Copies", "Draw the spectrum's copies around each multiple of the rate."))
    show_hearing: bool = param(False, Flag("Hearing band", "Mark 20 Hz to 20 kHz, and the room left for the filter."))

    def check(self) -> None:
        if not self.is_recording and self.count > MOST_SAMPLES:
            cause = f"{self.duration:g} s at {self.rate:g} Hz is more than a million samples"
            raise InputError(f"{cause}; lower sampler.rate or shorten the duration", "duration")

    @property
    def is_recording(self) -> bool:
        return self.source == "recording"

    @property
    def is_sweep(self) -> bool:
        return self.source == "sweep"

    @property
    def is_shape(self) -> bool:
        return self.source in SHAPES

    @property
    def shows_impostor(self) -> bool:
        return self.impostor and not self.is_recording and self.count <= MOST_IMPOSTOR_SAMPLES

    @property
    def has_corners(self) -> bool:
        return self.reconstruction in ("linear", "hold")

    @property
    def count(self) -> int:
        return sample_count(self.rate, self.duration)

    @property
    def nyquist(self) -> float:
        return self.rate / 2

    @property
    def cutoff_frequency(self) -> float:
        return self.nyquist if self.cutoff is None else self.cutoff

    @property
    def filters_before(self) -> bool:
        return self.filter != "none" and self.filter_position == "before"

    @property
    def filters_after(self) -> bool:
        return self.filter != "none" and self.filter_position == "after"

    @property
    def sweep(self) -> Sweep:
        return Sweep(self.sweep_start, self.sweep_end, self.duration)

    @property
    def tone_number(self) -> int:
        """The tone that the sliders change, counted from 1."""
        return min(self.selected, len(self.tones)) if self.source == "tones" else 1
