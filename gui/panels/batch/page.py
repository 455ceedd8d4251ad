"""Which rows and classes of a grid fit in a box, where they go, and the means to reach the rest."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.arrays import Array, Indices
from core.state.params import Patch
from gui.panels.batch.model import Model
from gui.plot import Actions, At, Box, Hue, Plot
from gui.plot.fonts import Font, text_width
from gui.plot.prose import Label

# Lengths are in units of the text's size.
_LOWEST_ROW, _COMFORTABLE_ROW, _HIGHEST_ROW = 1.3, 1.95, 3.0
_LOSS, _LEAST_BAR, _VERDICT, _SCROLL_BAR = 4.2, 3.6, 3.6, 1.0
_LEAST_CELL, _WIDEST_CELL, _WIDEST_NAME = 3.3, 6.5, 7.0
_OWN_CELL = 5.2
_MOST_ROWS, _MOST_CLASSES = 20, 12

OWN = "own"
"""The one column that stands in for the classes: each example's probability for its own true class."""


class Page(NamedTuple):
    """`rows` start at place `first` in the grid's order. A column's box includes its heading but not the footer."""

    font: Font
    step: float
    rows: Indices
    tops: Array
    first: int
    per_page: int
    classes: range
    columns: dict[str, Box]
    footer: Box
    pager: Box | None

    @property
    def middles(self) -> Array:
        return self.tops + self.step / 2

    def characters(self, area: Plot) -> int:
        """How many characters of a bold number fit in a column. One of them is a point."""
        digit, point = (text_width(character, self.font._replace(bold=True)) for character in "0.")
        return int((area.box.width - 0.4 * self.font.size - point) / digit) + 1

    def write(self, area: Plot, y: float, label: Label, align: float = 0.5, bold: bool = False) -> None:
        """One line of text in a column, placed from its left (0) to its right (1)."""
        pad = 0.4 * self.font.size
        room = area.box.width - 2 * pad
        x = area.box.left + pad + align * room
        area.text("grid", x, y, label, align=(align, 0.5), width=room + pad, font=Font(self.font.size, bold))


def footer_lines(model: Model) -> int:
    if not model.sheet.shows("footer"):
        return 0
    return 2 if model.state.reduction == "mean" else 1


def _line_count(model: Model) -> float:
    return min(model.examples.count, _MOST_ROWS) + 1.2 + footer_lines(model) + bool(model.title)


def wanted_height(model: Model) -> float:
    return _line_count(model) * 2.3 * model.sheet.theme.small


def wanted_width(model: Model) -> float:
    cells = 1 if model.state.cells == "own" else min(model.examples.class_count, _MOST_CLASSES)
    names = 5 if model.editable and model.state.names else 0
    return (28 + names + 4.2 * cells) * model.sheet.theme.small


def page_of(model: Model, box: Box) -> Page:
    theme, examples = model.sheet.theme, model.examples
    roomy = min(box.width / wanted_width(model) * theme.small, box.height / _line_count(model) / _COMFORTABLE_ROW)
    size = round(max(min(roomy, 1.4 * theme.em), theme.small))
    scrolls = examples.count > _MOST_ROWS or _line_count(model) * _LOWEST_ROW * size > box.height
    widths, classes = _widths(model, box.width / size, Font(size, bold=True), scrolls)
    paged = scrolls or 0 < len(classes) < examples.class_count

    others = 1.2 + footer_lines(model) + bool(model.title) + paged
    fitting = int(box.height / (1.55 * size) - others)
    per_page = max(min(fitting, _MOST_ROWS, examples.count), 1) if scrolls else examples.count
    step = max(int(min(box.height / (per_page + others), _HIGHEST_ROW * size)), 1)
    first = place_of(model) // per_page * per_page
    places = np.arange(first, min(first + per_page, examples.count))

    spare = box.height - (per_page + others) * step
    rest = box.cut_top(spare / 2 + bool(model.title) * step)[1]
    body, rest = rest.cut_top((per_page + 1.2) * step)
    footer, rest = rest.cut_top(footer_lines(model) * step)
    columns = dict(zip(widths, body.columns(*widths.values()), strict=True))
    pager = rest.cut_top(step)[0] if paged else None
    tops = np.rint(body.top + step * np.arange(1, len(places) + 1))
    return Page(Font(size), step, row_at(model, places), tops, first, per_page, classes, columns, footer, pager)


def place_of(model: Model) -> int:
    """Where the selected example comes in the grid's order."""
    worst_first = model.state.order == "worst"
    return int(model.examples.ranks[model.selected]) if worst_first else model.selected


def row_at(model: Model, places: Indices) -> Indices:
    return model.examples.worst_first[places] if model.state.order == "worst" else places


