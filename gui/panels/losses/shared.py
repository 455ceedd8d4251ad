"""What the regression and classification pictures share: curves, marked points, slopes and pins."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.panels.losses.curves import Curve, from_axis, to_axis
from core.panels.losses.state import MOST_PINS, Losses
from core.state.params import Patch
from gui.plot import DASHED, DOTTED, SOLID, Actions, Axis, Box, Hue, Plot, Sheet, plain, say

_STYLES = {
    "squared": (Hue.BLUE, SOLID, "circle"),
    "absolute": (Hue.ORANGE, DASHED, "square"),
    "huber": (Hue.GREEN, SOLID, "diamond"),
    "bce": (Hue.BLUE, SOLID, "circle"),
    "linear": (Hue.ORANGE, DASHED, "square"),
    "zero_one": (Hue.PURPLE, DOTTED, "up"),
    "brier": (Hue.GREEN, SOLID, "diamond"),
}
HUES = {f"{name}{part}": style[0] for name, style in _STYLES.items() for part in ("", "_slope")}


def marked_key(state: Losses) -> str:
    return "error" if state.is_regression else "probability"


def marked_value(state: Losses) -> float:
    return state.error if state.is_regression else state.probability


def pins_key(state: Losses) -> str:
    return "pinned_errors" if state.is_regression else "pinned_probabilities"


def _pins(state: Losses) -> Array:
    return state.pinned_errors if state.is_regression else state.pinned_probabilities


def pin(state: Losses, value: float) -> Patch:
    """The oldest pin makes way when the table is full."""
    others = [old for old in _pins(state) if old != value]
    return {f"losses.{pins_key(state)}": [*others, value][-MOST_PINS:]}


def boxes(sheet: Sheet, state: Losses, curves: Mapping[str, Curve]) -> tuple[Box, Box | None]:
    """Room for the losses and for their slopes, once the table of pins has had its own."""
    room = sheet.box
    if len(_pins(state)) and sheet.shows("pins"):
        strip, room = room.cut_bottom(min((len(_pins(state)) + 1.3) * sheet.row_height, room.height / 2))
        _pin_table(sheet, strip.cut_top(0.3 * sheet.row_height)[1], state, curves)
    if not state.slopes:
        return room, None
    losses, slopes = room.split(3, 2, gap=0.6 * sheet.em, wide=1.5)
    return losses, slopes


def _pin_table(sheet: Sheet, box: Box, state: Losses, curves: Mapping[str, Curve]) -> None:
    pins = np.sort(_pins(state))
    header = [plain(marked_key(state).capitalize()), *(plain(c.label, HUES[name]) for name, c in curves.items())]
    rows = [
        [
            plain(sheet.number("pins", value)),
            *(
                plain(sheet.number(name, float(curve.loss(to_axis(state, value)))), HUES[name])
                for name, curve in curves.items()
            ),
        ]
        for value in pins
    ]
    table = sheet.table("pins", box, [header, *rows])
    tops = box.top + sheet.row_height * np.arange(1, len(pins) + 1)
    actions = Actions(
        click=lambda at: {f"losses.{marked_key(state)}": pins[at.item]},
        remove=lambda at: {f"losses.{pins_key(state)}": np.delete(pins, at.item)},
        tip=lambda _: ["Click to go there, right-click to unpin"],
    )
    table.grab_rects("pins", "Pinned points", box.left, tops, box.right, tops + sheet.row_height, actions)


def draw_losses(
    plot: Plot, state: Losses, curves: Mapping[str, Curve], corners: ArrayLike, label_at: Mapping[str, float]
) -> None:
    plot.grab_background("pin", "Pin a point", Actions(click=lambda at: pin(state, from_axis(state, at.x))))
    plot.vline("pins", to_axis(state, _pins(state)), Hue.BORDER, dash=DOTTED)
    for name, curve in curves.items():
        hue, dash, _ = _STYLES[name]
        plot.graph(
            f"{name}_curve", curve.loss, hue, through=corners, dash=dash,
            label=curve.label, label_at=label_at[name], name=plain(curve.label, shows=(name,)),
        )  # fmt: skip


def mark_point(sheet: Sheet, plot: Plot, state: Losses, curves: Mapping[str, Curve], label: str) -> None:
    """The handle on the axis, and each curve's value and tangent above it."""
    key, x = marked_key(state), float(to_axis(state, marked_value(state)))
    if not sheet.shows(key):
        return
    plot.vline(key, x, Hue.MUTED)
    for name, curve in curves.items():
        hue, _, marker = _STYLES[name]
        height, slope = float(curve.loss(x)), sheet.readings.value(f"{name}_slope")
        if state.tangents and slope is not None and math.isfinite(height + slope + x) and sheet.shows(name):
            reach = (plot.x.high - plot.x.low) / 6
            along = np.linspace(x - reach, x + reach, 200 if state.log_axis else 2)
            plot.curve(f"{name}_slope", along, height + slope * (along - x), hue.faint(0.6), width=0.55)
        plot.point(name, x, height, hue, marker=marker, label=say(f"{{{name}}}", hue))
    drag = Actions(drag=lambda at: {f"losses.{key}": from_axis(state, at.x)}, axes="x")
    plot.grab_rects(f"{key}.line", f"The {key}", x, plot.y.low, x, plot.y.high, drag, reach=0.6 * sheet.em)
    plot.handle(key, f"The {key}", x, plot.y.low, Hue.TEXT, drag, label=say(label))


def draw_slopes(
    sheet: Sheet, box: Box, state: Losses, curves: Mapping[str, Curve], x: Axis, y: Axis, jump: float
) -> Plot:
    """Slopes may jump at `jump`, so no line is drawn across it."""
    plot = sheet.plot("slope_plot", box, x, y, zoom="x", zoom_id="loss_plot", margin=3.2 * sheet.theme.small)
    near = 1e-9 * (plot.x.high - plot.x.low)
    along = plot.xs(through=(-state.delta, state.delta, jump - near, jump, jump + near))
    for name, curve in curves.items():
        hue, dash, _ = _STYLES[name]
        broken = np.where((along == jump) & (name in ("absolute", "zero_one")), np.nan, curve.slope(along))
        hover = plain(curve.label, shows=(f"{name}_slope",))
        plot.curve(f"{name}_slope_curve", along, broken, hue, dash=dash, name=hover)
    return plot


def mark_slopes(sheet: Sheet, plot: Plot, state: Losses, curves: Mapping[str, Curve]) -> None:
    key, x = marked_key(state), float(to_axis(state, marked_value(state)))
    if sheet.shows(key):
        plot.vline(key, x, Hue.MUTED)
        for name in curves:
            hue, _, marker = _STYLES[name]
            if (slope := sheet.readings.value(f"{name}_slope")) is not None:
                plot.point(f"{name}_slope", x, slope, hue, marker=marker, label=say(f"{{{name}_slope}}", hue))
