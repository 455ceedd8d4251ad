"""Vectors and names as people type and paste them."""

import csv
from collections.abc import Iterable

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
    """Numbers that form a distribution are probabilities, and any others are logits.

    Two columns from a spreadsheet are the classes' names and their numbers.
    """
    rows = [line.split("\t") for line in text.splitlines() if line.strip()]
    named = len(rows) > 1 and all(len(row) == 2 for row in rows)
    numbers = parse_numbers("\n".join(row[1] for row in rows) if named else text)
    key = "probabilities" if _is_distribution(numbers) else "logits"
    return {f"softmax.{key}": numbers} | ({"softmax.classes": [row[0].strip() for row in rows]} if named else {})


def _is_distribution(numbers: list[float]) -> bool:
    if not numbers or not all(0 <= number <= 1 for number in numbers):
        return False
    try:
        check_distribution(np.array(numbers), "")
    except InputError:
        return False
    return True


def typed_probabilities(state: Softmax, text: str) -> Patch:
    """These are the probabilities to show, so no temperature may change them."""
    return {"softmax.probabilities": parse_numbers(text), "softmax.temperature": 1}


def target_text(state: Softmax) -> str:
    return state.target if isinstance(state.target, str) else vector_text(state.target)


def typed_target(state: Softmax, text: str) -> Patch:
    name = text if text in state.classes else text.strip()
    if name in state.classes:
        return from_here(state, target=name)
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
