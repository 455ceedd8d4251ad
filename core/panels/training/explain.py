"""Other numbers that people and libraries get for a fit or a descent."""

from collections.abc import Iterator

import numpy as np

from core.arrays import Array
from core.maths import losses
from core.panel import Slip
from core.panels.training import exact
from core.panels.training.descent import has_diverged, path, rate_limit, weights_of
from core.panels.training.optimum import optimum
from core.panels.training.plan import Plan, batch_problem, plan_of
from core.panels.training.problem import Loss, Problem, scores
from core.panels.training.readouts import in_unit, shown_weights
from core.panels.training.recipes import recipes
from core.panels.training.state import COMPARED, Training
from core.panels.training.work import fits_in_a_frame
from core.state.display import Display

__all__ = ["recipes", "slips"]

_FITS = {
    "squared": ("the mean", "the least-squares line"),
    "absolute": ("the median", "the best line under absolute error"),
    "huber": ("the best constant under Huber loss", "the best line under Huber loss"),
}
_CLIPS = {"scikit-learn's log_loss": float(np.finfo(np.float64).eps), "Keras": 1e-7}
_SMOOTH_L1 = "That is smooth L1, PyTorch's SmoothL1Loss, which is Huber divided by δ."


def slips(state: Training, display: Display) -> Iterator[Slip]:
    problem, now, best = state.problem, weights_of(state), optimum(state.problem).weights
    scored = (
        ("cost", problem, now),
        ("lowest_cost", problem, best),
        ("batch_loss", batch_problem(plan_of(state), state.steps), now),
    )
    with np.errstate(all="ignore"):
        found = [
            Slip(name, float(value), cause)
            for name, part, weights in scored
            if weights is not None
            for value, cause in _cost_slips(part, weights)
        ]
        if state.example is not None and (shown := shown_weights(state)) is not None:
            found += (Slip("example_loss", each[state.example], why) for each, why in _loss_slips(problem, shown))
        if now is not None:
            found += _gradient_slips(problem, now)
        found = [slip._replace(value=in_unit(state, display, slip.value)) for slip in found]
        found += _descent_slips(plan_of(state)._replace(steps=state.steps))
        found += _fit_slips(state)
    if (limit := rate_limit(problem)) is not None:
        found.append(Slip("rate_limit", limit * (0.5 if state.half else 2), _half_cause(problem.loss)))
    yield from (slip for slip in found if np.isfinite(slip.value))


def _each(name: str, values: Array, cause: str) -> Iterator[Slip]:
    return (Slip(f"{name}.{number}", value, cause) for number, value in enumerate(values.tolist(), 1))


def _half_cause(loss: Loss) -> str:
    if loss.half:
        return "That leaves out the ½, as the libraries' mean squared error does. This scene uses it."
    return "That includes the ½. This scene leaves it out, as the libraries do."


def _other_scale(loss: Loss) -> tuple[float, str] | None:
    """The factor by which another convention multiplies the loss, and so its gradient."""
    if loss.name == "squared":
        return 2.0 if loss.half else 0.5, _half_cause(loss)
    return (1 / loss.delta, _SMOOTH_L1) if loss.name == "huber" and loss.delta != 1 else None


def _loss_slips(problem: Problem, weights: Array) -> Iterator[tuple[Array, str]]:
    x, y = problem.points.x, problem.points.y
    if scale := _other_scale(problem.loss):
        yield scale[0] * problem.losses(weights), scale[1]
    predicted = problem.predictions(weights, x)
    if problem.loss.name != "bce":
        for other in COMPARED[:2]:
            if other != problem.loss.name:
                yield Loss(other).of(predicted - y), f"That is {other} error, which is not this scene's loss."
        return
    yield losses.logit_cross_entropy(1 - y, scores(weights, x)), "That scores the other label."
    yield losses.weighted(y, losses.surprise(predicted)), "That keeps −y log p alone. A label of 0 costs −log(1 − p)."
    yield losses.logit_cross_entropy(y, predicted), "That applies the sigmoid twice."
    for library, clip in _CLIPS.items():
        if predicted.min() < clip or predicted.max() > 1 - clip:
            cause = f"That is {library}, which clips the probability just short of 0 and 1."
            yield losses.binary_cross_entropy(y, np.clip(predicted, clip, 1 - clip)), cause


