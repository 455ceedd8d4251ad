"""The stages as columns of bars: logits with their gradient, exponentials, and probabilities with the target."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Array
from core.numbers import format_entry, format_number, parse_number
from core.panels.softmax import edits
from core.panels.softmax.stages import Stages
from core.panels.softmax.state import Softmax
from core.state.params import Patch
from gui.panels.softmax.style import LOSS, PREDICTION, TRUTH
from gui.plot import Actions, Axis, Box, Color, Entry, Phrase, Plot, Sheet, fitted, plain, say
from gui.plot.fonts import Font, text_width

_FAR_BELOW = 200.0
"""A logit this far under the top one stands for a mask, and is left off the scale."""


@dataclass(frozen=True)
class Rows:
    """The classes in sight, each `height` pixels high."""

    sheet: Sheet
    stages: Stages
    indices: range
    height: float

    @property
    def tall(self) -> bool:
        """Whether there is room for a line of text over the bar and another under it."""
        return self.height >= 3.7 * self.sheet.theme.small

    def shows(self, index: int, *ids: str) -> bool:
        return self.sheet.shows(*(f"{id}.{index + 1}" for id in ids))

    def showing(self, *ids: str) -> list[int]:
        return [index for index in self.indices if self.shows(index, *ids)]

    def ems(self, count: float) -> float:
        """A length down the page, in rows."""
        return count * self.sheet.em / max(self.height, 1)

    def plot(self, id: str, box: Box, heading: Phrase, x: Axis) -> Plot:
        y = Axis(self.indices.stop - 0.5, self.indices.start - 0.5, heading, ticks=(), grid=False, holds=False)
        return self.sheet.plot(id, box, x, y, margin=0.8 * self.sheet.em)

    def bars(self, plot: Plot, id: str, shown: list[int], values: Array, strength: float) -> None:
        thickness = self.ems(1.15 if self.tall else 1.0)
        plot.bars(id, shown, values[shown], PREDICTION.faint(strength), thickness=thickness, sideways=True)
        for index in self.indices:
            if index not in shown and self.sheet.shows("question_marks"):
                plot.text("question_marks", (plot.x.low + plot.x.high) / 2, index, plain("?", PREDICTION, bold=True))

    def number(self, plot: Plot, id: str, index: int, x: float, text: Phrase, side: int = 1) -> None:
        """Over the end of a bar if the row is tall. Otherwise beside it: on `side`, if that has room."""
        at, gap = plot.x.inside(plot.x.pixel(x)), 0.85 * self.sheet.em
        if self.tall:
            plot.text(id, plot.x.value(at), index - self.ems(0.75), text, align=(0.5, 1))
            return
        width = gap + text_width(self.sheet.readings.fill(text.text), Font(self.sheet.theme.small, bold=True))
        if not plot.box.left <= at + side * width <= plot.box.right:
            side = -side
        plot.text(id, plot.x.value(at + side * gap), index, text, align=((1 - side) / 2, 0.5))

    def under(self, plot: Plot, id: str, index: int, x: float, text: Phrase, drop: float = 0.75) -> None:
        at = plot.x.value(plot.x.inside(plot.x.pixel(x)))
        plot.text(id, at, index + self.ems(drop), text, align=(0.5, 0))


def _value(id: str, index: int, color: Color) -> Phrase:
    return say(f"**{{{id}.{index + 1}}}**", color)


def _editing(
    state: Softmax, index: int, value: float, edit: Callable[[Softmax, int, float], Patch], *tips: Phrase
) -> Actions:
    return Actions(
        drag=lambda at: edit(state, index, at.x),
        axes="x",
        beyond=edit is edits.set_logit,
        entry=lambda _: Entry(format_entry(value), lambda text: edit(state, index, parse_number(text))),
        tip=lambda _: [*tips, "Drag, or double-click to type"],
    )


def _draggable(rows: Rows, plot: Plot, id: str, index: int, name: str, x: float, actions: Actions) -> None:
    """A handle at the end of a bar. The whole track responds too."""
    id, name, half = f"{id}.{index + 1}", f"{name} of {rows.stages.state.classes[index]}", rows.ems(0.55)
    inside = min(max(x, plot.x.low), plot.x.high)
    plot.handle(id, name, inside, index, PREDICTION, actions)
    plot.grab_rects(
        f"{id}.bar", name, plot.x.low, index - half, plot.x.high, index + half, actions, anchors=(inside, index)
    )


def _logit_range(logits: Array) -> tuple[float, float]:
    logits = logits[np.abs(logits) < 1e300]
    if not logits.size:
        return -2, 4
    high = float(logits.max())
    low = float(logits[logits >= high - _FAR_BELOW].min())
    spare = max(0.2 * (high - low), 1.5)
    if low < 10 and high > -10:
        low, high = min(low, 0), max(high, 0)
    return math.floor(low - spare), math.ceil(high + spare)


def draw_logits(rows: Rows, box: Box) -> Plot:
    stages, state = rows.stages, rows.stages.state
    shown = rows.showing("logits")
    pulled = rows.showing("logits", "gradient", "probabilities", "shares") if "gradient" in state.show else []
    caption = say("arrows point downhill", LOSS) if pulled else say("any real number")
    plot = rows.plot("logit_plot", box, say("Logit $z$"), Axis(*_logit_range(stages.logits[shown]), caption))
    rows.bars(plot, "logits", shown, stages.logits, 0.22)
    _draw_gradient(rows, plot, pulled)
    for index in shown:
        logit, number = float(stages.logits[index]), index + 1
        label = say("**−∞** masked", PREDICTION) if logit == -math.inf else _value("logits", index, PREDICTION)
        side = -1 if index in pulled and stages.gradient[index] < 0 else 1
        rows.number(plot, "logits", index, logit, label, side)
        tips = [say(f"Logit {{logits.{number}:6}}")]
        tips += [say(f"Slope {{gradient.{number}:6unit}}")] if index in pulled else []
        actions = _editing(state, index, logit, edits.set_logit, *tips)
        _draggable(rows, plot, "logits", index, "Logit", logit, actions)
        if rows.tall and index in pulled:
            rows.under(plot, "gradient", index, logit, say(f"slope {{gradient.{number}}}", LOSS))
    return plot


def _draw_gradient(rows: Rows, plot: Plot, pulled: list[int]) -> None:
    """Arrows against the gradient, all on one scale. They start at the rim of the handle."""
    stages = rows.stages
    pulls = -stages.gradient[pulled] * stages.state.temperature
    centres = np.clip(plot.x.pixels(stages.logits[pulled]), plot.frame.left, plot.frame.right)
    tails = centres + np.sign(pulls) * 0.55 * rows.sheet.em
    tips = tails + pulls * 0.5 * plot.frame.width
    plot.arrows("gradient", plot.x.value(tails), pulled, plot.x.value(tips), pulled, LOSS)


def draw_exponentials(rows: Rows, box: Box) -> Plot:
    sheet, stages = rows.sheet, rows.stages
    shown = rows.showing("exponentials", "logits", *(() if stages.state.probabilities is None else ("probabilities",)))
    lowered = stages.is_lowered and sheet.shows("logits")
    heated = stages.state.temperature != 1 or not sheet.shows("temperature")
    power = r"(z-\max z)/T" if lowered and heated else r"z-\max z" if lowered else "z/T" if heated else "z"
    heading = say(f"{'Exponential ' if box.width > 8 * sheet.theme.small and not lowered else ''}$e^{{{power}}}$")
    top = float(stages.exponentials[shown].max(initial=0)) or 1.0
    x = Axis(0, fitted(0, top, margin=0.3)[1] if top < 1e299 else top, say("sum **{total}**"))
    x = x if 1e-3 < top < 1e4 else x._replace(ticks=((0, "0"),))
    plot = rows.plot("exponential_plot", box, heading, x)
    rows.bars(plot, "exponentials", shown, stages.exponentials, 0.22)
    for index in shown:
        value = float(stages.exponentials[index])
        if value > plot.x.high:
            plot.dots("exponentials", plot.x.high, index, PREDICTION, marker="right")
        rows.number(plot, "exponentials", index, value, _value("exponentials", index, PREDICTION))
    return plot


def draw_probabilities(rows: Rows, box: Box) -> Plot:
    stages, state = rows.stages, rows.stages.state
    shown, aimed = rows.showing("probabilities"), rows.showing("shares")
    heading = say(r"Probability $\pred$" if state.view == "stages" else r"Prediction $\pred$")
    x = Axis(0, 1, say(r"▲ target $\truth$", TRUTH), ticks=((0, "0"), (1, "1"), (0.5, "0.5")))
    plot = rows.plot("probability_plot", box, heading, x)
    rows.bars(plot, "probabilities", shown, stages.probabilities, 0.55 if rows.tall else 0.3)
    _draw_target(rows, plot, aimed)
    for index in shown:
        probability, number = float(stages.probabilities[index]), index + 1
        label = _value("probabilities", index, PREDICTION)
        if state.steps and rows.tall and rows.shows(index, "start_probabilities"):
            label = say(f"{{start_probabilities.{number}}} → {label.text}", PREDICTION)
        rows.number(plot, "probabilities", index, probability, label)
        tip = say(f"Probability {{probabilities.{number}:6}}")
        actions = _editing(state, index, probability, edits.set_probability, tip)
        _draggable(rows, plot, "probabilities", index, "Probability", probability, actions)
    return plot


def _draw_target(rows: Rows, plot: Plot, aimed: list[int]) -> None:
    """A thin bar under each probability, with a pointer to drag."""
    target, state = rows.stages.target, rows.stages.state
    level = np.add(aimed, rows.ems(1.0 if rows.tall else 0.72))
    plot.bars("shares", level, target[aimed], TRUTH, thickness=rows.ems(0.2), sideways=True)
    plot.dots("shares", target[aimed], level, TRUTH, size=1.15 if rows.tall else 0.8, marker="up")
    for index, y in zip(aimed, level.tolist(), strict=True):
        share = float(target[index])
        actions = _editing(state, index, share, edits.set_share, say(f"Target {{shares.{index + 1}:6}}"))
        plot.grab_points(f"shares.{index + 1}", f"Target of {state.classes[index]}", share, y, actions)
        if rows.height > 4.4 * rows.sheet.em and share:
            rows.under(plot, "shares", index, share, plain(format_number(share), TRUTH, bold=True), drop=1.35)
