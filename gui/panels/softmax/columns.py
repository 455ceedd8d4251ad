"""The stages as columns of bars: logits with their gradient, exponentials, probabilities, target and loss."""

import math
from collections.abc import Callable

import numpy as np

from core.arrays import Array
from core.numbers import format_number, round_step
from core.panels.softmax import edits
from core.panels.softmax.readouts import in_unit
from gui.panels.softmax.masks import is_heated
from gui.panels.softmax.rows import Column, Editing, Rows
from gui.panels.softmax.style import LOSS, PREDICTION, TRUTH, UNIT_TICKS
from gui.plot import Axis, Box, Plot, say

_FAR_BELOW = 200.0
"""A logit this far under the top one stands for a mask, and is left off the scale."""


def _logit_axis(logits: Array) -> Axis:
    logits = logits[np.abs(logits) < 1e299]
    high = float(logits.max()) if logits.size else 0.0
    low = float(logits[logits >= high - _FAR_BELOW].min(initial=high))
    spare = max(0.2 * (high - low), 2, abs(high) * 1e-9)
    if low < 10 and high > -10:
        low, high = min(low, 0), max(high, 0)
    ends = float(math.floor(low - spare)), float(math.ceil(high + spare))
    return Axis(*ends, ticks=tuple((value, format_number(value)) for value in (0, *ends)))


def draw_logits(rows: Rows, box: Box) -> Plot:
    stages, state, em = rows.stages, rows.stages.state, rows.sheet.em
    shown, sloped = rows.showing("logits"), "gradient" in state.show
    pulled = rows.showing("logits", "gradient", "probabilities", "shares") if sloped else []
    slopes = None
    if sloped and not rows.tall and box.width >= 17 * em:
        box, slopes = box.cut_left(box.width - 4.5 * em)
    caption = say("arrows: downhill", LOSS) if pulled else say("any real number")
    x = _logit_axis(stages.logits[shown])._replace(label=caption)
    column = Column(rows, box, "logits", shown, say("Logit $z$"), x, PREDICTION)
    column.tracks()
    column.bars(stages.logits, 0.25)
    column.beyond(stages.logits)
    _draw_gradient(rows, column.plot, pulled)
    for index in shown:
        logit, number = float(stages.logits[index]), index + 1
        masked = logit == -math.inf and column.stacked
        column.number(index, logit, say("**−∞** masked", PREDICTION) if masked else None)
        if rows.tall and index in pulled:
            column.under("gradient", index, logit, say(f"slope {{gradient.{number}}}", LOSS))

    def tips(number: int) -> list[str]:
        return [f"Logit {{logits.{number}:6}}", *[f"Slope {{gradient.{number}:6unit}}"] * (number - 1 in pulled)]

    column.handles(Editing("Logit", state, stages.logits, edits.set_logit, tips, beyond=True))
    if slopes:
        _list_slopes(rows, slopes, column.plot, pulled)
    return column.plot


def _draw_gradient(rows: Rows, plot: Plot, pulled: list[int]) -> None:
    """Arrows against the gradient. Each clears its handle, and grows from there on one scale."""
    stages, em = rows.stages, rows.sheet.em
    pulls = -stages.gradient[pulled] * stages.state.temperature
    ways = np.sign(pulls) * (np.abs(pulls) > 5e-4)
    tails = np.clip(plot.x.pixels(stages.logits[pulled]), plot.frame.left, plot.frame.right) + ways * 0.5 * em
    tips = tails + ways * 0.55 * em + pulls * 0.35 * plot.frame.width
    plot.arrows("gradient", plot.x.value(tails), pulled, plot.x.value(tips), pulled, LOSS)


def _list_slopes(rows: Rows, box: Box, logits: Plot, pulled: list[int]) -> None:
    area, right = rows.sheet.area("slopes", box), box.right - 0.3 * rows.sheet.em
    area.text("numbers", right, box.top + 0.1 * rows.sheet.theme.small, say("**Slope**", LOSS), align=(1, 0))
    for index in rows.indices:
        slope = say(f"{{gradient.{index + 1}}}" if index in pulled else "?", LOSS)
        area.text("numbers", right, logits.y.pixel(index), slope, align=(1, 0.5))


def _draw_result(column: Column, values: Array) -> Plot:
    """Bars that follow from the others, and cannot be dragged."""
    column.bars(values, 0.25 if column.hue is PREDICTION else 0.45)
    column.beyond(values)
    for index in column.shown:
        column.number(index, float(values[index]))
    return column.plot


