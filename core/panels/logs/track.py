"""A series of any length, summarised for any view in about the same time, with no extreme left out."""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array

_ROWS_PER_FINEST_BIN = 32
_FEWEST_BINS = 4096


class Bins(NamedTuple):
    """The finite values within each of a row of intervals. Where there are none, low and high are NaN."""

    x: Array
    low: Array
    high: Array
    total: Array
    size: Array

    @property
    def mean(self) -> Array:
        with np.errstate(invalid="ignore"):
            return np.asarray(np.clip(self.total / self.size, self.low, self.high))

    def part(self, rows: slice | NDArray[np.bool_]) -> Bins:
        return Bins(*(column[rows] for column in self))

    def merged(self, width: float) -> Bins:
        """In wider bins. Their edges are multiples of `width`, so panning does not make them shimmer."""
        edges = np.arange(np.floor(self.x[0] / width), np.floor(self.x[-1] / width) + 1) * width
        starts = np.searchsorted(self.x, edges[1:])
        return self.merged_from(np.append(0, starts[(np.diff(starts, prepend=0) > 0) & (starts < len(self.x))]))

    def merged_from(self, starts: NDArray[np.intp]) -> Bins:
        with np.errstate(over="ignore", invalid="ignore"):
            total, size = np.add.reduceat(self.total, starts), np.add.reduceat(self.size, starts)
        return Bins(
            self.x[starts], np.fmin.reduceat(self.low, starts), np.fmax.reduceat(self.high, starts), total, size
        )


class Track:
    """`x` never falls. `y` is NaN wherever `values` is not finite, and `diverged` holds the x of those."""

    def __init__(self, x: Array, values: Array) -> None:
        finite = np.isfinite(values)
        self.x, self.values = x, values
        if finite.all():
            self.y, self.diverged = values, np.empty(0)
            self._rows = Bins(x, values, values, values, np.broadcast_to(1.0, len(x)))
        else:
            self.y, self.diverged = np.where(finite, values, np.nan), x[~finite]
            self._rows = Bins(x, self.y, self.y, np.where(finite, values, 0), finite.astype(np.float64))
        self._levels: list[tuple[float, Bins]] = []
        bins, count = self._rows, len(x) // _ROWS_PER_FINEST_BIN
        while count >= _FEWEST_BINS and (width := (x[-1] - x[0]) / count) > abs(x[0]) * 1e-12:
            bins, count = bins.merged(width), count // 4
            self._levels.append((width, bins))
        self.first = float(self.y[finite.argmax()])
        self.lowest, self.highest = self.extremes(x[0], x[-1])
        self.least_positive = self.lowest if self.lowest > 0 else float(self.y.min(where=self.y > 0, initial=np.inf))
        self._rows_of: dict[float, int] = {}
        # The band's and the line's, since dragging the marker changes neither. A method would make a cycle.
        self._recent_bins = lru_cache(maxsize=2)(partial(_binned, self._rows, self._levels))

    def rows(self, low: float, high: float) -> slice:
        """Those from `low` to `high`, and one more on either side, so that a line reaches the edges."""
        return _around(self.x, low, high)

    def binned(self, low: float, high: float, count: float) -> Bins:
        """About `count` bins from `low` to `high`. None is misplaced by more than its own width."""
        return self._recent_bins(low, high, count)

    def extremes(self, low: float, high: float) -> tuple[float, float]:
        """The range of the finite values in a view and just beyond it; NaN if there are none."""
        fine_enough = (bins for width, bins in reversed(self._levels) if width <= (high - low) / 1000)
        source = next(fine_enough, self._rows)
        part = source.part(_around(source.x, low, high))
        return float(np.fmin.reduce(part.low)), float(np.fmax.reduce(part.high))

    def row_of(self, value: float) -> int:
        """The first row that holds `value`, which is one of the track's extremes."""
        if value not in self._rows_of:
            self._rows_of[value] = int((self.y == value).argmax())
        return self._rows_of[value]

    def row_until(self, x: float) -> int | None:
        """The last row logged at or before `x`."""
        row = int(self.x.searchsorted(x, "right")) - 1
        return row if row >= 0 else None

    def row_near(self, x: float, reach: float) -> int:
        """The nearest row or, where many lie within `reach`, the one that stands out from them."""
        rows = self.rows(x - reach, x + reach)
        inner = self.y[rows.start + 1 : rows.stop - 1]
        if len(inner) > 2 and not np.isnan(usual := np.fmin.reduce(inner)):
            with np.errstate(over="ignore", invalid="ignore"):
                spread = np.abs(inner - np.fmax(np.nanmean(inner), usual))
            return int(rows.start + 1 + np.where(np.isnan(spread), -1, spread).argmax())
        return int(rows.start + np.abs(self.x[rows] - x).argmin())

    def means_at_each_x(self) -> Track:
        """With the rows that share an x, such as one epoch's, replaced by their mean."""
        starts = np.flatnonzero(np.diff(self.x, prepend=-np.inf))
        return self if len(starts) == len(self.x) else Track(self.x[starts], self._rows.merged_from(starts).mean)


def _binned(rows: Bins, levels: list[tuple[float, Bins]], low: float, high: float, count: float) -> Bins:
    width = (high - low) / count
    source = next((bins for finer, bins in reversed(levels) if finer <= width / 2), rows)
    part = source.part(_around(source.x, low, high))
    # The two outer rows may lie any distance away, so they stay as they are.
    if len(part.x) < 4:
        return part
    pieces = part.part(slice(1)), part.part(slice(1, -1)).merged(width), part.part(slice(-1, None))
    return Bins(*map(np.concatenate, zip(*pieces, strict=True)))


def _around(x: Array, low: float, high: float) -> slice:
    return slice(max(int(x.searchsorted(low)) - 1, 0), int(x.searchsorted(high, "right")) + 1)
