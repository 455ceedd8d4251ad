"""What the regression and classification pictures share: the plot of losses and the plot of slopes."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from core.panels.losses.curves import Curve, chosen_curves, from_axis, to_axis
from core.panels.losses.state import Losses
from gui.panels.losses import pins, tags
from gui.panels.losses.style import STYLES
from gui.panels.losses.tags import Tag
from gui.plot import Actions, Axis, Box, Hue, Plot, Sheet, plain, say
from gui.plot.prose import Label


def _curves(sheet: Sheet, state: Losses) -> dict[str, Curve]:
    chosen = chosen_curves(state, sheet.display, state.on_logits)
    return {name: chosen[name] for name in STYLES if name in chosen}


def _margin(sheet: Sheet, state: Losses) -> float:
    """The same for both plots, so that they line up. Wider where ticks may need an exponent."""
    wide = state.log_axis or sheet.readings.scene.view.zoom_of("losses.loss_plot")
    huge = state.is_regression and max(abs(state.error), state.delta) > 1e4
    return (5 if wide or huge else 3.2) * sheet.theme.small


def loss_plot(sheet: Sheet, state: Losses, x: Axis, y: Axis) -> tuple[Plot, Box | None]:
    """The empty plot, and the room for the slopes."""
    room, slope_box = pins.draw_table(sheet, state, sheet.box), None
    if state.slopes:
        room, slope_box = room.split(3, 2.2, gap=0.6 * sheet.em, wide=1.5)
    return sheet.plot("loss_plot", room, x, y, zoom="xy", margin=_margin(sheet, state)), slope_box


def draw_losses(
    sheet: Sheet, plot: Plot, state: Losses, corners: ArrayLike, labels: Mapping[str, tuple[Label, float]]
) -> None:
    """`labels` gives each curve's label, and how far along the curve it stands."""
    for name, curve in _curves(sheet, state).items():
        (hue, dash, _, width), (label, label_at) = STYLES[name], labels[name]
        plot.graph(
            f"{name}_curve", curve.loss, hue, through=corners, width=width, dash=dash,
            label=label, label_at=label_at, name=plain(curve.label, shows=(name,)),
        )  # fmt: skip
    pins.draw_marks(sheet, plot, state)


def mark_point(sheet: Sheet, plot: Plot, state: Losses, label: str) -> None:
    """The handle on the axis, and each curve's value and tangent above it."""
    if not sheet.shows(key := state.marked_key):
        return
    x, drag = _draw_line(sheet, plot, state)
    for name in _curves(sheet, state) if state.tangents else ():
        if sheet.shows(name):
            _draw_tangent(sheet, plot, name, x)
    values = _draw_points(sheet, plot, state, x, "")
    in_view = plot.x.low <= x <= plot.x.high
    if in_view:
        # Tags would hide the tangents, and the formula gives the same values.
        own = Tag(key, plot.y.low, say(label), Hue.TEXT)
        tags.draw(sheet, plot, x, [own] if state.tangents else [*values, own])
    plot.handle(key, f"The {key}", x, plot.y.low, Hue.TEXT, drag, label="" if in_view else say(label))


def _draw_line(sheet: Sheet, plot: Plot, state: Losses) -> tuple[float, Actions]:
    """The line through the marked point, which can be dragged anywhere along its length."""
    key = state.marked_key
    x = float(to_axis(state, getattr(state, key)))
    drag = Actions(drag=lambda at: {f"losses.{key}": from_axis(state, at.x)}, axes="x")
    plot.vline(key, x, Hue.MUTED)
    id = f"{key}.{plot.id.rpartition('.')[2]}"
    plot.grab_rects(id, f"The {key}", x, plot.y.low, x, plot.y.high, drag, reach=0.6 * sheet.em)
    return x, drag


def _draw_tangent(sheet: Sheet, plot: Plot, name: str, x: float) -> None:
    """With a dot at each end, which shows it even where the curve is straight."""
    height, slope = sheet.readings.value(name), sheet.readings.value(f"{name}_slope")
    if slope is not None and math.isfinite(height + slope + x):
        reach, hue = (plot.x.high - plot.x.low) / 9, STYLES[name].hue
        steps = np.linspace(-reach, reach, 200 if plot.y.axis.log else 2)
        with np.errstate(over="ignore"):
            along, heights = x + steps, height + slope * steps
        plot.curve(f"{name}_slope", along, heights, hue, width=0.5)
        plot.dots(f"{name}_slope", along[[0, -1]], heights[[0, -1]], hue, size=0.6)


def _draw_points(sheet: Sheet, plot: Plot, state: Losses, x: float, part: str) -> list[Tag]:
    """Returns a tag for each point in view. The others become arrows, which carry their own numbers."""
    in_view = []
    for name in _curves(sheet, state):
        id, style = name + part, STYLES[name]
        if sheet.shows(id) and (y := sheet.readings.value(id)) is not None:
            plot.point(id, x, y, style.hue, marker=style.marker)
            if plot.frame.grown(1).contains(plot.x.pixel(x), plot.y.pixel(y)):
                in_view.append(Tag(id, y, say(f"{{{id}}}"), style.hue))
    return in_view


def draw_slopes(sheet: Sheet, box: Box, state: Losses, x: Axis, y: Axis, jump: float) -> Plot:
    """Slopes may jump at `jump`, so no line is drawn across it."""
    plot = sheet.plot("slope_plot", box, x, y, zoom="x", zoom_id="loss_plot", margin=_margin(sheet, state))
    near = 1e-9 * (plot.x.high - plot.x.low)
    along = plot.xs(through=(jump - near, jump, jump + near))
    for name, curve in _curves(sheet, state).items():
        hue, dash, _, width = STYLES[name]
        broken = np.where((along == jump) & (name in ("absolute", "zero_one")), np.nan, curve.slope(along))
        hover = plain(curve.label, shows=(f"{name}_slope",))
        plot.curve(f"{name}_slope_curve", along, broken, hue, width=width, dash=dash, name=hover)
    return plot


def mark_slopes(sheet: Sheet, plot: Plot, state: Losses) -> None:
    if sheet.shows(state.marked_key):
        x, _ = _draw_line(sheet, plot, state)
        tags.draw(sheet, plot, x, _draw_points(sheet, plot, state, x, "_slope"), raised=state.on_logits)
