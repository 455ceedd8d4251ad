"""Mini-batch gradient descent."""

import itertools
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from core.arrays import Array, Indices, frozen
from core.panels.training.memo import Memo
from core.panels.training.optimum import LARGEST_SCORE, optimum
from core.panels.training.plan import Plan, dealt, plan_of
from core.panels.training.problem import Points, Problem, scores, steepest_curvature
from core.panels.training.state import Training
from core.panels.training.surface import summary
from core.progress import Progress

_RUNAWAY = 1e12
"""Descent has diverged once its predictions are this many times the size of the targets and of the start's."""

_WORST_CONDITION = 1e4
_MOST_MEASURED = 1000
_MEASURING_BUDGET = 20_000_000


type _Gradient = Callable[[float, float], tuple[float, float]]
"""Of one batch's mean loss, by the intercept and the slope, from those two."""


def _gradients(plan: Plan) -> Iterator[_Gradient]:
    """One for each step."""
    problem = plan.problem
    of_batches = _from_moments if problem.is_quadratic else _from_points
    if plan.is_full_batch:
        (whole,) = of_batches(problem, problem.points, np.array([0, len(problem.points)]))
        return itertools.repeat(whole, plan.steps)
    return (*of_batches(problem, points, edges) for points, edges in dealt(plan, plan.steps))


def _from_points(problem: Problem, points: Points, edges: Indices) -> Iterator[_Gradient]:
    def gradient(features: Array, y: Array, intercept: float, slope: float) -> tuple[float, float]:
        # The scores round as the readouts' do, so both agree on which points are at the absolute error's corner.
        totals = features.dot(problem.slopes_at(intercept + slope * features[1], y)).tolist()
        return totals[0] / len(y), totals[1] / len(y)

    features = np.array((np.ones(len(points)), points.x))
    for first, end in itertools.pairwise(edges.tolist()):
        yield partial(gradient, features[:, first:end], points.y[first:end])


def _from_moments(problem: Problem, points: Points, edges: Indices) -> Iterator[_Gradient]:
    """Squared error sees only means and covariances, so a step takes the same short time whatever the batch."""
    sizes, bend = np.diff(edges), float(problem.loss.slope(np.array(1.0)))

    def means(values: Array) -> Array:
        return np.add.reduceat(values, edges[:-1]) / sizes

    def gradient(
        x: float, y: float, variance: float, covariance: float, intercept: float, slope: float
    ) -> tuple[float, float]:
        error = intercept + slope * x - y
        return bend * error, bend * (error * x + (slope * variance - covariance))

    x, y = means(points.x), means(points.y)
    across, up = points.x - x.repeat(sizes), points.y - y.repeat(sizes)
    for moments in np.column_stack((x, y, means(across * across), means(across * up))).tolist():
        yield partial(gradient, *moments)


@Memo
def path(plan: Plan, progress: Progress) -> Array:
    """The weights after 0, 1, 2 … steps. It ends early if they diverge."""
    problem, x, y = plan.problem, plan.problem.points.x, plan.problem.points.y
    has_slope, is_full_batch, rate = problem.size == 2, plan.is_full_batch, plan.learning_rate
    intercept, slope = (*plan.start, 0.0)[:2]
    reach, limit = float(np.abs(x).max()), LARGEST_SCORE
    if problem.is_quadratic:  # no other loss has a slope that can grow without end
        limit = _RUNAWAY * max(abs(intercept) + abs(slope) * reach, float(np.abs(y).max()))
    visited = [(intercept, slope)]
    between_reports = max(min(100_000 // plan.batch_size, 500), 1)
    for step, gradient in enumerate(_gradients(plan)):
        if step % between_reports == 0:
            progress(step / plan.steps)
        by_intercept, by_slope = gradient(intercept, slope)
        intercept -= rate * by_intercept
        if has_slope:
            slope -= rate * by_slope
        if not abs(intercept) + abs(slope) * reach <= limit:
            break
        if is_full_batch and (intercept, slope) == visited[-1]:
            visited += visited[-1:] * (plan.steps - step)
            break
        visited.append((intercept, slope))
    return frozen(np.array(visited)[:, : problem.size].copy())


def has_diverged(plan: Plan) -> bool:
    return len(path(plan)) <= plan.steps


def weights_of(state: Training) -> Array | None:
    """The weights after `steps`. None if they have diverged."""
    if not state.steps:
        return state.start[: state.problem.size]
    visited = path(plan_of(state))
    return np.asarray(visited[state.steps]) if state.steps < len(visited) else None


@Memo
def batch_losses(plan: Plan, progress: Progress) -> Array:
    """At each step, the mean loss of the batch that is about to be used."""
    problem, visited = plan.problem, path(plan)
    done, means = 0, []
    for points, edges in dealt(plan, len(visited)):
        progress(done / len(visited))
        sizes = np.diff(edges)
        score = scores(visited[done : done + len(sizes)].repeat(sizes, axis=0), points.x[:, None]).ravel()
        means.append(np.add.reduceat(problem.losses_at(score, points.y), edges[:-1]) / sizes)
        done += len(sizes)
    return frozen(np.concatenate(means))


@Memo
def full_costs(scored: tuple[Plan, Problem], progress: Progress) -> tuple[Array, Array]:
    """Steps of a descent, and a problem's cost at each. A long or large run is measured at intervals."""
    plan, problem = scored
    visited = path(plan)
    most = min(max(_MEASURING_BUDGET // len(problem.points), 50), _MOST_MEASURED)
    # An odd interval shows both sides of a zigzag. The cost changes fastest at first, so those steps all count.
    interval = (len(visited) - 2) // most + 1 | 1
    every = np.arange(len(visited))
    steps = np.flatnonzero((every % interval == 0) | (every < most // 4) | (every == every[-1]))
    if problem.is_quadratic and optimum(problem).weights is not None:  # then the summary is exact
        return frozen(steps.astype(np.float64)), frozen(summary(problem).costs(visited[steps]))
    at_once, costs = max(1_000_000 // len(problem.points), 1), []
    for first in range(0, len(steps), at_once):
        progress(first / len(steps))
        costs.append(problem.costs(visited[steps[first : first + at_once]]))
    return frozen(steps.astype(np.float64)), frozen(np.concatenate(costs))


def late_cost(plan: Plan, problem: Problem) -> float | None:
    """The mean of a problem's cost over the second half of a run. None if the run diverges."""
    steps, costs = full_costs((plan, problem))
    return None if has_diverged(plan) else float(costs[steps >= plan.steps / 2].mean())


def is_ill_conditioned(problem: Problem) -> bool:
    """Whether the cost is so much steeper one way than the other that no learning rate suits both."""
    x = problem.points.x
    # The variance is the product of the two curvatures.
    return problem.size == 2 and 0 < _WORST_CONDITION * float(x.var()) < steepest_curvature(problem.model, x) ** 2


def rate_limit(problem: Problem) -> float | None:
    """The learning rate above which full-batch descent on squared error diverges."""
    if not problem.is_quadratic:
        return None
    return (2 if problem.loss.half else 1) / steepest_curvature(problem.model, problem.points.x)
