"""Shares the page between the rows of classes and the plots that go with them."""

from collections.abc import Callable

from core.panels.softmax.stages import Stages
from gui.panels.softmax import bits, curves, rows
from gui.plot import Box, Sheet

Drawer = Callable[[Sheet, Box, Stages], None]

_LEAST_COLUMN, _LEAST_PLOT = 8.0, 14.0
"""Widths in ems."""


def _plots(stages: Stages) -> list[Drawer]:
    """Those that apply, the most telling first."""
    state = stages.state
    wanted: dict[str, Drawer] = {"areas": bits.draw_areas, "message": bits.draw_message}
    if state.view == "stages":
        wanted = {"trace": curves.draw_trace} if state.steps or "loss" not in state.show else {}
        wanted |= {"sigmoid": curves.draw_sigmoid} if state.count == 2 else {}
        wanted |= {"loss": curves.draw_loss}
    return [draw for part, draw in wanted.items() if part in state.show]


def draw(sheet: Sheet, stages: Stages) -> None:
    state, box, em = stages.state, sheet.box, sheet.em
    box = box.cut_top(0.3 * em)[1]
    columns = [part for part in rows.COLUMNS if part in state.show]
    columns = columns if state.view == "stages" else [part for part in columns if part == "probabilities"]
    plots, gap = _plots(stages), 0.8 * em
    if not columns or not plots:
        table = rest = box
    elif box.width > 1.25 * box.height:
        spare = box.width / em - rows.NAMES_WIDTH - _LEAST_PLOT
        if len(columns) * _LEAST_COLUMN > spare and len(columns) == len(rows.COLUMNS):
            columns.remove("exponentials")
        table, rest = box.columns(rows.NAMES_WIDTH + 11 * len(columns), 19 if len(columns) > 1 else 24, gap=gap)
    else:
        share = 0.36 if state.view == "bits" and state.count < 8 else 0.54 if state.count < 8 else 0.66
        table, rest = box.cut_top(min(rows.wanted_height(sheet, state.count), share * box.height))
        rest = rest.cut_top(gap)[1]
    if columns:
        rows.draw(sheet, table, stages, columns)
    beside = rest.width >= 1.6 * rest.height or rest.height < 22 * em
    fitting = rest.width / (_LEAST_PLOT * em) if beside else rest.height / (11 * em)
    plots = plots[: min(max(int(fitting), 1), 2)]
    if plots:
        cells = (rest.columns if beside else rest.rows)(*[1] * len(plots), gap=gap)
        for plot, cell in zip(plots if state.view == "bits" else plots[::-1], cells, strict=True):
            plot(sheet, cell, stages)
