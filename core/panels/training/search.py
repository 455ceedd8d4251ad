"""Newton's method, from many starts where the cost may have several valleys."""

import numpy as np

from core.arrays import Array
from core.maths import losses
from core.panels.training.exact import newton_step
from core.panels.training.problem import Loss, Points, Problem, scores
from core.progress import Progress, unwatched

_SAMPLE = 1000
_MOST_STARTS = 12
_MOST_VALLEYS = 4


def _curvatures(problem: Problem, score: Array) -> tuple[Array, Array]:
    """Each loss's second derivative by its score, and a stand-in for it that is never negative."""
    loss, y = problem.loss, problem.points.y
    if loss.name == "bce":
        return (losses.sigmoid_slope(score),) * 2
    prediction = losses.sigmoid(score) if problem.model == "logistic" else score
    error = prediction - y
    if loss.name == "cauchy":
        weight = 1 / (1 + np.square(error / loss.delta))
        bend = weight * (2 * weight - 1)
    elif loss.name == "huber":
        weight = loss.delta / np.maximum(np.abs(error), loss.delta)
        bend = (weight == 1).astype(np.float64)
    else:
        weight = bend = np.full(error.shape, 1.0 if loss.half else 2.0)
    if problem.model != "logistic":
        return bend, weight
    gain = losses.sigmoid_slope(score)
    return gain * (bend * gain + weight * error * (1 - 2 * prediction)), weight * gain * gain


def _step(problem: Problem, slopes: Array, curvatures: Array) -> tuple[Array, Array]:
    if problem.size == 2:
        return newton_step(problem.points.x, slopes, curvatures)
    with np.errstate(all="ignore"):
        total = curvatures.sum(axis=-1)
        step = -slopes.sum(axis=-1) / total
    return step[:, None], (total > 0) & np.isfinite(step)


def settled(problem: Problem, starts: Array, progress: Progress = unwatched) -> tuple[Array, Array]:
    """Where each row of `starts` comes to rest, and the cost there."""
    x, y = problem.points.x, problem.points.y
    weights, costs = starts.copy(), problem.costs(starts)
    rounds, tolerance = (300, 1e-24) if problem.is_convex else (80, 1e-13)
    moving = np.arange(len(starts))
    for _ in range(rounds):
        progress(0.5)
        score = scores(weights[moving], x)
        slopes = problem.slopes_at(score, y)
        true, safe = _curvatures(problem, score)
        step, usable = _step(problem, slopes, true)
        if not usable.all():
            fallback, found = _step(problem, slopes, safe)
            step = np.where(usable[:, None], step, np.where(found[:, None], fallback, 0.0))
        promise = -(slopes * scores(step, x)).mean(axis=-1)
        trying = np.arange(len(moving))
        for _ in range(40):
            rows = moving[trying]
            trial = weights[rows] + step[trying]
            trial_costs = problem.costs(trial)
            # The last steps gain less than the cost's own rounding, and still sharpen the weights.
            better = trial_costs <= costs[rows] * (1 + 1e-14)
            weights[rows[better]], costs[rows[better]] = trial[better], trial_costs[better]
            trying = trying[~better]
            if not len(trying):
                break
            step[trying] /= 4
        promise[trying] = 0
        moving = moving[promise > tolerance * costs[moving]]
        if not len(moving):
            break
    return weights, costs


def valleys(problem: Problem, known: list[Array], progress: Progress) -> tuple[Array, Array]:
    """The bottoms of the deepest valleys that a search finds, and their costs, lowest first."""
    points, sample = problem.points, problem
    if len(points) > _SAMPLE:
        chosen = np.random.default_rng(0).choice(len(points), _SAMPLE, replace=False)
        sample = problem._replace(points=Points(points.x[chosen], points.y[chosen]))
    guesses = _guesses(sample)
    costs = _smooth(sample, 0.01).costs(guesses)
    # Constants lie in a row, so those below both neighbours go first: each is in a valley of its own.
    on_a_slope = (costs > np.append(costs[1:], np.inf)) | (costs > np.append(np.inf, costs[:-1]))
    promising = guesses[np.lexsort((costs, on_a_slope & (problem.size == 1)))[:_MOST_STARTS]]
    found = _distinct(sample, *_polished(sample, np.vstack([*known, promising]), progress))
    return found if sample is problem else _distinct(problem, *_polished(problem, found[0], progress))


def _smooth(problem: Problem, width: float) -> Problem:
    return problem._replace(loss=Loss("huber", width)) if problem.loss.name == "absolute" else problem


def _polished(problem: Problem, starts: Array, progress: Progress) -> tuple[Array, Array]:
    if problem.loss.name != "absolute":
        return settled(problem, starts, progress)
    # Newton's method needs curvature, so the corner is rounded, less each time.
    for width in 10.0 ** np.arange(-2, -11, -1):
        starts, _ = settled(_smooth(problem, width), starts, progress)
    return starts, problem.costs(starts)


def _guesses(problem: Problem) -> Array:
    x, y = problem.points.x, problem.points.y
    if problem.model == "constant":
        return _spaced(np.unique(y), 100)[:, None]
    # Curves through pairs of points. A label of 0 or 1 has no logit, so it stands for a likely one.
    chosen = _spaced(np.argsort(x), 20)
    first, second = (chosen[index] for index in np.triu_indices(len(chosen), 1))
    first, second = first[x[first] != x[second]], second[x[first] != x[second]]
    height = losses.logit_of(np.where(y == 0, 0.1, np.where(y == 1, 0.9, y))) if problem.model == "logistic" else y
    slopes = (height[second] - height[first]) / (x[second] - x[first])
    lines = np.column_stack((height[first] - slopes * x[first], slopes))
    return np.unique(np.vstack((lines, [[0.0, 0.0]])), axis=0)


def _spaced(values: np.ndarray, most: int) -> np.ndarray:
    return values if len(values) <= most else values[np.linspace(0, len(values) - 1, most).astype(np.intp)]


def _distinct(problem: Problem, weights: Array, costs: Array) -> tuple[Array, Array]:
    x = problem.points.x
    ends = scores(weights, np.array([x.min(), x.max()]))
    close = 1e-5 * (1.0 if problem.model == "logistic" else min(problem.loss.delta, float(np.ptp(problem.points.y))))
    kept: list[int] = []
    for row in np.argsort(costs, kind="stable").tolist():
        if all(np.abs(ends[row] - ends[other]).max() > close + 1e-6 * np.abs(ends[row]).max() for other in kept):
            kept.append(row)
    return weights[kept[:_MOST_VALLEYS]], costs[kept[:_MOST_VALLEYS]]
