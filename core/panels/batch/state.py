"""The parameters of a batch: a grid that is typed in, or a file of predictions."""

import math
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from core.arrays import Array, frozen
from core.errors import InputError, quoted
from core.maths.softmax import check_distribution
from core.state.kinds import Choice, FilePath, Flag, ListOf, Number, Numbers, Text
from core.state.params import Patch, State, param

MOST_ROWS = 200_000
MOST_CLASSES = 100_000
MOST_CELLS = 2_000_000
LOGITS = (-math.inf, sys.float_info.max)

_EXAMPLE: dict[str, Any] = {
    "probabilities": frozen(
        np.array([[0.7, 0.2, 0.1], [0.1, 0.85, 0.05], [0.25, 0.55, 0.2], [0.3, 0.2, 0.5], [0.95, 0.04, 0.01]])
    ),
    "targets": (0, 1, 2, 2, 0),
    "classes": ("cat", "dog", "wolf"),
}
_OF_ONE_BATCH: dict[str, Any] = {"classes": (), "names": (), "rival": None, "words": False, "caption": ""}
_FROM_THE_TOP: dict[str, Any] = {"selected": None, "first_class": None}
_NO_FILE: dict[str, Any] = {"file": "", "truth_file": "", "truth": "", "predicted": (), "scores": "auto"}


def _grid(label: str, help: str, valid: tuple[float, float]) -> Numbers:
    return Numbers(label, help, valid=valid, length=(1, MOST_ROWS), columns=(2, MOST_CLASSES))


