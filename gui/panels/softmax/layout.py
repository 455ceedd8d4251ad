"""Shares the page between the table of classes and the plots that go with it."""

from core.panels.softmax.stages import Stages
from core.panels.softmax.state import Softmax
from gui.panels.softmax import bits, curves, table
from gui.panels.softmax.rows import FAIR_ROW
from gui.plot import Box, Sheet

_PLOTS = {
    "loss": curves.draw_loss,
    "sigmoid": curves.draw_sigmoid,
    "trace": curves.draw_trace,
    "areas": bits.draw_areas,
    "message": bits.draw_message,
}

_LEAST_WIDTH, _LEAST_HEIGHT = 13.0, 10.0
"""Of a plot, in ems."""


def _stacks(sheet: Sheet, state: Softmax) -> bool:
    """Whether the plots go under the table, not beside it."""
    box = sheet.box
    return box.width <= 1.25 * box.height or box.height > table.wanted_height(sheet, state.count) + 17 * sheet.em


def _plots(sheet: Sheet, state: Softmax) -> list[str]:
    """Those that apply, the most telling first."""
    wanted = ["areas", "message"]
    if state.view == "stages":
        wanted = [*["sigmoid"] * (state.count == 2), "loss"]
        if state.steps or "loss" not in state.show:
            wanted.insert(0, "trace")
        elif sheet.box.width > 80 * sheet.em and _stacks(sheet, state):
            wanted.append("trace")
    return [part for part in wanted if part in state.show]


def _columns(sheet: Sheet, state: Softmax, width: float) -> list[str]:
    """Those asked for, less the ones that only follow from the others if `width` is short."""
    if state.view == "bits":
        return ["shares", "probabilities"] if "probabilities" in state.show else []
    columns: list[str] = [part for part in ("logits", "exponentials", "probabilities", "terms") if part in state.show]
    for part in ("terms", "exponentials"):
        if part in columns and len(columns) > 2 and table.least_width(sheet, columns) > width:
            columns.remove(part)
    return columns


def _table_and_rest(sheet: Sheet, box: Box, state: Softmax, plot_count: int) -> tuple[list[str], Box, Box]:
    em, gap = sheet.em, 0.8 * sheet.em
    if plot_count and not _stacks(sheet, state):
        columns = _columns(sheet, state, box.width - 1.4 * _LEAST_WIDTH * em)
        # Rows too low for a number over each bar need more width.
        cramped = box.height < (FAIR_ROW * state.count + 4) * em
        plots_width = ((24 if state.view == "bits" else 17) - 4 * cramped) * em
        left, right = box.columns(table.least_width(sheet, columns), plots_width, gap=gap)
        return (columns, left, right) if columns else (columns, box, box)
    columns = _columns(sheet, state, box.width - 2 * em if plot_count else box.width)
    if not columns or not plot_count:
        return columns, box, box
    share = 0.66 if state.count >= 8 else 0.28 if state.view == "bits" else 0.56
    top, rest = box.cut_top(min(table.wanted_height(sheet, state.count), share * box.height))
    return columns, top, rest.cut_top(gap)[1]


def draw(sheet: Sheet, stages: Stages) -> None:
    state, em = stages.state, sheet.em
    plots = _plots(sheet, state)
    columns, box, rest = _table_and_rest(sheet, sheet.box.cut_top(0.3 * em)[1], state, len(plots))
    if columns:
        table.draw(sheet, box, stages, columns)
    beside = rest.width >= 1.7 * rest.height or rest.height < 2 * _LEAST_HEIGHT * em
    fitting = rest.width / (_LEAST_WIDTH * em) if beside else rest.height / (_LEAST_HEIGHT * em)
    plots = [part for part in _PLOTS if part in plots[: max(int(fitting), 1)]]
    if plots:
        cells = (rest.columns if beside else rest.rows)(
            *(1.4 if part == "areas" else 1 for part in plots), gap=0.8 * em
        )
        for part, cell in zip(plots, cells, strict=True):
            _PLOTS[part](sheet, cell, stages)