def _result_axis(values: Array, total: str) -> Axis:
    top = round_step(max(1.2 * float(values[values < 1e299].max(initial=0)), 1e-280) if values.any() else 1)
    ticks = ((0, "0"), (top, format_number(top))) if 1e-3 < top < 1e4 else ((0, "0"),)
    return Axis(0, top, say(f"sum **{{{total}}}**"), ticks=ticks)


def draw_exponentials(rows: Rows, box: Box) -> Plot:
    sheet, stages = rows.sheet, rows.stages
    shown = rows.showing("exponentials", "logits", *(() if stages.state.probabilities is None else ("probabilities",)))
    lowered, heated = stages.is_lowered and sheet.shows("logits"), is_heated(sheet, stages.state)
    power = r"(z-\max z)/T" if lowered and heated else r"z-\max z" if lowered else "z/T" if heated else "z"
    name = "Exponential " if box.width > (8 + heated) * sheet.theme.small and not lowered else ""
    x = _result_axis(stages.exponentials[shown], "total")
    column = Column(rows, box, "exponentials", shown, say(f"{name}$e^{{{power}}}$"), x, PREDICTION)
    return _draw_result(column, stages.exponentials)


def draw_terms(rows: Rows, box: Box) -> Plot:
    shown, terms = rows.showing("terms", "shares"), in_unit(rows.stages.terms, rows.sheet.display)
    x = _result_axis(np.append(terms[shown], 1.6), "cross_entropy")
    return _draw_result(Column(rows, box, "terms", shown, say(r"Loss, $-\truth\log \pred$"), x, LOSS), terms)


def draw_probabilities(rows: Rows, box: Box) -> Plot:
    stages, state = rows.stages, rows.stages.state
    shown, staged = rows.showing("probabilities"), state.view == "stages"
    heading = say(r"Probability $\pred$" if staged else r"Prediction $\pred$")
    caption = say(r"▲ target $\truth$", TRUTH) if rows.sheet.shows("shares") else say("sum **1**")
    caption = caption if staged else say("the model")
    column = Column(rows, box, "probabilities", shown, heading, Axis(0, 1, caption, ticks=UNIT_TICKS), PREDICTION)
    column.tracks()
    if staged:
        _draw_target(rows, column)
    column.bars(stages.probabilities, 0.6)
    traced = rows.showing("start_probabilities") if state.steps and column.stacked else []
    for index in shown:
        probability, number = float(stages.probabilities[index]), index + 1
        change = f"{{start_probabilities.{number}}} → {column.value(index).text}"
        column.number(index, probability, say(change, PREDICTION) if index in traced else None)
    column.handles(
        Editing("Probability", state, stages.probabilities, edits.set_probability, _tip("Probability", "probabilities"))
    )
    return column.plot


def _tip(name: str, id: str) -> Callable[[int], list[str]]:
    return lambda number: [f"{name} {{{id}.{number}:6}}"]


def _target_editing(rows: Rows) -> Editing:
    return Editing("Target", rows.stages.state, rows.stages.target, edits.set_share, _tip("Target", "shares"))


def _draw_target(rows: Rows, column: Column) -> None:
    """A thin bar under each probability, with a pointer to drag."""
    plot, target, aimed = column.plot, rows.stages.target, rows.showing("shares")
    level = np.add(aimed, min(column.half + rows.ems(0.53 if rows.tall else 0.3), 0.47))
    plot.bars("shares", level, target[aimed], TRUTH, thickness=rows.ems(0.2), sideways=True)
    plot.dots("shares", target[aimed], level, TRUTH, size=1.3 if rows.tall else 0.85, marker="up")
    plot.grab_points("shares", "Target", target[aimed], level, _target_editing(rows).actions(aimed))
    for index in aimed:
        if rows.height > 4.8 * rows.sheet.em and target[index]:
            column.under("shares", index, float(target[index]), say(f"{{shares.{index + 1}}}"), drop=0.93)


def draw_shares(rows: Rows, box: Box) -> Plot:
    target, x = rows.stages.target, Axis(0, 1, say("the source"), ticks=UNIT_TICKS)
    column = Column(rows, box, "shares", rows.showing("shares"), say(r"Target $\truth$"), x, TRUTH)
    column.tracks()
    column.bars(target, 0.5)
    for index in column.shown:
        column.number(index, float(target[index]))
    column.handles(_target_editing(rows))
    return column.plot
