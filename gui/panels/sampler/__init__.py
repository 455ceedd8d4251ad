"""The sampler's picture and controls."""

from core.panels.sampler.state import Sampler
from gui.panels import PanelView
from gui.panels.sampler import folding, impostor, recording, spectrogram, spectrum, wave, words
from gui.panels.sampler.controls import CONTROLS
from gui.panels.sampler.style import HUES
from gui.plot import Box, Sheet

PLOTS = {"time": wave.draw, "spectrum": spectrum.draw, "folding": folding.draw, "spectrogram": spectrogram.draw}

_HEIGHTS = {"time": 5, "spectrum": 4, "folding": 3, "spectrogram": 5}


def draw(sheet: Sheet, state: Sampler) -> None:
    if state.is_recording:
        recording.draw(sheet, state)
        return
    if state.shows_impostor:
        impostor.draw(sheet, state)
        return
    words.write(sheet, state)
    names = [name for name in _chosen(sheet, state) if name in PLOTS] or ["time"]
    for name, box in zip(names, _boxes(sheet, names), strict=True):
        PLOTS[name](sheet, box, state)


def _chosen(sheet: Sheet, state: Sampler) -> list[str]:
    if state.plots != "auto":
        return state.plots.split("+")
    # By the whole sheet, which a longer sentence does not change.
    width, height = (length / sheet.em for length in sheet.size)
    names = ["time", "spectrogram" if state.is_sweep and state.count >= 2048 else "spectrum", "folding"]
    return names[: 3 if height >= 46 else 2 if height >= 26 or width >= 40 else 1]


def _boxes(sheet: Sheet, names: list[str]) -> list[Box]:
    """Rows where there is height for them. The wave has the full width wherever it can."""
    box, gap = sheet.box, 0.5 * sheet.em
    width, height = (length / sheet.em for length in sheet.size)
    weights = [_HEIGHTS[name] for name in names]
    if len(names) == 3 and width > 1.1 * height:
        first, rest = box.rows(1, 1, gap=gap)
        return [first, *rest.columns(*weights[1:], gap=gap)]
    return (
        box.columns(*(8 if name == "time" else 7 for name in names), gap=gap)
        if height < 30 and width > 1.3 * height
        else box.rows(*weights, gap=gap)
    )


VIEW = PanelView(draw, CONTROLS, HUES)
