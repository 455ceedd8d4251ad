"""The best constant and the best line under squared, absolute and Huber loss.

Each function gives the weights and whether they are the only best ones. Where they are not, it gives the middle
of the best. The functions for lines need at least two different x, and like them to be centred.
"""

from bisect import bisect_left

import numpy as np

from core.arrays import Array
from core.maths.losses import huber, huber_slope
from core.panels.training.problem import scores

_ROUNDING = 1e-13
_MOST_MOVES = 200
_SAMPLE = 2000


def median(y: Array) -> tuple[float, bool]:
    low, high = middle_pair(y)
    return (low + high) / 2, low == high


def middle_pair(y: Array) -> tuple[float, float]:
    parted = np.partition(y, len(y) // 2)
    return float(parted[: (len(y) + 1) // 2].max()), float(parted[len(y) // 2])


def huber_constant(y: Array, delta: float) -> tuple[float, bool]:
    low, high = middle_pair(y)
    middle = (low + high) / 2
    if high - low >= 2 * delta:  # half pull up and half pull down, all with the full δ
        return middle, high - low == 2 * delta
    return middle + _huber_move(middle - y, np.ones(len(y)), delta), True


def _huber_move(error: Array, change: Array, delta: float) -> float:
    """The t that minimises Σ huber(error + t · change). The derivative is a straight line between its corners."""
    error, change = error[change != 0], change[change != 0]
    delta = min(delta, 1e3 * len(error) * float(np.abs(error).max(initial=0)))  # far corners would cost digits
    if not delta:
        return 0.0

    def derivative(t: float) -> float:
        return float(huber_slope(error + t * change, delta) @ change)

    corners = np.sort(np.concatenate(((-delta - error) / change, (delta - error) / change, [0.0])))
    after = min(max(bisect_left(corners, 0.0, key=derivative), 1), len(corners) - 1)
    near, far = sorted(corners[after - 1 : after + 1].tolist(), key=abs)
    rise = derivative(far) - derivative(near)
    return float(near - derivative(near) * (far - near) / rise if rise else near)


def least_squares(x: Array, y: Array) -> Array:
    across = x - x.mean()
    slope = across @ (y - y.mean()) / (across @ across)
    return np.array([y.mean() - slope * x.mean(), slope])


def least_absolute(x: Array, y: Array) -> tuple[Array, bool]:
    """Some best line passes through two points. Turn the line about a point on it for as long as that helps."""
    first = int(np.argmin(np.abs(scores(least_squares(x, y), x) - y)))
    line = _turned(x, y, first, upwards=True)
    for _ in range(_MOST_MOVES):
        pivots, rates = _turning_rates(x, y, line)
        way, best = np.unravel_index(rates.argmin(), rates.shape)
        if rates[way, best] >= 0:
            break
        line, before = _turned(x, y, int(pivots[best]), upwards=not way), line
        if line[1] == before[1]:
            break
    if rates.min() > 0:
        return line, True
    least, most = _furthest(x, y, line, upwards=False), _furthest(x, y, line, upwards=True)
    slope = (least[1] + most[1]) / 2
    tied = most[1] - least[1] > 1e-9 * (abs(slope) + np.abs(y - slope * x).mean() / np.ptp(x))
    return np.array([median(y - slope * x)[0], slope]), not tied


def _turned(x: Array, y: Array, pivot: int, upwards: bool) -> Array:
    """The best line through one point: its slope is a weighted median. `upwards` takes the steepest of a tie."""
    others = x != x[pivot]
    across = x[others] - x[pivot]
    slopes = (y[others] - y[pivot]) / across
    weights = np.abs(across)
    slope = _reaching(weights.sum() / 2 * (1 + _ROUNDING if upwards else 1 - _ROUNDING), slopes, weights)
    return np.array([y[pivot] - slope * x[pivot], slope])


def _reaching(half: float, values: Array, weights: Array) -> float:
    """The lowest of `values` at which the weights so far add up to `half`."""
    if (stride := len(values) // _SAMPLE) > 1:
        # A sample says roughly where that is. If it proves right, only the values near there need sorting.
        low, high = np.quantile(values[::stride], (0.45, 0.55), weights=weights[::stride], method="inverted_cdf")
        below, near = weights @ (values < low), np.flatnonzero((low <= values) & (values <= high))
        if below < half < below + weights[near].sum():
            half, values, weights = half - below, values[near], weights[near]
    order = np.argsort(values)
    return float(values[order[np.searchsorted(np.cumsum(weights[order])[:-1], half)]])


def _turning_rates(x: Array, y: Array, line: Array) -> tuple[Array, Array]:
    """The points on `line`, and how fast the total loss grows as it turns down (row 0) or up (row 1) about each."""
    rise = line[1] * x
    error = line[0] + rise - y
    # The intercept carries the rounding of the points that it came from.
    on = np.abs(error) <= _ROUNDING * (abs(line[0]) + np.abs(rise) + np.abs(y) + np.abs(rise).mean())
    on[np.abs(error).argmin()] = True
    signs = np.where(on, 0.0, np.sign(error))
    pivots = np.flatnonzero(on)
    pivots = pivots[np.argsort(x[pivots])]
    at = x[pivots]
    pull = signs @ x - signs.sum() * at
    # Points on the line resist either way, by Σ |x − pivot|.
    below = np.cumsum(at)
    resistance = at * (2 * np.arange(1, len(at) + 1) - len(at)) - 2 * below + below[-1]
    rates = np.array([resistance - pull, resistance + pull])
    level = np.abs(rates) <= _ROUNDING * (np.abs(x).sum() + len(x) * np.abs(at))
    return pivots.astype(np.float64), np.where(level, 0.0, rates)


def _furthest(x: Array, y: Array, line: Array, upwards: bool) -> Array:
    """The steepest, or the least steep, of the lines that are as good as `line`."""
    for _ in range(_MOST_MOVES):
        pivots, rates = _turning_rates(x, y, line)
        free = pivots[rates[int(upwards)] <= 0]
        if not len(free):
            break
        turned = _turned(x, y, int(free[0]), upwards)
        if turned[1] <= line[1] if upwards else turned[1] >= line[1]:
            break
        line = turned
    return line


def newton_step(x: Array, slopes: Array, curvatures: Array) -> tuple[Array, Array]:
    """The step to the bottom of the cost's parabola, and whether it has a bottom, from derivatives by the score.

    About the curvature's own centre the Hessian is diagonal, so no badly conditioned matrix is formed.
    """
    with np.errstate(all="ignore"):
        total = curvatures.sum(axis=-1)
        centre = curvatures @ x / total
        across = x - centre[..., None]
        spread = np.vecdot(curvatures * across, across)
        turn = -np.vecdot(slopes, across) / spread
        step = np.stack((-slopes.sum(axis=-1) / total - turn * centre, turn), axis=-1)
    return step, (total > 0) & (spread > 0) & np.isfinite(step).all(axis=-1)


def huber_line(x: Array, y: Array, delta: float, absolute: tuple[Array, bool]) -> tuple[Array, bool]:
    """Newton's method from the `absolute` fit. It is exact as soon as the right points lie within δ."""
    line = absolute[0]
    error = scores(line, x) - y
    if delta < _ROUNDING * np.abs(y).min():  # too narrow for floats to tell from a corner
        return absolute
    for _ in range(_MOST_MOVES):
        within = np.abs(error) <= delta
        pulls = huber_slope(error, delta)
        pinned = _spans(x[within])
        # With too few points within δ the cost is flat one way, so the others lend it a trace of curvature.
        curvatures = np.where(within, 1.0, 0.0 if pinned else 1e-9 * delta / np.maximum(np.abs(error), delta))
        step, found = newton_step(x, pulls, curvatures)
        if not found:
            break
        change = scores(step, x)
        if pinned and np.array_equal(_sides(error + change, delta), _sides(error, delta)):
            line = line + step
            break
        # The whole step will do if it gains most of what it promises. The exact search sorts every point.
        gain = (huber(error, delta) - huber(error + change, delta)).sum()
        size = 1.0 if pinned and gain > 0.4 * abs(pulls @ change) else _huber_move(error, change, delta)
        line = line + size * step
        error = scores(line, x) - y
        if -size * (pulls @ change) <= 1e-22 * (pulls @ error):
            break
    error = scores(line, x) - y
    if _spans(x[np.abs(error) < delta * (1 - 1e-9)]):
        return line, True
    # Every best line leaves each point the same pull, so they are the best absolute fits to y + pull.
    middle, unique = least_absolute(x, y + huber_slope(error, delta))
    return (line, True) if unique else (middle, False)


def _sides(error: Array, delta: float) -> Array:
    return np.asarray(np.sign(error) * (np.abs(error) > delta))


def _spans(x: Array) -> bool:
    return len(x) > 1 and bool(x.min() < x.max())
