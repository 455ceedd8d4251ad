"""Input to painted frame for every example scene and some heavier ones, beside matplotlib."""

import functools
import statistics
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPoint, QPointF

from benchmarks.desk import FRAME_HEADER, Desk, Frames, desk, settle
from benchmarks.inputs import grid, points
from benchmarks.peer import Peer
from benchmarks.stages import STAGES
from benchmarks.timing import table
from core.files.examples import examples
from core.panels import PANELS
from core.state.scene import DEFAULT_SCENE, Scene, apply

FRAMES = 40
_TRIAL_FRAMES = 10
_ROUNDS = 3
_BUDGET_MS = 16.7


class Result(NamedTuple):
    """Each frame counts with its best time over the rounds, except in `slow_overall`, where every time counts."""

    scene: str
    gesture: str
    median: float
    slow: float
    slow_overall: float
    redrawn: float
    blitted: float
    shares: list[float]

    def profile(self) -> list[object]:
        shares = (f"{share:.0%}" for share in (*self.shares, 1 - sum(self.shares)))
        return [self.scene, self.gesture, self.median, f"{self.blitted / self.median:.1f}×", *shares]

    def cells(self) -> list[object]:
        ratios = (f"{peer / self.median:.1f}×" for peer in (self.redrawn, self.blitted))
        times = self.median, self.slow, self.slow_overall, self.redrawn, self.blitted
        return [self.scene, self.gesture, *times, *ratios]


def _heavy_scenes() -> Iterator[tuple[str, str, Scene]]:
    random = np.random.default_rng(0)
    dense = {"tones": [{"frequency": 80}], "rate": 25, "duration": 1}
    yield "sampler", "80 cycles", apply(DEFAULT_SCENE, {"sampler": dense})
    tones = [{"frequency": 3 + 2.3 * number, "amplitude": 1 / 16} for number in range(16)]
    yield "sampler", "16 tones", apply(DEFAULT_SCENE, {"sampler": {"tones": tones, "rate": 50}})
    for count in (1000, 100_000):
        yield "training", f"{count:,} points, fitted", points(count, "fit")
        yield "training", f"{count:,} points, descent", points(count, "descent")
        keys = {"model": "shaped", "data": random.standard_t(3, count)}
        yield "likelihood", f"{count:,} measurements", apply(DEFAULT_SCENE, {"likelihood": keys})
        yield "batch", f"{count:,} examples", grid(count)


def gesture(bench: Desk, panel: str, scene: Scene, name: str, count: int, pace: int = 4) -> Frames:
    """`name` is the id of something to drag, or `zoom`, or `play`. A drag moves `pace` pixels a frame."""
    bench.store.start_from(scene)
    canvas = bench.show(panel)
    assert canvas.sheet
    if name == "play":
        frames = bench.frames(canvas, lambda frame: bench.store.change({f"{panel}.steps": frame + 1}), count)
        bench.store.finish()
        return frames
    if name == "zoom":
        plot = next(plot for plot in canvas.sheet.plots if plot.zoom_axes)
        return bench.zoom(canvas, QPointF(*plot.frame.center).toPoint(), 10, count)
    target = next(target for target in canvas.sheet.targets if target.id == f"{panel}.{name}")
    start, scales = target.anchor(0), (target.x, target.y)
    # Towards the middle of the plot, where there is room to move.
    across, down = (
        pace if at < (scale.start + scale.end) / 2 else -pace for at, scale in zip(start, scales, strict=True)
    )
    stride = QPoint(across * ("x" in target.actions.axes), down * ("y" in target.actions.axes))
    return bench.drag(canvas, QPointF(*start).toPoint(), stride, count)


def gestures(bench: Desk, panel: str, scene: Scene) -> list[str]:
    """One drag of each kind; zooming, where nothing can be dragged; and playing, where descent is shown."""
    bench.store.start_from(scene)
    sheet = bench.show(panel).sheet
    assert sheet
    kinds = {target.id.split(".")[1]: target.id for target in reversed(sheet.targets) if target.actions.drag}
    names = [id.partition(".")[2] for id in kinds.values()]
    if not names and any(plot.zoom_axes for plot in sheet.plots):
        names.append("zoom")
    return [*names, "play"] if getattr(scene[panel], "descends", False) else names


