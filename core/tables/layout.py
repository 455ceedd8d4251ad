"""Where the table is in a text, and how its cells are set apart, judged from the first lines."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import median_low
from typing import NamedTuple

from core.errors import InputError
from core.tables import cells, names

SPACES = " "
ONE_COLUMN = "\x1f"
"""A separator that no text has."""

_DECORATION = re.compile(r"\s*(```.*|sep=.|[-=+|: ]*[-=]{3}[-=+|: ]*)\s*")
_COMMA_NUMBER = re.compile(r"\s*[-+]?\d+(?:,(\d+)(?:[eE][-+]?\d+)?%?)?\s*")
_MOST_ROWS_ABOVE = 100

_is_word = lru_cache(maxsize=4096)(cells.is_word)


class Row(NamedTuple):
    line: int
    end: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


@dataclass(frozen=True)
class Layout:
    """`header` has a name or "" for each column. `rows` are the first of the data, from line `start` (from 0)."""

    separator: str
    mark: str
    header: list[str]
    start: int
    rows: list[list[str]]


def is_comment(line: str) -> bool:
    """A remark, a code fence or a ruled line. #N/A is a cell."""
    return line.startswith(("# ", "##", "% ", "//")) or _DECORATION.fullmatch(line) is not None


def split_at_spaces(line: str) -> list[str]:
    return re.findall(r'"[^"]*"|\S+', line) if '"' in line else line.split()


def layout_of(lines: Sequence[str], pairs: bool = False) -> Layout:
    """`pairs` settles that a bare 3,4 is two numbers."""
    separator, rows = _separated(lines)
    if separator == "," and _is_one_column(rows, lines, pairs):
        separator, rows = ONE_COLUMN, _rows(lines, ONE_COLUMN)
    header, first = _header(rows)
    body = rows[first:]
    if not body:
        raise InputError("has no rows of data")
    width = _usual_width(body)
    titles = header.cells if header else []
    if header is None or (separator == SPACES and len(titles) != width):
        titles = _names_above(lines[: body[0].line], separator, width) or (titles if len(titles) < width else [])
    if titles and len(titles) == width - 1 and _has_row_names(lines[body[0].line], separator, titles):
        titles = ["", *titles]
    mark = cells.decimal_mark(*row.cells[:50] for row in body)
    unnamed = [""] * max(len(row.cells) for row in body)
    data = [row.cells for row in body]
    return Layout(separator, mark or {";": ",", ",": "."}.get(separator, ""), titles or unnamed, body[0].line, data)


def _rows(lines: Sequence[str], separator: str) -> list[Row]:
    kept = ["" if is_comment(line) else line for line in lines]
    if separator == SPACES:
        kept = [" ".join(split_at_spaces(line)) for line in kept]
    reader, rows, line = csv.reader(kept, delimiter=separator, skipinitialspace=True), [], 0
    try:
        for found in reader:
            row = Row(line, reader.line_num, [cell.strip() for cell in found])
            line = row.end
            if row.filled:
                rows.append(row)
    except csv.Error:
        return rows  # a cell of more than 128 kB, as comes of the wrong separator
    return rows


