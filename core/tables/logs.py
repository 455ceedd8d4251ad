"""A table as a training log: a series for each column of numbers, against steps and epochs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from core.arrays import Array, Indices, frozen
from core.errors import InputError, quoted
from core.progress import Progress, unwatched
from core.tables import names
from core.tables.counters import counters, end_to_end, falls, filled
from core.tables.reading import Stamp, read_table, stamp_of, table_from_text
from core.tables.table import Column, Table, counted

_MOST_GROUPS = 200
_SPLIT_COLUMNS = {"phase", "split", "mode", "set", "stage", "subset", "dataset", "type"}
_METRIC_COLUMNS = {"metric", "tag", "key", "name", "variable"}
_RUN_COLUMNS = {"run", "model", "experiment", "optimizer", "optimiser", "method", "fold", "seed", "trial"}


@dataclass(frozen=True, eq=False)
class Series:
    """The filled cells of one column, NaN and ∞ included, in the order of `steps`, which never fall.

    `name` is unique in its log. It is made of `run`, which is "" in a file of one run, and `metric`.
    `split` is training, validation or test.
    """

    name: str
    run: str
    metric: str
    steps: Array
    epochs: Array | None
    values: Array
    is_loss: bool
    split: str

    @cached_property
    def _finite(self) -> Array:
        finite = np.isfinite(self.values)
        return self.values if finite.all() else self.values[finite]

    @property
    def count(self) -> int:
        return len(self._finite)

    @property
    def diverged(self) -> int:
        return len(self.values) - self.count

    @property
    def lowest(self) -> float | None:
        return float(self._finite.min()) if self.count else None

    @property
    def last(self) -> float | None:
        return float(self._finite[-1]) if self.count else None


@dataclass(frozen=True, eq=False)
class Log:
    """`step_name` says what the series' `steps` count: step, epoch or row."""

    series: tuple[Series, ...]
    step_name: str
    notice: str


@lru_cache(maxsize=100)
def _slot(path: str) -> list[tuple[Log, Stamp]]:
    return []


def cached_log(path: str) -> Log | None:
    """The file as it was last read, with no disk access."""
    return next((log for log, _ in _slot(path)), None)


def has_changed(path: str) -> bool:
    """Whether the file differs from when it was read. One that has gone has nothing new."""
    try:
        return any(stamp != stamp_of(Path(path)) for _, stamp in _slot(path))
    except InputError:
        return False


def load_log(path: str, progress: Progress = unwatched) -> Log:
    """The same object as before, unless the file has changed."""
    if (log := cached_log(path)) and not has_changed(path):
        return log
    table, stamp = read_table(Path(path), progress)
    log = log_in(table)
    _slot(path)[:] = [(log, stamp)]
    return log


def log_from_text(text: str) -> Log:
    return log_in(table_from_text(text))


def log_in(table: Table) -> Log:
    step, epoch, numeric = counters(table)
    keys = _grouping_columns(table)
    columns = [column for column in numeric if column not in keys and not _is_companion(column, table)]
    notices = list(table.notices)
    # A row that is counted as "mean" or "best" sums up the others.
    counter = step or epoch
    summaries = np.flatnonzero(counter.is_word & ~counter.is_number) if counter else np.array([], np.intp)
    if counter and len(summaries):
        notices.append(f"Left out {counted(len(summaries), 'row')} such as {quoted(counter.cell(int(summaries[0])))}.")
    series: list[Series] = []
    step_names = set()
    for said, rows in _groups(table, keys, summaries):
        step_here, epoch_here = (column and _part(column, rows) for column in (step, epoch))
        parts = [part for column in columns if (part := _part(column, rows)).is_number.any()]
        if parts:
            step_name, steps, epochs = _axes(step_here, epoch_here, parts, notices)
            step_names.add(step_name)
            series += (_series(part, said, table.title, len(columns) == 1, steps, epochs) for part in parts)
    if not series:
        raise InputError("has no column of numbers to plot")
    for column in columns:
        if column.is_word.any():
            example = quoted(column.cell(int(column.is_word.argmax())))
            notices.append(f"{column.name}: left out {counted(int(column.is_word.sum()), 'cell')} such as {example}.")
    return Log(_with_losses(series), max(step_names), " ".join(list(dict.fromkeys(notices))[:4]))


def _part(column: Column, rows: Indices | None) -> Column:
    return column if rows is None else column.part(rows)


def _is_companion(column: Column, table: Table) -> bool:
    """Weights & Biases exports a band round each series, and each run's own counters."""
    if column.name.upper().endswith(("__MIN", "__MAX")):
        return column.name[:-5] in table.names
    metric = column.name.rpartition(" - ")[2]
    return names.is_counter(metric) or names.is_clock(metric)


