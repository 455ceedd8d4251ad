"""Every class at once, for when their rows do not all fit."""

from core.panels.softmax.stages import Stages
from gui.panels.softmax.masks import visible
from gui.panels.softmax.style import PREDICTION, TRUTH
from gui.plot import Actions, At, Axis, Box, Hue, Sheet, fitted, plain, say


def draw_overview(sheet: Sheet, box: Box, stages: Stages, in_rows: range) -> None:
    state = stages.state
    shown, aimed = visible(sheet, state.count, "probabilities"), visible(sheet, state.count, "shares")
    heights = stages.probabilities[shown]
    heading = f"All {state.count:,} probabilities" + ": drag the frame to choose rows" * (box.width > 30 * sheet.em)
    y = Axis(0, fitted(0, heights, margin=0.25)[1], heading, ticks=(), grid=False)
    plot = sheet.plot("overview_plot", box, Axis(0.5, state.count + 0.5, ticks=(), grid=False, holds=False), y)
    plot.bars("probabilities", shown + 1, heights, PREDICTION.faint(0.7), thickness=0.8)
    plot.rects("focus", in_rows.start + 0.5, 0, in_rows.stop + 0.5, plot.y.high, Hue.MUTED.faint(0.1), edge=Hue.MUTED)
    named = [int(shown[heights.argmax()])] if shown.size else []
    true = stages.true_class
    if true is not None and true in aimed and true in shown:
        plot.dots("shares", true + 1, min(stages.probabilities[true], plot.y.high), TRUTH, marker="down")
        named = [true, *(index for index in named if index != true)]
    for index in named:
        color = TRUTH if index == true and true in aimed else PREDICTION
        label = plain(state.classes[index], color)
        plot.label("classes", index + 1, stages.probabilities[index], label, sides=("ne", "e", "nw", "w"))

    def position(at: At) -> int:
        return min(max(round(at.x), 1), state.count)

    actions = Actions(
        drag=lambda at: {"softmax.focus": position(at)},
        axes="x",
        tip=lambda at: [say(f"{{classes.{position(at)}}}: {{probabilities.{position(at)}}}")],
    )
    middle = in_rows.start + len(in_rows) // 2 + 1
    plot.grab_rects(
        "focus", "Rows in sight", plot.x.low, 0, plot.x.high, plot.y.high, actions, anchors=(middle, plot.y.high / 2)
    )
