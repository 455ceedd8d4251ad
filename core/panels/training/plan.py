"""What decides a descent, and the batches that it is dealt."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.arrays import Indices, frozen
from core.panels.training.problem import Points, Problem, loss_named
from core.panels.training.state import MOST_VISITS, Run, Training


class Plan(NamedTuple):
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


def _epochs_a_block(count: int) -> int:
    """They are shuffled together, since seeding a generator takes longer than a step."""
    return max(8192 // count, 1)


@lru_cache(maxsize=6)
def _shuffles(count: int, seed: int, block: int) -> Indices:
    in_order = np.tile(np.arange(count), (_epochs_a_block(count), 1))
    return frozen(np.random.default_rng([seed, block]).permuted(in_order, axis=1))


def batches_an_epoch(plan: Plan) -> int:
    return -(-len(plan.problem.points) // plan.batch_size)


def batch_at(plan: Plan, step: int) -> Indices | slice:
    """The points for the step after `step`. Each epoch shuffles them all and deals them out; the last may be few."""
    if plan.is_full_batch:
        return slice(None)
    count = len(plan.problem.points)
    epoch, turn = divmod(step, batches_an_epoch(plan))
    block, row = divmod(epoch, _epochs_a_block(count))
    return _shuffles(count, plan.seed, block)[row, turn * plan.batch_size : (turn + 1) * plan.batch_size]


def batch_problem(plan: Plan, step: int) -> Problem:
    points, batch = plan.problem.points, batch_at(plan, step)
    return plan.problem._replace(points=Points(points.x[batch], points.y[batch]))


def dealt(plan: Plan, steps: int) -> Iterator[tuple[Points, Indices]]:
    """The first `steps` mini-batches, many at a time: their points end to end, and the edges between them."""
    points = plan.problem.points
    count, epochs = len(points), _epochs_a_block(len(points))
    firsts = np.add.outer(count * np.arange(epochs), np.arange(0, count, plan.batch_size))
    for block, done in enumerate(range(0, steps, firsts.size)):
        edges = np.append(firsts, epochs * count)[: steps - done + 1]
        chosen = _shuffles(count, plan.seed, block).ravel()[: edges[-1]]
        yield Points(points.x[chosen], points.y[chosen]), edges


def points_seen(plan: Plan, steps: int) -> int:
    epochs, turns = divmod(steps, batches_an_epoch(plan))
    return epochs * len(plan.problem.points) + turns * plan.batch_size
