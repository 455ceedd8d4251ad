"""The numbers that the training logs show. Each waits until it is wanted, as the files may not be read yet."""

import math
from collections.abc import Callable
from functools import cache

from core.panel import Readout
from core.panels.logs.state import Logs
from core.state.display import Display
lazy from core.panels.logs.chart import Chart, Curve, Point, chart_of


def marked_x(state: Logs, chart: Chart) -> float:
    first, last = chart.span
    return last if state.marker is None else min(max(state.marker, first), last)


def latest(curve: Curve | None, x: float) -> Point | None:
    """The last point of the drawn line at or before `x`, unless the run had diverged there."""
    if curve is None or (row := curve.line.row_until(x)) is None or math.isnan(curve.line.y[row]):
        return None
    return Point(float(curve.line.x[row]), float(curve.line.y[row]))


def readouts(state: Logs, display: Display) -> dict[str, Readout]:
    chart = cache(lambda: chart_of(state))

    def of_leader(value: Callable[[Curve], float | None]) -> Callable[[], float | None]:
        return lambda: value(leader) if (leader := chart().leader) else None

    def marked(split: str) -> float | None:
        point = latest(chart().beside_leader(split), marked_x(state, chart()))
        return point.y if point else None

    def gap() -> float | None:
        training, validation = marked("training"), marked("validation")
        return None if training is None or validation is None else validation - training

    def diverged_at() -> float | None:
        return float(curve.raw.diverged[0]) if (curve := chart().first_to_diverge) else None

    return {
        "best": Readout("Best value", of_leader(lambda curve: curve.best.y if curve.best else None)),
        "best_at": Readout("Best step or epoch", of_leader(lambda curve: curve.best.x if curve.best else None)),
        "last": Readout("Last value", of_leader(lambda curve: curve.series.last)),
        "diverged_at": Readout("Diverged at", diverged_at),
        "marked_at": Readout("Marked step or epoch", lambda: marked_x(state, chart()), reveals=("marker",)),
        "marked_training": Readout("Training", lambda: marked("training")),
        "marked_validation": Readout("Validation", lambda: marked("validation")),
        "gap": Readout("Validation − training", gap, reveals=("marked_training", "marked_validation")),
        # Frameworks log in nats and a log is never converted, so neither is this.
        "chance": Readout("Chance level", math.log(state.classes) if state.classes else None, "nats"),
    }
