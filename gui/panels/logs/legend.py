"""The list of runs under the plot. A click switches one off or on."""

import math

import numpy as np

from core.panels.logs.chart import Chart
from core.panels.logs.state import Logs
from core.state.params import Patch
from gui.panels.logs.styles import is_numbered, run_dash, run_hue, shortened
from gui.plot import Actions, At, Box, Hue, Sheet

_MOST_OF_THE_PAGE = 0.3


def draw_legend(sheet: Sheet, state: Logs, chart: Chart) -> Box:
    """Returns the room that is left."""
    if len(chart.names) < 2 or not sheet.shows("legend"):
        return sheet.box
    size, step = sheet.theme.small, sheet.row_height
    names = [f"{number}  {name}" if is_numbered(chart) else name for number, name in enumerate(chart.names, 1)]
    most_rows = max(int(_MOST_OF_THE_PAGE * sheet.box.height / step), 1)
    roomy = int(sheet.box.width / ((0.56 * max(map(len, names)) + 3.5) * size))
    columns = max(min(max(roomy, math.ceil(len(names) / most_rows)), int(sheet.box.width / (10 * size))), 1)
    count = min(len(names), columns * most_rows)
    box, rest = sheet.box.cut_bottom((math.ceil(count / columns) + 0.2) * step)
    width, area = box.width / columns, sheet.area("legend", box)
    rows, places = np.divmod(np.arange(count), columns)
    lefts, middles = box.left + places * width, box.top + (rows + 0.7) * step
    for position, (left, middle) in enumerate(zip(lefts, middles, strict=True)):
        off, hue = chart.names[position] in state.off, run_hue(position)
        swatch, dash = hue.faint(0.25) if off else hue, run_dash(chart, position)
        area.segments("legend", left, middle, left + 1.9 * size, middle, swatch, width=0.9, dash=dash)
        text = shortened(names[position], max(int((width / size - 3) / 0.56), 9))
        color = Hue.MUTED if off else hue
        area.text("legend", left + 2.3 * size, middle, text, color, align=(0, 0.5), width=width - 2.6 * size)

    def switched(at: At) -> Patch:
        return {"logs.off": sorted(set(chart.names) & set(state.off) ^ {chart.names[at.item]})}

    actions = Actions(click=switched, tip=lambda at: [chart.names[at.item], "Click to switch it off or on"])
    area.grab_rects("legend", "Runs", lefts, middles - step / 2, lefts + width, middles + step / 2, actions)
    return rest
