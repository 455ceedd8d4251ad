"""A table, or an aligned pair, as predictions: a truth and a model's output for each example."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Indices, frozen
from core.errors import InputError, under
from core.files.data_file import UndecidedError
from core.maths.softmax import check_distribution
from core.progress import Progress, unwatched
from core.tables import names
from core.tables.reading import Stamp, read_table, stamp_of
from core.tables.scoring import Scored, scored
from core.tables.table import Column, Table, counted
from core.tables.truth import data_columns, matching_rows, truths_in


@dataclass(frozen=True)
class Source:
    """Where predictions are. What is left empty is worked out from the columns."""

    file: str
    truth_file: str = ""
    truth: str = ""
    predicted: tuple[str, ...] = ()
    scores: str = ""


@dataclass(frozen=True, eq=False)
class Predictions:
    """`source` has every choice filled in, and `source.scores` says what `scores` holds.

    probabilities, logits   N rows of K; `targets` holds places in `classes`
    labels                  N places in `classes`, and so does `targets`
    values                  N numbers, and so does `targets`

    `rows` are the examples' rows in the table, counted from 1, if any row was left out.
    """

    source: Source
    scores: NDArray[Any]
    targets: NDArray[Any]
    classes: tuple[str, ...]
    rows: Indices | None
    notice: str


@lru_cache(maxsize=16)
def _slot(source: Source) -> list[tuple[Predictions, list[Stamp]]]:
    return []


@lru_cache(maxsize=64)
def _names_slot(path: str) -> list[str]:
    return []


def cached_predictions(source: Source) -> Predictions | None:
    """As they were last read, with no disk access."""
    return next((predictions for predictions, _ in _slot(source)), None)


def cached_columns(source: Source) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names to choose the predictions from, and the truth, even if the last choice did not work."""
    return tuple(_names_slot(source.file)), tuple(_names_slot(source.truth_file or source.file))


def _stamps(source: Source) -> list[Stamp]:
    return [stamp_of(Path(path)) for path in (source.file, source.truth_file) if path]


def have_changed(source: Source) -> bool:
    """Whether a file differs from when it was read. One that has gone has nothing new."""
    try:
        return any(stamps != _stamps(source) for _, stamps in _slot(source))
    except InputError:
        return False


def load_predictions(source: Source, progress: Progress = unwatched) -> Predictions:
    """The same object as before, unless a file has changed."""
    for predictions, stamps in _slot(source):
        if stamps == _stamps(source):
            return predictions
    table, stamp = _read(source.file, lambda part: progress(0.8 * part))
    truths, stamps = None, [stamp]
    if source.truth_file:
        with under(Path(source.truth_file).name, joint=": "):
            truths, stamp = _read(source.truth_file, lambda part: progress(0.8 + 0.1 * part))
        stamps.append(stamp)
    progress(0.9)
    predictions = predictions_in(table, source, truths)
    _slot(source)[:] = [(predictions, stamps)]
    return predictions


def _read(path: str, progress: Progress) -> tuple[Table, Stamp]:
    table, stamp = read_table(Path(path), progress)
    _names_slot(path)[:] = table.names
    return table, stamp


def predictions_in(table: Table, source: Source, truths: Table | None = None) -> Predictions:
    chosen = [table.column(name) for name in dict.fromkeys(source.predicted)]
    if source.truth:
        candidates = used = [(truths or table).column(source.truth)]
    else:
        others = tuple(column for column in table.columns if column not in chosen)
        candidates, used = truths_in(truths or replace(table, columns=others or table.columns), alone=bool(truths))
    if set(used) & set(chosen):
        raise InputError(f"{used[0].name} cannot be both the truth and a prediction")
    columns = chosen or [column for column in data_columns(table) if column not in used]
    if not columns:
        cause = f"has either no truth column or no predictions to go with {used[0].name}"
        raise UndecidedError(f"{cause}; open it together with the file that holds the other", "truth-file", ())
    if truths and (rows := matching_rows(table, truths)) is not None:
        candidates = [column.part(rows) for column in candidates]
    if truths and not chosen:
        columns = _without_shared(columns, truths, used)
    truth, found = _best_scored(candidates, columns, bool(chosen), source.scores)
    taken = replace(source, truth=truth.name, predicted=tuple(c.name for c in found.columns), scores=found.kind)
    return _checked(found, taken, [*table.notices, *(truths.notices if truths else ()), found.notice])


def _without_shared(columns: list[Column], truths: Table, used: list[Column]) -> list[Column]:
    """A column that both files have is a feature, unless it is the truth's namesake."""
    shared = {column.name for column in truths.columns if column.named and column not in used}
    return [column for column in columns if column.name not in shared or names.is_score(column.name)] or columns


def _best_scored(truths: list[Column], columns: list[Column], chosen: bool, kind: str) -> tuple[Column, Scored]:
    """Of label and label_name, the one that the predictions fit with the least assumed."""
    fits, errors = [], []
    for truth in truths:
        try:
            fits.append((truth, scored(truth, columns, chosen, kind)))
        except InputError as error:
            errors.append(error)
    if not fits:
        raise errors[0]
    return min(fits, key=lambda fit: (fit[1].scores.ndim == 1, bool(fit[1].notice)))


def _checked(found: Scored, source: Source, notices: list[str]) -> Predictions:
    scores, targets, rows = found.scores, found.targets, None
    if not found.usable.all():
        kept = np.flatnonzero(found.usable)
        if not len(kept):
            raise InputError("has no row with both a truth and a prediction")
        notices.append(f"Left out {counted(len(targets) - len(kept), 'row')} with a blank truth or prediction.")
        scores, targets, rows = scores[kept], targets[kept], frozen(kept + 1)

    def place(row: int) -> str:
        return f"row {row + 1 if rows is None else rows[row]}"

    def refuse(wrong: NDArray[np.bool_], cause: str) -> None:
        if wrong.any():
            raise InputError(cause, place(int(wrong.reshape(len(wrong), -1).any(axis=1).argmax())))

    if found.kind != "labels":
        refuse(np.isnan(scores), "a prediction is NaN")
    if found.kind == "values":
        refuse(np.isinf(scores) | np.isinf(targets), "a value is infinite")
    elif found.kind == "logits" and np.isinf(scores).any():
        refuse(scores == np.inf, "a logit is +∞")
        refuse(np.isinf(scores).all(axis=1), "every logit is −∞")
    elif found.kind == "probabilities":
        refuse((scores < 0) | (scores > 1 + 1e-6), "a probability is outside 0 to 1")
        try:
            check_distribution(scores, "")
        except InputError as error:
            raise InputError(f"the probabilities {error.cause}", place(int(error.key[1:]) - 1)) from None
    notice = " ".join(filter(None, notices))
    return Predictions(source, frozen(scores), frozen(targets), tuple(found.classes), rows, notice)
