"""Cross-entropy as a code length: an area, and the mean over a message."""

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array
from core.panels.softmax import edits
from core.panels.softmax.message import message_of
from core.panels.softmax.readouts import in_unit
from core.panels.softmax.stages import Stages
from core.panels.softmax.state import MOST_SYMBOLS
from gui.panels.softmax.curves import level
from gui.panels.softmax.masks import visible, visible_among
from gui.panels.softmax.style import EXCESS, LOSS, PREDICTION, TRUTH
from gui.plot import DASHED, Actions, Axis, Box, Hue, Plot, Sheet, fitted, plain, say
from gui.plot.fonts import Font, elided

_LEAST_NAMED = 1.8
"""The width in ems that a rectangle needs for its name and its handle."""

_COUNTS = np.array(sorted({round(count) for count in np.geomspace(1, MOST_SYMBOLS, 400)}))
"""The lengths of message at which the mean is plotted."""


def draw_areas(sheet: Sheet, box: Box, stages: Stages) -> None:
    """A rectangle a class, as wide as its share of the target and as high as its code is long."""
    state, display, target = stages.state, sheet.display, stages.target
    aimed = stages.possible if len(visible(sheet, state.count, "shares")) == state.count else stages.possible[:0]
    coded = visible_among(sheet, aimed, "probabilities", "code_lengths")
    split = visible_among(sheet, coded, "best_lengths") if sheet.shows("split") else coded[:0]
    lengths, best = in_unit(stages.surprises, display), display.shown(stages.target_surprises)
    right = np.cumsum(target)
    left, middle = right - target, right - target / 2
    width, font = box.width - 4 * sheet.theme.small, Font(sheet.theme.small)
    named = aimed[target[aimed] * width >= _LEAST_NAMED * sheet.em].tolist()
    ticks = tuple((float(middle[i]), elided(state.classes[i], font, target[i] * width + sheet.em)) for i in named)
    x = Axis(0, 1, say(r"Width: how often it is sent, $\truth$"), ticks=ticks, grid=False)
    top = fitted(0, display.shown(1.0), lengths[coded], best[split], margin=0.3)[1]
    plot = sheet.plot("area_plot", box, x, Axis(0, top, say(r"Code length, $-\log \pred$"), display.unit, grid=False))

    whole = np.setdiff1d(coded, split)
    plot.rects("areas", left[whole], 0, right[whole], lengths[whole], LOSS.faint(0.2))
    _draw_split(plot, stages, split, left, lengths, best)
    wide = coded[target[coded] * width >= 4]
    plot.rects("areas", left[wide], 0, right[wide], lengths[wide], None, edge=LOSS, width=0.6)
    for index in named:
        if index in coded:
            _code_handle(sheet, plot, stages, index, float(middle[index]), float(lengths[index]))
        else:
            plot.text("numbers", middle[index], plot.y.high / 2, plain("?", PREDICTION, bold=True))


def _draw_split(plot: Plot, stages: Stages, split: NDArray[np.intp], left: Array, lengths: Array, best: Array) -> None:
    """The entropy lies under the dashed line. KL is what rises above that line, less what falls short of it."""
    right, em = left + stages.target, plot.theme.em
    longer, shorter = split[stages.extra_terms[split] > 0], split[stages.extra_terms[split] < 0]
    plot.rects("split", left[split], 0, right[split], np.minimum(best, lengths)[split], TRUTH.faint(0.28))
    plot.rects("split", left[longer], best[longer], right[longer], lengths[longer], EXCESS.faint(0.35))
    plot.rects("split", left[shorter], lengths[shorter], right[shorter], best[shorter], TRUTH.faint(0.09))
    plot.segments("split", left[split], best[split], right[split], best[split], TRUTH, width=0.7, dash=DASHED)
    for word, hue, classes, floor, ceiling in (
        ("wasted", EXCESS, longer, best, lengths),
        ("saved", EXCESS, shorter, lengths, best),
        ("entropy", TRUTH, split, np.zeros_like(best), np.minimum(best, lengths)),
    ):
        # One label of each kind, in the largest region that holds it clear of the handle.
        low, high = (np.minimum(edge[classes], plot.y.high) for edge in (floor, ceiling))
        across, down = stages.target[classes] * plot.frame.width, plot.y.pixels(low) - plot.y.pixels(high)
        fits = ((across > 9 * em) & (down > 1.1 * plot.theme.small)) | ((across > 4 * em) & (down > 2 * em))
        if fits.any():
            at = int((across * down * fits).argmax())
            x = plot.x.value(plot.x.pixel(left[classes[at]]) + 0.35 * em)
            plot.text("split", x, (low[at] + high[at]) / 2, plain(word, hue), align=(0, 0.5))


def _code_handle(sheet: Sheet, plot: Plot, stages: Stages, index: int, x: float, length: float) -> None:
    state, number, per_nat = stages.state, index + 1, sheet.display.shown(1.0)
    actions = Actions(
        drag=lambda at: edits.set_code_length(state, index, at.y / per_nat),
        axes="y",
        tip=lambda _: [
            say(f"Code length {{code_lengths.{number}:unit}}"),
            say(f"Best for this target {{best_lengths.{number}:unit}}"),
            say(f"Area {{terms.{number}:unit}}"),
        ],
    )
    id, top = f"code_lengths.{number}", min(length, plot.y.high)
    label = say(f"{{{id}}}", PREDICTION)
    if length == top:
        plot.label(id, x, length, label, sides=("n", "ne", "nw", "s"))
    name = f"Code length of {state.classes[index]}"
    plot.handle(id, name, x, length, PREDICTION, actions, label="" if length == top else label)


def draw_message(sheet: Sheet, box: Box, stages: Stages) -> None:
    state, display = stages.state, sheet.display
    sent = state.symbols if sheet.shows("mean_length", "mean_length_curve", "symbols") else 0
    message = message_of(state)
    counts = np.append(_COUNTS[sent > _COUNTS], sent) if sent else _COUNTS[:0]
    means = in_unit(message.running_mean[counts - 1], display)
    levels = [sheet.readings.value(id) for id in ("cross_entropy", "entropy") if sheet.shows(id)]
    top = fitted(0, np.multiply(levels, 1.4), means, margin=0.3)[1]
    y = Axis(0, top, "Mean code length", display.unit)
    plot = sheet.plot("message_plot", box, Axis(1, MOST_SYMBOLS, "Symbols sent", log=True), y)
    level(plot, "cross_entropy", "cross-entropy {cross_entropy}", LOSS)
    level(plot, "entropy", "entropy {entropy}", TRUTH, ("sw", "nw"))
    if sent:
        plot.curve("mean_length_curve", counts, means, PREDICTION, width=0.8, name="Mean so far")
        drag = Actions(drag=lambda at: {"softmax.symbols": round(at.x)}, axes="x")
        plot.handle("symbols", "Symbols sent", sent, means[-1], PREDICTION, drag, label=say("{mean_length}"))
        few = min(int(plot.frame.width / (5 * sheet.em)) + 1, 8)
        latest = "… " * (sent > few) + ", ".join(state.classes[index] for index in message.symbols[-few:])
        foot = plain(latest, Hue.MUTED, shows=("classes",))
        plot.text("message", MOST_SYMBOLS, 0.02 * top, foot, align=(1, 1), width=plot.frame.width)
    elif not state.symbols:
        plot.text("message", 100, 0.02 * top, "Press Send", Hue.MUTED, align=(0.5, 1))
