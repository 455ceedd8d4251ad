"""A recording against time, from the whole file down to single samples."""

import math

import numpy as np

from core.arrays import Array
from core.panels.sampler.recording import converter_of, recording_of
from core.panels.sampler.state import Sampler
from gui.panels.sampler import key
from gui.panels.sampler.key import Swatch
from gui.panels.sampler.spectrogram import time_axis
from gui.panels.sampler.style import ERROR, FILTERED, OUTPUT, SAMPLES, SOURCE, margin
from gui.plot import DASHED, Axis, Box, Plot, Sheet, fitted, plain
lazy from core.audio import conversion
lazy from core.audio.recording import Recording

_CURVE_PIXELS = 2.5
"""Between samples. Any closer, and a line is drawn as the region that it would cover."""


def draw(sheet: Sheet, box: Box, state: Sampler) -> None:
    recording, converter = recording_of(state), converter_of(state)
    height = fitted(0, recording.peak or 1, margin=0.15)[1]
    layers = (
        (state.show_source, Swatch("source_curve", plain("Source"), SOURCE, 1)),
        (state.show_filtered and state.filters_before, Swatch("filtered_curve", plain("Filtered"), FILTERED, 1)),
        (state.show_samples, Swatch("samples", plain("Samples"), SAMPLES)),
        (state.show_output, Swatch("output_curve", plain("Output"), OUTPUT, 1)),
        (state.show_error, Swatch("error_curve", plain("Error"), ERROR, 0.7, DASHED)),
    )
    box = key.draw(sheet, box, "Amplitude", [swatch for shown, swatch in layers if shown])
    plot = sheet.plot("time", box, time_axis(state), Axis(-height, height), zoom="x", margin=margin(sheet))
    if state.show_source and sheet.shows("source_curve"):
        _draw_source(plot, state)
    if conversion.is_quick(recording, converter, plot.x.high - plot.x.low):
        _draw_stages(sheet, plot, state)
    else:
        plot.label("zoom_hint", plot.x.high, height, "Zoom in to see the output", OUTPUT, sides=("sw",), bold=False)


def _pixels_between(plot: Plot, rate: float) -> float:
    return plot.x.length / ((plot.x.high - plot.x.low) * rate)


def _grid(plot: Plot) -> tuple[float, float, int]:
    """One instant a pixel. The step is rounded so that a pan, which blurs its last digits, can reuse a plan."""
    count = int(plot.x.length) + 2
    return plot.x.low, float(f"{(plot.x.high - plot.x.low) / (count - 2):.6g}"), count


def _times(plot: Plot) -> Array:
    start, step, count = _grid(plot)
    return start + step * np.arange(count, dtype=np.float64)


def _numbers(plot: Plot, rate: float) -> tuple[int, int]:
    first = math.floor(plot.x.low * rate)
    return first, math.ceil(plot.x.high * rate) - first + 1


def _draw_source(plot: Plot, state: Sampler) -> None:
    recording = recording_of(state)
    gap = _pixels_between(plot, recording.rate)
    if gap < _CURVE_PIXELS / 2:
        extremes = recording.remembered(Recording.extremes, plot.x.low, plot.x.high, int(plot.x.length), most=1)
        plot.envelope("source_curve", *extremes, SOURCE)
        return
    values = conversion.wave(recording, *_grid(plot))
    plot.curve("source_curve", _times(plot), values, SOURCE, width=min(gap / 5, 1), name="Source")
    if gap > 0.8 * plot.theme.em:
        first, count = _numbers(plot, recording.rate)
        time = (first + np.arange(count)) / recording.rate
        plot.dots("source_curve", time, recording.read(first, count), SOURCE, size=0.6, name="The file's sample")


def _draw_stages(sheet: Sheet, plot: Plot, state: Sampler) -> None:
    recording, converter = recording_of(state), converter_of(state)
    gap = _pixels_between(plot, state.rate)
    shows_output = state.show_output and sheet.shows("output_curve")
    first, count = _numbers(plot, state.rate)
    if gap < _CURVE_PIXELS:
        if shows_output:
            extremes = conversion.sample_extremes(recording, converter, first, count, max(int(1 / gap), 1))
            plot.envelope("output_curve", *extremes, OUTPUT)
        return
    grid, times, width = _grid(plot), _times(plot), min(gap / 12, 0.8)
    if state.filters_before and state.show_filtered and sheet.shows("filtered_curve"):
        filtered = conversion.wave(recording, *grid, converter._replace(bits=0))
        plot.curve("filtered_curve", times, filtered, FILTERED, width=1.6 * width, name="Filtered")
    output = conversion.output_values(recording, converter, state.reconstruction, *grid)
    if shows_output:
        plot.curve("output_curve", times, output, OUTPUT, width=width, name="Output")
    if state.show_error and sheet.shows("error_curve", "source_curve", "output_curve"):
        error = output - conversion.wave(recording, *grid)
        plot.curve("error_curve", times, error, ERROR, width=0.7 * width, dash=DASHED, name="Error")
    if state.show_samples and gap > 0.45 * plot.theme.em:
        values = conversion.samples(recording, converter, first, count)
        size = min(gap / plot.theme.em, 0.9)
        plot.dots("samples", (first + np.arange(count)) / state.rate, values, SAMPLES, size=size, name="Sample")
