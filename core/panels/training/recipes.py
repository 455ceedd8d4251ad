"""Lines of numpy that print the panel's readouts."""

import textwrap

from core.arrays import Array
from core.panels.training.descent import weights_of
from core.panels.training.optimum import optimum
from core.panels.training.plan import batch_at, plan_of
from core.panels.training.readouts import shown_weights
from core.panels.training.state import COMPARED, Training
from core.state.display import Display

_MOST_LISTED = 2000

_LOSSES = {
    "squared": ("e**2 / 2", "e"),
    "doubled": ("e**2", "2 * e"),
    "absolute": ("np.abs(e)", "np.sign(e)"),
    "huber": (
        "np.where(np.abs(e) <= delta, e**2 / 2, delta * (np.abs(e) - delta / 2))",
        "np.clip(e, -delta, delta)",
    ),
    "cauchy": ("delta**2 / 2 * np.log1p((e / delta) ** 2)", "e / (1 + (e / delta) ** 2)"),
    "bce": ("y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z)", "e"),
}
"""Each loss, and its slope by the error (by the logit for bce)."""


def recipes(state: Training, display: Display) -> dict[str, str]:
    """Optima that need a search, and the shuffling of batches, are too long for a recipe."""
    if len(state.x) > _MOST_LISTED:
        return {}
    loss, slope = _LOSSES["doubled" if state.loss == "squared" and not state.half else state.loss]
    if state.is_logistic and state.loss != "bce":
        slope += " * p * (1 - p)"
    unit = " / np.log(2)" if state.loss == "bce" and display.unit == "bits" else ""
    predict = ["z = X @ w", "p = np.exp(-np.logaddexp(0, -z))"] if state.is_logistic else ["p = X @ w"]
    predict.append("e = p - y")
    gradient, mean_loss = f"X.T @ ({slope}) / len(y)", f"np.mean({loss}){unit}"

    lines: dict[str, list[str]] = {}
    if (now := weights_of(state)) is not None:
        reach = [_array("w", now)]
        if state.steps and state.batch_count == len(state.x):
            step = [*predict, f"w -= {state.learning_rate!r} * {gradient}"]
            loop = f"for _ in range({state.steps}):", *(f"    {line}" for line in step)
            reach = [_array("w", state.start[: len(now)]), *loop]
            lines["weights"] = [*reach, "print(w)"]
        lines["cost"] = [*reach, *predict, f"print({mean_loss})"]
        lines["gradient"] = [*reach, *predict, f"print({gradient}{unit})"]
        if not isinstance(batch := batch_at(plan_of(state), state.steps), slice):
            lines["batch_loss"] = [*reach, *predict, f"print(np.mean(({loss})[{batch.tolist()}]){unit})"]
    if not state.is_logistic:
        lines |= {f"{name}_fit": [*fit, "print(w)"] for name in COMPARED if (fit := _fitting(state, name))}
    if (best := optimum(state.problem).weights) is not None:
        if fit := _fitting(state, state.loss):
            lines["optimum"] = [*fit, "print(w)"]
        lines["lowest_cost"] = [*(fit or [_array("w", best)]), *predict, f"print({mean_loss})"]
    if state.problem.is_quadratic:
        lines["rate_limit"] = [f"print({2 if state.half else 1} / np.linalg.eigvalsh(X.T @ X / len(y)).max())"]
    if state.example is not None and (shown := shown_weights(state)) is not None:
        worked = {"prediction": "p", "error": "e", "example_loss": f"({loss})"}
        for name, values in (worked | {"logit": "z"} if state.is_logistic else worked).items():
            converted = unit if name == "example_loss" else ""
            lines[name] = [_array("w", shown), *predict, f"print({values}[{state.example}]{converted})"]
    return {name: "\n".join([*_given(state, "delta" in "".join(own)), *own]) for name, own in lines.items()}


def _array(name: str, values: Array) -> str:
    return textwrap.fill(f"{name} = np.array({values.tolist()})", 100, subsequent_indent="    ", break_on_hyphens=False)


def _given(state: Training, with_delta: bool) -> list[str]:
    columns = (
        ["X = np.ones((len(y), 1))"]
        if state.model == "constant"
        else [_array("x", state.x), "X = np.column_stack((np.ones(len(x)), x))"]
    )
    return ["import numpy as np", _array("y", state.y), *columns, *([f"delta = {state.delta!r}"] * with_delta)]


def _fitting(state: Training, loss: str) -> list[str]:
    """Lines that leave the best weights in w, where a short method is sure to find them."""
    constant = state.model == "constant"
    if constant and loss in ("squared", "absolute"):
        return [f"w = np.{'mean' if loss == 'squared' else 'median'}(y, keepdims=True)"]
    if optimum(state.problem_with(loss)).status != "ok":
        return []
    if constant and loss == "huber":
        return [
            "low, high = y.min(), y.max()",
            "for _ in range(200):  # bisect for where the pulls cancel",
            "    w = np.array([(low + high) / 2])",
            "    low, high = (w[0], high) if np.clip(w - y, -delta, delta).sum() < 0 else (low, w[0])",
        ]
    if state.model == "line" and loss == "squared":
        return ["slope = np.cov(x, y, bias=True)[0, 1] / x.var()", "w = np.array([y.mean() - slope * x.mean(), slope])"]
    if loss == "bce":
        return [
            "w = np.zeros(2)",
            "for _ in range(50):  # Newton's method",
            "    p = np.exp(-np.logaddexp(0, -X @ w))",
            "    w -= np.linalg.solve(X.T * p * (1 - p) @ X, X.T @ (p - y))",
        ]
    return []
