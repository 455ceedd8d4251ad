"""From a scene to a finished sheet: the figure, with the ghost and the ink that any figure can carry."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from core.panels import PANELS
from core.readings import Readings
from core.state.scene import Scene
from gui.plot.fonts import Font
from gui.plot.prose import plain, set_lines
from gui.plot.shapes import Dots, Envelope, Lines, Rects, Shape
from gui.plot.sheet import Layout, Sheet
from gui.theme import Hue, Theme

_GHOST_STRENGTH = 0.38


class Look(NamedTuple):
    """The preferences that change a picture."""

    theme: Theme = Theme()
    notation: str = "y/p"


class Figure(NamedTuple):
    """A panel's picture. `hues` gives the colour of each readout wherever text quotes it."""

    panel: str
    draw: Callable[[Sheet, Any], None]
    hues: Mapping[str, Hue]


def compose(figure: Figure, scene: Scene, size: tuple[int, int], look: Look, held: Layout | None = None) -> Sheet:
    ghost, slow = dict(scene.view.ghost).get(figure.panel), PANELS[figure.panel].slow

    def drawn(scene: Scene, held: Layout | None) -> Sheet:
        sheet = Sheet(size, Readings(scene, figure.panel, look.notation), look.theme, figure.hues, held)
        if ghost:
            strip, sheet.box = sheet.box.cut_bottom(sheet.row_height)
            sheet.area("ghost", strip)
        figure.draw(sheet, scene[figure.panel])
        return _without_cycles(sheet)

    sheet = drawn(scene, held)
    if ghost and (slow is None or slow.is_ready(ghost)):
        _add_ghost(sheet, drawn(scene.replaced(**{figure.panel: ghost}), replace(sheet.layout, firm=True)))
    for plot in sheet.plots:
        for stroke in scene.view.ink:
            if stroke.plot == plot.id:
                points = np.column_stack((plot.x.pixels(stroke.points[:, 0]), plot.y.pixels(stroke.points[:, 1])))
                pen = look.theme.solid(Hue.RED), look.theme.line
                plot.on_top.append(Lines(points.tobytes(), True, *pen, (), plot.box))
    sheet.finish()
    return sheet


def _without_cycles(draft: Sheet) -> Sheet:
    """A figure's functions refer to the sheet and the plots that hold them. A copy holds them instead.

    So a frame is freed as soon as the next replaces it, and a drag needs no garbage collection.
    """
    sheet = copy(draft)
    sheet.plots = [copy(plot) for plot in draft.plots]
    for plot in draft.plots:
        plot.targets, plot.series = [], []
    return sheet


def _add_ghost(sheet: Sheet, ghost: Sheet) -> None:
    before = {plot.id: plot for plot in ghost.plots if plot.id in ghost.layout.frames}
    for plot in sheet.plots:
        old = before.get(plot.id)
        if old and (old.x.axis.label, old.y.axis.label) == (plot.x.axis.label, plot.y.axis.label):
            current = set(plot.marks)
            faded = [_faded(mark, sheet.theme) for mark in old.marks if mark not in current]
            # Outlines go on top, or a taller bar would hide its ghost.
            plot.marks[:0] = [mark for mark in faded if mark and not isinstance(mark, Rects)]
            plot.marks += [mark for mark in faded if isinstance(mark, Rects)]
    changes = [
        f"{ghost.readings.readout(item).label} {was}"
        for item in list(ghost.readings.quoted)
        if (was := ghost.readings.text(item, with_unit=True)) != _text_if_quoted(sheet.readings, item)
        and isinstance(ghost.readings.value(item), int | float)
    ]
    caption = plain("Pinned: " + (" · ".join(changes) or "the same numbers"), Hue.MUTED)
    strip = sheet.plots[0]
    block = set_lines((sheet.typist.runs(caption, Font(sheet.theme.small)),), strip.box.width)
    strip.on_top += block.shapes(strip.box.left, strip.box.bottom - block.height)


def _text_if_quoted(readings: Readings, item: str) -> str | None:
    return readings.text(item, with_unit=True) if item in readings.quoted else None


def _faded(mark: Shape, theme: Theme) -> Shape | None:
    def mixed(argb: int) -> int:
        pairs = zip(argb.to_bytes(4)[1:], theme.solid(Hue.PAPER).to_bytes(4)[1:], strict=True)
        return int.from_bytes([255, *(round(paper + (ink - paper) * _GHOST_STRENGTH) for ink, paper in pairs)])

    if isinstance(mark, Lines):
        return mark._replace(color=mixed(mark.color))
    if isinstance(mark, Dots):
        return mark._replace(fill=mixed(mark.fill), edge=mark.edge and mixed(mark.edge))
    if isinstance(mark, Envelope):
        return mark._replace(fill=mixed(mark.fill))
    if isinstance(mark, Rects):
        return mark._replace(fill=0, edge=theme.solid(Hue.MUTED), width=max(theme.line / 3, 1))
    return None
