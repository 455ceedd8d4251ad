"""Tosses and measurements as people type and paste them."""

import re
from collections.abc import Callable

from core.errors import InputError, quoted
from core.numbers import parse_numbers

_WORDS = {"heads": "1", "head": "1", "true": "1", "tails": "0", "tail": "0", "false": "0"}
_LETTERS = str.maketrans("ht", "10")
_WITH_DECIMALS = re.compile(r"^([01])\.0*$")


def parse_tosses(text: str) -> list[float]:
    """Read `HTTH`, `1 0 0 1`, `heads, tails`, or a pasted list or column. Heads is 1."""
    return _under_any_heading(text, _tosses)


def parse_measurements(text: str) -> list[float]:
    """Read a row, a column or a pasted list."""
    values = _under_any_heading(text, parse_numbers)
    rows = len(_lines(text))
    if rows > 2 and len(values) > rows and not len(values) % rows and "[" not in text:
        raise InputError(f"that is a table of {len(values) // rows} columns; paste just one column, or one row")
    return values


def has_tosses(text: str, as_digits: bool) -> bool:
    """Whether pasted text is meant as tosses. Bare 0s and 1s could be measurements, and count only `as_digits`."""
    lines = _lines(text)
    body = " ".join(lines[1:] if len(lines) > 2 else lines)
    if re.match(r"""[\s\['"]*([ht]+|heads?|tails?|true|false)\b""", body, re.IGNORECASE):
        return True
    numbers = re.sub(r"^[^[]*\[|\][^]]*$", "", body)
    return as_digits and not re.search(r"[-2-9]|\.0*1|\d\d\.", numbers)


def _lines(text: str) -> list[str]:
    return [line for line in map(str.strip, text.splitlines()) if line]


def _under_any_heading(text: str, read: Callable[[str], list[float]]) -> list[float]:
    """A column that is copied from a spreadsheet often brings its name along."""
    lines = _lines(text)
    try:
        return read(text)
    except InputError:
        if len(lines) < 3 or not lines[0].lstrip("\"'")[:1].isalpha():
            raise
        values = read("\n".join(lines[1:]))
        if len(values) != len(lines) - 1:
            raise
        return values


def _tosses(text: str) -> list[float]:
    if bracketed := re.search(r"\[(.*)\]", text, re.DOTALL):
        text = bracketed[1]
    elif re.fullmatch(r"(\s*[01],0+\s*\n)+\s*[01],0+\s*", text):
        text = text.replace(",", ".")  # a column with decimal commas
    words = re.findall(r"""[^\s,;'"()\[\]]+""", text)
    digits = {word: _digits(word) for word in dict.fromkeys(words)}
    return [float(digit) for word in words for digit in digits[word]]


def _digits(word: str) -> str:
    digits = _WORDS.get(word.lower()) or _WITH_DECIMALS.sub(r"\1", word.lower()).translate(_LETTERS)
    if digits.strip("01"):
        raise InputError(f"{quoted(word)} is not a toss; write H or 1 for heads, and T or 0 for tails")
    return digits