def _lower_half(rows: Sequence[Row]) -> Sequence[Row]:
    """Titles and notes are at the top."""
    return rows[len(rows) // 2 :][-30:]


def _usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(len(row.cells) for row in _lower_half(rows))
    return max(widths, key=lambda width: (widths[width], width))


def _separated(lines: Sequence[str]) -> tuple[str, list[Row]]:
    """Of the separators that split most rows, the one that sets free the most numbers."""
    best: tuple[int, str, list[Row]] | None = None
    for separator in ("\t", ";", "|", ",", SPACES):
        if not any(separator in line for line in lines) or not (rows := _rows(lines, separator)):
            continue
        sample = _lower_half(rows)
        if 2 * sum(len(row.cells) > 1 for row in sample) <= len(sample) and not _all_split(rows[:2]):
            continue
        found = [cell for row in sample for cell in row.cells[:50] if cell]
        numbers = sum(not _is_word(cell) for cell in found)
        if separator == SPACES:
            # Words have spaces of their own, so spaces must do better than merely split.
            overrules = best is None or (best[1] == "," and numbers == len(found) and numbers >= best[0])
            if overrules and numbers and _usual_width(rows) > 1:
                best = numbers, separator, rows
        elif best is None or numbers > best[0]:
            best = numbers, separator, rows
    if best:
        return best[1:]
    if rows := _rows(lines, ONE_COLUMN):
        return ONE_COLUMN, rows
    raise InputError("is empty" if not "".join(lines).strip() else "has no rows of data")


def _all_split(rows: Sequence[Row]) -> bool:
    """A header and a row of as many cells, though most rows stop short."""
    return len({len(row.cells) for row in rows}) == 1 and sum(map(names.is_known, rows[0].cells)) > 1


def _is_one_column(rows: Sequence[Row], lines: Sequence[str], pairs: bool) -> bool:
    """Whether lines such as 0,53 are single numbers with decimal commas."""
    numbers = [_COMMA_NUMBER.fullmatch(lines[row.line]) for row in rows]
    first = next((place for place, number in enumerate(numbers) if number), None)
    if first is None or any(
        not number and row.filled > 1 for number, row in list(zip(numbers, rows, strict=True))[first:]
    ):
        return False
    if first and len(rows[first - 1].cells) > 1:
        return False
    if any(number and re.match(r"0\d", number[1] or "") for number in numbers):
        return True
    if first and names.is_known(rows[first - 1].cells[0]):
        return True
    wholes = [int(row.cells[0][:18]) for number, row in zip(numbers, rows, strict=True) if number]
    return not pairs and (len(wholes) == 1 or wholes != sorted(set(wholes)))


def _header(rows: Sequence[Row]) -> tuple[Row | None, int]:
    """The row that names the columns, if any does, and the place of the first row of data."""
    sample = _lower_half(rows)
    numeric, used = _column_places(sample)
    usual = median_low(row.filled for row in sample)
    best, best_score, first_data = -1, (0, 0), None
    for place, row in enumerate(rows[:_MOST_ROWS_ABOVE]):
        known = len({cell for cell in row.cells if _is_word(cell) and names.is_known(cell)})
        in_numeric = [cell for column, cell in enumerate(row.cells) if column in numeric and not cells.is_blank(cell)]
        words = sum(map(_is_word, in_numeric))
        numbered = first_data is None and best < 0 and _numbers_the_columns(row, rows[place + 1 :])
        heading = numbered or (words > 0 and (known > 0 or 2 * words > len(in_numeric))) or (not numeric and best < 0)
        heading = heading or (known > 0 and not numeric and first_data is None and known > best_score[0])
        if not heading:
            if first_data is None and not words and row.filled >= usual:
                first_data = place
            continue
        # Row names and a note in the margin need no name.
        covers = row.filled >= min(len(used), max(2, len(used) - 2)) or numbered or known > 1
        covers = covers or (len(used) == 2 and len(row.cells) == 2 and not row.cells[0])
        score = known, len(set(row.cells))
        if covers and (score >= best_score if first_data is None else known > max(best_score[0], 1)):
            best, best_score, first_data = place, score, None
    if best >= 0:
        return rows[best], best + 1
    # With no header, rows that are sparse or have a stray word are data too, but titles are not.
    starts = (place for place, row in enumerate(rows) if _starts_data(row, numeric, usual))
    return None, next(starts, len(rows))


def _starts_data(row: Row, numeric: set[int], usual: int) -> bool:
    in_numeric = [cell for column, cell in enumerate(row.cells) if column in numeric and cell]
    words = sum(map(_is_word, in_numeric))
    return len(in_numeric) > words and (not words or (row.filled >= usual and not _is_word(row.cells[0])))


def _column_places(rows: Sequence[Row]) -> tuple[set[int], set[int]]:
    """The columns that hold mostly numbers, and those that hold anything."""
    balance = Counter[int]()
    for row in rows:
        for column, cell in enumerate(row.cells):
            if not cells.is_blank(cell):
                balance[column] += -1 if _is_word(cell) else 1
    return {column for column, lead in balance.items() if lead >= 0}, set(balance)


def _numbers_the_columns(row: Row, below: Sequence[Row]) -> bool:
    """Whether this is a header such as 0,1,2, which pandas gives an array, or such as id,3,5,7,label."""
    digits = {column: cell for column, cell in enumerate(row.cells) if cell and not _is_word(cell)}
    if not digits or not below or not all(re.fullmatch(r"-?\d{1,9}(\.0)?", cell) for cell in digits.values()):
        return False
    if any(_is_word(cell) and names.is_known(cell) for cell in row.cells) and len(row.cells) == len(below[0].cells):
        return len(set(digits.values())) == len(digits) > 1
    if list(digits.values()) != [str(count) for count in range(len(digits))]:
        return False
    if not row.cells[0]:
        return bool(below[0].cells[0])
    beneath = [cell for other in below[:20] for column, cell in enumerate(other.cells) if column in digits]
    return not any(cell.isdigit() for cell in beneath)


def _names_above(lines: Sequence[str], separator: str, width: int) -> list[str]:
    """A header that is a comment, as np.savetxt writes it, or that is set apart otherwise than the numbers."""
    above = next((line for line in reversed(lines) if line.strip() and not _DECORATION.fullmatch(line)), "")
    for gap in (r"\s*[,;\t]\s*", r"\s{2,}", r"\s+"):
        titles = [title.strip('"') for title in re.split(gap, above.strip().lstrip("#%/ "))]
        if len(titles) == width and all(map(_is_word, titles)):
            return titles if separator in above or any(map(names.is_known, titles)) else []
    return []


def _has_row_names(line: str, separator: str, titles: Sequence[str]) -> bool:
    """R's write.table, and a printed data frame, leave no place in the header for them."""
    return line.startswith('"') or (separator == SPACES and line.split()[0].isdigit() and len(titles) > 1)
