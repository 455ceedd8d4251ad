"""Where a state's examples come from: its own grids, or a file."""

from functools import lru_cache
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy as np

from core.arrays import Array
from core.errors import InputError, quoted
from core.files.data_file import UndecidedError
from core.panels.batch.state import Batch
from core.progress import Progress, unwatched
lazy from core.panels.batch.examples import Examples
lazy from core.tables.predictions import Predictions, Source, cached_predictions, have_changed, load_predictions

_MOST_SCORED_AFRESH = 5000

_scored: WeakKeyDictionary[Predictions, Examples] = WeakKeyDictionary()
_latest: WeakValueDictionary[str, Examples] = WeakValueDictionary()


class _Itself:
    """An array as a cache key. Scenes share their arrays, so paging through a large grid scores it once."""

    def __init__(self, array: Array) -> None:
        self.array = array

    def __hash__(self) -> int:
        return id(self.array)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Itself) and other.array is self.array


@lru_cache(maxsize=4)
def _typed(kind: str, grid: _Itself, targets: _Itself, classes: tuple[str, ...]) -> Examples:
    examples = Examples(kind, grid.array, targets.array.astype(np.intp), classes)
    if examples.count > _MOST_SCORED_AFRESH:
        if earlier := _latest.get(kind):
            examples.take_over(earlier)
        _latest[kind] = examples
    return examples


def source_of(state: Batch) -> Source:
    scores = "" if state.scores == "auto" else state.scores
    return Source(state.file, state.truth_file, state.truth, state.predicted, scores)


def loaded(state: Batch) -> Predictions | None:
    """What has been read of the state's file, with no disk access."""
    return cached_predictions(source_of(state)) if state.file else None


def kind_of(state: Batch) -> str:
    """As in Examples, with no disk access. A file that is still to be read and sized up is `auto`."""
    if not state.file:
        return state.grid_key
    return predictions.source.scores if (predictions := loaded(state)) else state.scores


def is_ready(state: Batch) -> bool:
    return not state.file or loaded(state) in _scored


def is_stale(state: Batch) -> bool | None:
    return have_changed(source_of(state)) if state.file else None


def prepare(state: Batch, progress: Progress) -> None:
    if state.file:
        _from_file(state, progress)


def _as_key(error: UndecidedError) -> InputError:
    """A scene answers with a key, which has a control, where the command line answers with an option."""
    key = error.option.replace("-", "_")
    choices = f" to {' or '.join(map(quoted, error.choices))}" if 0 < len(error.choices) <= 3 else ""
    return InputError(f"{error.question}; set “{Batch.kinds()[key].label}”{choices}", f"batch.{key}")


def _from_file(state: Batch, progress: Progress) -> Examples:
    try:
        predictions = load_predictions(source_of(state), lambda fraction: progress(0.8 * fraction))
    except UndecidedError as error:
        raise _as_key(error) from None
    if predictions not in _scored:
        kind = predictions.source.scores
        examples = Examples(kind, predictions.scores, predictions.targets, predictions.classes, predictions.rows)
        # Work out here, on the worker, all that a frame would otherwise wait for.
        extra = {"values": ["mean_absolute_error"], "labels": ["class_tallies"]}.get(kind, [])
        wanted = ["mean_loss", "total_loss", "groups", "ranks", *extra]
        for done, name in enumerate(wanted):
            progress(0.8 + 0.2 * done / len(wanted))
            getattr(examples, name)
        _scored[predictions] = examples
    return _scored[predictions]


def examples_of(state: Batch, key: str = "") -> Examples:
    """The file's examples or else those of the grid under `key`, which is the first model's unless given."""
    if state.file:
        predictions = loaded(state)
        return (predictions and _scored.get(predictions)) or _from_file(state, unwatched)
    key = key or state.grid_key
    kind = "logits" if key == "logits" else "probabilities"
    return _typed(kind, _Itself(getattr(state, key)), _Itself(state.targets), state.classes)


def selected_row(state: Batch) -> int:
    """Counted from 0. With none chosen, it is the first in the grid's order."""
    examples = examples_of(state)
    if state.selected is not None:
        return examples.row_numbered(state.selected)
    return int(examples.worst_first[0]) if state.order == "worst" else 0
