"""One model's examples as a picture meets them: their ids, their colours and what the masks leave."""

from functools import cached_property

import numpy as np

from core.arrays import Array, Indices
from core.panels.batch.source import examples_of, selected_row
from core.panels.batch.state import Batch
from core.state.params import Patch
from gui.plot import Hue, Sheet, fitted, plain
from gui.plot.prose import Label

LOSS, RIVAL, RIGHT, WRONG = Hue.BLUE, Hue.PURPLE, Hue.GREEN, Hue.RED

_LOSS_READOUTS = ("total_loss", "mean_loss", "selected_loss", "perplexity")
HUES = {
    **dict.fromkeys((*_LOSS_READOUTS, "mean_absolute_error"), LOSS),
    **{f"binary_{name}": LOSS for name in _LOSS_READOUTS},
    **{f"rival_{name}": RIVAL for name in _LOSS_READOUTS},
    **dict.fromkeys(("accuracy", "right", "rival_accuracy", "rival_right", "true_probability"), RIGHT),
}

_ENOUGH_TO_COUNT = 30
"""A histogram of fewer examples says nothing that their bars do not."""
_LEAST_RANGE = 2.2
"""Nats. A batch of small losses should look small."""


class Model:
    """`key` names its grid. The second model's ids start with `rival_`."""

    def __init__(self, sheet: Sheet, state: Batch, key: str) -> None:
        self.sheet, self.state, self.key = sheet, state, key
        self.examples, self.selected = examples_of(state, key), selected_row(state)
        self.many = self.examples.count >= _ENOUGH_TO_COUNT
        self.editable = not state.file
        self.prefix, self.hue = ("rival_", RIVAL) if key == "rival" else ("", LOSS)
        self.title = "" if state.rival is None or state.file else "Model B" if key == "rival" else "Model A"
        self.scale = sheet.display.shown(1.0) if self.examples.has_cross_entropy else 1.0
        self.unit = sheet.display.unit if self.examples.has_cross_entropy else ""

    def id(self, name: str, row: int | None = None) -> str:
        return self.prefix + name + ("" if row is None else f".{self.examples.number(row)}")

    def losses(self, rows: int | Indices) -> Array:
        """In the display's unit."""
        with np.errstate(over="ignore"):
            return np.asarray(self.examples.losses[rows] * self.scale)

    def loss_ids(self, row: int) -> tuple[str, ...]:
        return (self.id("example_losses", row), *([self.id("selected_loss")] if row == self.selected else []))

    def truth_id(self, row: int) -> str:
        return f"targets.{self.examples.number(row)}"

    def cell_ids(self, row: int, column: int, logit: bool = False) -> tuple[str, ...]:
        """What a cell's probability, or its logit, would give away."""
        place = f".{self.examples.number(row)}.{column + 1}"
        ids = ["logits" + place] if logit and not self.prefix else []
        if logit and self.examples.kind == "logits":
            return tuple(ids)
        ids.append(("rival" if self.prefix else "probabilities") + place)
        is_marked = row == self.selected and column == self.examples.truth[row]
        return (*ids, self.id("true_probability")) if is_marked else tuple(ids)

    def dot_ids(self, row: int) -> tuple[str, ...]:
        if not self.examples.has_cross_entropy:
            return self.loss_ids(row)
        return (*self.loss_ids(row), *self.cell_ids(row, self.examples.truth[row]))

    def _masks(self, *names: str) -> bool:
        """Whether any of these ids, or any part of one, is masked."""
        ids = tuple(f"batch.{name}" for name in names)
        return any(mask.startswith(ids) for mask in self.sheet.readings.scene.view.hidden)

    @cached_property
    def hides_a_loss(self) -> bool:
        return self._masks(self.id("example_losses")) or not self.sheet.shows(self.id("selected_loss"))

    @cached_property
    def hides_a_verdict(self) -> bool:
        return self._masks(self.id("verdicts"), "targets")

    def unmasked(self, rows: Indices, dots: bool = False) -> Indices:
        """Those of `rows` whose loss, or whose dot on the curve, may be seen."""
        if not self.sheet.readings.scene.view.hidden:
            return rows
        ids = self.dot_ids if dots else self.loss_ids
        return np.array([row for row in rows.tolist() if self.sheet.shows(*ids(row))], dtype=np.intp)

    def loss_range(self) -> float:
        """The top of a loss axis, in the display's unit."""
        examples = self.examples
        highest = examples.highest_finite_loss
        if self.hides_a_loss:
            losses = examples.losses[self.unmasked(examples.worst_first[:100])]
            highest = float(losses[np.isfinite(losses)].max(initial=0))
        least = _LEAST_RANGE if examples.has_cross_entropy else 0
        return fitted(0, min(max(highest, least), 1e299) * self.scale, margin=0.08)[1]

    def select(self, row: int) -> Patch:
        return {"batch.selected": self.examples.number(row), "batch.first_class": None}

    def row_name(self, row: int) -> str:
        named = self.state.names[row] if self.editable and self.state.names else ""
        return named or f"{self.examples.number(row):,}"

    def tip(self, row: int) -> list[Label]:
        """All that is known of one example."""
        sheet, examples = self.sheet, self.examples
        lines: list[Label] = [plain(f"{'Example' if self.editable else 'Row'} {examples.number(row):,}", bold=True)]
        if examples.kind == "values":
            for word, values in (("Truth", examples.truth), ("Predicted", examples.predicted)):
                lines.append(f"{word} {sheet.number(self.truth_id(row), values[row], decimals=5)}")
        elif sheet.shows(self.truth_id(row), self.id("verdicts", row)):
            for word, column in (("Truth", examples.truth[row]), ("Picks", examples.picks[row])):
                line = f"{word}: {examples.class_name(column)}"
                if examples.has_cross_entropy and sheet.shows(*self.cell_ids(row, column)):
                    line += f", at {sheet.number('grid', examples.probabilities(row)[column], decimals=5)}"
                lines.append(line)
        if examples.kind != "labels" and sheet.shows(*self.loss_ids(row)):
            loss = sheet.number(self.id("example_losses", row), float(self.losses(row)), self.unit, 5)
            lines.append(plain(f"Loss {loss}", self.hue))
        return lines
