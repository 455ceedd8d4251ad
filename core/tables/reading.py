"""From a file, or from pasted cells, to a table."""

import io
import re
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np

from core.errors import InputError
from core.files.disk import checked_stat, explained
from core.progress import Progress, unwatched
from core.tables import cells, names
from core.tables.delimited import LONGEST_LINE, NOT_UTF8, read_columns
from core.tables.layout import Layout, layout_of
from core.tables.records import MOST_JSON_BYTES, is_json, read_records
from core.tables.table import MOST_BYTES, Table, column_of, plain_column, table_of

_HEAD_LINES = 200
_SAVE_AS_CSV = {
    ".xlsx": "a workbook",
    ".xls": "a workbook",
    ".ods": "a workbook",
    ".numbers": "a workbook",
    ".npy": "a numpy array",
    ".npz": "a numpy archive",
    ".parquet": "a Parquet file",
    ".pkl": "a pickle",
    ".gz": "compressed",
    ".zip": "compressed",
}


class Stamp(NamedTuple):
    """Differs whenever a file's content does."""

    modified: int
    size: int
    inode: int


def stamp_of(path: Path) -> Stamp:
    status = checked_stat(path, MOST_BYTES)
    return Stamp(status.st_mtime_ns, status.st_size, status.st_ino)


@lru_cache(maxsize=2)
def _slot(path: Path) -> dict[Stamp, Table]:
    """The last two files are kept, so that choosing other columns of a pair reads nothing again."""
    return {}


def read_table(path: Path, progress: Progress = unwatched) -> tuple[Table, Stamp]:
    stamp, slot = stamp_of(path), _slot(path)
    if table := slot.get(stamp):
        return table, stamp
    if what := "a TensorBoard event file" if "tfevents" in path.name else _SAVE_AS_CSV.get(path.suffix.lower()):
        raise InputError(f"is {what}; save its table as CSV and open that")
    with explained("read"), path.open(encoding="utf-8-sig") as stream:
        try:
            table = replace(_table_in(stream, path, False, progress), title=path.stem)
        except UnicodeDecodeError:
            raise InputError(NOT_UTF8) from None
    slot.clear()
    slot[stamp] = table
    return table, stamp


def table_from_text(text: str, pairs: bool = False) -> Table:
    """`pairs` settles that a bare 3,4 is two numbers."""
    with explained("read"):
        return _table_in(io.StringIO(text.removeprefix("\ufeff"), newline=None), None, pairs, unwatched)


def _table_in(stream: TextIO, path: Path | None, pairs: bool, progress: Progress) -> Table:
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
    return table_of([column for columns in found for column in columns], notices)
