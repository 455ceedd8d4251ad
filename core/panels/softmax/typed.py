"""Vectors and names as people type and paste them."""

import csv
import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from core.errors import InputError, quoted, unknown
from core.maths.softmax import check_distribution
from core.numbers import format_entry, parse_numbers
from core.panels.softmax.edits import from_here
from core.panels.softmax.state import Softmax
from core.state.params import Patch


def vector_text(values: Iterable[float]) -> str:
    return ", ".join(map(format_entry, values))


def pasted(state: Softmax, text: str) -> Patch:
    """Numbers that form a distribution are probabilities, and any others are logits."""
    names, cells = _names_and_cells(text)
    numbers = parse_numbers(cells)
    scores = _as_probabilities(numbers) if _is_distribution(numbers) else {"softmax.logits": numbers}
    return scores | ({"softmax.classes": names} if names else {})


def _names_and_cells(text: str) -> tuple[list[str], str]:
    """A spreadsheet's column or row of numbers may come with names beside it, and a column with a heading."""
    rows = [[cell.strip() for cell in line.split("\t")] for line in text.splitlines() if line.strip()]
    if len(rows) == 2 and len(rows[1]) > 1 and not any(map(_holds_numbers, rows[0])):
        return rows[0], "\n".join(rows[1])
    if len(rows) > 2 and not any(map(_holds_numbers, rows[0])) and "[" not in text:
        rows = rows[1:]
    widths = {len(row) for row in rows}
    if len(rows) < 2 or widths == {1}:
        return [], "\n".join("\t".join(row) for row in rows)
    if widths != {2}:
        raise InputError("paste one row or column of numbers, with or without the classes' names beside it")
    return [row[0] for row in rows], "\n".join(row[1] for row in rows)


def _holds_numbers(cell: str) -> bool:
    """A typo among numbers must be reported, not taken for a heading."""
    return bool(re.match(r"[-+−–]?([.,]?\d|∞|inf$|nan$)", cell, re.IGNORECASE))


def _is_distribution(numbers: list[float]) -> bool:
    if not numbers or not all(0 <= number <= 1 for number in numbers):
        return False
    try:
        check_distribution(np.array(numbers), "")
    except InputError:
        return False
    return True


def _as_probabilities(numbers: list[float]) -> dict[str, Any]:
    """These are the probabilities to show, so no temperature may change them."""
    return {"softmax.probabilities": numbers, "softmax.temperature": 1}


def typed_probabilities(state: Softmax, text: str) -> Patch:
    return _as_probabilities(parse_numbers(text))


def target_text(state: Softmax) -> str:
    return state.target if isinstance(state.target, str) else vector_text(state.target)


def typed_target(state: Softmax, text: str) -> Patch:
    name = text if text in state.classes else text.strip()
    if name in state.classes:
        return from_here(state, target=name, focus=state.classes.index(name) + 1)
    try:
        shares = parse_numbers(text)
    except InputError:
        raise InputError(unknown(f"class {quoted(name)}", name, state.classes)) from None
    if len(shares) != state.count:
        raise InputError(f"needs a class name or {state.count:,} numbers, not {len(shares):,}")
    return from_here(state, target=shares)


def names_text(state: Softmax) -> str:
    def cell(name: str) -> str:
        return '"' + name.replace('"', '""') + '"' if "," in name or '"' in name else name

    return ", ".join(map(cell, state.classes))


def typed_names(state: Softmax, text: str) -> Patch:
    names = [name.strip() for name in next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True))]
    if len(names) != state.count:
        raise InputError(f"needs {state.count:,} names with commas between them, not {len(names):,}")
    return {"softmax.classes": names, "softmax.focus": state.focus}
