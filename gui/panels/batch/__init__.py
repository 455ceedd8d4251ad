"""The batch's picture and controls."""

from collections.abc import Sequence

from core.panels.batch.edits import pasted
from core.panels.batch.state import Batch
from gui.panels import PanelView
from gui.panels.batch.controls import CONTROLS
from gui.panels.batch.curve import draw_curve
from gui.panels.batch.grid import draw_grid
from gui.panels.batch.model import HUES, Model
from gui.panels.batch.page import wanted_height, wanted_width
from gui.panels.batch.tallies import draw_class_accuracies, draw_histogram
from gui.panels.batch.words import write_words
from gui.plot import Box, Sheet


def draw(sheet: Sheet, state: Batch) -> None:
    models = [Model(sheet, state, key) for key in (("",) if state.file else state.grid_keys)]
    write_words(models)
    loss_range = max(model.loss_range() for model in models)
    boxes = _boxes(models) if state.plots == "all" else {state.plots: sheet.box}
    if grid := boxes.pop("grid", None):
        halves = grid.split(*[1] * len(models), gap=sheet.em, wide=1.2)
        for model, box in zip(models, halves, strict=True):
            draw_grid(model, box, loss_range)
    for name, box in boxes.items():
        if models[0].examples.kind == "labels":
            draw_class_accuracies(models[0], box)
        else:
            (draw_curve if name == "curve" else draw_histogram)(models, box, loss_range)


def _boxes(models: Sequence[Model]) -> dict[str, Box]:
    """The pictures that fit. A small page keeps the grid of a few examples, and the plots of many."""
    examples, room, em = models[0].examples, models[0].sheet.box, models[0].sheet.em
    many = models[0].many
    names = ["curve", "histogram"] if many and examples.kind != "labels" else ["curve"]
    height = min(wanted_height(models[0]), 0.55 * room.height if many else room.height)
    if len(models) == 1 and room.width >= 60 * em and room.width >= 1.3 * room.height:
        share = min(max(wanted_width(models[0]) / room.width, 0.58), 0.7)
        grid, plots = room.columns(share, 1 - share, gap=1.5 * em)
    elif room.height - height >= 13 * em and (len(models) == 1 or room.width >= 60 * em):
        grid, plots = room.cut_top(max(height, min(1.3 * height, 0.55 * room.height)))
        if len(models) > 1 and grid.width < 1.2 * grid.height:
            return {"grid": room}
    elif many and len(models) == 1:
        return dict(zip(names, room.split(*[1] * len(names), gap=em), strict=True))
    else:
        return {"grid": room}
    return {"grid": grid, **dict(zip(names, plots.split(*[1] * len(names), gap=em / 2, wide=1.5), strict=True))}


VIEW = PanelView(draw, CONTROLS, HUES, pasted)
