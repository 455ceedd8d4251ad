"""From a file, or from pasted cells, to a table."""

import io
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TextIO

from core.errors import InputError
from core.files.disk import checked_stat, explained
from core.progress import Progress, unwatched
from core.tables.table import MOST_BYTES, Table
lazy from core.tables.delimited import NOT_UTF8
lazy from core.tables.parsing import table_in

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
        table = replace(_table_in(stream, path, False, progress), title=path.stem)
    slot.clear()
    slot[stamp] = table
    return table, stamp


def table_from_text(text: str, pairs: bool = False) -> Table:
    """`pairs` settles that a bare 3,4 is two numbers."""
    with explained("read"):
        return _table_in(io.StringIO(text.removeprefix("\ufeff"), newline=None), None, pairs, unwatched)


def _table_in(stream: TextIO, path: Path | None, pairs: bool, progress: Progress) -> Table:
    try:
        return table_in(stream, path, pairs, progress)
    except UnicodeDecodeError:
        raise InputError(NOT_UTF8) from None
