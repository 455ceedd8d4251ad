"""Pinned points: their marks on the curves and their table."""

import numpy as np

from core.arrays import Array
from core.panels.losses.curves import chosen_curves, from_axis, to_axis
from core.panels.losses.state import MOST_PINS, Losses
from core.state.params import Patch
from gui.panels.losses.style import HUES
from gui.plot import DOTTED, Actions, Box, Hue, Plot, Sheet, plain


def pinned(state: Losses, value: float) -> Patch:
    """The oldest pin makes way when the table is full."""
    others = [old for old in state.pins if old != value]
    return with_pins(state, [*others, value][-MOST_PINS:])


def with_pins(state: Losses, pins: list[float] | Array) -> Patch:
    return {"losses.pinned_errors" if state.is_regression else "losses.pinned_probabilities": pins}


def draw_table(sheet: Sheet, state: Losses, room: Box) -> Box:
    """Beside the plots if they can spare the width, and otherwise under them. Returns the room that is left."""
    pins, curves = np.sort(state.pins), chosen_curves(state, sheet.display)
    if not (len(pins) and sheet.shows("pins")):
        return room
    width, step = 8.2 * sheet.theme.small * (len(curves) + 1), sheet.row_height
    if room.width - width >= (2.2 if state.slopes else 1.1) * room.height:
        room, box = room.cut_left(room.width - width)
    else:
        box, room = room.cut_bottom(min((len(pins) + 1.3) * step, room.height / 2))
    box = box.cut_top(0.3 * step)[1]

    rows = [[plain(state.marked_key.capitalize()), *(plain(c.label, HUES[name]) for name, c in curves.items())]]
    for value in pins:
        cells = (plain(sheet.number(name, float(curve.loss(value))), HUES[name]) for name, curve in curves.items())
        rows.append([plain(sheet.number("pins", value)), *cells])
    actions = Actions(
        click=lambda at: {f"losses.{state.marked_key}": pins[at.item]},
        remove=lambda at: with_pins(state, np.delete(pins, at.item)),
        tip=lambda _: ["Click to go there, right-click to unpin"],
    )
    tops = box.top + step * np.arange(1, len(pins) + 1)
    sheet.table("pins", box, rows).grab_rects("pins", "Pinned points", box.left, tops, box.right, tops + step, actions)
    return room


def draw_marks(sheet: Sheet, plot: Plot, state: Losses) -> None:
    plot.grab_background("pin", "Pin a point", Actions(click=lambda at: pinned(state, from_axis(state, at.x))))
    if len(state.pins):
        x = to_axis(state, state.pins)
        plot.vline("pins", x, Hue.BORDER, width=0.35, dash=DOTTED)
        for name, curve in chosen_curves(state, sheet.display).items():
            if sheet.shows(name):
                plot.dots("pins", x, curve.loss(state.pins), HUES[name], size=0.9, hollow=True)
