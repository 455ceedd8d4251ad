"""What a state needs before it can be drawn, and whether that fits in a frame."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from core.panels.training.memo import Memo
from core.panels.training.state import Training
from core.progress import Progress
lazy from core.panels.training.descent import batch_losses, full_costs, path
lazy from core.panels.training.optimum import optimum
lazy from core.panels.training.plan import Plan, plan_of
lazy from core.panels.training.surface import summary

_FRAME = 3_000_000
"""Effort is counted in single losses worked out. This much is done on the spot."""

_STEP = 2000


class Job(NamedTuple):
    memo: Memo[Any, Any]
    key: Any
    effort: int


def _effort(plan: Plan) -> int:
    return plan.steps * (_STEP + plan.batch_size)


def fits_in_a_frame(plan: Plan) -> bool:
    return _effort(plan) <= _FRAME


def _jobs(state: Training) -> Iterator[Job]:
    count = len(state.x)
    for loss in state.fitted_losses:
        problem = state.problem_with(loss)
        rounded_corner = state.is_logistic and loss == "absolute"
        yield Job(optimum, problem, count * (100 if problem.is_convex else 10**7 if rounded_corner else 10_000))
    if state.descends or "cost" in state.plots:
        yield Job(summary, state.problem, count * 20)
    if state.descends or state.steps or "curve" in state.plots:
        for kept in (None, *state.kept):
            plan = plan_of(state, kept)
            yield Job(path, plan, _effort(plan))
            yield Job(full_costs, (plan, state.problem), count * (2 if state.problem.is_quadratic else plan.steps))
            if not kept and not plan.is_full_batch:
                yield Job(batch_losses, plan, plan.steps * plan.batch_size)


def is_ready(state: Training) -> bool:
    return sum(job.effort for job in _jobs(state) if job.key not in job.memo) <= _FRAME


def prepare(state: Training, progress: Progress) -> None:
    jobs = list(_jobs(state))
    total, done = sum(job.effort for job in jobs), 0
    for job in jobs:

        def report(fraction: float, done: int = done, effort: int = job.effort) -> None:
            progress((done + fraction * effort) / total)

        report(0)
        job.memo(job.key, report)
        done += job.effort
