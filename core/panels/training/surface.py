"""The cost over the weights, from a few points that stand for them all. Only squared error's is exact."""

from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from core.arrays import Array, frozen
from core.panels.training.memo import Memo
from core.panels.training.optimum import LARGEST_SCORE, optimum
from core.panels.training.problem import Loss, Points, Problem, scores
from core.progress import Progress

type Span = tuple[float, float]

_MOST_EXACT = 100
_CONTOURS = 11
_PARTS = 8


class Summary(NamedTuple):
    """A few weighted points whose cost, plus `offset`, is close to that of them all."""

    problem: Problem
    shares: Array
    offset: float

    def costs(self, rows: Array) -> Array:
        with np.errstate(all="ignore"):
            return np.fmin(self.problem.costs(rows, self.shares) + self.offset, LARGEST_SCORE**2)


@Memo
def summary(problem: Problem, progress: Progress) -> Summary:
    x, y, count = problem.points.x, problem.points.y, len(problem.points)
    best = optimum(problem).weights
    if problem.is_quadratic and best is not None and count > 4:
        # Squared error sees only means and covariances, which two points on the best line reproduce.
        across = x.mean() + np.array([-1, 1]) * x.std()
        few, shares = Points(across, scores(best, across)), np.full(2, 0.5)
    elif count <= _MOST_EXACT:
        return Summary(problem, np.full(count, 1 / count), 0.0)
    else:
        groups = _neighbours(problem, best)
        sizes = np.bincount(groups)
        used = sizes > 0
        few = Points(*(np.bincount(groups, values)[used] / sizes[used] for values in (x, y)))
        shares = sizes[used] / count
    rough = Summary(problem._replace(points=few), shares, 0.0)
    return rough if best is None else rough._replace(offset=problem.cost(best) - float(rough.costs(best[None])[0]))


def _neighbours(problem: Problem, best: Array | None) -> np.ndarray:
    """A group for each point, shared with those near it in x and in error."""
    x, y = problem.points.x, problem.points.y
    if problem.model == "constant":
        return _ranks(y, _MOST_EXACT)
    if problem.model == "logistic":
        return np.asarray(2 * _ranks(x, 24) + (y > 0.5))
    return np.asarray(10 * _ranks(x, 8) + _ranks(y if best is None else y - scores(best, x), 10))


def _ranks(values: Array, count: int) -> np.ndarray:
    return np.searchsorted(np.sort(values)[np.arange(1, count) * len(values) // count], values)


def natural_sizes(problem: Problem) -> Array:
    """For each weight, a change that moves the predictions by about as much as the targets vary."""
    x, y = problem.points.x, problem.points.y
    with np.errstate(all="ignore"):
        height = 2.5 if problem.model == "logistic" else float(y.std()) or abs(float(y[0])) or 1.0
        width = max(float(x.std()) or abs(float(x[0])) or 1.0, 1e-100)
        return np.array([height * max(abs(float(x.mean())) / width, 1), height / width][: problem.size])


def cost_along(problem: Problem, intercepts: Array) -> Array:
    return summary(problem).costs(intercepts[:, None])


class Relief(NamedTuple):
    """`heights` run from 0 to 1, one row a slope. `contours` are rows of intercept, slope, intercept, slope."""

    heights: Array
    contours: Array


@lru_cache(maxsize=4)
def relief(problem: Problem, intercepts: Span, slopes: Span) -> Relief:
    few = summary(problem)
    side = int(np.clip(np.sqrt(90_000 / len(few.shares)), 44, 96))
    across, up = np.linspace(*intercepts, side), np.linspace(*slopes, side)
    rows = np.column_stack((few.problem.points.x, few.problem.points.y, few.shares))
    parts = (rows[first::_PARTS].tobytes() for first in range(min(_PARTS, len(rows))))
    costs = reduce(
        np.add, (_part_of_cost(problem.model, problem.loss, part, intercepts, slopes, side) for part in parts)
    )
    costs = (costs - costs.min()) / (np.ptp(costs) or 1.0)
    # Contours evenly spaced in cost would leave the bottom of a bowl bare.
    power = 2.0 if problem.is_convex else 1.3
    heights = costs ** (1 / power)
    levels = ((np.arange(_CONTOURS) + 0.6) / _CONTOURS) ** power
    columns, rows = _contours(costs, levels)
    ends = np.column_stack((np.interp(columns, np.arange(side), across), np.interp(rows, np.arange(side), up)))
    return Relief(heights, ends.reshape(-1, 4))


@lru_cache(maxsize=2 * _PARTS)
def _part_of_cost(model: str, loss: Loss, packed: bytes, intercepts: Span, slopes: Span, side: int) -> Array:
    """What some points, as rows of x, y and share, add over the grid. Moving a point changes only its own part."""
    x, y, shares = np.frombuffer(packed).reshape(-1, 3).T[..., None, None]
    with np.errstate(all="ignore"):
        score = np.linspace(*intercepts, side) + np.linspace(*slopes, side)[:, None] * x
        each = Problem(model, loss, Points(x, y)).losses_at(score, y)
        return frozen(np.asarray(np.fmin((each * shares).sum(axis=0), LARGEST_SCORE**2)))


def _contours(grid: Array, levels: Array) -> tuple[Array, Array]:
    """Marching squares: the columns and rows at which each level crosses the cells' edges, in pairs."""
    bands = np.searchsorted(levels, grid)
    around = bands[:-1, :-1], bands[:-1, 1:], bands[1:, 1:], bands[1:, :-1]
    lowest = np.minimum.reduce(around).ravel()
    crossed = np.maximum.reduce(around).ravel() - lowest
    cells = np.repeat(np.arange(len(crossed)), crossed)
    level = levels[lowest[cells] + np.arange(len(cells)) - (np.cumsum(crossed) - crossed)[cells]]
    row, column = np.divmod(cells, grid.shape[1] - 1)
    right, up = np.array([0, 1, 1, 0, 0]), np.array([0, 0, 1, 1, 0])
    above = grid[row[:, None] + up, column[:, None] + right] - level[:, None]
    cell, edge = np.nonzero((above[:, :-1] > 0) != (above[:, 1:] > 0))
    part = above[cell, edge] / (above[cell, edge] - above[cell, edge + 1])
    return column[cell] + right[edge] + part * np.diff(right)[edge], row[cell] + up[edge] + part * np.diff(up)[edge]
