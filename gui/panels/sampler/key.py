"""The heading of the wave plot, with a swatch for each layer. Waves cross too often to be labelled in place."""

from collections.abc import Sequence
from typing import NamedTuple

from gui.plot import SOLID, Box, Hue, Phrase, Sheet, plain
from gui.plot.fonts import Font
from gui.plot.plot import Dash


class Swatch(NamedTuple):
    """A line or, with no `width`, a dot."""

    id: str
    name: Phrase
    color: Hue
    width: float = 0
    dash: Dash = SOLID
    hollow: bool = False


def draw(sheet: Sheet, box: Box, heading: str, swatches: Sequence[Swatch]) -> Box:
    """Takes rows from the top of `box`, and returns the rest."""
    size = sheet.theme.small
    font, pitch, gap = Font(size, bold=True), round(1.3 * size), 0.7 * size

    def text_width(name: Phrase) -> float:
        return sheet.typist.line(name, font).width

    def mark_width(swatch: Swatch) -> float:
        return (1.6 if swatch.width else 0.9) * size

    rows: list[list[tuple[float, Swatch]]] = [[]]
    ends = [box.left + text_width(plain(heading))]
    for swatch in (swatch for swatch in swatches if sheet.shows(swatch.id)):
        width = gap + mark_width(swatch) + text_width(swatch.name)
        if ends[-1] + width > box.right - gap:
            rows.append([])
            ends.append(box.left - gap)
        rows[-1].append((ends[-1] + gap, swatch))
        ends[-1] += width
    strip, rest = box.cut_top(min(len(rows) * pitch, box.height / 2))
    area = sheet.area("key", strip)
    area.text("key", box.left + 0.2 * size, strip.top + pitch / 2, heading, align=(0, 0.5), font=font)
    for number, (row, end) in enumerate(zip(rows, ends, strict=True)):
        y, shift = strip.top + (number + 0.5) * pitch, max(box.right - gap - end, 0)
        for left, swatch in row:
            x = left + shift
            if swatch.width:
                area.segments("key", x, y, x + 1.3 * size, y, swatch.color, width=swatch.width, dash=swatch.dash)
            else:
                area.dots("key", x + 0.3 * size, y, swatch.color, size=0.85, hollow=swatch.hollow)
            area.text("key", x + mark_width(swatch), y, swatch.name, swatch.color, align=(0, 0.5), font=font)
    area.series.clear()
    return rest
