"""A plot's furniture: margins, title, grid, ticks and axis names."""

from functools import lru_cache
from typing import NamedTuple

from gui.plot.axis import Axis, Scale, ticks_for
from gui.plot.box import Box
from gui.plot.fonts import Font, elided, text_width
from gui.plot.prose import Block, Run, Typist, set_lines
from gui.plot.shapes import Rects, Shape, Text
from gui.theme import Hue, Theme


class Frame(NamedTuple):
    """The part of a plot's box that the data fills, and the axes along it."""

    box: Box
    x: Axis
    y: Axis

    def scales(self) -> tuple[Scale, Scale]:
        return Scale(self.x, self.box.left, self.box.right), Scale(self.y, self.box.bottom, self.box.top)


def inner_box(box: Box, x: Axis, y: Axis, theme: Theme, margin: float | None) -> Box:
    size, font = theme.small, Font(theme.small)
    top = box.top + size * (2.0 if y.label else 0.7)
    bottom = box.bottom - size * ((0.6 if x.ticks == () else 1.8) + (1.4 if x.label else 0))
    widths = [text_width(text, font) for _, text in ticks_for(y, bottom - top, font, False)]
    if margin is None:
        margin = min(max(2.2 * size, *widths) + 0.7 * size, box.width / 3) if widths else 0.8 * size
    elif widths and y.ticks is None:
        margin = max(margin, min(max(widths) + 0.6 * size, box.width / 3))  # a number matters more than alignment
    left, top = round(box.left + margin), round(top)
    return Box(left, top, max(round(box.right - 0.9 * size), left + 2), max(round(bottom), top + 2))


def axis_name(axis: Axis, typist: Typist, width: float, heading: bool) -> Block | None:
    if not axis.label:
        return None
    font = Font(typist.theme.small)
    runs = typist.runs(axis.label, font._replace(bold=heading), Hue.TEXT if heading else Hue.MUTED)
    if unit := axis.shown_unit()[1]:
        runs += (Run(f" ({unit})", font, typist.theme.solid(Hue.MUTED)),)
    return set_lines((runs,), width - 0.4 * font.size)


@lru_cache(maxsize=64)
def furniture(box: Box, frame: Frame, x_name: Block | None, y_name: Block | None, theme: Theme) -> tuple[Shape, ...]:
    """The vertical axis is named above the plot, where it reads as a heading and costs no width."""
    inner, size, font = frame.box, theme.small, Font(theme.small)
    x, y = frame.scales()
    hair, ink = max(round(theme.line / 3.5), 1), theme.solid(Hue.MUTED)
    grid: list[Box] = []
    rules = [Box(inner.left, inner.bottom, inner.right, inner.bottom + hair)]
    texts: list[Shape] = []
    for value, text in ticks_for(frame.x, inner.width, font, True):
        at, width = round(x.pixel(value)), text_width(text, font)
        left = max(min(at - width / 2, box.right - width - 1), box.left)
        texts.append(Text(left, inner.bottom + round(1.5 * size), text, font, ink))
        if frame.x.grid:
            (rules if value == 0 else grid).append(Box(at, inner.top, at + hair, inner.bottom))
    for value, text in ticks_for(frame.y, inner.height, font, False):
        at, text = round(y.pixel(value)), elided(text, font, inner.left - box.left - 0.5 * size)
        texts.append(Text(inner.left - 0.5 * size - text_width(text, font), at + round(0.36 * size), text, font, ink))
        if frame.y.grid:
            (rules if value == 0 else grid).append(Box(inner.left, at, inner.right, at + hair))
    if x_name:
        left = min(inner.center[0] - x_name.width / 2, box.right - x_name.width)
        texts += x_name.shapes(max(left, box.left), box.bottom - x_name.height - 1)
    if y_name:
        texts += y_name.shapes(box.left + 0.2 * size, box.top + max(1.35 * size - y_name.height, 0))
    lines = [Rects.one(line, theme.solid(Hue.GRID)) for line in grid]
    return (*lines, *(Rects.one(line, theme.solid(Hue.BORDER)) for line in rules), *texts)
