"""What one cell holds: a number, however it is spelled, a blank, or a word."""

import re
import unicodedata
from collections.abc import Iterable

from core.errors import InputError, quoted

_BLANK = re.compile(r"|<?n/?a>?|n\.a\.|none|null|nil|nat|undefined|missing|[-–—?.]+|#[\w/]+[!?]|#n/?[av]", re.I)
_PLAIN = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf(inity)?|nan)", re.I | re.A)
# What str() makes of a scalar that was never turned into a float: tensor(0.69, device='cuda:0'), [0.69].
_WRAPPED = re.compile(
    r"(?:[\w.]*(?:tensor|array|float\d*|int\d*))?[(\[]+ *([^\s,()\[\]]+) *\]*(?:,|, *\w+=.*)?[)\]]", re.I
)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,. '’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d*)?")
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[,.]\d{3}")
_FRACTION = re.compile(r"[-+]?[\d., ]*([.,])\d+(?:[eE][-+]?\d+)?%?")
_LIST = re.compile(r"(?:[\w.]*(?:tensor|array)\()?\[+([^\[\]]*)\]+(?:(?:, *\w+=.*)?\))?", re.I)


def is_blank(cell: str) -> bool:
    """Empty, or one of the ways to write that there is no value. NaN is a value: it marks divergence."""
    return _BLANK.fullmatch(cell.strip()) is not None


def number_in(cell: str, mark: str = ".") -> float | None:
    """`mark` is the table's decimal mark, which settles 1,234 and 1.234. It is "" where nothing shows it."""
    text = cell.strip()
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("∞", "inf")
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[1]
    percent = text.endswith("%")
    text = _with_decimal_point(text.removesuffix("%").strip(" $€£"), mark)
    if not _PLAIN.fullmatch(text):
        return None
    return float(text) / 100 if percent else float(text)


def _with_decimal_point(text: str, mark: str) -> str:
    if _EITHER_WAY.fullmatch(text):
        if not mark and "," in text:
            raise InputError(f"{quoted(text)} may have a decimal comma or a thousands comma; save it with neither")
        if (mark or ".") in text:
            return text.replace(",", ".")
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    return text if text.endswith(",") else text.replace(",", ".")


def is_word(cell: str) -> bool:
    return number_in(cell) is None and not is_blank(cell)


def decimal_mark(cells: Iterable[str]) -> str:
    """The mark that most cells use, of those that can be read only one way; "" if there are none."""
    fractions = (_FRACTION.fullmatch(cell.strip()) for cell in cells)
    marks = [
        found[1]
        for found in fractions
        if found and found[0].count(found[1]) == 1 and not _EITHER_WAY.fullmatch(found[0])
    ]
    return max(".,", key=marks.count) if marks else ""


def numbers_in(cell: str) -> list[float] | None:
    """A list in one cell, as Python, numpy or PyTorch prints it: [0.1, 0.9] or [0.1 0.9]."""
    listed = _LIST.fullmatch(cell.strip())
    if not listed:
        return None
    entries = re.sub(r"np\.\w+|[(),]", " ", listed[1]).split()
    return [float(entry) for entry in entries] if all(map(_PLAIN.fullmatch, entries)) else None
