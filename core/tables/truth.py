"""Which column holds the truth, and which of its rows goes with each prediction."""

import re
from collections.abc import Sequence

import numpy as np

from core.arrays import Indices
from core.errors import InputError, quoted
from core.files.data_file import UndecidedError
from core.tables import names
from core.tables.labels import Family
from core.tables.table import Column, Table, counted


def data_columns(table: Table) -> list[Column]:
    """Without indices, ids and the like, unless they are named after a label, as the class `file` would be."""
    labels = {
        cell.casefold()
        for column in truth_candidates(table)
        for cell in map(column.cell, range(min(table.length, 500)))
    }
    return [
        column
        for column in table.columns
        if column.name.casefold() in labels or not (table.is_index(column) or names.is_bookkeeping(column.name))
    ]


def truth_candidates(table: Table) -> list[Column]:
    """The columns whose names say truth most plainly."""
    ranks = {column: names.truth_rank(column.name) for column in table.columns}
    # Beside a column of labels, `real` is the score of the class of that name.
    labels = {column.cell(row).casefold() for column in ranks if ranks[column] for row in range(min(table.length, 500))}
    ranks = {
        column: rank for column, rank in ranks.items() if column.name.casefold() not in labels or not column.is_numeric
    }
    best = max(ranks.values(), default=0)
    return [column for column, rank in ranks.items() if rank == best > 0]


def truths_in(table: Table, alone: bool) -> tuple[list[Column], list[Column]]:
    """Columns that each hold the truth, in different words, and all the columns that this uses up.

    A file that is there `alone` for its truth need not name it so.
    """
    found = truth_candidates(table)
    data = data_columns(table)
    if alone and not found:
        found = data
    if len(found) > 1 and (decoded := _one_hot(found)):
        return [decoded], found
    if not found:
        found = _named_by_prediction(data) or _naming_columns(data)
    if not found:
        cause = "has no truth column; name one, or open it together with the file that holds the truth"
        raise UndecidedError(cause, "truth", [column.name for column in data], other="truth-file")
    if not all(_say_the_same(found[0], other) for other in found[1:]):
        raise UndecidedError("several columns could hold the truth", "truth", [column.name for column in found])
    return found, found


def _named_by_prediction(columns: Sequence[Column]) -> list[Column]:
    """price, beside predicted_price."""
    verdicts = [names.words(column.name) for column in columns if names.is_verdict(column.name)]
    plain = [column for column in columns if column.named and not names.is_score(column.name)]
    return [c for c in plain if (own := names.words(c.name)) and any(own < said for said in verdicts)]


def _naming_columns(columns: Sequence[Column]) -> list[Column]:
    """species, whose cells name other columns, unless it just repeats the highest of them."""
    found = []
    for column in columns:
        if column.is_numeric or names.is_score(column.name) or len(column.distinct[0]) > len(columns):
            continue
        scores = {other.name.casefold(): other for other in columns if other.is_numeric}
        if len(column.distinct[0]) > 1 and all(cell.casefold() in scores for cell in column.distinct[0]):
            picks = np.argmax([scores[cell.casefold()].numbers for cell in column.distinct[0]], axis=0)
            if (picks != column.distinct[1]).any():
                found.append(column)
    return found


def _one_hot(columns: list[Column]) -> Column | None:
    if not all(((column.numbers == 0) | (column.numbers == 1)).all() for column in columns):
        return None
    family = Family(columns, [column.name for column in columns], "")
    if (family.totals != 1).any():
        return None
    prefix = re.split(r"(?<=[\W_])", columns[0].name)[0]
    shared = len(prefix) if all(name.startswith(prefix) for name in family.classes) else 0
    classes = [column.name[shared:] if column.named else str(place) for place, column in enumerate(columns)]
    text = np.array(classes, object)[np.argmax([column.numbers for column in columns], axis=0)]
    nowhere = np.zeros(len(text), bool)
    return Column("", np.full(len(text), np.nan), nowhere, ~nowhere, text)


def _say_the_same(first: Column, second: Column) -> bool:
    """As label and label_name do. Columns in which nothing repeats show nothing of the kind."""
    (these, codes), (those, others) = first.distinct, second.distinct
    if set(these) == set(those):
        return bool((np.array(these)[codes] == np.array(those)[others]).all())
    return len(codes) > len(these) == len(those) == len(np.unique(codes * len(those) + others))


def matching_rows(table: Table, truths: Table) -> Indices | None:
    """The row of `truths` for each of `table`'s, by an id that both have. None if they go row by row."""
    theirs = {column.name.casefold(): column for column in truths.columns if column.named}
    for column in table.columns:
        other = theirs.get(column.name.casefold())
        if other is None or not names.is_bookkeeping(column.name) or names.is_counter(column.name):
            continue
        if column.is_number.all() and np.array_equal(column.numbers, other.numbers):
            continue
        (ids, codes), (known, rows) = column.distinct, other.distinct
        if len(known) < truths.length:
            continue
        row_of = dict(zip(known, np.argsort(rows).tolist(), strict=True))
        if stray := [one for one in ids if one not in row_of]:
            raise InputError(f"{column.name} {quoted(stray[0])} is not in the truth file")
        return np.array([row_of[one] for one in ids], np.intp)[codes]
    if table.length != truths.length:
        raise InputError(f"has {counted(table.length, 'row')}, but the truth file has {truths.length:,}")
    return None
