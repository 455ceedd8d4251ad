"""What each gesture does to the state. An edit starts from the logits in sight, so it ends a descent."""

import math
from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array
from core.errors import InputError, quoted
from core.maths.softmax import log_softmax, normalised
from core.panels.softmax.stages import stages_of
from core.panels.softmax.state import CLASS_COUNTS, MOST_STEPS, MOST_SYMBOLS, Softmax
from core.state.params import Patch


def _patch(**changes: Any) -> dict[str, Any]:
    return {f"softmax.{key}": value for key, value in changes.items()}


def _with_scores(state: Softmax, scores: Array, **changes: Any) -> Patch:
    return _patch(logits=scores, shift=state.shift, **changes)


def from_here(state: Softmax, **changes: Any) -> Patch:
    """`changes`, with the logits staying where descent has brought them."""
    return _with_scores(state, stages_of(state).scores, **changes) if state.steps else _patch(**changes)


def set_logit(state: Softmax, index: int, logit: float) -> Patch:
    scores = stages_of(state).scores.copy()
    scores[index] = logit - state.shift
    return _with_scores(state, scores)


def set_margin(state: Softmax, margin: float) -> Patch:
    """Move the first of two logits, so that the sigmoid's logit is `margin`."""
    second = float(stages_of(state).scores[1])
    second = second if math.isfinite(second) else 0.0
    return _with_scores(state, np.array([second + margin * state.temperature, second]))


def set_probability(state: Softmax, index: int, probability: float) -> Patch:
    """With nothing locked, only this class's logit has to move."""
    stages, locked = stages_of(state), _locked_others(state, index)
    wanted = _rescaled(stages.log_probabilities, index, probability, locked)
    finite = np.isfinite(wanted) & np.isfinite(stages.log_probabilities)
    # Probabilities fix the logits only up to a shift, so one class keeps its logit: a locked one if possible.
    keepers = [finite & locked, finite & (np.arange(state.count) != index), finite]
    level = 0.0
    if (kept := next((mask for mask in keepers if mask.any()), None)) is not None:
        anchor = np.where(kept, stages.scores, -np.inf).argmax()
        level = stages.scores[anchor] - state.temperature * wanted[anchor]
    with np.errstate(over="ignore"):
        scores = level + state.temperature * wanted
        unmoved = np.isclose(scores, stages.scores, rtol=0, atol=1e-13 * state.temperature)
    return _with_scores(state, np.where(unmoved, stages.scores, scores))


def set_code_length(state: Softmax, index: int, nats: float) -> Patch:
    return set_probability(state, index, math.exp(-max(nats, 0.0)))


def set_share(state: Softmax, index: int, share: float) -> Patch:
    """Give one class this share of the target."""
    wanted = _rescaled(-stages_of(state).target_surprises, index, share, _locked_others(state, index))
    return from_here(state, target=_as_target(state.classes, np.exp(wanted)))


def _locked_others(state: Softmax, index: int) -> NDArray[np.bool_]:
    names = set(state.locked) - {state.classes[index]}
    return np.array([name in names for name in state.classes])


def _rescaled(logs: Array, index: int, share: float, locked: NDArray[np.bool_]) -> Array:
    """A distribution with one share changed, and the unlocked others in their old proportions.

    It works on logs, where even shares too small for a float keep their proportions.
    """
    if not 0 <= share <= 1:
        raise InputError(f"{share:g} is not a probability from 0 to 1")
    free = ~locked
    free[index] = False
    if not free.any():
        raise InputError("every other class is locked, so none can make up the difference")
    room = max(1 - float(np.exp(logs[locked]).sum()), 0.0)
    share = room if share > room - 1e-14 and locked.any() else share
    proportions = logs[free] if np.isfinite(logs[free]).any() else np.zeros(free.sum())
    changed = logs.copy()
    with np.errstate(divide="ignore"):
        changed[index] = np.log(share)
        changed[free] = np.log(room - share) + log_softmax(proportions)
    return changed


def _as_target(classes: Sequence[str], weights: Array) -> str | Array:
    """A class's name if one has all the weight, or the first's if none has any."""
    return normalised(weights) if np.count_nonzero(weights) > 1 else classes[int(weights.argmax())]


def toggle_lock(state: Softmax, index: int) -> Patch:
    name = state.classes[index]
    others = [other for other in state.locked if other != name]
    return _patch(locked=others if name in state.locked else [*others, name])


def rename(state: Softmax, index: int, name: str) -> Patch:
    return _patch(classes=[*state.classes[:index], name.strip(), *state.classes[index + 1 :]], focus=state.focus)


def add_class(state: Softmax) -> Patch:
    """The new class starts level with the least likely one."""
    stages = stages_of(state)
    name = next(name for number in count(state.count + 1) if (name := f"class {number}") not in state.classes)
    classes = (*state.classes, name)
    return _with_scores(
        state,
        np.append(stages.scores, stages.scores[np.isfinite(stages.scores)].min()),
        classes=classes,
        target=_as_target(classes, np.append(stages.target, 0.0)),
        locked=state.locked,
        focus=min(len(classes), CLASS_COUNTS[1]),
    )


def remove_class(state: Softmax, index: int) -> Patch:
    if state.count == CLASS_COUNTS[0]:
        raise InputError(f"{quoted(state.classes[index])} cannot be removed: softmax needs two classes")
    return _with_classes(state, [other for other in range(state.count) if other != index], state.focus)


def sort_classes(state: Softmax) -> Patch:
    return _with_classes(state, np.argsort(-stages_of(state).scores, kind="stable").tolist(), 1)


def _with_classes(state: Softmax, order: list[int], focus: int) -> Patch:
    stages, classes = stages_of(state), [state.classes[index] for index in order]
    return _with_scores(
        state,
        stages.scores[order],
        classes=classes,
        target=_as_target(classes, stages.target[order]),
        locked=[name for name in state.locked if name in classes],
        focus=focus,
    )


def swap(state: Softmax) -> Patch:
    """The prediction becomes the target, and the target the prediction."""
    stages = stages_of(state)
    return _patch(probabilities=stages.target, target=_as_target(state.classes, stages.probabilities), temperature=1)


def step(state: Softmax) -> Patch | None:
    return _patch(steps=state.steps + 1) if state.steps < MOST_STEPS else None


def send(state: Softmax) -> Patch | None:
    """One symbol at first, then ever more at once, so that the message grows steadily on a log axis."""
    if state.symbols == MOST_SYMBOLS:
        return None
    return _patch(symbols=min(state.symbols + 1 + state.symbols // 16, MOST_SYMBOLS))
