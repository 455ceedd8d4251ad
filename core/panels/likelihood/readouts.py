"""The likelihood panel's named values."""

import math
import sys

import numpy as np

from core.numbers import format_number
from core.panel import Readout
from core.panels.likelihood.estimate import best_centre
from core.panels.likelihood.sample import sample_of
from core.panels.likelihood.state import Likelihood
from core.state.display import Display
lazy from core.panels.likelihood import coin, measurements

STAGE_READOUTS = {"product": "likelihood", "log": "log_likelihood", "negate": "nll", "divide": "mean_nll"}
_SCORES = (*STAGE_READOUTS.values(), "true_likelihood")
"""Each of these gives the others away."""

_LOG_LARGEST = math.log(sys.float_info.max)
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def superscript(exponent: int) -> str:
    return str(exponent).translate(_SUPERSCRIPTS)


def power_of_ten(exponent: int) -> str:
    return "×10" + str(exponent).translate(_SUPERSCRIPTS)


def exp_as_text(logarithm: float) -> str:
    """e to a power, written out even where no float can hold it."""
    if abs(logarithm) < 700 or logarithm == -math.inf:
        return format_number(math.exp(logarithm))
    if abs(logarithm) > 1e12:
        return f"exp({format_number(logarithm)})"
    exponent, fraction = divmod(logarithm / math.log(10), 1)
    digits, carry = f"{10**fraction:.2e}".split("e")
    return digits + power_of_ten(int(exponent) + int(carry))


def _exp(logarithm: float) -> float:
    return math.exp(logarithm) if logarithm < _LOG_LARGEST else math.inf


def readouts(state: Likelihood, display: Display) -> dict[str, Readout]:
    return (_of_tosses if state.is_coin else _of_measurements)(state, display)


def _scores(log_likelihood: float, count: int, display: Display) -> dict[str, Readout]:
    unit, shown = display.unit, display.shown(log_likelihood)
    return {
        "count": Readout("N", count),
        "likelihood": Readout("Likelihood", _exp(log_likelihood), reveals=_SCORES),
        "true_likelihood": Readout("Likelihood, with no underflow", exp_as_text(log_likelihood), reveals=_SCORES),
        "log_likelihood": Readout("Log-likelihood", shown, unit, _SCORES),
        "nll": Readout("Summed loss", 0.0 - shown, unit, _SCORES),
        "mean_nll": Readout("Mean loss", 0.0 - shown / count, unit, _SCORES),
    }


def _of_tosses(state: Likelihood, display: Display) -> dict[str, Readout]:
    tally = coin.counts(state)
    lowest = float(coin.staged("divide", tally.log_likelihood(tally.estimate), tally.total, display))
    areas = ("area", "area_inverse")
    return {
        "estimate": Readout("Best estimate", tally.estimate),
        "status": Readout("Status", "ok" if tally.heads and tally.tails else "boundary", reveals=("estimate",)),
        **_scores(coin.log_likelihood(state), tally.total, display),
        "best_nll": Readout("Lowest mean loss", lowest, display.unit),
        "slope": Readout("Slope", None if state.unlocked else coin.stage_slope(state, display)),
        "head_count": Readout("Heads", tally.heads, reveals=("data", "tail_count")),
        "tail_count": Readout("Tails", tally.tails, reveals=("data", "head_count")),
        "tail_chance": Readout("1 − μ", 1 - state.mean, reveals=("mean",)),
        "area": Readout("Area under the likelihood", _exp(tally.log_area), reveals=areas),
        "area_inverse": Readout("1 / area", _exp(-tally.log_area), reveals=areas),
    }


def _of_measurements(state: Likelihood, display: Display) -> dict[str, Readout]:
    sample, count, unit = sample_of(state.data), len(state.data), display.unit
    error_unit = measurements.error_unit(state)
    best, pulled = ("estimate",), ("mean_pull",)

    def same_as_estimate(tails: float) -> tuple[str, ...]:
        return best if state.noise.tails == tails else ()

    # What may need a search is worked out only when it is wanted.
    return {
        "estimate": Readout("Best estimate", lambda: best_centre(state).centre),
        "status": Readout("Status", lambda: "tied" if best_centre(state).tied else "ok", reveals=best),
        **_scores(0.0 - count * measurements.mean_nll(state, state.mean), count, display),
        "best_nll": Readout(
            "Lowest mean loss", lambda: display.shown(measurements.mean_nll(state, best_centre(state).centre)), unit
        ),
        "slope": Readout("Slope", lambda: 0.0 - display.shown(measurements.mean_pull(state)), reveals=pulled),
        "mean_pull": Readout("Mean pull", lambda: display.shown(measurements.mean_pull(state)), reveals=("slope",)),
        "largest_pull": Readout("Largest pull", lambda: display.shown(float(np.abs(measurements.pulls(state)).max()))),
        "shape": Readout("Shape", state.noise.name),
        "divisor": Readout("Divisor of the error term", error_unit / display.shown(1.0), reveals=("scale",)),
        "mean_error": Readout(
            "Mean error term", measurements.mean_penalty(state, state.mean) * error_unit, reveals=_SCORES
        ),
        "constant": Readout("Constant", display.shown(state.noise.constant), unit, ("peak_density",)),
        "sample_mean": Readout("Sample mean", lambda: sample.mean, reveals=same_as_estimate(2)),
        "sample_median": Readout("Sample median", lambda: sample.median, reveals=same_as_estimate(1)),
        "best_scale": Readout("Best scale", lambda: measurements.best_scale(state)),
        "peak_density": Readout("Peak density", measurements.peak_density(state), reveals=("constant",)),
        "mass": Readout("Probability of the interval", lambda: measurements.mass(state)),
    }
