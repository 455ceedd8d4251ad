"""The parts of a picture that answer to the mouse and the keyboard."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from core.arrays import Array
from core.state.params import Patch
from gui.plot.axis import Scale
from gui.plot.box import Box
from gui.plot.prose import Label


class At(NamedTuple):
    """Where the user acted, in round values on the plot's axes, and on which of the target's items."""

    x: float
    y: float
    item: int = 0


type Act = Callable[[At], Patch | None]


class Entry(NamedTuple):
    """A box to type in, opened over an item. `accept` may raise InputError."""

    text: str
    accept: Callable[[str], Patch | None]


@dataclass(frozen=True)
class Actions:
    """What a target does. A whole drag uses the functions from its first frame, so nothing drifts.

    drag    the mouse, or the arrow keys, along `axes`; `beyond` lets it leave the plot
    click   a press and release in place, or Space
    remove  a right click, or Delete
    entry   a double click, or Enter
    trace   freehand drawing: gets the x and y of the whole path so far
    wheel   the mouse wheel, in notches downwards
    tip     lines to show beside the pointer
    """

    drag: Act | None = None
    axes: Literal["x", "y", "xy"] = "xy"
    beyond: bool = False
    click: Act | None = None
    remove: Act | None = None
    entry: Callable[[At], Entry | None] | None = None
    trace: Callable[[Array, Array], Patch | None] | None = None
    wheel: Callable[[int], Patch | None] | None = None
    tip: Callable[[At], Sequence[Label]] | None = None

    @property
    def respond(self) -> bool:
        return any((self.drag, self.click, self.remove, self.entry, self.trace))


@dataclass(frozen=True, eq=False)
class Target:
    """Items that share their actions. Each has a box to hit, and an anchor that a drag moves.

    A `handle` keeps its distance from the pointer, and is hit before anything else.
    """

    id: str
    name: str
    x: Scale
    y: Scale
    boxes: Array
    anchors: Array
    actions: Actions
    handle: bool

    def item_at(self, x: float, y: float) -> tuple[float, int] | None:
        """The distance to the nearest item whose box holds the point, and its index."""
        left, top, right, bottom = self.boxes.T
        hits = np.flatnonzero((left <= x) & (x <= right) & (top <= y) & (y <= bottom))
        if not hits.size:
            return None
        distances = np.hypot(self.anchors[hits, 0] - x, self.anchors[hits, 1] - y)
        return float(distances.min()), int(hits[distances.argmin()])

    def anchor(self, item: int) -> tuple[float, float]:
        return float(self.anchors[item, 0]), float(self.anchors[item, 1])

    def box(self, item: int) -> Box:
        return Box(*self.boxes[item].tolist())

    def at(self, x: float, y: float, item: int) -> At:
        if not self.actions.beyond:
            x, y = self.x.inside(x), self.y.inside(y)
        return At(self.x.round_value(x), self.y.round_value(y), item)


class Hit(NamedTuple):
    target: Target
    item: int


def hit_among(targets: Sequence[Target], x: float, y: float) -> Hit | None:
    """The nearest handle under the point or, failing that, the other target that was drawn last."""
    found = [(target, hit) for target in reversed(targets) if (hit := target.item_at(x, y))]
    if not found:
        return None
    target, (_, item) = min(found, key=lambda entry: entry[1][0] if entry[0].handle else np.inf)
    return Hit(target, item)