def _widths(model: Model, room: float, font: Font, scrolls: bool) -> tuple[dict[str, float], range]:
    """When room is short, the picked class's name goes first, then the truth's, then some or all classes."""
    examples, state = model.examples, model.state

    def widest(texts: list[str], least: float, most: float) -> float:
        return min(max(max((text_width(text, font) / font.size + 1 for text in texts), default=0), least), most)

    names = list(state.names[:100]) if model.editable else ["Row"]
    name = widest([*names, f"{examples.number(examples.count - 1):,}"], 1.8, max(0.3 * room, 1.8))
    class_name = widest([examples.class_name(k) for k in range(min(examples.class_count, 100))], 0, _WIDEST_NAME)
    tail = {"scroll": _SCROLL_BAR} if scrolls else {}
    if examples.kind == "labels":
        return {"name": name + 1, "truth": 8, "verdict": 8, **tail}, range(0)
    if examples.kind == "values":
        numbers = dict.fromkeys(("truth", "predicted", "error", "loss"), 5.8)
        return {"name": name, **numbers, "bar": max(room - name - 24, _LEAST_BAR), **tail}, range(0)

    count, truth = examples.class_count, max(class_name, 3.7)
    cell = min(max(class_name, _LEAST_CELL + 0.6), _WIDEST_CELL)
    free = room - name - _LOSS - _LEAST_BAR - _VERDICT - scrolls * _SCROLL_BAR
    all_fit = count * _LEAST_CELL <= free and count <= _MOST_CLASSES
    if state.cells == "own" or not (all_fit or free - truth >= 2 * cell):
        classes, keys, cell = range(0), [OWN], _OWN_CELL
    else:
        cell = min(cell, free / count) if all_fit else cell
        shown = count if all_fit else min(int((free - truth) / cell), _MOST_CLASSES)
        start = state.first_class - 1 if state.first_class else int(examples.truth[model.selected]) // shown * shown
        classes = range(min(start, count - shown), min(start, count - shown) + shown)
        keys = [f"class {column}" for column in classes]
    free -= len(keys) * cell
    lead = {"name": name}
    if free >= truth + 2 or (classes and not all_fit):
        lead["truth"] = truth
        free -= truth
    picked = max(class_name + 1.3 - _VERDICT, 1) if free >= class_name + 2 else 0
    widening = min(max(free - picked - 4, 0) / 2 / len(keys), _WIDEST_CELL - cell)
    bar = _LEAST_BAR + max(free - picked - widening * len(keys), 0)
    cells = dict.fromkeys(keys, cell + widening)
    return {**lead, **cells, "loss": _LOSS, "bar": bar, "verdict": _VERDICT + picked, **tail}, classes


def _going_to(model: Model, place: int) -> Patch:
    return model.select(int(row_at(model, np.array(min(max(place, 0), model.examples.count - 1)))))


def _scrolled(model: Model, page: Page, pages: int) -> Patch | None:
    first = page.first + pages * page.per_page
    return _going_to(model, first) if 0 <= first < model.examples.count else None


def wheeling(model: Model, page: Page, actions: Actions) -> Actions:
    """`actions`, with the wheel turning the pages if there are several."""
    if "scroll" not in page.columns:
        return actions
    return replace(actions, wheel=lambda notches: _scrolled(model, page, 1 if notches > 0 else -1))


def draw_pagers(model: Model, page: Page) -> None:
    if page.pager is None:
        return
    examples, shown = model.examples, len(page.classes)
    classes_paged = 0 < shown < examples.class_count
    rows_box, classes_box = page.pager.columns(1, 1) if classes_paged and "scroll" in page.columns else [page.pager] * 2
    if "scroll" in page.columns:
        _scroll_bar(model, page)
        words = f"{page.first + 1:,}–{page.first + len(page.rows):,} of {examples.count:,}"
        _pager(model, page, "rows", rows_box, "▲▼", words, [_scrolled(model, page, way) for way in (-1, 1)])
    if classes_paged:
        start, last = page.classes.start, examples.class_count - shown
        starts = max(start - shown, 0), min(start + shown, last)
        moves: list[Patch | None] = [{"batch.first_class": to + 1} if to != start else None for to in starts]
        words = f"classes {start + 1:,}–{start + shown:,} of {examples.class_count:,}"
        _pager(model, page, "classes", classes_box, "◀▶", words, moves)


def _pager(model: Model, page: Page, what: str, box: Box, arrows: str, words: str, moves: list[Patch | None]) -> None:
    id, size = model.id(f"{what}_pager"), page.font.size
    area, lefts = model.sheet.area(id, box), box.left + np.array([0.1, 1.9]) * size
    top, bottom = box.center[1] - 0.62 * size, box.center[1] + 0.62 * size
    area.rects(id, lefts, top, lefts + 1.6 * size, bottom, Hue.GRID, radius=size / 4)
    for left, arrow, move in zip(lefts, arrows, moves, strict=True):
        hue = Hue.TEXT if move else Hue.BORDER
        area.text(id, left + 0.8 * size, box.center[1], arrow, hue, font=Font(round(0.7 * size)))
    room = box.width - 4 * size
    area.text(id, box.left + 4 * size, box.center[1], words, Hue.MUTED, align=(0, 0.5), width=room, font=page.font)
    actions = Actions(click=lambda at: moves[at.item])
    area.grab_rects(id, f"Previous or next {what}", lefts, box.top, lefts + 1.6 * size, box.bottom, actions)


def _scroll_bar(model: Model, page: Page) -> None:
    id, count, size = model.id("scroll_bar"), model.examples.count, page.font.size
    track = page.columns["scroll"].cut_top(page.step)[1]
    area, middle = model.sheet.area(id, track), track.center[0]
    length = min(max(track.height * page.per_page / count, 1.5 * size), track.height)
    start, travel = track.top + length / 2, max(track.height - length, 1)
    centre = start + travel * min(page.first / max(count - page.per_page, 1), 1)
    for reach, at, color in ((track.height, track.center[1], Hue.GRID), (length, centre, Hue.BORDER)):
        area.rects(id, middle - size / 5, at - reach / 2, middle + size / 5, at + reach / 2, color, radius=size / 5)

    def dragged(at: At) -> Patch:
        return _going_to(model, round((at.y - start) / travel * (count - 1)))

    actions = wheeling(model, page, Actions(drag=dragged, axes="y"))
    area.grab_rects(id, "Scroll the examples", *track, actions, anchors=(middle, centre))
