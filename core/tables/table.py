"""A table as named columns, whatever kind of file it came from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array, Indices, frozen
from core.errors import InputError, quoted, under, unknown
from core.tables import cells, names

MOST_BYTES = 1_000_000_000
MOST_ROWS = 20_000_000
MOST_COLUMNS = 5_000
MOST_CELLS = 50_000_000

type Mask = NDArray[np.bool_]
type Texts = NDArray[np.object_]


def check_size(rows: int, columns: int) -> None:
    for count, most, what in (
        (columns, MOST_COLUMNS, "columns"),
        (rows, MOST_ROWS, "rows"),
        (rows * columns, MOST_CELLS, "cells"),
    ):
        if count > most:
            raise InputError(f"has more than the limit of {most:,} {what}")


@dataclass(frozen=True, eq=False)
class Column:
    """A cell is a number, a word or blank. `numbers` is NaN, and `text` has the cell, where it is not a number."""

    name: str
    numbers: Array
    is_number: Mask
    is_word: Mask
    text: Texts | None = None
    named: bool = True

    @cached_property
    def is_numeric(self) -> bool:
        return bool(np.count_nonzero(self.is_number) > np.count_nonzero(self.is_word))

    @cached_property
    def is_whole(self) -> bool:
        numbers = self.numbers[np.isfinite(self.numbers)]
        return self.is_numeric and bool((numbers == np.floor(numbers)).all())

    def cell(self, row: int) -> str:
        if self.is_number[row]:
            return f"{self.numbers[row] + 0.0:.15g}"
        return "" if self.text is None else (self.text[row] or "").strip()

    @cached_property
    def distinct(self) -> tuple[list[str], Indices]:
        """The different cells, numbers first and in order, and which of them each row has."""
        codes = np.empty(len(self.numbers), np.intp)
        numbers, codes[self.is_number] = np.unique(self.numbers[self.is_number], return_inverse=True)
        found = [f"{number + 0.0:.15g}" for number in numbers.tolist()]
        rest = ~self.is_number
        texts = [None] * np.count_nonzero(rest) if self.text is None else self.text[rest].tolist()
        places = {text: place for place, text in enumerate(dict.fromkeys(texts), len(found))}
        codes[rest] = np.fromiter(map(places.__getitem__, texts), np.intp, len(texts))
        return found + [(text or "").strip() for text in places], codes

    def part(self, rows: Mask | Indices) -> Column:
        text = None if self.text is None else self.text[rows]
        return Column(self.name, self.numbers[rows], self.is_number[rows], self.is_word[rows], text, self.named)

    def refuse_words(self) -> None:
        if self.is_word.any():
            row = int(self.is_word.argmax())
            raise InputError(f"{quoted(self.cell(row))} is not a number", f"row {row + 1}, {self.name}")


@dataclass(frozen=True, eq=False)
class Table:
    """`title` is the file's name without its suffix. `notices` say what was left out."""

    columns: tuple[Column, ...]
    title: str = ""
    notices: tuple[str, ...] = ()

    @property
    def length(self) -> int:
        return len(self.columns[0].numbers)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def has_header(self) -> bool:
        return any(column.named for column in self.columns)

    def column(self, name: str) -> Column:
        for fold in (str, str.casefold):
            for column in self.columns:
                if fold(column.name) == fold(name.strip()):
                    return column
        raise InputError(unknown("column", name, self.names), quoted(name))

    def is_index(self, column: Column) -> bool:
        """An id, or the row names that pandas and R write under an empty name."""
        if column.named:
            return names.is_id(column.name)
        return self.has_header and column is self.columns[0] and (column.is_whole or not column.is_numeric)


def plain_column(name: str, numbers: Array) -> Column:
    return Column(name, numbers, np.ones(len(numbers), bool), np.zeros(len(numbers), bool))


def column_of(name: str, values: Sequence[Any], mark: str = ".") -> list[Column]:
    """From Python's own values: numbers, strings and None."""
    is_number = np.array([type(value) is float for value in values], bool)
    if is_number.all():
        return [plain_column(name, np.array(values, float))]
    text = np.array([None if value is None or type(value) is float else str(value) for value in values], object)
    numbers = np.array([value if type(value) is float else np.nan for value in values], float)
    return with_text(name, numbers, is_number, text, mark)


