"""The grid: one row an example. A row sums across to its loss, and the losses are averaged down."""

from collections.abc import Callable

import numpy as np

from core.panels.batch import edits
from gui.panels.batch.cells import draw_cells
from gui.panels.batch.digits import short
from gui.panels.batch.model import RIGHT, WRONG, Model
from gui.panels.batch.page import Page, draw_pagers, footer_lines, page_of, wheeling
from gui.plot import DASHED, Actions, At, Axis, Box, Entry, Hue, Plot, plain, say
from gui.plot.prose import Label


def draw_grid(model: Model, box: Box, loss_range: float) -> None:
    sheet, page = model.sheet, page_of(model, box)
    written = {name: column for name, column in page.columns.items() if name not in ("bar", "scroll")}
    areas = {name: sheet.area(model.id(f"grid {name}"), column) for name, column in written.items()}
    marked = page.tops[page.rows == model.selected]
    for name, area in areas.items():
        if name != "verdict" or "bar" not in page.columns:
            area.rects("grid", area.box.left, marked, area.box.right, marked + page.step, model.hue.faint(0.09))
    if model.title:
        top = page.columns["name"].top
        strip = Box(box.left, top - page.step, box.right, top)
        page.write(sheet.area(model.id("title"), strip), strip.center[1], plain(model.title, model.hue), 0, bold=True)
    _names(model, page, areas["name"])
    if model.examples.kind == "values":
        _values(model, page, areas)
    else:
        _verdicts(model, page, areas["verdict"])
        if "truth" in areas:
            _truths(model, page, areas["truth"])
    draw_cells(model, page, areas)
    if "loss" in areas:
        _losses(model, page, areas["loss"])
        _bars(model, page, loss_range)
    if footer_lines(model):
        _footer(model, page)
    draw_pagers(model, page)


def _selecting(model: Model, page: Page) -> Actions:
    return Actions(click=lambda at: model.select(page.rows[at.item]), tip=lambda at: model.tip(page.rows[at.item]))


def _column(
    model: Model, page: Page, area: Plot, heading: Label, text: Callable[[int], Label], align: float,
    id: str, actions: Actions | None = None,
) -> None:  # fmt: skip
    """Unless `actions` says otherwise, a click selects the row."""
    page.write(area, area.box.top + page.step / 2, heading, align, bold=True)
    for row, middle in zip(page.rows.tolist(), page.middles.tolist(), strict=True):
        page.write(area, middle, text(row), align)
    actions = actions or _selecting(model, page)
    left, right = area.box.left, area.box.right
    area.grab_rects(
        model.id(id),
        id.replace("_", " ").capitalize(),
        left,
        page.tops,
        right,
        page.tops + page.step,
        wheeling(model, page, actions),
    )


def _names(model: Model, page: Page, area: Plot) -> None:
    state, rows = model.state, page.rows.tolist()

    def text(row: int) -> Label:
        return plain(model.row_name(row), *([] if row == model.selected else [Hue.MUTED]), bold=row == model.selected)

    def entry(at: At) -> Entry:
        row = rows[at.item]
        return Entry(state.names[row] if state.names else "", lambda name: edits.with_row_name(state, row, name))

    heading = "Row" if not model.editable else "So far" if state.words else ""
    editing = Actions(
        click=lambda at: model.select(rows[at.item]),
        entry=entry,
        remove=lambda at: edits.without_example(state, rows[at.item]),
        tip=lambda at: [
            model.row_name(rows[at.item]),
            plain("Click to work it out, double-click to name it, right-click to remove it.", Hue.MUTED),
        ],
    )
    _column(model, page, area, heading, text, 1, "rows", editing if model.editable else None)


def _truths(model: Model, page: Page, area: Plot) -> None:
    state, examples, rows = model.state, model.examples, page.rows.tolist()

    def text(row: int) -> Label:
        return plain(examples.class_name(examples.truth[row]), RIGHT, shows=(model.truth_id(row),))

    def entry(at: At) -> Entry:
        return Entry("", lambda name: edits.with_target(state, rows[at.item], edits.class_called(state, name)))

    editing = Actions(
        click=lambda at: model.select(rows[at.item]),
        entry=entry,
        tip=lambda _: ["Double-click to type the true class, or right-click its cell."],
    )
    _column(model, page, area, "Truth", text, 0, "truths", editing if model.editable else None)


def _verdicts(model: Model, page: Page, area: Plot) -> None:
    examples = model.examples
    named = area.box.width > 4 * page.font.size

    def text(row: int) -> Label:
        mark, hue = ("✓", RIGHT) if examples.right[row] else ("✗", WRONG)
        ids = model.id("verdicts", row), model.truth_id(row)
        if not model.sheet.shows(*ids):
            return plain("?")
        return plain(f"{mark} {examples.class_name(examples.picks[row])}" if named else mark, hue)

    _column(model, page, area, "Picks" if named else "Right", text, 0 if named else 0.5, "picks")


def _values(model: Model, page: Page, areas: dict[str, Plot]) -> None:
    examples = model.examples
    for name, values in (("truth", examples.truth), ("predicted", examples.predicted), ("error", examples.errors)):

        def text(row: int, values: np.ndarray = values) -> Label:
            return plain(short(values[row], page.characters(areas["error"])), shows=(model.truth_id(row),))

        _column(model, page, areas[name], name.capitalize(), text, 1, f"{name}_values")


