"""Which marks and words would give away a masked number."""

from core.panels.sampler import chain
from core.panels.sampler.state import Sampler
from gui.plot import Sheet


def shows_aliases(sheet: Sheet, state: Sampler) -> bool:
    if not sheet.readings.scene.view.hidden:
        return sheet.shows("alias", "output_amplitude")
    numbers = range(1, len(chain.source_partials(state).frequency) + 1)
    return sheet.shows("alias", "output_amplitude", "rate", *(f"alias_frequencies.{number}" for number in numbers))
