"""What the masks allow to be drawn."""

import numpy as np
from numpy.typing import NDArray

from core.panels.softmax.state import Softmax
from gui.plot import Sheet


def visible(sheet: Sheet, count: int, *ids: str) -> NDArray[np.intp]:
    """The classes for which none of `ids` is masked, as a whole or for that class."""
    return visible_among(sheet, np.arange(count), *ids)


def visible_among(sheet: Sheet, classes: NDArray[np.intp], *ids: str) -> NDArray[np.intp]:
    if not sheet.shows(*ids):
        return classes[:0]
    # Asking about each of a thousand classes would be slow, and few are ever masked singly.
    ends = {mask.rpartition(".")[2] for mask in sheet.readings.scene.view.hidden}
    masked = [int(end) - 1 for end in ends if end.isdecimal() and not sheet.shows(*(f"{id}.{end}" for id in ids))]
    return np.setdiff1d(classes, masked) if masked else classes


def is_heated(sheet: Sheet, state: Softmax) -> bool:
    """Whether formulas show the temperature. Leaving out a masked one would say that it is 1."""
    return state.temperature != 1 or not sheet.shows("temperature")
