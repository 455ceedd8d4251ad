"""Delimited text to columns. DuckDB does the reading, told the layout and allowed to guess nothing."""

import re
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache, partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TextIO

import numpy as np
lazy import duckdb

from core.errors import InputError
from core.progress import Progress
from core.tables.layout import SPACES, Layout, is_comment, split_at_spaces
from core.tables.table import MOST_CELLS, MOST_ROWS, Column, check_size, counted, with_text

NOT_UTF8 = "is not UTF-8 text; save it again as CSV UTF-8"
LONGEST_LINE = 2_000_000

_BLOCK = 1 << 20
_connecting = threading.Lock()


@cache
def _database() -> Any:
    return duckdb.connect(
        config={"autoinstall_known_extensions": False, "autoload_known_extensions": False, "temp_directory": ""}
    )


def read_columns(stream: TextIO, path: Path | None, layout: Layout, progress: Progress) -> list[Column]:
    """`path` is the file behind `stream`, if there is one."""
    check_size(0, len(layout.header))
    if path:
        _check_length(path, len(layout.header), progress)
    with _readable(stream, path, layout, progress) as (source, skip):
        return _columns(partial(_select, source, skip, layout), layout, progress)


def _blocks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(partial(file.read, _BLOCK), b"")


def _check_length(path: Path, width: int, progress: Progress) -> None:
    """Count the lines of a file that is large enough to have too many, before any is parsed."""
    if path.stat().st_size > min(2 * MOST_ROWS, MOST_CELLS):
        lines = -1
        for block in _blocks(path):
            progress(0.0)
            lines += int(np.count_nonzero(np.frombuffer(block, np.uint8) == (10 if b"\n" in block else 13)))
            check_size(lines, width)


@contextmanager
def _readable(stream: TextIO, path: Path | None, layout: Layout, progress: Progress) -> Iterator[tuple[Path, int]]:
    """A file that DuckDB will take as it is meant, and the lines to skip: the original, or else a tidy copy."""
    stream.seek(0)
    above = "".join(islice(stream, layout.start))
    if path and _is_plain(path, above, stream.newlines, layout, progress):
        yield path.absolute(), layout.start
        return
    with TemporaryDirectory(prefix="chalkplot-") as folder:
        copy = Path(folder, "table.csv")
        with copy.open("w", encoding="utf-8", newline="") as file:
            while lines := stream.readlines(_BLOCK // 4):
                progress(0.0)
                file.write("".join(_tidied(lines, layout.separator)))
        yield copy, 0


def _is_plain(path: Path, above: str, line_ends: object, layout: Layout, progress: Progress) -> bool:
    # DuckDB takes a path for a pattern, and counts skipped lines in its own way.
    name = path.absolute().as_posix()
    if re.search(r"[*?\[\\]", name) or not name.isprintable() or line_ends not in (None, "\n", "\r\n"):
        return False
    if layout.start > 1 or above.count('"') % 2 or layout.separator == "|":
        return False
    if layout.separator == SPACES:
        last = b"\n"
        for block in _blocks(path):
            progress(0.0)
            gaps = np.frombuffer(last + block.replace(b"\r", b""), np.uint8) <= ord(" ")
            if b"\t" in block or (gaps[1:] & gaps[:-1]).any():
                return False
            last = block.rstrip(b"\r")[-1:]
    return True


def _tidied(lines: Iterable[str], separator: str) -> Iterable[str]:
    kept = (line for line in lines if line[0].isdigit() or not is_comment(line))
    return (" ".join(split_at_spaces(line)) + "\n" for line in kept) if separator == SPACES else kept


def _columns(select: partial[list[Any]], layout: Layout, progress: Progress) -> list[Column]:
    """Numbers first. Text is slow to fetch, so a second pass takes it from only the columns that have any."""
    width = len(layout.header)
    cast = "try_cast(translate(c{}, ',.', '.x') AS DOUBLE)" if layout.mark == "," else "try_cast(c{} AS DOUBLE)"
    wanted = [*map(cast.format, range(width)), *(f"c{place} IS NOT NULL" for place in range(width))]
    *fetched, too_long = select([*wanted, f"coalesce(trim(c{width}) <> '', false)"], lambda part: progress(0.7 * part))
    length = len(too_long)
    check_size(length, width)
    if too_long.any():
        raise InputError(f"has more than the table's {counted(width, 'column')}", f"row {too_long.argmax() + 1}")
    is_number = [~np.ma.getmaskarray(numbers) for numbers in fetched[:width]]
    odd = [place for place in range(width) if (fetched[width + place] != is_number[place]).any()]
    texts = select([f"c{place}" for place in odd], lambda part: progress(0.7 + 0.2 * part)) if odd else []
    text_at = dict(zip(odd, texts, strict=True))
    columns = []
    for place, name in enumerate(layout.header):
        progress(0.9 + 0.1 * place / width)
        numbers = np.ma.filled(fetched[place], np.nan)
        if place not in text_at:
            columns.append(Column(name, numbers, is_number[place], np.zeros(length, bool)))
            continue
        if len(text_at[place]) < length:
            raise InputError("changed while it was being read")
        text = np.array(np.ma.filled(text_at[place], "")[:length], object)
        columns += with_text(name, numbers, is_number[place], text, layout.mark)
    return columns


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _select(path: Path, skip: int, layout: Layout, wanted: list[str], progress: Progress) -> list[Any]:
    # One column more than the table has catches a row that is too long.
    columns = ", ".join(f"c{place}: 'VARCHAR'" for place in range(len(layout.header) + 1))
    query = f"""
        SELECT {", ".join(f"{expression} AS r{place}" for place, expression in enumerate(wanted))}
        FROM read_csv(
            {_literal(str(path))}, columns={{{columns}}}, delim={_literal(layout.separator)}, skip={skip},
            auto_detect=false, header=false, quote='"', escape='"', null_padding=true, strict_mode=false,
            compression='none', hive_partitioning=false, max_line_size={LONGEST_LINE}, parallel="""
    try:
        try:
            return _fetch(query + "true)", progress)
        except duckdb.Error as error:
            if "parallel" not in str(error).lower():
                raise
            return _fetch(query + "false)", progress)  # line breaks inside quotes need one thread
    except duckdb.Error as error:
        raise _explained(str(error)) from None


def _explained(message: str) -> InputError:
    line = re.search(r"Error on Line: (\d+)", message)
    if re.search("invalid unicode|not utf-8", message, re.I):
        return InputError(NOT_UTF8)
    if "Maximum line size" in message:
        return InputError(f"has a line longer than the limit of {LONGEST_LINE:,} characters, or an unclosed quote")
    cause = "a quote is not closed" if "unterminated quote" in message else message.splitlines()[0][:200]
    return InputError(f"cannot be read as a table: {cause}", f"line {line[1]}" if line else "")


def _fetch(query: str, progress: Progress) -> list[Any]:
    """The query runs on a thread of its own, so that this one can report on it and interrupt it."""
    with _connecting:
        cursor = _database().cursor()
    with cursor, ThreadPoolExecutor(1) as pool:
        cursor.execute("SET enable_progress_bar = true; SET enable_progress_bar_print = false")
        result = pool.submit(lambda: cursor.execute(query).fetchnumpy())
        try:
            while not wait([result], 0.03).done:
                progress(min(max(cursor.query_progress() / 100, 0.0), 1.0))
        except BaseException:
            while not result.done():
                cursor.interrupt()
                wait([result], 0.01)
            raise
        return list(result.result().values())
