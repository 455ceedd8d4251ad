"""Every example as a dot on the loss curve."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Array, Indices
from core.maths.losses import squared, surprise
from core.panels.batch import edits
from gui.panels.batch.model import LOSS, RIGHT, WRONG, Model
from gui.plot import Actions, Axis, Box, Hue, Plot, plain, say


def group_styles(model: Model) -> tuple[tuple[str, Hue, str], ...]:
    """The name, colour and marker of each of `examples.groups`."""
    if model.title:
        return ((model.title, model.hue, "diamond" if model.prefix else "circle"),) * 2
    if model.examples.kind == "values" or model.hides_a_verdict:
        return (("", LOSS, "circle"),) * 2
    return ("right", RIGHT, "circle"), ("wrong", WRONG, "diamond")


def draw_key(plot: Plot, styles: Sequence[tuple[str, Hue, str]], signs: str) -> None:
    size = plot.theme.small
    x = plot.x.value(plot.frame.right - size / 2)
    for line, (name, hue, _) in enumerate(dict.fromkeys(styles)):
        if name:
            y = plot.y.value(plot.frame.top + (0.3 + 1.3 * line) * size)
            plot.text("key", x, y, plain(f"{name} {signs[line]}", hue, bold=True), align=(1, 0))


def draw_curve(models: Sequence[Model], box: Box, loss_range: float) -> None:
    first, sheet = models[0], models[0].sheet
    if first.examples.has_cross_entropy:
        x = Axis(0, 1, "Probability given to the true class", limits=(0, 1))
        y = Axis(0, loss_range, "Loss", first.unit)
    else:
        reach = float(np.sqrt(loss_range))
        x, y = Axis(-reach, reach, "Error: prediction − truth"), Axis(0, loss_range, "Squared error")
    plot = sheet.plot("curve_plot", box, x, y, zoom="xy")
    plot.graph("loss_curve", lambda x: _heights(first, x), Hue.MUTED if first.title else LOSS, width=0.8)
    draw_key(plot, [*group_styles(model) for model in models], "●◆")
    for model in models:
        mean = model.id("mean_loss")
        if sheet.shows(mean) and plot.y.low <= (height := sheet.readings.value(mean)) <= plot.y.high:
            plot.hline(mean, height, model.hue, width=0.4)
            at = plot.x.value(plot.frame.right - 0.2 * sheet.em)
            plot.label(mean, at, height, say(f"mean {{{mean}}}"), model.hue, sides=("nw", "sw"))
    for model in models:
        _dots(model, plot)
    for model in models:
        _mark_selected(model, plot)


def _heights(model: Model, x: Array) -> Array:
    with np.errstate(over="ignore"):
        return surprise(np.maximum(x, 0)) * model.scale if model.examples.has_cross_entropy else squared(x, half=False)


def _places(model: Model, rows: Indices) -> Array:
    examples = model.examples
    return examples.true_probabilities(rows) if examples.has_cross_entropy else examples.errors[rows]


def _dots(model: Model, plot: Plot) -> None:
    """Dots that would fall within two pixels of each other are drawn once, so a million cost what a thousand do."""
    examples, id = model.examples, model.id("dots")
    heights = np.linspace(plot.y.low, plot.y.high, int(plot.y.length / 2) + 2)
    edges = np.sort(np.concatenate((heights, _heights(model, plot.xs(0.5))))) / model.scale
    few = examples.count <= 30
    drawn = []
    for group, (_, hue, marker) in zip(examples.groups, group_styles(model), strict=True):
        rows = model.unmasked(group.thinned(edges) if examples.count > 500 else group.rows, dots=True)
        x, y = _places(model, rows), model.losses(rows)
        plot.dots(id, x, y, hue if few else hue.faint(0.6), size=1.2 if few else 0.79, marker=marker)
        drawn.append(rows)
    rows = np.concatenate(drawn)
    x, y = _places(model, rows), model.losses(rows)
    beyond = (y > plot.y.high) & (plot.x.low <= x) & (x <= plot.x.high)
    if beyond.any() and model.sheet.shows(id):
        highest = int(np.where(beyond, y, 0).argmax())
        plot.point(id, x[highest], y[highest], model.hue)
    inside = (plot.x.low <= x) & (x <= plot.x.high) & (y >= plot.y.low)
    rows, x, y = rows[inside], x[inside], y[inside]
    actions = Actions(click=lambda at: model.select(rows[at.item]), tip=lambda at: model.tip(rows[at.item]))
    plot.grab_points(id, "Examples on the curve", x, y, actions)


def _mark_selected(model: Model, plot: Plot) -> None:
    row, id = model.selected, model.id("dots")
    if not model.sheet.shows(id, *model.dot_ids(row)):
        return
    x, y = float(_places(model, np.array(row))), float(model.losses(row))
    label = say(f"{'example' if model.editable else 'row'} {{example}}: {{{model.id('selected_loss')}}}")
    if not model.editable:
        plot.point(id, x, y, Hue.TEXT, size=1.4, hollow=True, label=label)
        return
    column = int(model.examples.truth[row])
    drag = Actions(drag=lambda at: edits.with_probability(model.state, model.key, row, column, at.x), axes="x")
    plot.handle(model.id("true_probability"), "The true class's probability", x, y, model.hue, drag, label=label)
