"""N examples with their truths and predictions, and what each one costs. Losses are in nats."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array, Indices
from core.maths import batch
from core.maths.losses import logit_cross_entropy, squared, surprise
from core.maths.softmax import log_softmax, normalised


class Group(NamedTuple):
    """Some of the examples, by rising loss. Sorted once, a million are counted or thinned in microseconds."""

    rows: Indices
    losses: Array

    def counts(self, edges: Array) -> Indices:
        """How many losses lie from each edge up to, but not at, the next."""
        return np.asarray(np.diff(self.losses.searchsorted(edges)))

    def thinned(self, edges: Array) -> Indices:
        """The row with the highest loss between each pair of rising `edges`, and beyond them at either end."""
        ends = np.concatenate(([0], self.losses.searchsorted(edges), [len(self.rows)]))
        return np.asarray(self.rows[ends[1:][ends[1:] > ends[:-1]] - 1])

    def exchanged(self, leaving: NDArray[np.bool_], joining: Group) -> Group:
        """Without the rows that are marked in `leaving`, which covers all examples, and with those `joining`."""
        staying = ~leaving[self.rows]
        rows, losses = self.rows[staying], self.losses[staying]
        places = losses.searchsorted(joining.losses)
        return Group(np.insert(rows, places, joining.rows), np.insert(losses, places, joining.losses))

    @property
    def finite_count(self) -> int:
        return int(self.losses.searchsorted(np.inf))


@dataclass(frozen=True, eq=False)
class Examples:
    """`kind` says what `predicted` holds.

    probabilities, logits   N rows of K; `truth` holds class indices
    labels                  N class indices, and so does `truth`; the loss is 0 or 1
    values                  N numbers, and so does `truth`; the loss is the squared error, with no ½

    `numbers` are the examples' rows in their file, where they are not simply 1 to N.
    """

    kind: str
    predicted: NDArray[Any]
    truth: NDArray[Any]
    classes: tuple[str, ...] = ()
    numbers: Indices | None = None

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

    def number(self, row: int) -> int:
        return row + 1 if self.numbers is None else int(self.numbers[row])

    def row_numbered(self, number: int) -> int:
        """The example with that number or, failing that, the next or the last."""
        return min(number - 1 if self.numbers is None else int(self.numbers.searchsorted(number)), self.count - 1)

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

    @cached_property
    def ranks(self) -> Indices:
        """Each example's place in `worst_first`."""
        ranks = np.empty_like(self.worst_first)
        ranks[self.worst_first] = np.arange(self.count)
        return ranks

    @cached_property
    def groups(self) -> tuple[Group, Group]:
        """The right and the wrong or, for values, those predicted too high and too low."""
        first = self.errors >= 0 if self.kind == "values" else self.right
        return self._group(np.flatnonzero(first)), self._group(np.flatnonzero(~first))

    def _group(self, rows: Indices) -> Group:
        losses = self.losses[rows]
        rising = losses.argsort()  # ties may fall in any order, and the stable sort is far slower
        return Group(rows[rising], losses[rising])

    def take_over(self, earlier: Examples) -> None:
        """Start from the work done for `earlier`, if few rows of its grid differ. A drag changes one."""
        alike = (self.kind, self.predicted.shape) == (earlier.kind, earlier.predicted.shape)
        if not alike or "groups" not in vars(earlier):
            return
        cells = np.flatnonzero(self.predicted != earlier.predicted)
        if not 0 < len(cells) < self.count // 100 or not np.array_equal(self.truth, earlier.truth):
            return
        rows = np.unique(cells // self.class_count)
        changed = Examples(self.kind, self.predicted[rows], self.truth[rows])
        losses, picks = earlier.losses.copy(), earlier.picks.copy()
        losses[rows], picks[rows] = changed.losses, changed.picks
        vars(self).update(losses=losses, picks=picks)
        edited = np.zeros(self.count, bool)
        edited[rows] = True
        joining = self._group(rows[changed.right]), self._group(rows[~changed.right])
        vars(self)["groups"] = tuple(
            old.exchanged(edited, new) for old, new in zip(earlier.groups, joining, strict=True)
        )

    @property
    def highest_finite_loss(self) -> float:
        tops = (group.losses[group.finite_count - 1] for group in self.groups if group.finite_count)
        return float(max(tops, default=0))

    @cached_property
    def class_tallies(self) -> tuple[Indices, Indices]:
        """For each true class, how many examples are right and how many there are."""
        return (
            np.bincount(self.truth[self.right], minlength=self.class_count),
            np.bincount(self.truth, minlength=self.class_count),
        )

    def true_probabilities(self, rows: int | Indices) -> Array:
        return np.asarray(np.exp(-self.losses[rows]))

    def probabilities(self, rows: int | slice | Indices) -> Array:
        scores = self.predicted[rows]
        return np.exp(log_softmax(scores)) if self.kind == "logits" else normalised(scores)

    def logits(self, rows: int | slice | Indices) -> Array:
        """Probabilities stand for logits of ln p."""
        scores: Array = self.predicted[rows]
        return scores if self.kind == "logits" else 0.0 - surprise(scores)

    @cached_property
    def binary_losses(self) -> Array:
        """The binary formula for two classes, where the label is the class index. It is worked apart from `losses`."""
        logits = self.logits(slice(None))
        with np.errstate(over="ignore"):
            return logit_cross_entropy(self.truth, logits[:, 1] - logits[:, 0])

    @cached_property
    def binary_total_loss(self) -> float:
        return batch.total(self.binary_losses)

    @cached_property
    def binary_mean_loss(self) -> float:
        return batch.mean(self.binary_losses)