def _trial(bench: Desk, panel: str, scene: Scene, name: str) -> Frames:
    """At another pace, or the timed drag would find its first frames in the caches."""
    return gesture(bench, panel, scene, name, _TRIAL_FRAMES, 7)


def _empty_caches() -> None:
    ours = [module for name, module in sys.modules.items() if name.startswith(("core.", "gui."))]
    for each in (*vars(module).values() for module in ours):
        if type(each) is functools._lru_cache_wrapper and each.cache_info().maxsize:
            each.cache_clear()


def _best(rounds: Iterable[list[float]]) -> list[float]:
    """Other work on the machine only ever adds time, and seldom to the same frame in every round."""
    return list(map(min, zip(*rounds, strict=True)))


def _measure(bench: Desk, peer: Peer, panel: str, title: str, scene: Scene, chosen: str = "") -> Result | None:
    trials = {name: _trial(bench, panel, scene, name) for name in gestures(bench, panel, scene)}
    medians = {name: frames.median for name, frames in trials.items() if len(frames.ms) > 3}
    if not medians:
        return None
    name = chosen or max(medians, key=medians.__getitem__)
    sheets = bench.filmed(lambda: gesture(bench, panel, scene, name, FRAMES))
    ours, theirs = [], []
    for _ in range(_ROUNDS):
        _empty_caches()
        _trial(bench, panel, scene, name)
        ours.append(gesture(bench, panel, scene, name, FRAMES))
        theirs.append(peer.milliseconds(sheets))
        settle()
    overall = Frames([*each.ms for each in ours], sum((each.stages for each in ours), Counter[str]()))
    best = overall._replace(ms=_best(each.ms for each in ours))
    redrawn, blitted = (statistics.median(_best(rounds)) for rounds in zip(*theirs, strict=True))
    shares = [overall.stages[stage] / sum(overall.ms) for stage in STAGES]
    result = Result(title, name, best.median, best.slow, overall.slow, redrawn, blitted, shares)
    print(table([panel], [result.cells()]).splitlines()[-1], file=sys.stderr)
    return result


def _summary(panel: str, results: list[Result]) -> list[object]:
    def spread(ratios: list[float]) -> str:
        return f"{statistics.median(ratios):.1f}× ({min(ratios):.1f}×)"

    return [
        PANELS[panel].title,
        len(results),
        statistics.median(result.median for result in results),
        max(result.slow for result in results),
        sum(result.slow > _BUDGET_MS for result in results),
        sum(result.slow_overall > _BUDGET_MS for result in results),
        spread([result.redrawn / result.median for result in results]),
        spread([result.blitted / result.median for result in results]),
    ]


def run(presenting: bool = False, every: int = 1) -> str:
    """`every` thins the scenes out."""
    with desk() as bench:
        peer, rows, closest = Peer(), [], []
        if presenting:
            bench.present()
        for panel in PANELS:
            scenes = [("First scene", DEFAULT_SCENE), *((each.title, each.scene) for each in examples(panel))]
            results = [result for scene in scenes[::every] if (result := _measure(bench, peer, panel, *scene))]
            rows.append(_summary(panel, results))
            closest.append([PANELS[panel].title, *min(results, key=lambda each: each.blitted / each.median).profile()])
    header = [
        "Panel",
        "Scenes",
        "Median (ms)",
        "Worst 95th percentile (ms)",
        "Scenes over 16.7 ms",
        "Over it by all rounds",
    ]
    summary = table([*header, "Against redrawn (lowest)", "Against blitted (lowest)"], rows)
    header = ["Panel", "Scene with the lowest ratio", "Gesture", "Median (ms)", "Against blitted", *STAGES, "The rest"]
    return summary if every > 1 else f"{summary}\n\n{table(header, closest)}"


def run_heavy() -> str:
    with desk() as bench:
        peer = Peer()
        results = [_measure(bench, peer, *scene) for scene in _heavy_scenes()]
        results.append(_measure(bench, peer, "training", "1,000 points, playing", points(1000, "descent"), "play"))
    header = ["Scene", "Gesture", *FRAME_HEADER, "By all rounds (ms)", "Redrawn (ms)", "Blitted (ms)"]
    header += ["Against redrawn", "Against blitted"]
    return table(header, [result.cells() for result in results if result])
