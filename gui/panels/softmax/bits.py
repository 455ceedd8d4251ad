"""Cross-entropy as a code length: an area, and the mean over a message."""

import numpy as np

from core.panels.softmax import edits
from core.panels.softmax.message import message_of
from core.panels.softmax.readouts import in_unit
from core.panels.softmax.stages import Stages
from core.panels.softmax.state import MOST_SYMBOLS
from gui.panels.softmax.curves import level
from gui.panels.softmax.masks import visible
from gui.panels.softmax.style import EXCESS, LOSS, PREDICTION, TRUTH
from gui.plot import DASHED, Actions, Axis, Box, Hue, Plot, Sheet, fitted, plain, say

_LEAST_NAMED = 2.6
"""The width in ems that a rectangle needs for its name and its handle."""


def draw_areas(sheet: Sheet, box: Box, stages: Stages) -> None:
    """A rectangle a class, as wide as its share of the target and as high as its code is long."""
    state, display = stages.state, sheet.display
    aimed = visible(sheet, state.count, "shares")
    aimed = stages.possible if len(aimed) == state.count else aimed[:0]
    coded = np.intersect1d(aimed, visible(sheet, state.count, "probabilities", "code_lengths"))
    split = np.intersect1d(coded, visible(sheet, state.count, "best_lengths", "entropy"))
    lengths, best = in_unit(stages.surprises, display), display.shown(stages.target_surprises)
    right = np.cumsum(stages.target)
    left = right - stages.target
    top = fitted(0, display.shown(1.0), lengths[coded], best[split], margin=0.22)[1]
    x = Axis(0, 1, say(r"Width: how often the symbol comes, $\truth$"), grid=False)
    plot = sheet.plot("area_plot", box, x, Axis(0, top, say(r"Code length $-\log \pred$"), display.unit))

    plot.rects("entropy", left[split], 0, right[split], np.minimum(best, lengths)[split], TRUTH.faint(0.25))
    plain_ones = np.setdiff1d(coded, split)
    plot.rects("code_lengths", left[plain_ones], 0, right[plain_ones], lengths[plain_ones], LOSS.faint(0.15))
    longer, shorter = split[lengths[split] > best[split]], split[lengths[split] < best[split]]
    plot.rects("kl", left[longer], best[longer], right[longer], lengths[longer], EXCESS.faint(0.35))
    plot.rects("kl", left[shorter], lengths[shorter], right[shorter], best[shorter], None, edge=EXCESS, width=0.35)
    wide = coded[stages.target[coded] * plot.frame.width >= 4]
    plot.rects("code_lengths", left[wide], 0, right[wide], lengths[wide], None, edge=LOSS, width=0.6)
    plot.segments("entropy", left[split], best[split], right[split], best[split], TRUTH, width=0.7, dash=DASHED)
    for index in aimed[stages.target[aimed] * plot.frame.width >= _LEAST_NAMED * sheet.em].tolist():
        middle, width = (left[index] + right[index]) / 2, stages.target[index] * plot.frame.width - 6
        foot = plot.y.value(plot.frame.bottom - 2)
        plot.text("classes", middle, foot, plain(state.classes[index]), align=(0.5, 1), width=width)
        if index in coded:
            _code_handle(sheet, plot, stages, index, middle, float(lengths[index]))
        if (
            index in split
            and abs(
                plot.y.pixel(best[index]) - min(max(plot.y.pixel(lengths[index]), plot.frame.top), plot.frame.bottom)
            )
            > 1.3 * sheet.em
            and width > 7 * sheet.em
        ):
            between = (min(lengths[index], plot.y.high) + best[index]) / 2
            edge = plot.x.value(plot.x.pixel(left[index]) + 0.4 * sheet.em)
            plot.text("kl", edge, between, plain("wasted" if index in longer else "saved", EXCESS), align=(0, 0.5))


def _code_handle(sheet: Sheet, plot: Plot, stages: Stages, index: int, x: float, length: float) -> None:
    state, number, per_nat = stages.state, index + 1, sheet.display.shown(1.0)
    actions = Actions(
        drag=lambda at: edits.set_code_length(state, index, at.y / per_nat),
        axes="y",
        tip=lambda _: [
            say(f"Code length {{code_lengths.{number}:unit}}"),
            say(f"Best for this target {{best_lengths.{number}:unit}}"),
        ],
    )
    label = say(f"{{code_lengths.{number}}}", PREDICTION)
    plot.handle(
        f"code_lengths.{number}", f"Code length of {state.classes[index]}", x, length, PREDICTION, actions, label=label
    )


def draw_message(sheet: Sheet, box: Box, stages: Stages) -> None:
    state, display = stages.state, sheet.display
    sent = state.symbols if sheet.shows("mean_length", "mean_length_curve", "symbols") else 0
    counts = np.unique(np.geomspace(1, MOST_SYMBOLS, 400).round().astype(int))
    counts = np.append(counts[counts < sent], sent) if sent else counts[:0]
    means = in_unit(message_of(state).running_mean[counts - 1], display)
    levels = [sheet.readings.value(id) for id in ("cross_entropy", "entropy") if sheet.shows(id)]
    y = Axis(0, fitted(0, np.multiply(levels, 1.0), means, margin=0.4)[1], "Mean code length", display.unit)
    plot = sheet.plot("message_plot", box, Axis(1, MOST_SYMBOLS, "Symbols sent", log=True), y)
    level(plot, "cross_entropy", "cross-entropy {cross_entropy}", LOSS)
    level(plot, "entropy", "entropy {entropy}", TRUTH, ("sw", "nw"))
    if sent:
        plot.curve("mean_length_curve", counts, means, LOSS, width=0.8, name="Mean so far")
        drag = Actions(drag=lambda at: {"softmax.symbols": round(at.x)}, axes="x")
        plot.handle("symbols", "Symbols sent", sent, means[-1], LOSS, drag, label=say("{mean_length}"))
    elif not state.symbols:
        plot.text("hint", 100, 0.12 * plot.y.high, "Press Send to draw symbols from the target", Hue.MUTED)
