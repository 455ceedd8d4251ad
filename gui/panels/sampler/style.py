"""One colour for each stage of the chain, in every plot, formula and sentence."""

from gui.plot import DASHED, DOTTED, SOLID, Hue, Sheet

SOURCE = Hue.BLUE
FILTERED = Hue.GREEN
SAMPLES = Hue.TEXT
OUTPUT = Hue.ORANGE
ERROR = Hue.RED
NYQUIST = Hue.PURPLE
IMPOSTOR = Hue.GREEN
OTHERS = ((Hue.RED, SOLID), (Hue.GREEN, DASHED), (Hue.GOLD, DOTTED))

HUES = {
    **dict.fromkeys(("frequency", "frequencies", "top_frequency", "nyquist_rate", "original"), SOURCE),
    **dict.fromkeys(("sweep_start", "sweep_end"), SOURCE),
    **dict.fromkeys(("alias", "alias_frequencies", "output_amplitude", "reconstructed", "beat"), OUTPUT),
    **dict.fromkeys(("cutoff_frequency", "gain", "decibels"), FILTERED),
    **dict.fromkeys(("band_edge", "impostor_distance"), IMPOSTOR),
    **dict.fromkeys(("error", "rounding_error"), ERROR),
    "rate": SAMPLES,
    "nyquist_frequency": NYQUIST,
}


def margin(sheet: Sheet) -> float:
    """Left of every frame, so that stacked plots line up."""
    return 3.3 * sheet.theme.small