def _losses(model: Model, page: Page, area: Plot) -> None:
    room, losses = page.characters(area), dict(zip(page.rows.tolist(), model.losses(page.rows).tolist(), strict=True))

    def text(row: int) -> Label:
        return plain(short(losses[row], room), model.hue, shows=model.loss_ids(row))

    _column(model, page, area, "Error²" if model.examples.kind == "values" else "Loss", text, 1, "loss_numbers")


def _bars(model: Model, page: Page, loss_range: float) -> None:
    """A plot with nothing but its scale, so that it holds still in a drag and can carry a ghost."""
    sheet, box, id = model.sheet, page.columns["bar"], model.id("loss_bars")
    x, y = Axis(0, loss_range, ticks=()), Axis(1, 0, ticks=())
    inset = min(0.75 * sheet.em, box.width / 4)
    plot = sheet.plot(id, box._replace(bottom=page.footer.bottom), x, y, margin=inset)
    plot.furniture = ()
    if model.unit:
        plot.text(id, 0, plot.y.value(box.top + page.step / 2), model.unit, Hue.MUTED, align=(0, 0.5), font=page.font)
    half = min(0.3 * page.step, 0.5 * page.font.size)

    def bars(id: str, lengths: np.ndarray, middles: np.ndarray, hue: Hue) -> None:
        plot.rects(id, 0, plot.y.value(middles - half), lengths, plot.y.value(middles + half), hue.faint(0.75))
        beyond = lengths > plot.x.high
        if beyond.any():
            plot.dots(id, plot.x.high, plot.y.value(middles[beyond]), hue, size=1.5, marker="right")

    # Tracks lead the eye along a row, past a short bar to its verdict.
    edges = plot.y.value(page.middles - half), plot.y.value(page.middles + half)
    plot.rects("grid", 0, edges[0], plot.x.high, edges[1], Hue.MUTED.faint(0.07))
    seen = np.isin(page.rows, model.unmasked(page.rows))
    bars(id, model.losses(page.rows[seen]), page.middles[seen], model.hue)
    first = plot.y.value(page.tops[0])
    last = page.footer.bottom - page.step / 2 if footer_lines(model) else page.middles[-1]
    plot.segments(id, 0, first, 0, plot.y.value(last + half), Hue.BORDER, width=0.3)
    if model.state.reduction == "mean" and sheet.shows(id, "footer"):
        mean = sheet.readings.value(model.id("mean_loss"))
        bars(model.id("mean_loss"), np.array([mean]), np.array([last]), model.hue)
        plot.segments(model.id("mean_loss"), mean, first, mean, plot.y.value(last), Hue.TEXT, width=0.4, dash=DASHED)
    if not model.editable:
        actions = wheeling(model, page, _selecting(model, page))
        plot.grab_rects(id, "Loss bars", 0, edges[0], plot.x.high, edges[1], actions)
        return
    rows, heights = page.rows[seen].tolist(), plot.y.value(page.middles[seen])
    ends = np.minimum(model.losses(page.rows[seen]), plot.x.high)

    def dragging(row_of: Callable[[At], int]) -> Actions:
        return Actions(
            drag=lambda at: edits.with_loss(model.state, model.key, row_of(at), at.x / model.scale),
            axes="x",
            beyond=True,
            click=lambda at: model.select(row_of(at)),
        )

    actions = wheeling(model, page, dragging(lambda at: rows[at.item]))
    plot.grab_rects(id, "Loss bars", 0, edges[0][seen], plot.x.high, edges[1][seen], actions, anchors=(ends, heights))
    if model.selected in rows and sheet.shows(id):
        place = rows.index(model.selected)
        actions = dragging(lambda _: model.selected)
        plot.handle(model.id("selected_loss"), "The example's loss", ends[place], heights[place], model.hue, actions)


def _footer(model: Model, page: Page) -> None:
    sheet, footer, columns = model.sheet, page.footer, page.columns
    numbers = {name: box for name, box in columns.items() if name in ("loss", "verdict")}
    spans = {"words": Box(footer.left, 0, next(iter(numbers.values())).left, 0), **numbers}
    lines = [{"words": "Sum", "loss": "total_loss", "verdict": "right"}]
    lines += [{"words": "Mean, ÷ {count}", "loss": "mean_loss", "verdict": "accuracy"}][: footer_lines(model) - 1]
    for name, span in spans.items():
        area = sheet.area(model.id(f"footer {name}"), footer._replace(left=span.left, right=span.right))
        if name != "words":
            area.rects("grid", span.left, footer.top, span.right, footer.top + 1, Hue.BORDER)
        align = 1 if name != "verdict" else 0 if span.width > 4 * page.font.size else 0.5
        for number, line in enumerate(lines):
            final = line is lines[-1]
            if name == "words":
                label: Label = say(line[name], None if final else Hue.MUTED)
            else:
                label = _footer_number(model, model.id(line[name]), page.characters(area), name == "loss")
            page.write(area, footer.top + (number + 0.5) * page.step, label, align, bold=final)


def _footer_number(model: Model, id: str, room: int, is_loss: bool) -> Label:
    readings = model.sheet.readings
    text = readings.text(id)
    if len(text) > room and not id.endswith("accuracy"):
        text = short(readings.value(id), room)
    return plain(text, model.hue if is_loss else RIGHT)
