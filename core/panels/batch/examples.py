"""N examples with their truths and predictions, and what each one costs. Losses are in nats."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array
from core.maths import batch
from core.maths.batch import Indices
from core.maths.losses import logit_cross_entropy, squared, surprise
from core.maths.softmax import log_softmax, normalised
from core.panels.batch.state import Batch


@dataclass(frozen=True, eq=False)
class Examples:
    """`kind` says what `predicted` holds.

    probabilities, logits   N rows of K; `truth` holds class indices
    labels                  N class indices, and so does `truth`; the loss is 0 or 1
    values                  N numbers, and so does `truth`; the loss is the squared error, with no ½
    """

    kind: str
    predicted: NDArray[Any]
    truth: NDArray[Any]
    classes: tuple[str, ...] = ()

    @property
    def count(self) -> int:
        return len(self.truth)

    @property
    def has_cross_entropy(self) -> bool:
        return self.kind in ("probabilities", "logits")

    @property
    def class_count(self) -> int:
        return int(self.predicted.shape[1]) if self.has_cross_entropy else len(self.classes)

    def class_name(self, index: int) -> str:
        return self.classes[index] if self.classes else f"class {index}"

    @cached_property
    def errors(self) -> Array:
        with np.errstate(over="ignore"):
            return np.asarray(self.predicted - self.truth)

    @cached_property
    def losses(self) -> Array:
        if self.kind == "probabilities":
            return batch.losses_from_probabilities(self.predicted, self.truth)
        if self.kind == "logits":
            return batch.losses_from_logits(self.predicted, self.truth)
        if self.kind == "labels":
            return np.where(self.right, 0.0, 1.0)
        with np.errstate(over="ignore"):
            return squared(self.errors, half=False)

    @cached_property
    def total_loss(self) -> float:
        return batch.total(self.losses)

    @cached_property
    def mean_loss(self) -> float:
        return batch.mean(self.losses)

    @cached_property
    def mean_absolute_error(self) -> float:
        return batch.mean(np.abs(self.errors))

    @cached_property
    def picks(self) -> Indices:
        return batch.picks(self.predicted) if self.has_cross_entropy else self.predicted

    @cached_property
    def right(self) -> NDArray[np.bool_]:
        return np.asarray(self.picks == self.truth)

    @cached_property
    def right_count(self) -> int:
        return int(np.count_nonzero(self.right))

    @property
    def accuracy(self) -> float:
        return self.right_count / self.count

    @cached_property
    def worst_first(self) -> Indices:
        return np.argsort(-self.losses, kind="stable")

    def probabilities(self, rows: int | slice | Indices) -> Array:
        scores = self.predicted[rows]
        return np.exp(log_softmax(scores)) if self.kind == "logits" else normalised(scores)

    def logits(self, rows: int | slice | Indices) -> Array:
        """Probabilities stand for logits of ln p."""
        scores: Array = self.predicted[rows]
        return scores if self.kind == "logits" else 0.0 - surprise(scores)

    @cached_property
    def binary_losses(self) -> Array:
        """The binary formula for two classes, where the label is the class index. It shares no code with `losses`."""
        logits = self.logits(slice(None))
        with np.errstate(over="ignore"):
            return logit_cross_entropy(self.truth, logits[:, 1] - logits[:, 0])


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
    return Examples(kind, grid.array, targets.array.astype(np.intp), classes)


def typed_examples(state: Batch, key: str) -> Examples:
    """The grid under `key`: probabilities, logits or rival."""
    kind = "logits" if key == "logits" else "probabilities"
    return _typed(kind, _Itself(getattr(state, key)), _Itself(state.targets), state.classes)
