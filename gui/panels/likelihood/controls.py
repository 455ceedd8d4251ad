"""The likelihood panel's controls, and what typing, pasting and its buttons do."""

from collections.abc import Callable

import numpy as np

from core.arrays import Array
from core.errors import InputError
from core.panels.likelihood import coin, measurements
from core.panels.likelihood.estimate import best_centre, is_ready
from core.panels.likelihood.sample import sample_of
from core.panels.likelihood.state import MOST_POINTS, Likelihood, placed_over
from core.panels.likelihood.text import has_tosses, parse_measurements, parse_tosses
from core.state.kinds import Choice, Number
from core.state.params import Patch
from gui.controls import Button, Control, Field
from gui.panels.likelihood.shared import patch, within
from gui.plot import fitted

_MOST_TYPED = 300
_SHAPES = {"Gaussian": (1.0, 2.0), "Huber": (1.0, 1.0), "Laplace": (0.0, 1.0), "heavy-tailed": (1.0, 0.5)}


def pasted(state: Likelihood, text: str) -> Patch:
    """Tosses go to the coin and measurements under a density, whichever model shows."""
    if has_tosses(text, as_digits=state.is_coin):
        return patch(model="bernoulli", data=parse_tosses(text))
    values = _measurements(text)
    return patch(model="gaussian" if state.is_coin else state.model, data=values, **placed_over(values))


def _measurements(text: str) -> Array:
    values: Array = Likelihood.kinds()["data"].read(parse_measurements(text))
    return values


def _typed(state: Likelihood, text: str) -> Patch:
    if state.is_coin:
        return patch(data=parse_tosses(text))
    values = _measurements(text)
    # An edit leaves the density alone. Numbers somewhere else altogether bring it along.
    out_of_sight = np.abs(values - state.mean).min() > 6 * state.scale
    return patch(data=values, **(placed_over(values) if out_of_sight else {}))


def _as_typed(state: Likelihood) -> str:
    """Too many to edit are only counted, so that a shortened list can never replace them."""
    if (count := _count(state)) > _MOST_TYPED:
        return f"{count} {'tosses' if state.is_coin else 'values'}"
    if state.is_coin:
        return "".join("H" if toss else "T" for toss in coin.tosses(state).tolist())
    return ", ".join(repr(value).removesuffix(".0") for value in state.data.tolist())


def _count(state: Likelihood) -> int:
    return len(state.data) + (state.tossed if state.is_coin else 0)


def _with_count(state: Likelihood, count: int) -> Patch:
    return patch(tossed=count - len(state.data)) if count >= len(state.data) else patch(data=state.data[:count])


def _mean_range(state: Likelihood) -> tuple[float, float]:
    if state.is_coin:
        return 0, 1
    low, high = fitted(sample_of(state.data).ordered[[0, -1]], margin=0.3)
    return within(low), within(high)


def _scale_range(state: Likelihood) -> tuple[float, float]:
    low, high = _mean_range(state)
    span = max(high - low, 1e-40)
    return float(f"{span / 200:.1g}"), float(f"{span / 2:.1g}")


def _fit(state: Likelihood) -> Patch:
    return patch(mean=coin.counts(state).estimate if state.is_coin else best_centre(state).centre)


def _fit_scale(state: Likelihood) -> Patch:
    if (scale := measurements.best_scale(state)) is None:
        raise InputError("every point is at μ, so a narrower density is always better")
    return patch(scale=scale)


def _open_in_batch(state: Likelihood) -> Patch:
    biases = coin.biases(state)
    return {
        "batch.probabilities": np.column_stack((1 - biases, biases)),
        "batch.targets": coin.tosses(state),
        "batch.classes": ["tails", "heads"],
    }


def _model(*names: str) -> Callable[[Likelihood], bool]:
    return lambda state: state.model in names


def _one_bias(state: Likelihood) -> bool:
    return state.is_coin and not state.unlocked


def _has_mean(state: Likelihood) -> bool:
    return not (state.is_coin and state.unlocked)


_coin, _shaped, _measured = _model("bernoulli"), _model("shaped"), _model("gaussian", "laplace", "shaped")

CONTROLS = (
    Control("model"),
    Control("stage", when=lambda state: state.is_coin and state.coin_plots != "mass"),
    Control("mean", label="μ", slider=_mean_range, when=_has_mean),
    Control("scale", slider=_scale_range, when=_measured),
    Control("peak", when=_shaped),
    Control("tails", when=_shaped),
    Button(
        "toss", "Toss", lambda state: patch(tossed=state.tossed + 1), "Toss the hidden coin once more.", when=_coin
    ),
    Control("unlocked", when=lambda state: state.is_coin and (state.unlocked or state.stage == "divide")),
    Button(
        "open_in_batch", "Open in Batch", _open_in_batch, "Show these biases and tosses as a batch of predictions.",
        when=lambda state: not _has_mean(state), shows=("biases", "data"),
    ),
    Button(
        "fit", "Best μ", _fit, "Move μ to the best estimate.", enabled=is_ready,
        when=_has_mean, folded=True, shows=("estimate", "mean"),
    ),
    Field("data", "Data", _as_typed, _typed, "Tosses such as HTTH or 1 0 0 1, or measurements.", folded=True),
    Control(
        "count", kind=Number("Tosses", "How many tosses in all.", valid=(1, MOST_POINTS), log=True, whole=True),
        get=_count, put=_with_count, slider=lambda state: (len(state.data), max(3000, 2 * len(state.data))),
        when=_coin, folded=True,
    ),
    Button(
        "new_coin", "New coin", lambda state: patch(**coin.new_coin(state)), "Start again with another hidden bias.",
        when=_coin, folded=True,
    ),
    Control("reveal", when=_one_bias, folded=True, shows=("true_bias",)),
    Control("tangent", when=_one_bias, folded=True),
    Control("shade_area", when=lambda state: _one_bias(state) and state.stage == "product", folded=True),
    Control("coin_plots", label="Plots", when=_coin, folded=True),
    Control(
        "shape", kind=Choice("Shape", {name: name.capitalize() for name in _SHAPES}, "A named peak and tails."),
        get=lambda state: state.noise.name, put=lambda _, name: patch(peak=_SHAPES[name][0], tails=_SHAPES[name][1]),
        when=_shaped, folded=True,
    ),
    Button(
        "fit_scale", "Best scale", _fit_scale, "Give the density the most likely width for this μ.",
        when=_model("gaussian", "laplace"), folded=True, shows=("best_scale", "scale"),
    ),
    Control("shade_mass", when=lambda state: _measured(state) and state.plots != "mass", folded=True),
    Control("plots", when=_measured, folded=True),
)  # fmt: skip
