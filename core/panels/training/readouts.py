"""The panel's numbers."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np

from core.arrays import Array, Real
from core.panel import Readout
from core.panels.training.problem import Problem, scores
from core.panels.training.state import COMPARED, LOSSES, Training
from core.state.display import Display
lazy from core.panels.training.descent import late_cost, path, rate_limit, weights_of
lazy from core.panels.training.optimum import optimum
lazy from core.panels.training.plan import batch_problem, plan_of, points_seen


def parts(name: str) -> tuple[str, str]:
    """The ids of an intercept and a slope. Masking the whole masks both."""
    return f"{name}.1", f"{name}.2"


def shown_id(state: Training) -> str:
    """The readout that holds the weights whose errors and losses are drawn."""
    return "weights" if state.descends else "optimum"


def shown_weights(state: Training) -> Array | None:
    return weights_of(state) if state.descends else optimum(state.problem).weights


def in_unit(state: Training, display: Display, amount: Any) -> Any:
    return display.shown(amount) if state.loss == "bce" else amount


def unit_of(state: Training, display: Display) -> str:
    return display.unit if state.loss == "bce" else ""


def each_loss(problem: Problem, weights: Array) -> Array:
    """A point that the fit passes through costs 0, not the rounding of its prediction."""
    if problem.model == "logistic":
        return problem.losses(weights)
    x, y = problem.points.x, problem.points.y
    error = scores(weights, x) - y
    error[np.abs(error) <= scores(1e-15 * np.abs(weights), np.abs(x))] = 0
    return problem.loss.of(error)


@lru_cache(maxsize=16)
def _cost(problem: Problem, weights: tuple[float, ...]) -> float:
    return float(each_loss(problem, np.array(weights)).mean())


def cost_at(problem: Problem, weights: Array) -> float:
    """Remembered, since every frame asks for the start's and the optimum's."""
    return _cost(problem, tuple(weights.tolist()))


def excess_over(lowest: float, costs: Real) -> Array:
    """Differences within the costs' own rounding are 0."""
    return np.where(costs - lowest > 1e-14 * costs, costs - lowest, 0.0)


def _is_trapped(problem: Problem, weights: Array) -> bool:
    """Whether `weights` are at the bottom of a valley that is not the deepest."""
    best = optimum(problem)
    if best.weights is None:
        return False
    reached, lowest = cost_at(problem, weights), cost_at(problem, best.weights)

    def distance(valley: Array) -> float:
        return float(np.abs(scores(weights - valley, problem.points.x)).max())

    return any(
        abs(reached - cost_at(problem, valley)) < 0.01 * (reached - lowest)
        and distance(valley) < distance(best.weights) / 10
        for valley in best.other_valleys
    )


def descent_status(state: Training) -> str:
    """ok; trapped; overshot, if the cost is above the start's; diverging, if it must go on rising; or diverged."""
    weights, problem = weights_of(state), state.problem
    if weights is None:
        return "diverged"
    if not state.steps:
        return "ok"
    plan, reached, limit = plan_of(state), cost_at(problem, weights), rate_limit(problem)

    def above(step: int) -> bool:
        return reached > cost_at(problem, path(plan)[step]) * (1 + 1e-9)

    rising = above(0) or (plan.is_full_batch and above(state.steps - 1))
    if rising and limit is not None and state.learning_rate > limit:
        return "diverging"
    return "overshot" if above(0) else "trapped" if _is_trapped(problem, weights) else "ok"


def status(state: Training) -> str:
    descent = descent_status(state)
    if descent == "diverged":
        return descent
    best = optimum(state.problem).status
    return "diverging" if best == "ok" and descent == "diverging" else best


