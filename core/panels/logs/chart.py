"""The curves that a state asks for, prepared once and kept for the frames that follow."""

import threading
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from core.panels.logs.selection import better_end, grouped, is_loss, plotted, quantity_in
from core.panels.logs.smoothing import smoothed
from core.panels.logs.sources import in_memory, logs_at_hand, read_logs
from core.panels.logs.state import Logs
from core.panels.logs.track import Track
from core.progress import Progress, unwatched
from core.tables.logs import Log, Series, has_changed

MOST_CURVES = 48
_MOST_VALUES_IN_A_FRAME = 100_000
_CHARTS_KEPT = 4


class Point(NamedTuple):
    x: float
    y: float


@dataclass(frozen=True, eq=False)
class Curve:
    """`raw` is what was logged, `unsmoothed` has one value an epoch if need be, and `line` is that smoothed.

    Where a step changes nothing, they are the same track.
    """

    run: str
    series: Series
    raw: Track
    unsmoothed: Track
    line: Track

    @property
    def quantity(self) -> str:
        return quantity_in(self.series.metric)

    @cached_property
    def better(self) -> str | None:
        return better_end(self.series)

    @cached_property
    def best(self) -> Point | None:
        """The best value as it was logged, whatever the smoothing. The first of equals wins."""
        if self.better is None or not self.series.count:
            return None
        return self.point_of(self.raw.lowest if self.better == "lowest" else self.raw.highest)

    def point_of(self, extreme: float) -> Point:
        return Point(float(self.raw.x[self.raw.row_of(extreme)]), extreme)


@dataclass(frozen=True, eq=False)
class Chart:
    """`names` lists the runs, switched on or not. `counter` is what runs along the bottom."""

    logs: dict[str, Log]
    names: tuple[str, ...]
    curves: tuple[Curve, ...]
    counter: str
    left_out: int

    @cached_property
    def splits(self) -> set[str]:
        return {curve.series.split for curve in self.curves}

    @cached_property
    def shows_losses(self) -> bool:
        return all(is_loss(curve.series) for curve in self.curves)

    @cached_property
    def quantity(self) -> str:
        """The name that the curves share."""
        found = {curve.quantity for curve in self.curves}
        return found.pop() if len(found) == 1 else "loss" if self.shows_losses else "value"

    @cached_property
    def span(self) -> tuple[float, float]:
        ends = [float(curve.raw.x[end]) for curve in self.curves for end in (0, -1)]
        return min(ends, default=0.0), max(ends, default=1.0)

    @cached_property
    def leader(self) -> Curve | None:
        """The curve that the readouts describe: the best on validation or, failing that, on training."""

        def rank(curve: Curve) -> tuple[object, ...]:
            score = 0.0 if curve.best is None else curve.best.y if curve.better == "lowest" else -curve.best.y
            return not curve.series.count, ("validation", "training", "test").index(curve.series.split), score

        longest = (self.longest(curve.run, curve.series.split) for curve in self.curves)
        return min(filter(None, longest), key=rank, default=None)

    def longest(self, run: str, split: str) -> Curve | None:
        """Some logs add a summary row under a second name, so the longest series is the real one."""
        alike = (curve for curve in self.curves if (curve.run, curve.series.split) == (run, split))
        return max(alike, key=lambda curve: len(curve.raw.x), default=None)

    def beside_leader(self, split: str) -> Curve | None:
        """The leader's partner. TensorBoard exports each split as a file of its own, so a lone one counts too."""
        alike = [curve for curve in self.curves if curve.series.split == split]
        lone = alike[0] if len(alike) == 1 and len(self.curves) == 2 else None
        return self.longest(self.leader.run, split) or lone if self.leader else None

    @cached_property
    def first_to_diverge(self) -> Curve | None:
        diverging = (curve for curve in self.curves if len(curve.raw.diverged))
        return min(diverging, key=lambda curve: float(curve.raw.diverged[0]), default=None)


def has_both_counters(logs: dict[str, Log]) -> bool:
    series = (*log.series for log in logs.values())
    return all(log.step_name != "epoch" for log in logs.values()) and all(one.epochs is not None for one in series)


_raw_tracks: WeakKeyDictionary[Series, dict[bool, tuple[Track, Track]]] = WeakKeyDictionary()


def _curve(run: str, series: Series, by_epoch: bool, smoothing: float) -> Curve:
    tracks = _raw_tracks.setdefault(series, {})
    if by_epoch not in tracks:
        x = series.epochs if by_epoch and series.epochs is not None else series.steps
        raw = Track(x, series.values)
        tracks[by_epoch] = raw, raw.means_at_each_x() if by_epoch else raw
    raw, unsmoothed = tracks[by_epoch]
    line = Track(unsmoothed.x, smoothed(unsmoothed.values, smoothing)) if smoothing else unsmoothed
    return Curve(run, series, raw, unsmoothed, line)


def _built(state: Logs, logs: dict[str, Log], progress: Progress) -> Chart:
    groups = grouped(logs, plotted(logs, state.quantity))
    off = state.off if len(groups) > 1 else ()  # a lone run has no legend to switch it on again
    shown = [(name, series) for name, (_, group) in groups.items() if name not in off for series in group]
    counters = sorted({log.step_name for log, _ in groups.values()})
    with_epochs = all(series.epochs is not None for _, group in groups.values() for series in group)
    by_epoch = with_epochs and (state.axis == "epoch" or "epoch" in counters)
    curves = []
    for name, series in shown[:MOST_CURVES]:
        progress(1.0)
        curves.append(_curve(name, series, by_epoch, state.smoothing))
    counter = "epoch" if by_epoch else " or ".join(counters)
    return Chart(logs, tuple(groups), tuple(curves), counter, len(shown) - len(curves))


_charts: dict[object, Chart] = {}
_lock = threading.Lock()


def _key(state: Logs) -> object:
    return state.runs or state.invented, state.quantity, state.off, state.axis, state.smoothing


def _kept(state: Logs, newer: Chart | None = None) -> Chart | None:
    with _lock:
        older = _charts.pop(_key(state), None)
        if chart := newer or older:
            _charts[_key(state)] = chart
        for key in list(_charts)[:-_CHARTS_KEPT]:
            del _charts[key]
        return chart


def _is_outdated(state: Logs, chart: Chart) -> bool:
    """Whether a file has been read again since `chart` was made from it."""
    return any(in_memory(run) not in (None, log) for run, log in zip(state.runs, chart.logs.values(), strict=False))


def _at_once(state: Logs) -> Chart | None:
    """The chart, if it is kept or can be made within a frame."""
    chart, logs = _kept(state), logs_at_hand(state)
    if chart and not _is_outdated(state, chart):
        return chart
    if logs and sum(len(one.values) for log in logs.values() for one in log.series) <= _MOST_VALUES_IN_A_FRAME:
        return _kept(state, _built(state, logs, unwatched))
    # A followed file's last picture stays up while the next is prepared.
    return chart if state.follow else None


def is_ready(state: Logs) -> bool:
    return _at_once(state) is not None


def is_stale(state: Logs) -> bool | None:
    if not (state.follow and state.files):
        return None
    chart = _kept(state)
    return chart is not None and (_is_outdated(state, chart) or any(map(has_changed, state.files)))


def prepare(state: Logs, progress: Progress = unwatched) -> Chart:
    logs, chart = read_logs(state, progress), _kept(state)
    if chart is None or chart.logs != logs:
        chart = _built(state, logs, progress)
        _kept(state, chart)
    return chart


def chart_of(state: Logs) -> Chart:
    return _at_once(state) or prepare(state)
