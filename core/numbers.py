"""Numbers as people type and read them."""

import math
import re
from functools import lru_cache

from core.errors import InputError, quoted

_PREFIXES = {"n": 1e-9, "µ": 1e-6, "μ": 1e-6, "u": 1e-6, "m": 1e-3, "k": 1e3, "K": 1e3, "M": 1e6, "%": 1e-2}
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_PLAIN = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−–", "-0123456789--")
_PREFIXED_UNITS = ("Hz", "s")


def parse_number(text: str, unit: str = "") -> float:
    """Read `6`, `0,5`, `1/3`, `1e-6`, `44.1k`, `25%` or `-inf`, with or without `unit` after it."""
    bare = "".join(text.split()).replace("×10", "e").translate(_PLAIN).replace("∞", "inf")
    if unit and bare.lower().endswith(unit.lower()):
        bare = bare[: -len(unit)]
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", bare):
        raise InputError(f"{bare} is ambiguous: type {bare.replace(',', '')} or {bare.replace(',', '.')}")
    top, slash, bottom = bare.replace(",", ".").partition("/")
    try:
        value = _prefixed(top) / _prefixed(bottom) if slash else _prefixed(top)
    except ZeroDivisionError:
        raise InputError(f"{quoted(text)} divides by zero") from None
    except ValueError:
        value = math.nan
    if math.isnan(value):
        raise InputError(f"{quoted(text)} is not a number")
    return value


def typed_precision(text: str, unit: str = "") -> float:
    """What one in the last digit typed is worth: 0.001 for 0.357, 100 for 44.1k, 0 for a fraction."""
    digits = re.match(r"\D*([\d.,]*\d)", text)
    if not digits or "/" in text:
        return 0.0
    whole = int(re.sub(r"\D", "", digits[1])[:300])
    decimals = len(digits[1].replace(",", ".").partition(".")[2])
    return abs(parse_number(text, unit)) / whole if whole else 10.0**-decimals


def _prefixed(text: str) -> float:
    if text[-1:] not in _PREFIXES:
        return float(text)
    # Rounded, so that 44.1k is exactly 44100.
    return float(f"{float(text[:-1]) * _PREFIXES[text[-1]]:.15g}")


def parse_numbers(text: str) -> list[float]:
    """Read a row or column of numbers, as typed or as pasted from Python or a spreadsheet."""
    if bracketed := re.search(r"\[(.*)\]", text, re.DOTALL):
        text = bracketed[1]
    text = re.sub(r"[\[\]()]", " ", text)
    cells = text.replace(";", " ").split()
    decimal_commas = len(cells) > 1 and all(re.fullmatch(r"[^,.]+(,\d[^,.]*)?", cell) for cell in cells)
    if decimal_commas:
        return [parse_number(cell.replace(",", ".")) for cell in cells]
    return [parse_number(cell) for cell in re.split(r"[\s,;]+", text) if cell]


@lru_cache(maxsize=4096)
def format_number(value: float, decimals: int = 3) -> str:
    """For reading. Trailing zeros stay only where digits were rounded away: 0.7, but 0.020."""
    size = abs(value)
    if math.isnan(value):
        return "undefined"
    if size == 0:
        return "0"
    if math.isinf(value):
        digits = "∞"
    elif size < 1e-4 or size >= (1e9 if float(size).is_integer() else 1e6):
        mantissa, exponent = f"{size:.{max(decimals - 1, 1)}e}".split("e")
        digits = f"{_trimmed(mantissa)}×10{str(int(exponent)).translate(_SUPERSCRIPTS)}"
    else:
        magnitude = math.floor(math.log10(size))
        places = max(decimals, 1 - magnitude) if magnitude < 0 else max(decimals - max(magnitude - 1, 0), 0)
        digits = f"{size:.{places}f}"
        if math.isclose(float(digits), size, rel_tol=1e-12):
            digits = _trimmed(digits)
    return "−" + digits if value < 0 else digits


def _trimmed(digits: str) -> str:
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def unit_prefix(size: float, unit: str) -> tuple[float, str]:
    """The factor and the prefixed unit that suit `size`: (1000, "kHz") for 44100 Hz."""
    if unit in _PREFIXED_UNITS and 0 < size < math.inf:
        if unit == "Hz" and size >= 1e4:
            return (1e6, "MHz") if size >= 1e6 else (1e3, "kHz")
        if unit == "s" and size < 0.1:
            return (1e-3, "ms") if size >= 1e-4 else (1e-6, "µs")
    return 1.0, unit


def format_quantity(value: float, unit: str, decimals: int = 3) -> str:
    """A number with its unit: 44.1 kHz, 0.357 nats, 30°, 90%."""
    if unit == "%":
        return format_number(100 * value, 1) + "%"
    factor, name = unit_prefix(abs(value), unit)
    gap = "" if name in ("", "°") else "\N{NO-BREAK SPACE}"
    return f"{format_number(value / factor, decimals)}{gap}{name}"


def format_entry(value: float) -> str:
    """For a box that the user may edit: plain characters that `parse_number` reads back."""
    return f"{value + 0.0:.0f}" if float(value).is_integer() and abs(value) < 1e9 else f"{value:.6g}"


def round_step(size: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `size`."""
    power = 10.0 ** math.floor(math.log10(size))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= size * (1 - 1e-9))


def snapped(value: float, step: float) -> float:
    """The nearest multiple of `step`, without binary dust: 0.3, not 0.30000000000000004."""
    return float(f"{round(value / step) * step:.14g}")
