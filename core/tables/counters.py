"""Which columns of a log count its steps and epochs, and how a count that falls back is laid along an axis."""

import numpy as np

from core.arrays import Array
from core.tables import names
from core.tables.table import Column, Table

_YEAR_2001 = 1e9


def counts_up(column: Column) -> bool:
    """Whole numbers that rise, and fall back only now and then."""
    if not (column.is_number[:1000].all() and column.is_whole):
        return False
    with np.errstate(invalid="ignore", over="ignore"):
        changes = np.diff(column.numbers)
    rises, falls = np.count_nonzero(changes > 0), np.count_nonzero(changes < 0)
    return bool(rises > 3 * falls)


def _is_wall_time(column: Column) -> bool:
    numbers = column.numbers
    return bool(_YEAR_2001 < numbers[0] <= numbers[-1] < 5 * _YEAR_2001 and (numbers[1:] >= numbers[:-1]).all())


def counters(table: Table) -> tuple[Column | None, Column | None, list[Column]]:
    """The step column, the epoch column, and the numeric columns that remain."""
    numeric = [column for column in table.columns if column.is_numeric]
    steps = [column for column in numeric if names.step_rank(column.name)]
    step = max(steps, key=lambda column: names.step_rank(column.name), default=None)
    epoch = next((column for column in numeric if names.is_epoch(column.name)), None)
    rest = [
        column
        for column in numeric
        if not (table.is_index(column) or names.is_counter(column.name) or names.is_clock(column.name))
    ]
    if step or epoch:
        return step, epoch, rest
    if len(rest) > 1 and not rest[0].named and _is_wall_time(rest[0]):
        rest = rest[1:]
    leading: list[Column] = []
    while len(rest) > 1 and len(leading) < 2 and not names.is_metric(rest[0].name) and counts_up(rest[0]):
        leading.append(rest.pop(0))
    leading.sort(key=lambda column: -np.count_nonzero(column.numbers[1:] != column.numbers[:-1]))
    step, epoch, *_ = (*leading, None, None)
    return step, epoch, rest


def filled(column: Column) -> Array:
    """A row with no count of its own has that of the row above."""
    known = np.isfinite(column.numbers)
    if known.all():
        return column.numbers
    if not known.any():
        return np.arange(1.0, len(known) + 1)
    sources = np.maximum.accumulate(np.where(known, np.arange(len(known)), known.argmax()))
    return np.asarray(column.numbers[sources])


def falls(counts: Array) -> bool:
    return bool((counts[1:] < counts[:-1]).any())


def end_to_end(counts: Array) -> Array:
    """Each time the count starts over, carry on from where it had got to. A run resumed midway keeps its count."""
    with np.errstate(over="ignore", invalid="ignore"):
        changes = np.diff(counts)
        if not (changes > 0).any():
            return counts
        restarts = (changes < 0) & (counts[1:] <= max(counts[0], 1))
        stride = np.median(changes[changes > 0])
        shifts = np.where(restarts, stride - changes, 0)
        carried = counts + np.append(0, np.cumsum(shifts))
    return carried if np.isfinite(carried).all() else counts
