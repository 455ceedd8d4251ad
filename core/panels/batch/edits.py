"""Changes to the grid, as patches. Rows and columns count from 0, and `key` names one model's grid."""

import re
from typing import Any

import numpy as np

from core.arrays import Array, Indices, frozen
from core.errors import InputError, quoted, under, unknown
from core.maths.losses import logit_of
from core.maths.softmax import check_distribution, log_softmax, normalised, softmax
from core.numbers import parse_numbers
from core.panels.batch.source import examples_of, selected_row
from core.panels.batch.state import LOGITS, MOST_CELLS, Batch
from core.state.kinds import Number
from core.state.params import Patch

_PROBABILITY, _LOGIT = Number("Probability", valid=(0, 1)), Number("Logit", valid=LOGITS)


def _edited(state: Batch, **changes: Any) -> Patch:
    table = state.identity() | changes
    if "logits" not in changes:
        table.setdefault(state.grid_key, state.grid)
    return {f"batch.{key}": value for key, value in table.items()}


def _with_row(state: Batch, key: str, row: int, values: Array) -> Patch:
    grid = examples_of(state).logits(slice(None)).copy() if key == "logits" else getattr(state, key).copy()
    grid[row] = values
    return _edited(state, **{key: frozen(grid)}, selected=row + 1)


def _shared(amount: float, weights: Array) -> Array:
    """`amount` split in the ratios of `weights`, or evenly if they are all 0."""
    return amount * normalised(weights if weights.any() else np.ones(len(weights)))


def with_probability(state: Batch, key: str, row: int, column: int, value: float, typed: bool = False) -> Patch:
    """The other classes share what is left, in their old ratios.

    If `typed`, those to the left keep their values where they can, so that a row can be filled in from the left.
    """
    value = _PROBABILITY.read(value)
    if key == "logits":
        return _with_row(state, key, row, _logits_giving(state.grid[row], column, value))
    old = examples_of(state, key).probabilities(row)
    left = round(1 - value - old[:column].sum(), 15)
    if typed and column < len(old) - 1 and left >= 0:
        new = np.concatenate((old[:column], [value], _shared(left, old[column + 1 :])))
    else:
        new = np.insert(_shared(1 - value, np.delete(old, column)), column, value)
    return _with_row(state, key, row, new)


def _logits_giving(logits: Array, column: int, probability: float) -> Array:
    others = np.delete(logits, column)
    if probability == 1:
        return np.insert(np.full(len(others), -np.inf), column, 0.0)
    if np.isinf(others).all():
        others = np.zeros(len(others))
    log_of_sum = others.max() - log_softmax(others).max()
    return np.insert(others, column, log_of_sum + logit_of(probability))


def with_loss(state: Batch, key: str, row: int, nats: float) -> Patch:
    return with_probability(state, key, row, int(state.targets[row]), float(np.exp(-max(nats, 0))))


def with_logit(state: Batch, key: str, row: int, column: int, value: float) -> Patch:
    logits = examples_of(state, key).logits(row).copy()
    logits[column] = _LOGIT.read(value)
    return _with_logits(state, key, row, logits)


def _with_logits(state: Batch, key: str, row: int, logits: Array) -> Patch:
    """The first model holds logits from then on, so that they stay as typed."""
    if np.isinf(logits).all():
        raise InputError("every class is masked; one logit must be finite")
    return _with_row(state, key, row, softmax(logits)) if key == "rival" else _with_row(state, "logits", row, logits)


def with_typed_row(state: Batch, text: str) -> Patch:
    """The selected example's logits if the cells show logits, otherwise its probabilities."""
    kind = _LOGIT if state.cells == "logits" else _PROBABILITY
    values, row = np.array([kind.read(number) for number in parse_numbers(text)]), selected_row(state)
    if len(values) != state.grid.shape[1]:
        raise InputError(f"needs {state.grid.shape[1]:,} numbers, one a class, not {len(values):,}")
    if state.cells == "logits":
        return _with_logits(state, state.grid_key, row, values)
    check_distribution(values, "")
    if state.logits is None:
        return _with_row(state, "probabilities", row, values)
    with np.errstate(divide="ignore"):
        return _with_row(state, "logits", row, np.log(values))


def with_target(state: Batch, row: int, column: int) -> Patch:
    return {f"batch.targets.{row + 1}": column, "batch.selected": row + 1}


def class_names(state: Batch) -> list[str]:
    examples = examples_of(state)
    return [examples.class_name(column) for column in range(examples.class_count)]


def class_called(state: Batch, text: str) -> int:
    """By its name, in any letter case, or by its index."""
    names, text = class_names(state), text.strip()
    for candidates, wanted in ((names, text), ([name.casefold() for name in names], text.casefold())):
        if wanted in candidates:
            return candidates.index(wanted)
    if re.fullmatch(r"[0-9]{1,9}", text) and int(text) < len(names):
        return int(text)
    raise InputError(f"{quoted(text)}: {unknown('class', text, names)}")