def _cost_slips(problem: Problem, weights: Array) -> Iterator[tuple[float, str]]:
    cost, count = problem.cost(weights), len(problem.points)
    if count > 1:
        yield cost * count, "That is the sum of the losses. The cost is their mean."
        yield cost * count / (count - 1), "That divides by N − 1, as a sample variance does. The cost divides by N."
    yield from ((each.mean(), cause) for each, cause in _loss_slips(problem, weights))
    if problem.loss.name == "squared" and count > 1:
        mean_square = 2 * cost if problem.loss.half else cost
        yield np.sqrt(mean_square), "That is the root mean square error. The cost takes no root."
        if problem.loss.half:
            yield mean_square * count, "That is the sum of squares. The cost halves each, and takes their mean."


def _gradient_slips(problem: Problem, weights: Array) -> Iterator[Slip]:
    gradient = problem.gradient(weights)
    yield from _each("gradient", gradient * len(problem.points), "That sums over the points. The cost is a mean.")
    if scale := _other_scale(problem.loss):
        yield from _each("gradient", gradient * scale[0], scale[1])


def _descent_slips(plan: Plan) -> Iterator[Slip]:
    if not plan.steps or not fits_in_a_frame(plan):
        return
    factors = [
        (-1.0, "That adds the gradient, and climbs. A step subtracts it."),
        (1 / plan.learning_rate, "That steps by the whole gradient. Multiply it by the learning rate first."),
        (float(plan.batch_size), "That sums the gradients over the batch. A step uses their mean."),
        *filter(None, [_other_scale(plan.problem.loss)]),
    ]
    others = [(plan._replace(learning_rate=plan.learning_rate * factor), why) for factor, why in factors if factor != 1]
    others += [
        (plan._replace(steps=plan.steps - 1), "That is one step too few: the start is step 0."),
        (plan._replace(steps=plan.steps + 1), "That is one step too many: the start is step 0."),
    ]
    for other, cause in others:
        if not has_diverged(other):
            yield from _each("weights", path(other)[-1], cause)


def _fit_slips(state: Training) -> Iterator[Slip]:
    if state.is_logistic:
        if state.loss == "bce":
            cause = "That is scikit-learn's LogisticRegression, which by default adds a penalty on the slope."
            yield from _each("optimum", _penalised(state.problem), cause)
        return
    fits = {loss: fit for loss in COMPARED if (fit := optimum(state.problem_with(loss)).weights) is not None}
    for name, own in (("optimum", state.loss), *((f"{loss}_fit", loss) for loss in COMPARED)):
        for loss, fit in fits.items():
            if loss != own:
                yield from _each(name, fit, f"That is {_FITS[loss][len(fit) - 1]}.")
        if state.model == "constant" and own == "absolute" and len(state.y) % 2 == 0:
            cause = "That is one of the two middle values; PyTorch takes the lower. All between tie: take the midpoint."
            yield from (Slip(f"{name}.1", middle, cause) for middle in exact.middle_pair(state.y))
        if state.model == "line" and own in fits:
            yield from _each(
                name, fits[own][::-1], "The weights are [intercept, slope]; numpy's polyfit reverses them."
            )
        if state.model == "line" and own == "squared":
            yield from _each(name, exact.least_squares(state.y, state.x), "That fits x to y: the columns were swapped.")


def _penalised(problem: Problem) -> Array:
    """The minimum of the summed cross-entropy plus ½ slope², by Newton's method."""
    x, y = problem.points.x, problem.points.y
    centre = x.mean()
    across, weights = x - centre, np.zeros(2)
    for _ in range(30):
        score = scores(weights, across)
        slopes, bends = problem.slopes_at(score, y), losses.sigmoid_slope(score)
        hessian = np.array([[bends.sum(), bends @ across], [bends @ across, bends @ across**2 + 1]])
        if not np.linalg.det(hessian) > 0:
            return np.full(2, np.nan)
        step = np.linalg.solve(hessian, [slopes.sum(), slopes @ across + weights[1]])
        weights -= step
        if np.abs(scores(step, across)).max() < 1e-9:
            return np.array([weights[0] - weights[1] * centre, weights[1]])
    return np.full(2, np.nan)
