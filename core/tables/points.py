"""A table as points to fit: a feature x and a target y."""

import numpy as np

from core.arrays import Array
from core.errors import InputError
from core.files.data_file import UndecidedError
from core.tables import names
from core.tables.reading import table_from_text
from core.tables.table import Column, Table, counted


def named(table: Table, letter: str) -> Column | None:
    """The column x or y, with or without a unit in brackets."""
    found = (c for c in table.columns if c.name.lower().replace("[", "(").partition("(")[0].strip() == letter)
    # R calls a column of row names X when it reads them back.
    return max(found, key=lambda column: column.name.islower(), default=None)


def points_from_text(text: str) -> tuple[Array, Array]:
    try:
        return points_in(table_from_text(text, pairs=True))[:2]
    except UndecidedError as error:
        raise InputError(f"{error.question}; paste two columns, x and then y") from None


def points_in(table: Table, x_name: str = "", y_name: str = "") -> tuple[Array, Array, str]:
    """x, y, and what the user should be told. With one column of numbers, x is 1, 2, 3 and so on."""
    x = table.column(x_name) if x_name else named(table, "x")
    y = table.column(y_name) if y_name else named(table, "y")
    free = [c for c in table.columns if c.is_numeric and not table.is_index(c) and c not in (x, y)]
    if y is None:
        if not free:
            raise InputError("has no column of numbers to take for y")
        targets = [column for column in free if names.truth_rank(column.name)]
        if len(targets) != 1 and len(free) > (1 if x else 2):
            raise UndecidedError("several columns could be y", "y", [column.name for column in free])
        y = targets[0] if len(targets) == 1 else free[-1]
        free.remove(y)
    if x is None and len(free) > 1:
        raise UndecidedError("several columns could be x", "x", [column.name for column in free])
    x = x or next(iter(free), None)
    for column in filter(None, (x, y)):
        column.refuse_words()
    xs = x.numbers if x else np.arange(1.0, table.length + 1)
    usable = np.isfinite(xs) & np.isfinite(y.numbers)
    if not usable.any():
        raise InputError("has no row with both an x and a y")
    notices = [*table.notices]
    if not x or (x.name.lower(), y.name.lower()) != ("x", "y"):
        notices.append(f"x is {x.name if x else 'the row'} and y is {y.name}.")
    if not usable.all():
        notices.append(f"Left out {counted(int((~usable).sum()), 'row')} without a finite x and y.")
    return xs[usable], y.numbers[usable], " ".join(notices)