def with_class_name(state: Batch, column: int, name: str) -> Patch:
    names = class_names(state)
    names[column] = name.strip()
    return {"batch.classes": names}


def with_row_name(state: Batch, row: int, name: str) -> Patch:
    names = list(state.names or [""] * len(state.grid))
    names[row] = name.strip()
    return {"batch.names": names if any(names) else []}


def _with_rows(state: Batch, rows: Indices, selected: int) -> Patch:
    _check_size(len(rows), state.grid.shape[1])
    grids = {key: frozen(getattr(state, key)[rows]) for key in state.grid_keys}
    names = [state.names[row] for row in rows] if state.names else []
    return _edited(state, **grids, targets=state.targets[rows], names=names, selected=min(selected + 1, len(rows)))


def _check_size(count: int, width: int) -> None:
    if count * width > MOST_CELLS:
        raise InputError(f"{count:,} examples of {width:,} classes are more than {MOST_CELLS:,} numbers")


def with_example_added(state: Batch) -> Patch:
    """A copy of the selected one, at the end."""
    return _with_rows(state, np.append(np.arange(len(state.grid)), selected_row(state)), len(state.grid))


def without_example(state: Batch, row: int) -> Patch:
    if len(state.grid) == 1:
        raise InputError("A batch needs at least one example.")
    return _with_rows(state, np.delete(np.arange(len(state.grid)), row), row)


def with_example_count(state: Batch, count: int) -> Patch:
    """More examples repeat the present ones, which shows that the sum grows and the mean does not."""
    return _with_rows(state, np.arange(count) % len(state.grid), selected_row(state))


def _with_columns(state: Batch, kept: Indices, added: int = 0) -> Patch:
    """Added classes get probability 0. An example whose true class goes is given the first."""
    _check_size(len(state.grid), len(kept) + added)
    grids = {}
    for key in state.grid_keys:
        nothing = -np.inf if key == "logits" else 0.0
        grid = getattr(state, key)[:, kept]
        grid[(grid == nothing).all(axis=1)] = 1.0
        grid = np.pad(grid if key == "logits" else normalised(grid), ((0, 0), (0, added)), constant_values=nothing)
        grids[key] = frozen(grid)
    places = np.zeros(state.grid.shape[1])
    places[kept] = np.arange(len(kept))
    names = [state.classes[column] for column in kept] if state.classes else []
    if names:
        taken = set(names)
        fresh = (f"class {index}" for index in range(len(names), 2 * len(names) + added))
        names += [name for name in fresh if name not in taken][:added]
    return _edited(state, **grids, targets=places[state.targets.astype(np.intp)], classes=names, first_class=None)


def with_class_count(state: Batch, count: int) -> Patch:
    width = state.grid.shape[1]
    return _with_columns(state, np.arange(min(count, width)), max(count - width, 0))


def without_class(state: Batch, column: int) -> Patch:
    if state.grid.shape[1] == 2:
        raise InputError("A batch needs at least two classes.")
    return _with_columns(state, np.delete(np.arange(state.grid.shape[1]), column))


def with_rival(state: Batch, wanted: bool) -> Patch:
    """The second model starts as a copy of the first."""
    return {"batch.rival": examples_of(state).probabilities(slice(None)) if wanted else None}


def pasted(state: Batch, text: str) -> Patch:
    """A grid from a spreadsheet or from Python: logits if the cells show logits, otherwise probabilities."""
    if len(text) > MOST_CELLS:
        raise InputError(f"is longer than {MOST_CELLS:,} characters; save it as a table and open that")
    rows: list[list[float]] = []
    for number, line in enumerate(re.findall(r"\[([^\[\]]*)\]", text) or text.splitlines(), 1):
        with under(f"row {number}"):
            rows += filter(None, [parse_numbers(line)])
    key = "logits" if state.cells == "logits" else "probabilities"
    try:
        fresh = Batch.from_table({key: rows})
    except InputError as error:
        hint = "; to paste logits, set Cells to Logits" if key == "probabilities" and rows else ""
        raise InputError(error.cause + hint, error.key) from None
    if state.file or fresh.grid.shape != state.grid.shape:
        return {f"batch.{key}": fresh.grid}
    return {**_edited(state), "batch.probabilities": None, "batch.logits": None, f"batch.{key}": fresh.grid}


def opened_elsewhere(state: Batch) -> Patch:
    """The selected example in the softmax editor or, if it predicts a value, on the loss curves."""
    examples, row = examples_of(state), selected_row(state)
    if examples.kind == "values":
        return {"losses.task": "regression", "losses.error": float(examples.errors[row]), "losses.half": False}
    return {
        "softmax.classes": class_names(state),
        f"softmax.{examples.kind}": examples.predicted[row].tolist(),
        "softmax.target": examples.class_name(examples.truth[row]),
        "softmax.temperature": 1,
        "softmax.view": "stages",
    }
