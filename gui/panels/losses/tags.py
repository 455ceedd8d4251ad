"""The values on the marked line, as tags that keep their order and so do not jump about during a drag."""

from collections.abc import Sequence
from typing import NamedTuple

from gui.plot import Hue, Phrase, Plot, Sheet
from gui.plot.fonts import Font


class Tag(NamedTuple):
    id: str
    y: float
    label: Phrase
    hue: Hue


def draw(sheet: Sheet, plot: Plot, x: float, tags: Sequence[Tag], raised: bool = False) -> None:
    """Beside the line, on the right if there is room. `raised` tags clear a level curve."""
    if not tags:
        return
    frame, across, font = plot.frame, plot.x.pixel(x), Font(sheet.theme.small, bold=True)
    tags = sorted(tags, key=lambda tag: -tag.y)
    widths = [sheet.typist.line(tag.label, font).width + 0.7 * font.size for tag in tags]
    height, gap = 1.35 * font.size, 0.8 * sheet.em
    side = 1 if across + gap + max(widths) <= frame.right else -1
    wanted = [plot.y.pixel(tag.y) - 0.75 * height * raised for tag in tags]
    levels = spread(wanted, height + 2, frame.top + height / 2, frame.bottom - height / 2 - 2)
    for tag, width, level in zip(tags, widths, levels, strict=True):
        left, middle, right = (plot.x.value(across + side * (gap + part * width)) for part in (0, 0.5, 1))
        top, centre, bottom = (plot.y.value(level + part * height) for part in (-0.5, 0, 0.5))
        plot.rects(tag.id, left, top, right, bottom, Hue.PAPER, edge=tag.hue, width=0.3, radius=0.35 * font.size)
        plot.text(tag.id, middle, centre, tag.label, tag.hue, font=font)


def spread(wanted: Sequence[float], pitch: float, first: float, last: float) -> list[float]:
    """Rising places from `first` to `last`, at least `pitch` apart, each crowd centred on what it wanted."""
    crowds: list[list[float]] = []

    def start(crowd: list[float]) -> float:
        extent = pitch * (len(crowd) - 1)
        return max(min(sum(crowd) / len(crowd) - extent / 2, last - extent), first)

    for place in wanted:
        crowd = [place]
        while crowds and start(crowds[-1]) + pitch * len(crowds[-1]) > start(crowd):
            crowd = crowds.pop() + crowd
        crowds.append(crowd)
    return [start(crowd) + pitch * rank for crowd in crowds for rank in range(len(crowd))]
