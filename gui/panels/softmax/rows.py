"""The rows that the columns share: their height, and where a bar, its handle and its numbers go."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.numbers import format_entry, parse_number
from core.panels.softmax.stages import Stages
from core.panels.softmax.state import Softmax
from core.readings import MASK
from core.state.params import Patch
from gui.panels.softmax.masks import visible
from gui.plot import Actions, At, Axis, Box, Entry, Hue, Phrase, Plot, Sheet, plain, say
from gui.plot.fonts import Font, text_width

LEAST_ROW, FAIR_ROW, BEST_ROW = 1.6, 2.7, 6.0
"""Heights in ems."""

HEADING, _CAPTION, _TICKS = 2.6, 1.4, 1.2
"""What a column's frame takes besides its rows, in the height of small text."""

FURNITURE = HEADING + _CAPTION + _TICKS


@dataclass(frozen=True)
class Rows:
    """The classes in sight, in columns `room` pixels high. As room runs out, ticks go first and then captions."""

    sheet: Sheet
    stages: Stages
    indices: range
    room: float

    def _height_beside(self, furniture: float) -> float:
        return max((self.room - furniture * self.sheet.theme.small) / len(self.indices), 1)

    @cached_property
    def ticked(self) -> bool:
        return self.room > 18 * self.sheet.em or self._height_beside(FURNITURE) >= FAIR_ROW * self.sheet.em

    @cached_property
    def captioned(self) -> bool:
        return self.ticked or self._height_beside(HEADING + _CAPTION) >= 1.9 * self.sheet.em

    @cached_property
    def height(self) -> float:
        return self._height_beside(HEADING + _CAPTION * self.captioned + _TICKS * self.ticked)

    @cached_property
    def tall(self) -> bool:
        """Whether there is room for a line of text over the bar and another under it."""
        return self.height >= 4.3 * self.sheet.theme.small

    def stacks_in(self, box: Box) -> bool:
        """Whether numbers stand over their bars. Otherwise they have a gutter on the left."""
        return self.tall or (self.height >= FAIR_ROW * self.sheet.em and box.width < 15 * self.sheet.em)

    def showing(self, *ids: str) -> list[int]:
        """The classes in sight for which none of `ids` is masked."""
        shown = visible(self.sheet, self.stages.state.count, *ids)
        return [int(index) for index in shown[(shown >= self.indices.start) & (shown < self.indices.stop)]]

    def ems(self, count: float) -> float:
        """A length down the page, in rows."""
        return count * self.sheet.em / self.height


class Editing(NamedTuple):
    """How one of `values` is dragged or typed. `tips` are the lines to show for a class, by its number."""

    name: str
    state: Softmax
    values: Array
    edit: Callable[[Softmax, int, float], Patch]
    tips: Callable[[int], list[str]]
    beyond: bool = False

    def actions(self, classes: list[int]) -> Actions:
        def entry(at: At) -> Entry:
            index = classes[at.item]
            return Entry(
                format_entry(self.values[index]), lambda text: self.edit(self.state, index, parse_number(text))
            )

        return Actions(
            drag=lambda at: self.edit(self.state, classes[at.item], at.x),
            axes="x",
            beyond=self.beyond,
            entry=entry,
            tip=lambda at: [*map(say, self.tips(classes[at.item] + 1)), "Drag, or double-click to type"],
        )


class Column:
    """One list readout, `id`, as a bar for each of the classes `shown`."""

    def __init__(self, rows: Rows, box: Box, id: str, shown: list[int], heading: Phrase, x: Axis, hue: Hue) -> None:
        self.rows, self.id, self.shown, self.hue = rows, id, shown, hue
        self.stacked = rows.stacks_in(box)
        sheet = rows.sheet
        margin = 0.8 * sheet.em
        if not self.stacked:
            font = Font(sheet.theme.small, bold=True)
            widths = [text_width(sheet.readings.text(f"{id}.{index + 1}"), font) for index in shown]
            margin = min(max([3 * sheet.theme.small, *widths]) + sheet.em, 0.8 * box.width)
        x = x._replace(grid=False, ticks=x.ticks if rows.ticked else (), label=x.label if rows.captioned else "")
        y = Axis(rows.indices.stop - 0.5, rows.indices.start - 0.5, heading, ticks=(), grid=False, holds=False)
        self.plot: Plot = sheet.plot(f"{id}_plot", box, x, y, margin=margin)
        self.half = max(rows.ems(0.62), min(0.12, rows.ems(1.1))) if rows.tall else rows.ems(0.45)
        """Half a bar's thickness, in rows."""

    def tracks(self) -> None:
        """A groove that says the bar can be dragged."""
        x, at, half = self.plot.x, np.array(self.rows.indices), self.rows.ems(0.16)
        self.plot.rects("tracks", x.low, at - half, x.high, at + half, Hue.GRID)

    def bars(self, values: Array, strength: float) -> None:
        plot, at, reach = self.plot, np.array(self.rows.indices), self.half + self.rows.ems(0.1)
        shown, half = np.array(self.shown, dtype=int), self.half
        # A tint is translucent, and the groove must not show through it.
        plot.rects(self.id, 0, shown - half, values[shown], shown + half, Hue.PAPER)
        plot.bars(self.id, shown, values[shown], self.hue.faint(strength), thickness=2 * half, sideways=True)
        plot.segments("tracks", 0, at - reach, 0, at + reach, Hue.BORDER, width=0.35)
        for index in self.rows.indices:
            if index not in self.shown:
                self.number(index, (plot.x.low + plot.x.high) / 2, plain(MASK, self.hue, bold=True))

    def value(self, index: int) -> Phrase:
        return say(f"**{{{self.id}.{index + 1}}}**", self.hue)

    def _within(self, x: float) -> float:
        return min(max(x, self.plot.x.low), self.plot.x.high)

    def number(self, index: int, x: float, text: Phrase | None = None) -> None:
        plot, text = self.plot, text or self.value(index)
        if self.stacked:
            plot.text("numbers", self._within(x), index - self.half - self.rows.ems(0.12), text, align=(0.5, 1))
        else:
            gutter = plot.x.value(plot.frame.left - 0.85 * self.rows.sheet.em)
            plot.text("numbers", gutter, index, text, align=(1, 0.5))

    def under(self, id: str, index: int, x: float, text: Phrase, drop: float = 0.18) -> None:
        self.plot.text(id, self._within(x), index + self.half + self.rows.ems(drop), text, align=(0.5, 0))

    def beyond(self, values: Array) -> None:
        """An arrowhead on each bar that runs off the scale."""
        x, shown = self.plot.x, np.array(self.shown, dtype=int)
        for edge, marker, off in ((x.high, "right", values[shown] > x.high), (x.low, "left", values[shown] < x.low)):
            if off.any():
                self.plot.dots(self.id, edge, shown[off], self.hue, size=2.3, marker=marker)

    def handles(self, editing: Editing) -> None:
        """One at the end of each bar. The whole track responds too."""
        plot, shown, classes = self.plot, np.array(self.shown), editing.state.classes
        ends = np.clip(editing.values[self.shown], plot.x.low, plot.x.high)
        for index, end in zip(self.shown, ends.tolist(), strict=True):
            name = f"{editing.name} of {classes[index]}"
            plot.handle(f"{self.id}.{index + 1}", name, end, index, self.hue, editing.actions([index]))
        track = plot.x.low, shown - self.half, plot.x.high, shown + self.half
        plot.grab_rects(self.id, editing.name, *track, editing.actions(self.shown), anchors=(ends, shown))
