"""Spectrograms of the source and of the output, on the same axes."""

import numpy as np

from core.numbers import format_number
from core.panels.sampler.recording import recording_of
from core.panels.sampler.state import Sampler
from gui.panels.sampler import ranges
from gui.panels.sampler.style import FILTERED, NYQUIST, OUTPUT, SOURCE, margin
from gui.plot import Actions, Axis, Box, Color, Hue, Plot, Sheet, plain, say
from gui.plot.axis import Scale
lazy from core.audio import spectrogram
lazy from core.audio.spectrogram import Spectrogram


def time_axis(state: Sampler) -> Axis:
    end = recording_of(state).duration if state.is_recording else state.duration
    return Axis(0, end, "Time", "s", grid=False, limits=(0, end))


def draw(sheet: Sheet, box: Box, state: Sampler) -> None:
    x, top, levels = time_axis(state), spectrogram.top_frequency(state), spectrogram.decibel_range(state)
    if box.height > 9 * sheet.em:
        strip, box = box.cut_bottom(sheet.row_height)
        _draw_key(sheet, strip, levels)
    first, second = box.split(1, 1, gap=sheet.em / 2, wide=1.7)
    if stacked := first.top < second.top:
        # Only the lower plot has the time axis, so it needs more room.
        first, second = box.rows(max(first.height - sheet.em, 1), second.height + sheet.em)
    plots = []
    for name, hue, compute, room, across in (
        ("source", SOURCE, spectrogram.of_source, first, _unnamed(x) if stacked else x),
        ("output", OUTPUT, spectrogram.of_output, second, x),
    ):
        y = Axis(0, top, plain(f"{name.title()} frequency", hue), "Hz", grid=False)
        plot = sheet.plot(f"{name}_spectrogram", room, across, y, zoom="x", zoom_id="time", margin=margin(sheet))
        plots.append(plot)
        if sheet.shows(plot.id, f"{name}_curve"):
            _shade(plot, compute(state, plot.x.low, plot.x.high, plot.y.high), levels, hue)
        if sheet.shows("nyquist_frequency"):
            plot.hline("nyquist_line", state.nyquist, NYQUIST)
    source, output = plots
    if sheet.shows("nyquist_frequency"):
        drag = Actions(
            drag=lambda at: {"sampler.rate": ranges.allowed_rate(state, 2 * max(at.y, least(output.y)))}, axes="y"
        )
        label = say("Nyquist {nyquist_frequency:unit}")
        output.handle("nyquist_line", "Half the rate", _along(output), state.nyquist, NYQUIST, drag, label=label)
    if state.filter != "none" and sheet.shows("cutoff_frequency"):
        _draw_cutoff(source if state.filters_before else output, state)


def _unnamed(axis: Axis) -> Axis:
    return axis._replace(label="", ticks=())


def least(scale: Scale) -> float:
    """The lowest frequency that a drag can reach, just off 0."""
    return max(scale.round_value(scale.nudged(scale.pixel(0), 1)), 1e-6)


def _along(plot: Plot, share: float = 0.92) -> float:
    return plot.x.low + share * (plot.x.high - plot.x.low)


def _shade(plot: Plot, picture: Spectrogram, levels: tuple[float, float], hue: Hue) -> None:
    times, half_row = picture.times, picture.spacing / 2
    half_column = (times[-1] - times[0]) / (len(times) - 1) / 2
    across, up = (times[0] - half_column, times[-1] + half_column), (-half_row, picture.frequencies[-1] + half_row)
    plot.shading(plot.id, picture.shares(*levels), across, up, _shades(hue))


def _shades(hue: Hue) -> tuple[Color, ...]:
    return hue.faint(0), hue.faint(0.2), hue.faint(0.55), hue.faint(0.88), hue


def _draw_cutoff(plot: Plot, state: Sampler) -> None:
    drag = Actions(drag=lambda at: {"sampler.cutoff": max(at.y, least(plot.y))}, axes="y")
    cutoff, label = state.cutoff_frequency, say("Cutoff {cutoff_frequency:unit}")
    plot.hline("cutoff_line", cutoff, FILTERED, width=0.7)
    across = _along(plot) if state.filters_before else _along(plot, 0.08)
    plot.handle("cutoff_line", "Cutoff", across, cutoff, FILTERED, drag, label=label)


def _draw_key(sheet: Sheet, strip: Box, levels: tuple[float, float]) -> None:
    key, size = sheet.area("spectrogram_key", strip), sheet.theme.small
    right, middle = strip.right - 3.6 * size, strip.center[1]
    left = max(right - 6 * size, strip.left)
    for hue, rows in ((SOURCE, (middle, middle - size / 3)), (OUTPUT, (middle + size / 3, middle))):
        key.shading("spectrogram_key", [np.linspace(0, 1, 32)], (left, right), rows, _shades(hue))
    ends = (f"{format_number(level)} dB" for level in levels)
    key.text("spectrogram_key", left - size / 2, middle, next(ends), Hue.MUTED, align=(1, 0.5))
    key.text("spectrogram_key", right + size / 4, middle, next(ends), Hue.MUTED, align=(0, 0.5))