def with_text(name: str, numbers: Array, is_number: Mask, text: Texts, mark: str) -> list[Column]:
    """Finish a column by reading the cells that are not plain numbers. A column of lists becomes several."""
    rows = np.flatnonzero(text.astype(bool) & ~is_number)
    rows = rows[~np.fromiter(map(str.isspace, text[rows]), bool, len(rows))]
    odd: list[str] = text[rows].tolist()
    is_word = np.zeros(len(numbers), bool)
    sample = [cell for cell in odd[:: len(odd) // 200 + 1] if not cells.is_blank(cell)]
    if not is_number.any() and sample and all(map(cells.is_word, sample)):
        is_word[rows] = True
        return _spread(name, odd, rows, len(numbers)) or [Column(name, numbers, is_number, is_word, text)]
    mark = cells.decimal_mark(sample) or mark
    with under(name):
        read = {cell: cells.number_in(cell, mark) for cell in dict.fromkeys(odd)}
    words = {cell for cell, number in read.items() if number is None and not cells.is_blank(cell)}
    numbers[rows] = np.array([read[cell] for cell in odd], float)
    is_number[rows] = [read[cell] is not None for cell in odd]
    is_word[rows] = [cell in words for cell in odd]
    return [Column(name, numbers, is_number, is_word, text)]


def _spread(name: str, texts: list[str], rows: Indices, length: int) -> list[Column]:
    """name_0, name_1 and so on, if every cell is a list of as many numbers."""
    first = cells.numbers_in(texts[0])
    if not first:
        return []
    check_size(length, len(first))
    numbers, is_number = np.full((len(first), length), np.nan), np.zeros(length, bool)
    for row, text in zip(rows, texts, strict=True):
        entries = cells.numbers_in(text)
        if entries is None or len(entries) != len(first):
            return []
        numbers[:, row], is_number[row] = entries, True
    no_words = np.zeros(length, bool)
    return [Column(f"{name}_{place}", entries, is_number, no_words) for place, entries in enumerate(numbers)]


def table_of(columns: Sequence[Column], notices: Sequence[str] = ()) -> Table:
    """With a name of its own for each column, and without the rows and columns that hold nothing."""
    named, seen = [], Counter[str]()
    for place, column in enumerate(columns, 1):
        name = " ".join(column.name.split()) or f"column {place}"
        seen[name] += 1
        unique = name if seen[name] == 1 else f"{name} ({seen[name]})"
        named.append(replace(column, name=unique, named=bool(column.name.strip())))
    kept = [column for column in named if column.is_number.any() or column.is_word.any()]
    if not kept:
        raise InputError("has no rows of data")
    check_size(len(kept[0].numbers), len(kept))
    rows, remarks = _data_rows(kept)
    if not rows.any():
        raise InputError("has no rows of data")
    if not rows.all():
        kept = [part for column in kept if (part := column.part(rows)).is_number.any() or part.is_word.any()]
    for column in kept:
        frozen(column.numbers)
    return Table(tuple(kept), notices=(*notices, *remarks))


def _data_rows(columns: Sequence[Column]) -> tuple[Mask, list[str]]:
    """All but empty rows, the header repeated by a resumed run, and remarks: rows with words in place of numbers."""
    has_number, has_word, misplaced = (np.zeros(len(columns[0].numbers), bool) for _ in range(3))
    for column in columns:
        has_number |= column.is_number
        has_word |= column.is_word
        if column.is_word.any() and column.is_numeric:
            misplaced |= column.is_word
    remarks = np.flatnonzero(misplaced & ~has_number)
    others = []
    for row in remarks[:1000].tolist():
        said = [(column.cell(row), column.name) for column in columns if column.is_word[row]]
        if any(cell.casefold() != name.casefold() for cell, name in said):
            if row > 0 and len(said) > 1 and all(names.is_known(cell) for cell, _ in said):
                raise InputError("a second header names other columns; save each table by itself", f"row {row + 1}")
            others.append(said[0][0])
    rows = has_number | has_word
    rows[remarks] = False
    return rows, [f"Left out {counted(len(others), 'row')} of text, such as {quoted(others[0])}."] if others else []


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
