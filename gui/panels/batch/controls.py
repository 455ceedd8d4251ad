"""The controls of a typed grid, and those of a file."""

from core.numbers import format_entry
from core.panels.batch import columns, edits
from core.panels.batch.source import examples_of, is_ready, kind_of, selected_row
from core.panels.batch.state import MOST_CLASSES, MOST_ROWS, Batch
from core.state.kinds import Choice, Flag, Number
from gui.controls import Button, Control, Custom, Field
from gui.panels.batch.file_menu import FileButton

_LONGEST_ROW = 200


def _typed(state: Batch) -> bool:
    return not state.file


def _from_file(state: Batch) -> bool:
    return bool(state.file)


def _has_cells(state: Batch) -> bool:
    return is_ready(state) and kind_of(state) in ("probabilities", "logits")


def _selected_number(state: Batch) -> int:
    return examples_of(state).number(selected_row(state))


def _row_text(state: Batch) -> str:
    examples = examples_of(state)
    values = (examples.logits if state.cells == "logits" else examples.probabilities)(selected_row(state))
    return ", ".join(map(format_entry, values))


CONTROLS = (
    Control("reduction", when=_typed),
    Control(
        "truth",
        kind=Choice("Truth", {}, "The column that holds the truth."),
        options=columns.truth_choices,
        get=lambda state: columns.taken(state).truth,
        put=columns.with_truth,
        when=_from_file,
    ),
    Field(
        "predicted",
        "Predicted",
        columns.predicted_text,
        columns.with_predicted,
        "The columns that hold the predictions, with commas between. Empty chooses them by their names.",
        when=_from_file,
    ),
    Control("scores", get=kind_of, put=columns.with_scores, when=_from_file),
    Control("cells", when=_typed),
    Button("add", "Add example", edits.with_example_added, "Copy the selected example to a new row.", when=_typed),
    Button(
        "open_row",
        "Open in softmax",
        edits.opened_elsewhere,
        "Open the selected example in the softmax editor.",
        when=_has_cells,
    ),
    Button(
        "open_error",
        "Open on the loss curves",
        edits.opened_elsewhere,
        "Mark the selected example's error on the loss curves.",
        when=lambda state: is_ready(state) and kind_of(state) == "values",
    ),
    Control("plots"),
    Control(
        "file_cells",
        kind=Batch.kinds()["cells"],
        get=lambda state: state.cells,
        put=lambda _, cells: {"batch.cells": cells},
        when=lambda state: _from_file(state) and _has_cells(state),
        folded=True,
    ),
    Control("order", folded=True),
    Control("selected", get=_selected_number, when=is_ready, folded=True),
    Field(
        "row",
        "Its row",
        _row_text,
        edits.with_typed_row,
        "The selected example's probabilities, or its logits while the cells show logits.",
        when=lambda state: _typed(state) and state.grid.shape[1] <= _LONGEST_ROW,
        folded=True,
        shows=("true_probability",),
    ),
    Control(
        "example_count",
        kind=Number("Examples", "More repeat the present ones.", valid=(1, MOST_ROWS), whole=True),
        get=lambda state: len(state.grid),
        put=edits.with_example_count,
        when=_typed,
        folded=True,
        shows=("count",),
    ),
    Control(
        "class_count",
        kind=Number("Classes", "New ones start at probability 0.", valid=(2, MOST_CLASSES), whole=True),
        get=lambda state: state.grid.shape[1],
        put=edits.with_class_count,
        when=_typed,
        folded=True,
    ),
    Control(
        "compare",
        kind=Flag("Second model", "Compare with another model's probabilities for the same examples."),
        get=lambda state: state.rival is not None,
        put=edits.with_rival,
        when=_typed,
        folded=True,
    ),
    Control("words", when=_typed, folded=True),
    Custom("file", FileButton, folded=True),
)