@dataclass(frozen=True, eq=False, repr=False)
class Batch(State):
    probabilities: Array | None = param(
        None, _grid("Probabilities", "One row an example, one column a class. Each row sums to 1.", (0, 1))
    )
    logits: Array | None = param(None, _grid("Logits", "In place of probabilities. `-inf` masks a class.", LOGITS))
    targets: Array = param(
        _EXAMPLE["targets"],
        Numbers(
            "Targets", "Each example's true class, counted from 0.", valid=(0, MOST_CLASSES), length=(1, MOST_ROWS)
        ),
    )
    classes: tuple[str, ...] = param(
        _EXAMPLE["classes"],
        ListOf("Classes", Text("Class"), "The columns' names. Empty numbers them.", length=(0, MOST_CLASSES)),
    )
    names: tuple[str, ...] = param(
        (), ListOf("Names", Text("Name"), "The rows' names. Empty numbers them.", length=(0, MOST_ROWS))
    )
    rival: Array | None = param(
        None, _grid("Second model", "Another model's probabilities for the same examples, to compare.", (0, 1))
    )
    words: bool = param(False, Flag("Perplexity", "The rows are the words of a text, so give its perplexity."))
    caption: str = param("", Text("Caption", "Small print under the picture, such as where the numbers come from."))
    reduction: str = param(
        "mean", Choice("Cost", {"mean": "Mean", "sum": "Sum"}, "How the examples' losses become one number.")
    )
    cells: str = param(
        "probabilities",
        Choice(
            "Cells",
            {
                "probabilities": "Probabilities",
                "logits": "Logits",
                "truth": "One-hot truth",
                "terms": "Loss terms",
                "own": "True class only",
            },
            "What the grid shows. The terms of a row sum to its loss.",
        ),
    )
    plots: str = param(
        "all",
        Choice(
            "Show",
            {"all": "All that fit", "grid": "Grid", "curve": "Loss curve", "histogram": "Histogram"},
            "Which pictures to draw.",
        ),
    )
    order: str = param(
        "given", Choice("Order", {"given": "As given", "worst": "Worst first"}, "The order of the grid's rows.")
    )
    selected: int | None = param(
        None,
        Number(
            "Example",
            "The row that is worked out, counted from 1. The grid shows its page.",
            valid=(1, 1e9),
            whole=True,
        ),
    )
    first_class: int | None = param(
        None,
        Number(
            "First class",
            "Where the columns start when not all fit, counted from 1. Unset, they include the selected truth.",
            valid=(1, 1e9),
            whole=True,
        ),
    )
    file: str = param("", FilePath("File", "A table of predictions, shown in place of the grid."))
    truth_file: str = param("", FilePath("Truth file", "A second table, aligned row by row, that holds the truth."))
    truth: str = param("", Text("Truth", "The column that holds the truth.", limit=4096))
    predicted: tuple[str, ...] = param(
        (),
        ListOf(
            "Predicted", Text("Column", limit=4096), "The columns that hold the predictions.", length=(0, MOST_CLASSES)
        ),
    )
    scores: str = param(
        "auto",
        Choice(
            "Read as",
            {
                "auto": "Automatic",
                "probabilities": "Probabilities",
                "logits": "Logits",
                "labels": "Class labels",
                "values": "Values",
            },
            "What the predicted columns hold. Values are scored by squared and absolute error.",
        ),
    )

    def validate(self, keys: Iterable[str]) -> None:
        if self.probabilities is None and self.logits is None:
            object.__setattr__(self, "probabilities", _EXAMPLE["probabilities"])
        super().validate(keys)

    @property
    def grid_key(self) -> str:
        return "probabilities" if self.logits is None else "logits"

    @property
    def grid(self) -> Array:
        rows: Array = getattr(self, self.grid_key)
        return rows

    @property
    def grid_keys(self) -> tuple[str, ...]:
        """The key of each model's grid."""
        return (self.grid_key,) if self.rival is None else (self.grid_key, "rival")

    def identity(self) -> dict[str, Any]:
        """What a new grid would start afresh. A patch that names it all is an edit of this batch."""
        return {key: getattr(self, key) for key in ("targets", "order", *_FROM_THE_TOP, *_OF_ONE_BATCH)}

    def patched(self, patch: Patch) -> Self:
        of_cells = any(path.startswith(("probabilities.", "logits.")) for path, _ in self._flattened(patch))
        return super().patched({**self.identity(), **patch} if of_cells else patch)

    def completed(self, changes: dict[str, Any]) -> dict[str, Any]:
        implied: dict[str, Any] = {}
        for key in ("probabilities", "logits"):
            if changes.get(key) is not None:
                implied = {"probabilities": None, "logits": None, **self._implied_by(changes[key], changes)}
        if changes.get("file") and changes["file"] != self.file:
            implied |= {**_NO_FILE, **_FROM_THE_TOP, "order": "worst", "reduction": "mean", "cells": "probabilities"}
        elif changes.get("file") == "" and self.file:
            implied |= {**_NO_FILE, **_FROM_THE_TOP, "order": "given"}
        return implied | changes

    def _implied_by(self, grid: Array, changes: dict[str, Any]) -> dict[str, Any]:
        """New numbers for the same examples keep their targets and names. Another batch starts afresh."""
        built_in = np.array_equal(self.grid, _EXAMPLE["probabilities"])
        if grid.shape == self.grid.shape and not ("targets" in changes or built_in or self.file):
            return {}
        return {**_OF_ONE_BATCH, **_FROM_THE_TOP, **_NO_FILE, "targets": np.zeros(len(grid)), "order": "given"}

    def check(self) -> None:
        if self.probabilities is not None and self.logits is not None:
            raise InputError("give either logits or probabilities, not both", "logits")
        count, width = self.grid.shape
        if self.grid.size > MOST_CELLS:
            raise InputError(f"has more than {MOST_CELLS:,} numbers; open them as a table instead", self.grid_key)
        if self.logits is None:
            check_distribution(self.grid, "probabilities")
        elif self.logits.min() == -math.inf and (masked := np.isinf(self.logits).all(axis=1)).any():
            raise InputError("every class is masked; one logit must be finite", f"logits.{masked.argmax() + 1}")
        self._check_targets()
        for key, wanted, what in (("classes", width, "columns"), ("names", count, "rows")):
            if len(getattr(self, key)) not in (0, wanted):
                raise InputError(f"has {len(getattr(self, key)):,} names for {wanted:,} {what}", key)
        self._check_class_names()
        if self.rival is not None:
            if self.rival.shape != self.grid.shape:
                raise InputError(f"needs {count:,} rows of {width:,}, like {self.grid_key}", "rival")
            check_distribution(self.rival, "rival")

    def _check_targets(self) -> None:
        count, width = self.grid.shape
        if len(self.targets) != count:
            raise InputError(f"needs one for each of the {count:,} rows, not {len(self.targets):,}", "targets")
        stray = (self.targets >= width) | (self.targets != np.floor(self.targets))
        if stray.any():
            row = stray.argmax()
            raise InputError(f"{self.targets[row]:g} is not a class from 0 to {width - 1}", f"targets.{row + 1}")

    def _check_class_names(self) -> None:
        seen = set()
        for number, name in enumerate(self.classes, 1):
            if not name.strip() or name in seen:
                raise InputError(f"{quoted(name)} is used twice" if name in seen else "is empty", f"classes.{number}")
            seen.add(name)