def _grouping_columns(table: Table) -> list[Column]:
    """In a long table, the columns that say which run, split or metric a row belongs to."""
    keys = []
    for column in table.columns:
        said = names.words(column.name) - {"id", "uuid"}
        allowed = _RUN_COLUMNS if column.is_numeric else _RUN_COLUMNS | _SPLIT_COLUMNS | _METRIC_COLUMNS
        if said and said <= allowed and len(column.distinct[0]) <= min(_MOST_GROUPS, max(table.length // 2, 1)):
            keys.append(column)
    return keys


def _groups(table: Table, keys: list[Column], left_out: Indices) -> Iterator[tuple[dict[str, str], Indices | None]]:
    """What the keys say of each group of rows (its run, split and metric), and the rows, unless they are all."""
    keys = [key for key in keys if len(key.distinct[0]) > 1 or _role(key) == "metric"]
    if not keys and not len(left_out):
        yield {}, None
        return
    codes = np.zeros(table.length, np.intp)
    for key in keys:
        codes = np.unique(codes * len(key.distinct[0]) + key.distinct[1], return_inverse=True)[1]
    if codes.max() >= 10 * _MOST_GROUPS:
        raise InputError(f"has more than the limit of {10 * _MOST_GROUPS:,} runs and metrics")
    rows = np.delete(np.arange(table.length), left_out)
    rows = rows[np.argsort(codes[rows], kind="stable")]
    for group in sorted(np.split(rows, np.flatnonzero(np.diff(codes[rows])) + 1), key=lambda group: group[0]):
        said: dict[str, str] = {}
        for key in keys:
            cell = key.cell(int(group[0]))
            cell = f"{key.name} {cell}" if key.is_numeric else cell
            said[_role(key)] = f"{said.get(_role(key), '')} {cell}".strip()
        yield said, group


def _role(key: Column) -> str:
    said = names.words(key.name)
    if all(_split_in(cell) and not names.is_metric(cell) for cell in key.distinct[0] if cell):
        return "split"
    is_metric = said <= _METRIC_COLUMNS and (said != {"name"} or any(map(names.is_metric, key.distinct[0])))
    return "metric" if is_metric else "run"


def _axes(
    step: Column | None, epoch: Column | None, columns: list[Column], notices: list[str]
) -> tuple[str, Array, Array | None]:
    def laid_out(counter: Column) -> Array:
        counts = filled(counter)
        # Lightning's counts can fall from one series' row to another's, though no series' own do.
        if not falls(counts) or not any(falls(counts[column.is_number]) for column in columns):
            return counts
        carried = end_to_end(counts)
        if not np.array_equal(carried, counts):
            notices.append(f"{counter.name} starts over, so its counts are laid end to end.")
        if falls(carried):
            notices.append(f"{counter.name} goes back, so the rows are put in its order.")
        return carried

    epochs = laid_out(epoch) if epoch else None
    if step:
        return "step", laid_out(step), epochs
    if epochs is not None and not any(_mostly_repeats(epochs[column.is_number]) for column in columns):
        return "epoch", epochs, epochs
    return "row", np.arange(1.0, len(columns[0].numbers) + 1), epochs


def _mostly_repeats(counts: Array) -> bool:
    return bool(3 * np.count_nonzero(counts[1:] == counts[:-1]) > len(counts))


def _split_in(text: str) -> str:
    said = names.words(text)
    splits = ("validation", names.VALIDATION), ("test", names.TEST), ("training", names.TRAINING)
    return next((split for split, known in splits if said & known), "")


def _series(
    column: Column, said: dict[str, str], title: str, alone: bool, steps: Array, epochs: Array | None
) -> Series:
    run, _, metric = column.name.rpartition(" - ")
    name, hint = column.name, ""
    if column.name.lower() in ("value", "values") or (alone and not (column.named and names.words(column.name))):
        # TensorBoard names its downloads run-NAME-tag-METRIC.
        name = said.get("metric") or title or "value"
        hint, metric = name, re.split(r"[-_]tag[-_]", name)[-1]
    elif "metric" in said:
        name = metric = f"{said['metric']} {metric}"
    if "split" in said:
        name, metric = f"{said['split']}/{name}", f"{said['split']}/{metric}"
    if "run" in said:
        name, run = f"{said['run']} - {name}", said["run"]
    rows: Indices | slice = slice(None) if column.is_number.all() else np.flatnonzero(column.is_number)
    if falls(steps[rows]):
        rows = np.flatnonzero(column.is_number)[np.argsort(steps[rows], kind="stable")]
    if epochs is not None:
        epochs = frozen(np.maximum.accumulate(epochs[rows]) if falls(epochs[rows]) else epochs[rows])
    split = _split_in(metric) or _split_in(hint) or "training"
    return Series(name, run, metric, frozen(steps[rows]), epochs, frozen(column.numbers[rows]), False, split)


def _with_losses(series: list[Series]) -> tuple[Series, ...]:
    """The losses are the series named so or, failing that, as errors, or else all but the learning rate."""
    said = [names.words(one.metric) for one in series]
    choices = (
        [bool(words & names.LOSS) and not words & {"scale", "weight", "time"} for words in said],
        [bool(words & names.ERROR) for words in said],
        [not words & names.RATE for words in said],
    )
    losses = next(filter(any, choices), [True] * len(series))
    return tuple(replace(one, is_loss=is_loss) for one, is_loss in zip(series, losses, strict=True))
