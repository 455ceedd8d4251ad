"""A row for each class, running through the stages from left to right."""

from collections.abc import Sequence

import numpy as np

from core.panels.softmax import edits
from core.panels.softmax.stages import Stages
from core.panels.softmax.state import CLASS_COUNTS
from gui.panels.softmax import columns
from gui.panels.softmax.overview import draw_overview
from gui.panels.softmax.rows import BEST_ROW, FURNITURE, HEADING, LEAST_ROW, Rows
from gui.panels.softmax.style import PREDICTION, TRUTH
from gui.plot import Actions, Box, Entry, Hue, Plot, Sheet, plain
from gui.plot.fonts import Font, text_width

_COLUMNS = {
    "logits": (columns.draw_logits, 10.0),
    "exponentials": (columns.draw_exponentials, 6.5),
    "shares": (columns.draw_shares, 9.0),
    "probabilities": (columns.draw_probabilities, 10.0),
    "terms": (columns.draw_terms, 7.0),
}
"""Each stage's picture, and the least width that it needs in ems."""

_NAMES_WIDTH = 4.5
_MOST_ROWS, _NEVER_SCROLLED = 12, 5


def wanted_height(sheet: Sheet, count: int) -> float:
    return count * BEST_ROW * sheet.em + FURNITURE * sheet.theme.small


def least_width(sheet: Sheet, parts: Sequence[str]) -> float:
    return (_NAMES_WIDTH + sum(_COLUMNS[part][1] + 1 for part in parts)) * sheet.em


def draw(sheet: Sheet, box: Box, stages: Stages, parts: Sequence[str]) -> None:
    state, em = stages.state, sheet.em
    indices = range(state.count)
    if state.count > max(_fitting(sheet, box), _NEVER_SCROLLED):
        strip, box = box.cut_top(min(max(0.22 * box.height, 4.6 * em), box.height / 2))
        count = max(_fitting(sheet, box), 2)
        first = min(max(state.focus - 1 - count // 2, 0), state.count - count)
        indices = range(first, first + count)
        draw_overview(sheet, strip, stages, indices)
    widest = max(text_width(state.classes[index], Font(em, bold=True)) for index in indices)
    names, box = box.cut_left(min(max(widest + 2.1 * em, 4 * em), 0.28 * box.width))
    rows = Rows(sheet, stages, indices, box.height)
    cells = box.columns(*(_COLUMNS[part][1] for part in parts), gap=em)
    boxes, locks = dict(zip(parts, cells, strict=True)), None
    if "locks" in state.show and "probabilities" in parts and state.count > 2:
        boxes["probabilities"], locks = boxes["probabilities"].cut_left(max(boxes["probabilities"].width - em, 0))
    plots = [_COLUMNS[part][0](rows, cell) for part, cell in boxes.items()]
    heights = plots[0].y.pixels(np.array(indices))
    if state.view == "stages":
        for part, before, after in zip(parts[1:], cells, cells[1:], strict=False):
            link = sheet.area(f"to_{part}", before._replace(left=before.right, right=after.left))
            link.arrows("links", before.right + 1, heights, after.left - 1, heights, Hue.BORDER, width=0.45)
    area = sheet.area("names", names)
    _draw_names(rows, area, heights.tolist())
    if rows.ticked and state.count < CLASS_COUNTS[1] and sheet.theme.name != "projector":
        _draw_adder(rows, area, plots[0].frame.bottom + 1.1 * sheet.theme.small)
    if locks:
        _draw_locks(rows, sheet.area("locks", locks), heights.tolist())


def _fitting(sheet: Sheet, box: Box) -> int:
    spacious = box.height > 18 * sheet.em
    room = box.height - (FURNITURE if spacious else HEADING) * sheet.theme.small
    return min(int(room / ((LEAST_ROW + 0.3 * spacious) * sheet.em)), _MOST_ROWS)


def _draw_adder(rows: Rows, area: Plot, y: float) -> None:
    box, reach = area.box, 0.8 * rows.sheet.em
    area.text("adder", box.left + 0.3 * rows.sheet.em, y, "+ class", Hue.MUTED, align=(0, 0.5))
    actions = Actions(click=lambda _: edits.add_class(rows.stages.state))
    area.grab_rects("adder", "Add a class", box.left, y - reach, box.right, y + reach, actions)


def _draw_names(rows: Rows, area: Plot, heights: list[float]) -> None:
    """Each name, after a button that is filled for the true class."""
    sheet, stages, state = rows.sheet, rows.stages, rows.stages.state
    left, em = area.box.left, sheet.em
    area.dots("names", left + 0.6 * em, heights, Hue.BORDER, size=1.35, hollow=True)
    for index, y in zip(rows.indices, heights, strict=True):
        true = index == stages.true_class and sheet.shows(f"shares.{index + 1}")
        if true:
            area.dots("target", left + 0.6 * em, y, TRUTH, size=1.5)
        name = plain(state.classes[index], TRUTH if true else Hue.TEXT, bold=true, shows=(f"classes.{index + 1}",))
        area.text("names", left + 1.5 * em, y, name, align=(0, 0.5), width=area.box.width - 1.6 * em, font=Font(em))
    first = rows.indices.start
    actions = Actions(
        click=lambda at: edits.from_here(state, target=state.classes[first + at.item]),
        remove=lambda at: edits.remove_class(state, first + at.item),
        entry=lambda at: Entry(state.classes[first + at.item], lambda name: edits.rename(state, first + at.item, name)),
        tip=lambda at: [
            plain(state.classes[first + at.item], bold=True),
            "Click to make it the true class",
            "Double-click to rename, right-click to remove",
        ],
    )
    reach = min(rows.height / 2, 1.1 * em)
    tops, bottoms = np.subtract(heights, reach), np.add(heights, reach)
    area.grab_rects("classes", "Classes", left, tops, area.box.right, bottoms, actions)


def _draw_locks(rows: Rows, area: Plot, heights: list[float]) -> None:
    """A padlock a row: shut and filled, or open and hollow."""
    state, size, x = rows.stages.state, 0.3 * rows.sheet.em, area.box.center[0]
    turn = np.linspace(0, np.pi, 7)
    for shut in (False, True):
        ys = np.array(
            [y for i, y in zip(rows.indices, heights, strict=True) if (state.classes[i] in state.locked) == shut]
        )
        if not ys.size:
            continue
        color = PREDICTION if shut else Hue.BORDER
        across = x + 0.62 * size * np.array([-1, *-np.cos(turn), 1, np.nan])
        up = size * np.array([0, *(0.62 * np.sin(turn) + (0.5 if shut else 0.95)), 0 if shut else 0.75, np.nan])
        area.curve("locks", np.tile(across, len(ys)), (ys[:, None] - 0.2 * size - up).ravel(), color, width=0.42)
        top, bottom = ys - 0.2 * size, ys + 1.3 * size
        area.rects("locks", x - size, top, x + size, bottom, color if shut else None, edge=color, width=0.4, radius=1.5)
    actions = Actions(
        click=lambda at: edits.toggle_lock(state, rows.indices.start + at.item),
        tip=lambda _: ["A locked class keeps its share while another is dragged"],
    )
    tops, bottoms = np.subtract(heights, 2.4 * size), np.add(heights, 2.4 * size)
    area.grab_rects("locks", "Locks", area.box.left, tops, area.box.right, bottoms, actions)
