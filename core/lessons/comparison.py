"""Comparisons between readouts and numbers, such as `sampler.rate > 2 * sampler.tones.1.frequency`."""

import math
import re
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from core.errors import InputError, quoted
from core.numbers import parse_number
from core.readings import Readings
from core.state.kinds import Text

_SIGN = re.compile(r"(<=|>=|==|!=|~=|<|>)")
_ID = re.compile(r"[a-z_]+(\.[a-z_0-9]+)+")
_WORD = re.compile(r"""'([^']*)'|"([^"]*)"|(true|false|none)""")


class Side(NamedTuple):
    """`constant` times the readout `id`, or with no id, just `constant`."""

    constant: Any
    id: str = ""

    def value(self, readings: Readings) -> Any:
        if not self.id:
            return self.constant
        value = readings.value(self.id)
        if isinstance(value, np.ndarray | tuple | list):
            raise InputError(f"{self.id} is a list; name one entry, such as {self.id}.1")
        value = value.item() if isinstance(value, np.generic) else value
        return self.constant * value if _is_number(value) else value


class Comparison(NamedTuple):
    left: Side
    sign: str
    right: Side

    @classmethod
    def parsed(cls, text: str) -> Comparison:
        parts = _SIGN.split(text)
        if len(parts) != 3:
            raise InputError(f"{quoted(text)} needs exactly one of <, <=, >, >=, ==, != and ~=")
        return cls(_side(parts[0].strip()), parts[1], _side(parts[2].strip()))

    @property
    def ids(self) -> list[str]:
        return [side.id for side in (self.left, self.right) if side.id]

    def holds(self, readings: Readings) -> bool:
        left, right = self.left.value(readings), self.right.value(readings)
        if not (_is_number(left) and _is_number(right)):
            return self.sign in ("==", "~=") if left == right else self.sign == "!="
        # Equal up to rounding error, so that two routes to one number never count as a counterexample.
        if math.isclose(left, right, rel_tol=0.01 if self.sign == "~=" else 1e-9, abs_tol=1e-12):
            return self.sign in ("<=", ">=", "==", "~=")
        return self.sign in (("<", "<=", "!=") if left < right else (">", ">=", "!="))


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _side(text: str) -> Side:
    if word := _WORD.fullmatch(text):
        return Side({"true": True, "false": False, "none": None}[word[3]] if word[3] else text[1:-1])
    factor, times, name = (part.strip() for part in text.rpartition("*"))
    if _ID.fullmatch(name):
        return Side(parse_number(factor) if times else 1, name)
    try:
        return Side(parse_number(text))
    except InputError:
        raise InputError(f"{quoted(text)} is not a number, a 'word', a readout or a number * a readout") from None


class ComparisonText(Text):
    def read(self, raw: Any) -> str:
        text = super().read(raw)
        if text:
            Comparison.parsed(text)
        return text

    def describe(self) -> str:
        return "comparison"


def all_hold(comparisons: tuple[str, ...], readings: Readings) -> bool:
    return all(Comparison.parsed(text).holds(readings) for text in comparisons if text)