def readouts(state: Training, display: Display) -> dict[str, Readout]:
    problem, unit = state.problem, unit_of(state, display)
    plan, cost = plan_of(state), partial(cost_at, problem)

    def best() -> Array | None:
        return optimum(problem).weights

    def now() -> Array | None:
        return weights_of(state)

    def measured(weights: Callable[[], Array | None], measure: Callable[[Array], Any]) -> Callable[[], Any]:
        return lambda: None if (found := weights()) is None else in_unit(state, display, measure(found))

    def batch_loss(weights: Array) -> float:
        return batch_problem(plan, state.steps).cost(weights)

    cost_now = Readout("Cost", measured(now, cost), unit)
    lowest_cost = Readout("Lowest cost", measured(best, cost), unit)

    def excess() -> float | None:
        reached, lowest = cost_now.value, lowest_cost.value
        return None if reached is None or lowest is None else float(excess_over(lowest, reached))

    def late_excess() -> tuple[float | None, ...] | None:
        if not state.descends or (lowest := lowest_cost.value) is None:
            return None
        costs = (late_cost(plan_of(state, run), problem) for run in (None, *state.kept))
        return tuple(
            None if late is None else float(excess_over(lowest, in_unit(state, display, late))) for late in costs
        )

    values = {
        "optimum": Readout("Best weights", best, reveals=parts(f"{state.loss}_fit")),
        "weights": Readout("Weights", now, reveals=() if state.steps else parts("start")),
        "cost": cost_now,
        "status": Readout("Status", lambda: status(state)),
        "descent_status": Readout("How descent is going", lambda: descent_status(state), reveals=("status",)),
        "lowest_cost": lowest_cost,
        "excess_cost": Readout("Cost above the lowest", excess, unit, ("cost", "lowest_cost")),
        "gradient": Readout("Gradient of the cost", measured(now, problem.gradient), unit),
        "batch_loss": Readout(
            "Batch loss", measured(now, batch_loss), unit, ("cost",) if state.batch_count == len(state.x) else ()
        ),
        "count": Readout("Points", len(state.x)),
        "batch_count": Readout("Points in a batch", state.batch_count, reveals=("batch_size",)),
        "points_seen": Readout("Points used so far", points_seen(plan, state.steps), reveals=("steps",)),
        "epochs": Readout("Epochs", points_seen(plan, state.steps) / len(state.x), reveals=("steps", "points_seen")),
        "late_excess": Readout(
            "Mean cost above the lowest in the second half of this run, then of each kept one", late_excess, unit
        ),
        "rate_limit": Readout("Highest stable learning rate", lambda: rate_limit(problem)),
        "worst_share": Readout("The worst point's share of the cost", lambda: _worst_share(state), "%"),
    }
    if not state.is_logistic:
        values |= {f"{loss}_fit": _fit(state, loss) for loss in COMPARED}
    return values if state.example is None else values | _example(state, display, state.example)


def _fit(state: Training, loss: str) -> Readout:
    same = parts("optimum") if loss == state.loss else ()
    return Readout(f"{LOSSES[loss]} fit", lambda: optimum(state.problem_with(loss)).weights, reveals=same)


def _worst_share(state: Training) -> float | None:
    if (weights := shown_weights(state)) is None:
        return None
    losses = each_loss(state.problem, weights)
    return float(losses.max() / losses.sum()) if losses.any() else None


def _example(state: Training, display: Display, index: int) -> dict[str, Readout]:
    problem, x, y = state.problem, float(state.x[index]), float(state.y[index])
    source = (*parts(shown_id(state)), *(() if state.descends else parts(f"{state.loss}_fit")))

    def worked(label: str, work: Callable[[Array], Any], unit: str = "", also: tuple[str, ...] = ()) -> Readout:
        def value() -> float | None:
            return None if (weights := shown_weights(state)) is None else float(work(weights))

        return Readout(label, value, unit, (*source, *also))

    def loss(weights: Array) -> Any:
        return in_unit(state, display, each_loss(state.problem, weights)[index])

    def error(weights: Array) -> Any:
        return problem.predictions(weights, x)[0] - y if loss(weights) else 0.0

    values = {
        "example": Readout("Example", index + 1),
        "feature": Readout("Feature", x, reveals=(f"x.{index + 1}",)),
        "target": Readout("Target", y, reveals=(f"y.{index + 1}",)),
        "prediction": worked("Prediction", lambda weights: problem.predictions(weights, x)[0]),
        "error": worked("Error", error, also=("prediction",)),
        "example_loss": worked("Its loss", loss, unit_of(state, display)),
    }
    if state.is_logistic:
        values["logit"] = worked("Logit", lambda weights: scores(weights, x)[0])
    return values
