"""A grid's class columns. Each cell is a slider for its probability, and the true class's is outlined."""

from typing import NamedTuple

import numpy as np

from core.arrays import Array, Indices
from core.numbers import format_entry, format_number, parse_number, snapped
from core.panels.batch import edits
from core.readings import MASK
from core.state.params import Patch
from gui.panels.batch.digits import short
from gui.panels.batch.model import RIGHT, Model
from gui.panels.batch.page import OWN, Page, wheeling
from gui.plot import Actions, At, Entry, Hue, Phrase, Plot, plain, say
from gui.plot.prose import Label


class _Cells(NamedTuple):
    """One column on the page: where each cell is in the grid, how full it is, and the number in it."""

    rows: Indices
    columns: Indices
    probabilities: Array
    numbers: Array


def draw_cells(model: Model, page: Page, areas: dict[str, Plot]) -> None:
    if not model.examples.has_cross_entropy:
        return
    examples, lines = model.examples, np.arange(len(page.rows))
    probabilities = examples.probabilities(page.rows)
    numbers = examples.logits(page.rows) if model.state.cells == "logits" else probabilities
    if OWN in areas:
        truths = examples.truth[page.rows]
        heading = say(r"$z$ of truth" if model.state.cells == "logits" else r"$\pred$ of truth")
        cells = _Cells(page.rows, truths, probabilities[lines, truths], numbers[lines, truths])
        _draw_column(model, page, areas[OWN], OWN, heading, cells)
    for column in page.classes:
        area = areas[f"class {column}"]
        cells = _Cells(page.rows, np.full(len(lines), column), probabilities[:, column], numbers[:, column])
        _draw_column(model, page, area, str(column + 1), examples.class_name(column), cells)
        if model.editable:
            box = area.box.cut_top(page.step)[0]
            area.grab_rects(model.id(f"classes.{column + 1}"), "Class name", *box, _heading_actions(model, column))


def _draw_column(model: Model, page: Page, area: Plot, name: str, heading: Label, cells: _Cells) -> None:
    sheet, places = model.sheet, list(zip(cells.rows.tolist(), cells.columns.tolist(), strict=True))
    gap = max(round(page.step / 12), 1)
    left, right = area.box.left + gap + 1, area.box.right - gap - 1
    tops, bottoms = page.tops + gap, page.tops + page.step - gap
    true = (model.examples.truth[cells.rows] == cells.columns) & [sheet.shows(model.truth_id(row)) for row, _ in places]
    ends = left + (right - left) * cells.probabilities * [sheet.shows(*model.cell_ids(*place)) for place in places]
    area.rects("grid", left, tops, right, bottoms, Hue.MUTED.faint(0.07))
    area.rects("grid", left, tops[~true], ends[~true], bottoms[~true], Hue.MUTED.faint(0.22))
    area.rects("grid", left, tops[true], ends[true], bottoms[true], RIGHT.faint(0.26))
    area.rects("grid", left, tops[true], right, bottoms[true], None, edge=RIGHT, width=0.6)
    page.write(area, area.box.top + page.step / 2, heading, bold=True)
    room = page.characters(area)
    for place, middle, number, is_true in zip(
        places, page.middles.tolist(), cells.numbers.tolist(), true.tolist(), strict=True
    ):
        page.write(area, middle, _cell_text(model, *place, number, is_true, room))
    actions, id = wheeling(model, page, _cell_actions(model, places, left, right)), model.id(f"cells.{name}")
    area.grab_rects(id, "Cell", left, tops, right, bottoms, actions, anchors=(ends, page.middles), reach=gap)


def _cell_text(model: Model, row: int, column: int, number: float, true: bool, room: int) -> Phrase:
    cells = model.state.cells
    if cells not in ("truth", "terms"):
        return plain(short(number, room), bold=true, shows=model.cell_ids(row, column, cells == "logits"))
    if not true:
        return plain("0", Hue.MUTED, shows=(model.truth_id(row),))
    if cells == "truth":
        return plain("1", bold=True)
    return plain(short(float(model.losses(row)), room), model.hue, bold=True, shows=model.loss_ids(row))


def _cell_actions(model: Model, places: list[tuple[int, int]], left: float, right: float) -> Actions:
    state, key, examples = model.state, model.key, model.examples
    on_logits = state.cells == "logits"

    def number(row: int, column: int) -> float | None:
        if not model.sheet.shows(*model.cell_ids(row, column, on_logits)):
            return None
        return float((examples.logits if on_logits else examples.probabilities)(row)[column])

    def tip(at: At) -> list[Label]:
        value = number(*places[at.item])
        line = f"{'Logit' if on_logits else 'Probability'} {MASK if value is None else format_number(value, 6)}"
        if not model.editable:
            return [line, *model.tip(places[at.item][0])]
        return [line, plain("Drag, or double-click to type. Right-click makes it the truth.", Hue.MUTED)]

    def click(at: At) -> Patch:
        return {"batch.selected": examples.number(places[at.item][0])}

    def drag(at: At) -> Patch:
        probability = snapped(min(max((at.x - left) / max(right - left, 1), 0), 1), 0.01)
        return edits.with_probability(state, key, *places[at.item], probability)

    def entry(at: At) -> Entry:
        (row, column), value = places[at.item], number(*places[at.item])

        def accept(text: str) -> Patch:
            if on_logits:
                return edits.with_logit(state, key, row, column, parse_number(text))
            return edits.with_probability(state, key, row, column, parse_number(text), typed=True)

        return Entry("" if value is None else format_entry(value), accept)

    def make_true(at: At) -> Patch:
        return edits.with_target(state, *places[at.item])

    if not model.editable:
        return Actions(click=click, tip=tip)
    return Actions(drag=drag, axes="x", click=click, entry=entry, remove=make_true, tip=tip)


def _heading_actions(model: Model, column: int) -> Actions:
    state, name = model.state, model.examples.class_name(column)
    return Actions(
        entry=lambda _: Entry(name, lambda text: edits.with_class_name(state, column, text)),
        remove=lambda _: edits.without_class(state, column),
        tip=lambda _: [name, plain("Double-click to rename, right-click to remove.", Hue.MUTED)],
    )
