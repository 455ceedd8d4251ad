"""What the coin and the measurements share: colours, and the marks for μ and its best value."""

from typing import Any

from core.panels.likelihood.state import VALUES
from core.state.params import Patch
from gui.plot import DOTTED, Actions, At, Hue, Plot, Sheet, say

MODEL, DATA, BEST, SLOPE, MASS = Hue.BLUE, Hue.ORANGE, Hue.GREEN, Hue.PURPLE, Hue.RED

HUES = {
    **dict.fromkeys(("likelihood", "true_likelihood", "log_likelihood", "nll", "mean_nll", "peak_density"), MODEL),
    **dict.fromkeys(("slope", "mean_pull", "largest_pull"), SLOPE),
    **dict.fromkeys(("area", "area_inverse"), MODEL),
    "mass": MASS,
    "estimate": BEST,
    "head_count": DATA,
}
MEAN_LABEL = say(r"$\mu$ = {mean}")


def patch(**changes: Any) -> Patch:
    return {f"likelihood.{key}": value for key, value in changes.items()}


def within(value: float, bounds: tuple[float, float] = VALUES) -> float:
    return min(max(value, bounds[0]), bounds[1])


def drag_mean(sheet: Sheet, plot: Plot) -> Actions:
    """μ clicks onto the estimate, which is seldom a round number. The reach is less than an arrow key's step."""
    estimate = sheet.readings.value("estimate")
    reach = 0.004 * (plot.x.high - plot.x.low) if sheet.shows("estimate") else 0

    def moved(at: At) -> Patch:
        return patch(mean=estimate if abs(at.x - estimate) < reach else within(at.x))

    return Actions(drag=moved, axes="x")


def mark_best(sheet: Sheet, plot: Plot, height: float | None) -> None:
    """A line at the estimate and, if `height` is given, a marker on the curve."""
    estimate = sheet.readings.value("estimate")
    plot.vline("estimate", estimate, BEST, dash=DOTTED)
    if height is not None and sheet.shows("best_nll"):
        plot.point("estimate", estimate, height, BEST, marker="diamond")


def label_best(sheet: Sheet, plot: Plot, height: float) -> None:
    """`height` is a fraction of the frame."""
    level = plot.y.value(plot.frame.bottom - height * plot.frame.height)
    plot.label("estimate", sheet.readings.value("estimate"), level, say("best {estimate}"), BEST, sides=("e", "w"))
