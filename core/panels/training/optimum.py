"""The weights with the lowest cost, or the reason why there are none."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.arrays import Array, frozen
from core.maths import losses
from core.panels.training import exact, search
from core.panels.training.memo import Memo
from core.panels.training.problem import Loss, Points, Problem, scores
from core.progress import Progress

LARGEST_SCORE = 1e130
"""Beyond this, a loss could overflow."""


class Step(NamedTuple):
    """What a sigmoid turns into as its weights grow without end: `left` before x = `at`, and `right` after."""

    at: float
    left: float
    right: float


class Optimum(NamedTuple):
    """`status` is ok, not_unique, separable, unbounded or out_of_range. The last three have no weights."""

    weights: Array | None
    status: str = "ok"
    other_valleys: tuple[Array, ...] = ()
    limit: Step | None = None


def _found(weights: Array | list[float], unique: bool = True) -> Optimum:
    return Optimum(np.asarray(weights), "ok" if unique else "not_unique")


@Memo
def optimum(problem: Problem, progress: Progress) -> Optimum:
    x, y = problem.points.x, problem.points.y
    with np.errstate(all="ignore"):
        if problem.model == "constant":
            return _best_constant(problem.loss, y, progress)
        if x.min() == x.max():
            return _with_any_slope(problem, progress)
        points, centre, scale, level = _centred(problem.points, levelled=problem.model != "logistic")
        centred = problem._replace(points=points)
        best = _best_sigmoid(centred, progress) if problem.model == "logistic" else _best_line(centred, progress)

        def restored(weights: Array) -> Array:
            slope = weights[1] / scale
            parts = np.array([weights[0], level, -slope * centre])
            # What is left of the parts' cancelling is rounding: the intercept is 0.
            intercept = parts.sum() if abs(parts.sum()) > 4e-16 * np.abs(parts).sum() else 0.0
            return frozen(np.array([intercept + 0.0, slope + 0.0]))

        if best.weights is None:
            return best._replace(limit=best.limit and best.limit._replace(at=centre + scale * best.limit.at))
        weights = restored(best.weights)
        if not np.abs(weights).max() < 1e290 or not np.abs(scores(weights, x)).max() < LARGEST_SCORE:
            return Optimum(None, "out_of_range")
        return Optimum(weights, best.status, tuple(map(restored, best.other_valleys)))


@lru_cache(maxsize=1)
def _centred(points: Points, levelled: bool) -> tuple[Points, float, float, float]:
    """The points about their middle, where years or timestamps lose no digits; and its x, the scale and its y."""
    centre, level = exact.median(points.x)[0], exact.median(points.y)[0] if levelled else 0.0
    scale = 2.0 ** np.frexp(np.abs(points.x - centre).max())[1]
    return Points((points.x - centre) / scale, points.y - level), centre, scale, level


@lru_cache(maxsize=1)
def _least_absolute(points: Points) -> tuple[Array, bool]:
    """Kept, since the Huber and Cauchy fits start from it."""
    line, unique = exact.least_absolute(points.x, points.y)
    return frozen(line), unique


def _best_constant(loss: Loss, y: Array, progress: Progress) -> Optimum:
    if y.min() == y.max():
        return _found([y[0]])
    if loss.name in ("squared", "bce"):
        mean = y.mean()
        return _found([mean if abs(mean) > 2e-16 * np.abs(y).mean() else 0.0])
    if loss.name == "cauchy":
        level = exact.median(y)[0]
        found, costs = search.valleys(Problem("constant", loss, Points(y, y - level)), [np.zeros(1)], progress)
        return _deepest(found + level, costs)
    value, unique = exact.median(y) if loss.name == "absolute" else exact.huber_constant(y, loss.delta)
    return _found([value], unique)


def _best_value(loss: Loss, y: Array, progress: Progress) -> float:
    weights = _best_constant(loss, y, progress).weights
    assert weights is not None
    return float(weights[0])


def _deepest(found: Array, costs: Array) -> Optimum:
    tied = len(costs) > 1 and costs[1] <= costs[0] * (1 + 1e-11)
    return Optimum(found[0], "not_unique" if tied else "ok", tuple(found[1:]))


def _with_any_slope(problem: Problem, progress: Progress) -> Optimum:
    """With one x, only the prediction there is settled. The level line stands for all that pass through it."""
    value = _best_value(problem.loss, problem.points.y, progress)
    if problem.model != "logistic":
        return _found([value, 0.0], unique=False)
    if 0 < value < 1:
        return _found([float(losses.logit_of(value)), 0.0], unique=False)
    status = "separable" if np.ptp(problem.points.y) == 0 else "unbounded"
    return Optimum(None, status, limit=Step(float(problem.points.x[0]), value, value))


def _best_line(problem: Problem, progress: Progress) -> Optimum:
    x, y, loss = problem.points.x, problem.points.y, problem.loss
    if loss.name == "squared":
        line = exact.least_squares(x, y)
        return _found(np.where(np.abs(line) > 2e-16 * np.abs(y).mean(), line, 0.0))
    absolute = _least_absolute(problem.points)
    if loss.name == "cauchy":
        return _deepest(*search.valleys(problem, [absolute[0], exact.least_squares(x, y)], progress))
    progress(0.5)
    return _found(*(absolute if loss.name == "absolute" else exact.huber_line(x, y, loss.delta, absolute)))


def _best_sigmoid(problem: Problem, progress: Progress) -> Optimum:
    y = problem.points.y
    if step := _separating_step(problem.points):
        return Optimum(None, "separable", limit=step)
    level = np.array([[float(losses.logit_of(np.clip(y.mean(), 1e-300, 1 - 1e-16))), 0.0]])
    by_likelihood = search.settled(problem._replace(loss=Loss("bce")), level, progress)[0][0]
    if problem.loss.name == "bce":
        return _found(np.where(np.abs(by_likelihood) > 1e-15, by_likelihood, 0.0))
    # The other losses charge a bounded price for a sure mistake, so a step may beat every sigmoid.
    step, step_cost = _best_step(problem, progress)
    if problem.loss.name == "absolute" and ((y == 0) | (y == 1)).all():
        # This cost is linear in the predictions, and a sigmoid is an average of steps.
        return _found([0.0, 0.0], unique=False) if step_cost >= 0.5 - 1e-12 else Optimum(None, "unbounded", limit=step)
    found, costs = search.valleys(problem, [by_likelihood, level[0]], progress)
    finite = costs < step_cost * (1 - 1e-10)
    return _deepest(found[finite], costs[finite]) if finite[0] else Optimum(None, "unbounded", limit=step)


def _separating_step(points: Points) -> Step | None:
    """A step with only zeros on one side and only ones on the other. Points right on it may have any label."""
    ones, zeros = points.x[points.y > 0], points.x[points.y < 1]
    if not len(ones) or not len(zeros):
        return Step(0.0, float(points.y[0]), float(points.y[0]))
    if zeros.max() <= ones.min():
        return Step(float(zeros.max() + ones.min()) / 2, 0.0, 1.0)
    if ones.max() <= zeros.min():
        return Step(float(ones.max() + zeros.min()) / 2, 1.0, 0.0)
    return None


def _best_step(problem: Problem, progress: Progress) -> tuple[Step, float]:
    """The step with the lowest cost. The points right on it can be given whatever probability suits them."""
    order = np.argsort(problem.points.x)
    x, y, loss = problem.points.x[order], problem.points.y[order], problem.loss
    places, firsts = np.unique(x, return_index=True)
    ends = np.append(firsts[1:], len(x))
    best, lowest = Step(0.0, 0.0, 1.0), np.inf
    for left, right in ((0.0, 1.0), (1.0, 0.0)):
        before = np.append(0, np.cumsum(loss.of(left - y)))[firsts]
        after = np.append(np.cumsum(loss.of(right - y)[::-1])[::-1], 0)[ends]
        for place in np.argsort(before + after):
            total = before[place] + after[place]
            if total >= lowest:
                break
            progress(0.5)
            on = y[firsts[place] : ends[place]]
            total += loss.of(_best_value(loss, on, progress) - on).sum()
            if total < lowest:
                best, lowest = Step(float(places[place]), left, right), total
    return best, float(lowest) / len(x)
