"""The parameters of the likelihood panel."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Array
from core.errors import InputError
from core.panels.likelihood.noise import Noise
from core.panels.likelihood.text import parse_tosses
from core.state.kinds import Choice, Flag, Number, Numbers
from core.state.params import State, param

MOST_POINTS = 200_000
# Together these keep every sum of squared errors, counted in scales, finite.
VALUES = (-1e100, 1e100)
SCALES = (1e-50, 1e100)
PEAKS = (0.0, 100.0)
TAILS = (0.25, 2.0)
MOST_SEED = 2**32 - 1

_MODELS = {"bernoulli": "Coin", "gaussian": "Gaussian", "laplace": "Laplace", "shaped": "Shaped"}
_STAGES = {"product": "Product", "log": "Log", "negate": "Negate", "divide": "÷ N"}
_COIN_PLOTS = {"curve": "Curve over μ", "mass": "One toss", "growth": "Against N", "both": "Curve and against N"}
_PLOTS = {
    "auto": "Automatic",
    "all": "All that fit",
    "density": "Density",
    "loss": "Density and loss",
    "mass": "Density and mass",
    "pull": "Density and pull",
    "cost": "Density and mean loss",
}


class Observations(Numbers):
    """Numbers, or tosses written as text."""

    def __init__(self, label: str, help: str) -> None:
        super().__init__(label, help, valid=VALUES, length=(1, MOST_POINTS))

    def read(self, raw: Any) -> Array:
        return super().read(parse_tosses(raw) if isinstance(raw, str) else raw)

    def describe(self) -> str:
        return super().describe() + ', or tosses as text such as `"HTTH"`'


@dataclass(frozen=True, eq=False, repr=False)
class Likelihood(State):
    model: str = param("bernoulli", Choice("Model", _MODELS, "What is assumed to have produced the data."))
    data: Array = param(
        (1, 1, 0, 1, 1, 1, 0, 1, 0, 1), Observations("Data", "Tosses, with 1 for heads, or measurements.")
    )
    mean: float = param(
        0.5, Number("Mean μ", "The coin's probability of heads, or the density's centre.", valid=VALUES)
    )
    scale: float = param(
        1.0, Number("Scale", "The density's width: σ for a Gaussian, b for a Laplace.", valid=SCALES, log=True)
    )
    kept_data: Array = param(
        (2.2, 3.1, 3.6, 4.0, 4.3, 5.0, 7.9),
        Observations("Kept data", "The measurements while the coin shows, and the tosses while it does not."),
    )
    kept_mean: float = param(3.5, Number("Kept mean", "The mean that goes with `kept_data`.", valid=VALUES))

    stage: str = param("product", Choice("Step", _STAGES, "How far the likelihood has been turned into a loss."))
    tossed: int = param(
        0, Number("Tossed", "Tosses of the hidden coin that follow `data`.", valid=(0, MOST_POINTS), whole=True)
    )
    true_bias: float = param(0.65, Number("True bias", "The hidden coin's probability of heads.", valid=(0, 1)))
    seed: int = param(1, Number("Seed", "Decides the hidden coin's tosses.", valid=(0, MOST_SEED), whole=True))
    reveal: bool = param(False, Flag("Reveal the coin", "Mark the hidden coin's true bias."))
    unlocked: bool = param(False, Flag("A bias for each toss", "Score each toss by `biases`, as a classifier is."))
    biases: Array = param(
        (),
        Numbers(
            "Biases", "Each toss's probability of heads, once unlocked. Those left out are `mean`.",
            valid=(0, 1), length=(0, MOST_POINTS),
        ),
    )  # fmt: skip
    tangent: bool = param(True, Flag("Tangent", "Draw the curve's tangent at μ."))
    shade_area: bool = param(False, Flag("Area", "Shade the area under the likelihood, which is not 1."))
    coin_plots: str = param(
        "curve", Choice("Plots", _COIN_PLOTS, "The curve over μ, one toss's mass function, or sum and mean against N.")
    )

    peak: float = param(
        1.0,
        Number("Peak δ", "Within δ scales the shaped loss is a parabola. 0 is sharp.", slider=(0, 3), valid=PEAKS),
    )
    tails: float = param(
        1.0,
        Number(
            "Tails α", "The power of the shaped loss beyond δ: 2 is Gaussian, 1 Huber or Laplace, less is heavier.",
            slider=TAILS, valid=TAILS,
        ),
    )  # fmt: skip
    shade_mass: bool = param(
        False, Flag("Probability of an interval", "Shade the probability of an interval under the density.")
    )
    interval: Array | None = param(
        None, Numbers("Interval", "The ends of that interval. Absent, μ ± scale/2.", valid=VALUES, length=(2, 2))
    )
    plots: str = param(
        "auto", Choice("Plots", _PLOTS, "Which plots of measurements show. `auto` is `all` when shaped, else `loss`.")
    )

    @property
    def is_coin(self) -> bool:
        return self.model == "bernoulli"

    @property
    def shows_mass(self) -> bool:
        return self.shade_mass or self.plots == "mass"

    @property
    def noise(self) -> Noise:
        shapes = {"gaussian": (0.0, 2.0), "laplace": (0.0, 1.0)}
        return Noise(self.scale, *shapes.get(self.model, (self.peak, self.tails)))

    def check(self) -> None:
        prefix = "" if self.is_coin else "kept_"
        tosses, bias = (self.data, self.mean) if self.is_coin else (self.kept_data, self.kept_mean)
        if (strays := np.flatnonzero((tosses != 0) & (tosses != 1))).size:
            cause = f"{tosses[strays[0]]:.12g} is not a toss, 0 or 1; measurements need another model, such as gaussian"
            raise InputError(cause, f"{prefix}data.{strays[0] + 1}")
        if not 0 <= bias <= 1:
            raise InputError(f"{bias:.12g} is not a probability of heads, from 0 to 1", f"{prefix}mean")
        if len(tosses) + self.tossed > MOST_POINTS:
            raise InputError(f"makes more than {MOST_POINTS:,} tosses in all", "tossed")

    def completed(self, changes: dict[str, Any]) -> dict[str, Any]:
        """Between the coin and the other models, the data changes places with the kept data."""
        to_coin = changes.get("model", self.model) == "bernoulli"
        data = changes.get("data")
        implied: dict[str, Any] = {"tossed": 0} if to_coin and data is not None else {}
        if to_coin != self.is_coin:
            implied |= {"data": self.kept_data, "mean": self.kept_mean, "kept_data": self.data, "kept_mean": self.mean}
            if not to_coin and data is not None and "mean" not in changes:
                implied |= placed_over(data)
        return implied | changes


def placed_over(values: Array) -> dict[str, float]:
    """A mean and a scale that put the density over new measurements."""
    centre = float(np.median(values))
    spread = float(f"{np.mean(np.abs(values - centre)):.2g}")
    return {"mean": centre, "scale": min(spread, SCALES[1]) if spread >= SCALES[0] else 1.0}
