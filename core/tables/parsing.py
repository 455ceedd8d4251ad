"""From a stream of text to a table: a list of numbers, JSON records, or delimited cells."""

import re
from itertools import zip_longest
from pathlib import Path
from typing import TextIO

import numpy as np

from core.errors import InputError
from core.files.disk import checked_stat
from core.progress import Progress
from core.tables import cells, names
from core.tables.delimited import LONGEST_LINE, NOT_UTF8, read_columns
from core.tables.layout import Layout, layout_of
from core.tables.records import MOST_JSON_BYTES, is_json, read_records
from core.tables.table import Table, column_of, plain_column, table_of

_HEAD_LINES = 200


def table_in(stream: TextIO, path: Path | None, pairs: bool, progress: Progress) -> Table:
    progress(0.0)
    lines, whole = _head(stream)
    head = "".join(lines)
    if "\0" in head:
        raise InputError(NOT_UTF8)
    if whole and (listed := cells.numbers_in(head)):
        return table_of([plain_column("", np.array(listed))])
    if is_json(re.sub(r"\A\s*```.*", "", head)):
        if path:
            checked_stat(path, MOST_JSON_BYTES)
        return read_records(re.sub(r"\A\s*```.*", "", head + stream.read()).rstrip().removesuffix("```"), progress)
    if any(len(line) >= LONGEST_LINE for line in lines):
        raise InputError(f"has a line longer than the limit of {LONGEST_LINE:,} characters")
    layout = layout_of(lines, pairs)
    if whole and (table := _sideways(layout)):
        return table
    return table_of(read_columns(stream, path, layout, progress))


def _head(stream: TextIO) -> tuple[list[str], bool]:
    """The first lines, and whether they are all."""
    lines: list[str] = []
    size = filled = 0
    while filled < _HEAD_LINES and size < LONGEST_LINE:
        line = stream.readline(LONGEST_LINE)
        if not line:
            return lines, True
        lines.append(line)
        size += len(line)
        filled += not line.isspace()
    return lines, False


def _sideways(layout: Layout) -> Table | None:
    """A table with a row for each series: one row of numbers, a few long ones, or rows that begin with a name."""
    has_header = any(layout.header)
    rows = [layout.header, *layout.rows] if has_header else layout.rows
    if has_header and any(map(cells.is_word, layout.header[1:])):
        return None
    titles = [row[0] for row in rows]
    if all(map(cells.is_word, titles[has_header:])) and any(map(names.is_metric, titles)):
        if len(set(titles)) < len(titles) or len(rows[0]) < 3:
            return None
        rows = [row[1:] for row in rows]
    elif not has_header and (len(rows) == 1 or (len(rows) <= 3 and len(layout.header) > 10)):
        titles = [""] * len(rows)
    else:
        return None
    padded = zip(*zip_longest(*rows), strict=True)
    found = (column_of(title, values, layout.mark) for title, values in zip(titles, padded, strict=True))
    notices = ["Each row was read as a series."] if len(rows) > 1 else []
    return table_of([*columns for columns in found], notices)
