"""Which classes' values may be drawn."""

import numpy as np
from numpy.typing import NDArray

from gui.plot import Sheet


def visible(sheet: Sheet, count: int, *ids: str) -> NDArray[np.intp]:
    """The classes for which none of `ids` is masked, as a whole or for that class."""
    if not sheet.shows(*ids):
        return np.arange(0)
    # Asking about each of a thousand classes would be slow, and few are ever masked singly.
    ends = {mask.rpartition(".")[2] for mask in sheet.readings.scene.view.hidden}
    masked = [int(end) - 1 for end in ends if end.isdecimal() and not sheet.shows(*(f"{id}.{end}" for id in ids))]
    return np.setdiff1d(np.arange(count), masked) if masked else np.arange(count)
