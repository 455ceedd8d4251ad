"""Mini-batch gradient descent."""

import itertools
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array, frozen
from core.panels.training.memo import Memo
from core.panels.training.optimum import LARGEST_SCORE, optimum
from core.panels.training.problem import Points, Problem, loss_named, scores, steepest_curvature
from core.panels.training.state import MOST_VISITS, Run, Training
from core.panels.training.surface import summary
from core.progress import Progress

_RUNAWAY = 1e12
"""Descent has diverged once its predictions are this many times the size of the targets and of the start's."""

_WORST_CONDITION = 1e4
_MOST_MEASURED = 1000
_MEASURING_BUDGET = 20_000_000


class Plan(NamedTuple):
    """Everything that decides a descent."""

    problem: Problem
    start: tuple[float, ...]
    learning_rate: float
    batch_size: int
    seed: int
    steps: int

    @property
    def is_full_batch(self) -> bool:
        return self.batch_size == len(self.problem.points)


def plan_of(state: Training, kept: Run | None = None) -> Plan:
    run, count = kept or state, len(state.x)
    problem = Problem(state.model, loss_named(run.loss, run.delta, run.half), Points(state.x, state.y))
    start, size = tuple(run.start[: problem.size].tolist()), min(run.batch_size, count)
    steps = min(state.last_step, MOST_VISITS // size)
    return Plan(problem, start, run.learning_rate, size, run.seed if size < count else 0, steps)


@lru_cache(maxsize=6)
def _shuffles(count: int, seed: int, block: int, epochs: int) -> NDArray[np.intp]:
    return frozen(np.random.default_rng([seed, block]).permuted(np.tile(np.arange(count), (epochs, 1)), axis=1))


def batches_an_epoch(plan: Plan) -> int:
    return -(-len(plan.problem.points) // plan.batch_size)


def batch_at(plan: Plan, step: int) -> NDArray[np.intp] | slice:
    """The points for the step after `step`. Each epoch shuffles them all and deals them out; the last may be few."""
    if plan.is_full_batch:
        return slice(None)
    epoch, turn = divmod(step, batches_an_epoch(plan))
    return _order(plan, epoch)[turn * plan.batch_size : (turn + 1) * plan.batch_size]


def _order(plan: Plan, epoch: int) -> NDArray[np.intp]:
    count = len(plan.problem.points)
    epochs = max(8192 // count, 1)  # shuffled together, since seeding a generator takes longer than a step
    return np.asarray(_shuffles(count, plan.seed, epoch // epochs, epochs)[epoch % epochs])


def _batches(plan: Plan) -> Iterator[tuple[Array, Array]]:
    """The x and y of `batch_at` each step, without end."""
    points, size = plan.problem.points, plan.batch_size
    if plan.is_full_batch:
        yield from itertools.repeat((points.x, points.y))
    for epoch in itertools.count():
        order = _order(plan, epoch)
        x, y = points.x[order], points.y[order]
        for first in range(0, len(x), size):
            yield x[first : first + size], y[first : first + size]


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
    for step, (features, targets) in zip(range(plan.steps), _batches(plan), strict=False):
        if step % between_reports == 0:
            progress(step / plan.steps)
        pulls = problem.slopes_at(intercept + slope * features, targets)
        intercept -= rate * float(np.add.reduce(pulls)) / len(pulls)
        if has_slope:
            slope -= rate * float(pulls.dot(features)) / len(pulls)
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


def batch_problem(plan: Plan, step: int) -> Problem:
    points, batch = plan.problem.points, batch_at(plan, step)
    return plan.problem._replace(points=Points(points.x[batch], points.y[batch]))


@Memo
def batch_losses(plan: Plan, progress: Progress) -> Array:
    """At each step, the mean loss of the batch that is about to be used."""
    problem, visited = plan.problem, path(plan)
    at_once, means = max(32_768 // plan.batch_size, 1), []
    for first in range(0, len(visited), at_once):
        progress(first / len(visited))
        weights = visited[first : first + at_once]
        batches = [np.asarray(batch_at(plan, first + step)) for step in range(len(weights))]
        sizes, chosen = np.array([len(batch) for batch in batches]), np.concatenate(batches)
        score = scores(np.repeat(weights, sizes, axis=0), problem.points.x[chosen, None]).ravel()
        each = problem.losses_at(score, problem.points.y[chosen])
        means.append(np.add.reduceat(each, np.cumsum(sizes) - sizes) / sizes)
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


def points_seen(plan: Plan, steps: int) -> int:
    epochs, turns = divmod(steps, batches_an_epoch(plan))
    return epochs * len(plan.problem.points) + turns * plan.batch_size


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
