"""One series on the plot, from a handful of points to millions."""

import math
from functools import partial

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array
from core.panels.logs.chart import Curve
from core.panels.logs.track import Bins, Track
from gui.panels.logs.styles import DIVERGED, Style
from gui.plot import Plot, Series, plain

_PIXELS_PER_MEAN = 5
_MOST_THICK_INK, _MOST_INK = 250, 1200
"""How far a line may run up and down, in em, before it is drawn thinner and then thinnest."""
_MOST_GAPS = 20
_NEIGHBOURS = 9
_MOST_SPIKES = 40


def is_crowded(plot: Plot, track: Track) -> bool:
    rows = track.rows(plot.x.low, plot.x.high)
    return len(track.x[rows]) > plot.x.length / 2


def draw_backdrop(plot: Plot, curve: Curve, style: Style) -> None:
    """What was logged, faintly, and the range of whatever is too crowded for a line."""
    if curve.line is not curve.raw:
        if is_crowded(plot, curve.raw):
            _band(plot, style, curve.raw, 0.22)
        else:
            rows = curve.raw.rows(plot.x.low, plot.x.high)
            plot.curve(style.id, curve.raw.x[rows], curve.raw.y[rows], style.hue.faint(0.4), width=0.33)
    if is_crowded(plot, curve.line):
        _band(plot, style, curve.line, 0.4)


def _band(plot: Plot, style: Style, track: Track, strength: float) -> None:
    bins = track.binned(plot.x.low, plot.x.high, plot.x.length)
    x = np.clip(bins.x, plot.x.low, plot.x.high)
    # Neighbouring columns are made to touch, as a line through the points would make them.
    touching = np.append(np.diff(plot.x.pixels(bins.x)) < 4, False)
    low = np.where(touching, np.fmin(bins.low, np.roll(bins.high, -1)), bins.low)
    high = np.where(touching, np.fmax(bins.high, np.roll(bins.low, -1)), bins.high)
    inside = (bins.size > 0) & (x == bins.x)
    if plot.y.axis.log:
        low = np.maximum(low, 0)
    for rows in _stretches(inside):
        plot.envelope(style.id, x[rows], low[rows], high[rows], style.hue.faint(strength))
    _spikes(plot, style, bins.part(inside))


def _spikes(plot: Plot, style: Style, bins: Bins) -> None:
    """One faint column of pixels is easy to miss, so those that stand out are drawn again, as lines."""
    if len(bins.x) < _NEIGHBOURS:
        return
    edges = np.nan_to_num(plot.y.pixels((bins.high, bins.low)), nan=plot.frame.bottom)
    top, bottom = np.clip(edges, plot.frame.top, plot.frame.bottom)
    usual_top, usual_bottom = _among_neighbours(top), _among_neighbours(bottom)
    excess = np.maximum(usual_top - top, bottom - usual_bottom)
    rows = np.flatnonzero(excess > np.maximum(usual_bottom - usual_top, plot.theme.em))
    if len(rows := rows[np.argsort(excess[rows])[-_MOST_SPIKES:]]):
        x, ends = bins.x[rows], (plot.y.value(top[rows]), plot.y.value(bottom[rows]))
        plot.segments(style.id, x, ends[0], x, ends[1], style.hue.faint(0.75), width=0.5)


def _among_neighbours(values: Array) -> Array:
    """The median of each group of neighbours, for every one of them."""
    whole = len(values) // _NEIGHBOURS
    medians = np.sort(values[: whole * _NEIGHBOURS].reshape(whole, _NEIGHBOURS))[:, _NEIGHBOURS // 2]
    return np.interp(np.arange(len(values)), np.arange(whole) * _NEIGHBOURS + _NEIGHBOURS // 2, medians)


def _stretches(wanted: NDArray[np.bool_]) -> list[NDArray[np.intp]]:
    """The wanted rows, split at the widest gaps between them."""
    rows = np.flatnonzero(wanted)
    gaps = np.diff(rows)
    cuts = np.flatnonzero(gaps > 1)
    return np.split(rows, np.sort(cuts[np.argsort(gaps[cuts])[-_MOST_GAPS:]]) + 1)


def _centre(plot: Plot, bins: Bins) -> tuple[Array, Array]:
    half_bin = (plot.x.high - plot.x.low) / plot.x.length * _PIXELS_PER_MEAN / 2
    return np.where(bins.size > 1, bins.x + half_bin, bins.x), bins.mean


def draw_line(plot: Plot, curve: Curve, style: Style) -> None:
    track, rows = curve.line, curve.line.rows(plot.x.low, plot.x.high)
    if is_crowded(plot, track):
        x, y = _centre(plot, track.binned(plot.x.low, plot.x.high, plot.x.length / _PIXELS_PER_MEAN))
    else:
        x, y = track.x[rows], track.y[rows]
    # A thick line through jagged points is a blot, and slow to paint.
    ink = np.nansum(np.abs(np.diff(np.clip(plot.y.pixels(y), plot.frame.top, plot.frame.bottom))))
    width = style.width if ink < _MOST_THICK_INK * plot.theme.em else 0.55 if ink < _MOST_INK * plot.theme.em else 0.33
    plot.curve(style.id, x, y, style.hue, width=width, dash=style.dash, label=style.label, label_at=0.8)

    drawn = np.concatenate(([False], y > 0 if plot.y.axis.log else ~np.isnan(y), [False]))
    alone = drawn[1:-1] & ~drawn[:-2] & ~drawn[2:]
    # A dot says "this was logged", so a smoothed line has them only where there is no line to see.
    is_sparse = track is curve.unsmoothed and (len(x) - 1) * 1.2 * plot.theme.em <= np.ptp(plot.x.pixels(x))
    if (dotted := drawn[1:-1] if is_sparse else alone).any():
        plot.dots(style.id, x[dotted], y[dotted], style.hue, size=0.8, marker=style.marker)
    if len(track.x) == 1 and style.label:
        plot.label(style.id, x[0], y[0], style.label, style.hue)


def add_hover(plot: Plot, curve: Curve, style: Style, shows: tuple[str, ...]) -> None:
    """`shows` are the readouts that hovering would give away."""
    line_name = ", mean" if curve.line is curve.unsmoothed else ", smoothed"
    for track, name in {curve.line: style.name + line_name, curve.raw: style.name}.items():
        rows, hover = track.rows(plot.x.low, plot.x.high), plain(name, shows=shows)
        lookup = partial(_point_near, track, plot.x.high - plot.x.low, plot.x.length)
        plot.series.append(Series(style.id, track.x[rows], track.values[rows], style.hue, hover, lookup=lookup))


def _point_near(track: Track, span: float, pixels: float, x: float) -> tuple[float, float]:
    """A run that has long ended, or is yet to begin, has no value."""
    if not track.x[0] - span / 20 <= x <= track.x[-1] + span / 20:
        return x, math.nan
    row = track.row_near(x, 1.5 * span / pixels)
    return float(track.x[row]), float(track.values[row])


def draw_divergence(plot: Plot, curve: Curve) -> None:
    """An arrow along the top wherever a value is not finite, as close together as they fit."""
    places = curve.raw.diverged
    if len(places):
        edges = plot.x.value(np.arange(plot.x.start, plot.x.end, 1.1 * plot.theme.em))
        firsts = np.unique(np.minimum(places.searchsorted(edges), len(places) - 1))
        height = plot.y.value(plot.frame.top + 0.5 * plot.theme.em)
        plot.dots("diverged_at", places[firsts], height, DIVERGED, size=0.9, marker="up")
