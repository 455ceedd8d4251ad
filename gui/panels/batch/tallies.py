"""Examples counted: by their loss or, where there are only labels, by their class."""

import math
from collections.abc import Sequence

import numpy as np

from core.numbers import format_number, round_step
from core.state.params import Patch
from gui.panels.batch.curve import draw_key, group_styles
from gui.panels.batch.model import RIGHT, WRONG, Model
from gui.plot import Actions, At, Axis, Box, Hue, Plot, fitted, say
from gui.plot.prose import Label

_BINS = 24
_MOST_LINEAR = 60
"""Above this many in a bin the counts go on a log axis, or the few worst examples would have no height."""


def draw_histogram(models: Sequence[Model], box: Box, loss_range: float) -> None:
    first, sheet = models[0], models[0].sheet
    step = round_step(loss_range / _BINS)
    edges = step * np.arange(math.ceil(loss_range / step) + 1)
    series: dict[tuple[str, Hue, str], np.ndarray] = {}
    for model in models:
        if not model.hides_a_loss:
            for group, style in zip(model.examples.groups, group_styles(model), strict=True):
                series[style] = series.get(style, 0) + group.counts(edges / model.scale)
    if len(models) == 1 and len(series) == 2:
        # The wrong stand at the foot of each bar, where even a log scale shows how many they are.
        right, wrong = series
        series[right] += series[wrong]
    most = max((int(counts.max()) for counts in series.values()), default=1)
    if most > _MOST_LINEAR:
        y = Axis(0.5, 3 * most, "Examples, on a log scale", log=True)
    else:
        y = Axis(0, fitted(0, max(most, 3), margin=0.25)[1], "Examples", whole=True)
    x = Axis(0, edges[-1], "Loss" if first.unit else "Squared error", first.unit, grid=False)
    plot = sheet.plot("histogram_plot", box, x, y)
    for place, ((_, hue, _), counts) in enumerate(series.items()):
        fill = hue.faint(0.35) if not place else hue if len(models) == 1 else None
        plot.bars("histogram", edges[:-1] + step / 2, counts, fill, thickness=0.86 * step, base=plot.y.low, edge=hue)
    draw_key(plot, list(series), "■□" if len(models) > 1 else "□■")
    for model in models:
        mean = model.id("mean_loss")
        if sheet.shows(mean) and (at := sheet.readings.value(mean)) <= plot.x.high:
            plot.vline(mean, at, model.hue, width=0.4)
            top = plot.y.value(plot.frame.top + 0.7 * sheet.em)
            plot.label(mean, at, top, say(f"mean {{{mean}}}"), model.hue, sides=("e", "w", "se", "sw"))
    if not first.hides_a_loss:
        _grab_bins(first, plot, edges)


def _grab_bins(model: Model, plot: Plot, edges: np.ndarray) -> None:
    groups, nats = model.examples.groups, edges / model.scale
    if infinite := sum(len(group.rows) - group.finite_count for group in groups):
        height = plot.y.value(plot.frame.bottom - 1.5 * plot.theme.em)
        plot.point("histogram", math.inf, height, WRONG, label=f"{infinite:,} at ∞")

    def worst_in_bin(at: At) -> Patch | None:
        low, high = nats[at.item : at.item + 2]
        rows = np.concatenate([group.thinned(np.array([high])) for group in groups])
        losses = model.examples.losses[rows]
        inside = (low <= losses) & (losses < high)
        return model.select(rows[inside][losses[inside].argmax()]) if inside.any() else None

    def tip(at: At) -> list[Label]:
        count = sum(group.counts(nats)[at.item] for group in groups)
        low, high = map(format_number, edges[at.item : at.item + 2])
        return [f"{model.title} {count:,} with a loss from {low} to {high}".strip()]

    actions = Actions(click=worst_in_bin, tip=tip)
    plot.grab_rects("histogram", "Bins of the histogram", edges[:-1], plot.y.low, edges[1:], plot.y.high, actions)


def draw_class_accuracies(model: Model, box: Box) -> None:
    """As many classes as fit, from the least accurate."""
    sheet, examples = model.sheet, model.examples
    right, counts = examples.class_tallies
    present = np.flatnonzero(counts)
    shares = right[present] / counts[present]
    lowest = np.argsort(shares, kind="stable")[: max(int(box.height / sheet.row_height) - 3, 1)]
    classes, places = present[lowest], np.arange(len(lowest))
    title = "Share right, by true class" + (f": the lowest {len(lowest)}" if len(lowest) < len(present) else "")
    names = tuple((float(place), examples.class_name(column)) for place, column in enumerate(classes))
    y = Axis(len(lowest) - 0.5, -0.5, title, ticks=names, grid=False)
    x = Axis(0, 1, ticks=tuple((share, f"{share:.0%}") for share in (0, 0.25, 0.5, 0.75, 1)))
    plot = sheet.plot("class_plot", box, x, y)
    thickness = min(0.7, 2.2 * sheet.em * len(lowest) / plot.y.length)
    plot.bars("class_accuracies", places, shares[lowest], RIGHT.faint(0.35), thickness=thickness, sideways=True)
    for place, column in enumerate(classes):
        plot.text("class_accuracies", 0.02, place, f"{right[column]:,} of {counts[column]:,}", align=(0, 0.5))
    if sheet.shows("accuracy"):
        plot.vline("accuracy", examples.accuracy, RIGHT)
