"""Other numbers that people read off a training log, and numpy that gives ours."""

from collections.abc import Iterator

import numpy as np

from core.arrays import Array
from core.panel import Slip
from core.panels.logs.chart import Chart, Curve, chart_of
from core.panels.logs.readouts import latest, marked_x
from core.panels.logs.state import Logs
from core.state.display import Display

_LONGEST_LISTED = 400
_MARKED = ("training", "validation")


def slips(state: Logs, display: Display) -> Iterator[Slip]:
    chart = chart_of(state)
    if state.classes:
        yield Slip("chance", 1 / state.classes, "That is the probability of an even guess, 1/K. Its loss is ln K.")
    if chart.leader:
        yield from _slips_of_the_best(chart, chart.leader)
    for split in _MARKED:
        if (curve := chart.beside_leader(split)) and state.smoothing:
            yield from _slips_of_smoothing(f"marked_{split}", curve, marked_x(state, chart), state.smoothing)


def _slips_of_the_best(chart: Chart, leader: Curve) -> Iterator[Slip]:
    if not (best := leader.best):
        return
    if leader.series.last is not None:
        yield Slip("best", leader.series.last, "That is the last value, not the best.")
    yield Slip("last", best.y, "That is the best value, not the last.")
    if leader.line is not leader.raw:
        extreme = leader.line.lowest if leader.better == "lowest" else leader.line.highest
        yield Slip("best", extreme, "That is the best of the smoothed line. This is the best value that was logged.")
    training = chart.beside_leader("training")
    if training and training is not leader and training.best:
        yield Slip("best", training.best.y, "That is the best on the training data, not on validation.")
        yield Slip("best_at", training.best.x, "That is where training is best, not validation.")
    yield Slip("best_at", best.x + 1, "That counts from 1, as Keras does on screen. Its log counts from 0.")
    yield Slip("best_at", leader.raw.row_of(best.y), f"That is its position in the series, not its {chart.counter}.")


def _slips_of_smoothing(readout: str, curve: Curve, x: float, weight: float) -> Iterator[Slip]:
    if not (point := latest(curve, x)):
        return
    values = _smoothed_from(curve, x)
    if len(values) > 1:
        yield Slip(readout, values[-1], "That is the value before smoothing.")
    past = weight ** len(values)
    yield Slip(readout, point.y * (1 - past), "That average starts from 0 and was not divided by 1 − wᵗ.")
    cause = "That average starts from the first value, as pandas' ewm(adjust=False) does."
    yield Slip(readout, point.y * (1 - past) + past * values[0], cause)


def _smoothed_from(curve: Curve, x: float) -> Array:
    """The finite values that the line has averaged by `x`."""
    values = curve.unsmoothed.y[curve.unsmoothed.x <= x]
    return np.asarray(values[~np.isnan(values)])


def recipes(state: Logs, display: Display) -> dict[str, str]:
    chart = chart_of(state)
    found = {"chance": f"K = {state.classes}\nprint(np.log(K))"} if state.classes else {}
    if (leader := chart.leader) and leader.best and len(leader.raw.x) <= _LONGEST_LISTED:
        finite, end = ~np.isnan(leader.raw.y), "min" if leader.better == "lowest" else "max"
        values = f"values = np.array({leader.raw.y[finite].tolist()})\n"
        found["best"] = f"{values}print(values.{end}())"
        found["best_at"] = f"{values}logged_at = {leader.raw.x[finite].tolist()}\nprint(logged_at[values.arg{end}()])"
    for split in _MARKED:
        curve, x = chart.beside_leader(split), marked_x(state, chart)
        if curve and latest(curve, x) and len(so_far := _smoothed_from(curve, x)) <= _LONGEST_LISTED:
            found[f"marked_{split}"] = (
                f"values = np.array({so_far.tolist()})\n"
                f"weights = {state.smoothing} ** np.arange(len(values))[::-1]\n"
                "print(np.sum(weights * values) / np.sum(weights))"
            )
    return {readout: f"import numpy as np\n{lines}" for readout, lines in found.items()}
