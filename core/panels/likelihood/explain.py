"""Other numbers that people get for a likelihood, and numpy lines that give ours."""

import math
from collections.abc import Iterator

import numpy as np

from core.arrays import Array
from core.maths import losses
from core.panel import Slip
from core.panels.likelihood import coin, measurements
from core.panels.likelihood.sample import sample_of
from core.panels.likelihood.state import Likelihood
from core.state.display import Display

_MOST_LISTED = 200


def slips(state: Likelihood, display: Display) -> Iterator[Slip]:
    count = coin.counts(state).total if state.is_coin else len(state.data)
    right = coin.log_likelihood(state) if state.is_coin else -count * measurements.mean_nll(state, state.mean)
    total = display.shown(right)
    yield Slip("mean_nll", -total, "That is the sum. Divide it by N for the mean.")
    yield Slip("nll", -total / count, "That is the mean. This one is the sum, not divided by N.")
    yield Slip("log_likelihood", total / count, "That is the mean, as scikit-learn's score gives. This one is the sum.")
    yield Slip("likelihood", total, "That is the log of the likelihood.")
    for log_likelihood, cause in _wrong_tosses(state) if state.is_coin else _wrong_densities(state, right):
        shown = display.shown(log_likelihood)
        yield Slip("log_likelihood", shown, cause)
        yield Slip("nll", -shown, cause)
        yield Slip("mean_nll", -shown / count, cause)
        if log_likelihood < 700:
            yield Slip("likelihood", math.exp(log_likelihood), cause)
    yield from _coin_slips(state) if state.is_coin else _measurement_slips(state)


def _wrong_tosses(state: Likelihood) -> Iterator[tuple[float, str]]:
    """Log-likelihoods in nats."""
    tosses, biases, tally = coin.tosses(state), coin.biases(state), coin.counts(state)
    yield -float(losses.binary_cross_entropy(1 - tosses, biases).sum()), "Heads and tails were swapped."
    yield -float(losses.surprise(biases[tosses == 1]).sum()), "That counts only the heads. Each tail has a factor too."
    if not state.unlocked:
        orders = -tally.log_area - math.log(tally.total + 1)
        cause = "That is binomial: the chance of so many heads in any order. This is of the one order that was seen."
        yield coin.log_likelihood(state) + orders, cause


def _wrong_densities(state: Likelihood, right: float) -> Iterator[tuple[float, str]]:
    """Log-likelihoods in nats."""
    count, noise, errors = len(state.data), state.noise, state.data - state.mean
    yield right + count * noise.constant, "That leaves out the constant, the log of what makes the density's area 1."
    if state.model == "gaussian":
        cause = "That leaves out ½ log 2π, as PyTorch's GaussianNLLLoss does unless full=True."
        yield right + count * math.log(2 * math.pi) / 2, cause
        narrower = noise._replace(scale=math.sqrt(state.scale))
        yield -float(narrower.loss(errors).sum()), "That takes σ for the variance. The variance is σ²."
        yield 2 * right + count * noise.constant, "That leaves the ½ out of the exponent."


def _coin_slips(state: Likelihood) -> Iterator[Slip]:
    heads, tails = tally = coin.counts(state)
    yield Slip("estimate", tails / tally.total, "That is the share of tails. μ is the probability of heads.")
    yield Slip("estimate", (heads + 1) / (tally.total + 2), "That adds a head and a tail first, as a flat prior does.")
    if tails:
        yield Slip("estimate", heads / tails, "That is heads over tails, the odds. Divide by all the tosses.")
    added = float(np.exp(-coin.toss_losses(state)).sum())
    yield Slip("likelihood", added, "That adds the tosses' probabilities. For all to happen, multiply them.")
    yield Slip("area", 1.0, "That would be so for a distribution over μ, which a likelihood is not.")


def _measurement_slips(state: Likelihood) -> Iterator[Slip]:
    sample, count = sample_of(state.data), len(state.data)
    if state.noise.tails != 2:
        yield Slip("estimate", sample.mean, "That is the mean, which is best only under Gaussian noise.")
    if state.model != "laplace":
        yield Slip("estimate", sample.median, "That is the median, which is best under Laplace noise.")
    else:
        for middle in sample.middle if len(set(sample.middle)) == 2 else ():
            yield Slip("estimate", middle, "That is just as likely. Where medians tie, this is their midpoint.")
    if state.model == "gaussian" and count > 1 and (scale := measurements.best_scale(state)):
        yield Slip("best_scale", scale**2, "That is the variance. σ is its square root.")
        cause = "That divides by N − 1, which makes the variance unbiased. Maximum likelihood divides by N."
        yield Slip("best_scale", scale * math.sqrt(count / (count - 1)), cause)
    low, high = measurements.interval(state)
    middle = float(state.noise.density((low + high) / 2 - state.mean))
    yield Slip("mass", middle, "That is the density's height. A probability is an area: about height × width.")


def recipes(state: Likelihood, display: Display) -> dict[str, str]:
    given, lines = _coin_lines(state) if state.is_coin else _measurement_lines(state)
    unit = " / np.log(2)" if display.unit == "bits" else ""
    lines |= {
        "likelihood": "np.prod(np.exp(logs))",
        "log_likelihood": "logs.sum()" + unit,
        "nll": "-logs.sum()" + unit,
        "mean_nll": "-logs.mean()" + unit,
    }
    return {name: "\n".join(("import numpy as np", *given, f"print({line})")) for name, line in lines.items()}


def _array(values: Array, name: str) -> str:
    if len(values) > _MOST_LISTED:
        return f'np.loadtxt("{name}.txt")  # your {len(values):,} values, one a line'
    return "np.array([" + ", ".join(map(repr, values.tolist())) + "])"


def _coin_lines(state: Likelihood) -> tuple[list[str], dict[str, str]]:
    if state.unlocked:
        given = [f"y = {_array(coin.tosses(state), 'tosses')}", f"mu = {_array(coin.biases(state), 'biases')}"]
    else:
        given = [f"y = np.repeat([1, 0], {list(coin.counts(state))})  # heads, tails", f"mu = {state.mean!r}"]
    return [*given, "logs = np.log(np.where(y == 1, mu, 1 - mu))"], {"estimate": "y.mean()"}


def _measurement_lines(state: Likelihood) -> tuple[list[str], dict[str, str]]:
    given = [f"x = {_array(state.data, 'data')}", f"mu, s = {state.mean!r}, {state.scale!r}", "z = np.abs(x - mu) / s"]
    if state.model == "gaussian":
        lines = {"estimate": "x.mean()", "best_scale": "np.sqrt(np.mean((x - mu) ** 2))"}
        return [*given, "logs = -(z**2) / 2 - np.log(s * np.sqrt(2 * np.pi))"], lines
    if state.model == "laplace":
        lines = {"estimate": "np.median(x)", "best_scale": "np.mean(np.abs(x - mu))"}
        return [*given, "logs = -z - np.log(2 * s)"], lines
    within = "d ** (a - 2) * z**2 / 2"
    rho = f"np.where(z <= d, {within}, (z**a - d**a) / a + d**a / 2)" if state.peak else "z**a / a"
    given += [
        f"d, a = {state.peak!r}, {state.tails!r}",
        f"rho = lambda z: {rho}",
        "t = np.geomspace(1e-12, 1e9, 2_000_001)",
        "logs = -rho(z) - np.log(s * 2 * np.trapezoid(np.exp(-rho(t)), t))",
    ]
    return given, {}
