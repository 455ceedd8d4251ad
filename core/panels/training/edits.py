"""Patches that change the points and the runs."""

import numpy as np

from core.arrays import Array
from core.errors import InputError
from core.panels.training.descent import path
from core.panels.training.plan import plan_of
from core.panels.training.state import MOST_KEPT, MOST_STEPS, Run, Training
from core.state.params import Patch
lazy from core.tables.points import points_from_text

_PLAY_TICKS = 300


def _target(state: Training, y: float) -> float:
    return float(y >= 0.5) if state.is_logistic else y


def _with_points(state: Training, x: Array, y: Array, selected: int) -> Patch:
    """New points would start the run afresh. Adding or removing one spells the run out, to keep it."""
    keys = (*Run.kinds(), "task", "model", "steps", "length", "kept")
    changes = {key: getattr(state, key) for key in keys} | {"x": x, "y": y, "selected": selected}
    return {f"training.{key}": value for key, value in changes.items()}


def moved(state: Training, index: int, x: float, y: float) -> Patch:
    """A label snaps to 0 or 1. A soft one follows the pointer."""
    soft = state.is_logistic and 0 < state.y[index] < 1
    y = min(max(y, 0.0), 1.0) if soft else _target(state, y)
    return placed(index, x, y)


def placed(index: int, x: float, y: float) -> Patch:
    return {f"training.x.{index + 1}": x, f"training.y.{index + 1}": y, "training.selected": index + 1}


def added(state: Training, x: float, y: float) -> Patch:
    xs, ys = np.append(state.x, x), np.append(state.y, _target(state, y))
    return _with_points(state, xs, ys, len(xs))


def removed(state: Training, index: int) -> Patch:
    if len(state.x) == 1:
        raise InputError("The last point cannot be removed: a fit needs one.")
    return _with_points(state, np.delete(state.x, index), np.delete(state.y, index), 0)


def pasted(text: str) -> Patch:
    x, y = points_from_text(text)
    return {"training.x": x, "training.y": y}


def stepped(state: Training) -> Patch:
    return {"training.steps": min(state.steps + 1, MOST_STEPS)}


def played(state: Training) -> Patch | None:
    """The next frame of the run, which takes several steps if the run is long. None at its end."""
    plan, end = plan_of(state), state.last_step
    if plan in path:
        end = min(end, len(path(plan)))
    stride = max(state.last_step // _PLAY_TICKS, 1)
    return {"training.steps": min(state.steps + stride, end)} if state.steps < end else None


def pace(state: Training) -> float:
    """Frames a second: a short run is slowed down, so that its steps can be followed."""
    return min(max(state.last_step / 5, 4), 60)


def kept(state: Training) -> Patch:
    """The oldest run makes way when the list is full."""
    run = Run(**{key: getattr(state, key) for key in Run.kinds()})
    return {"training.kept": [*(other for other in state.kept if other != run), run][-MOST_KEPT:]}
