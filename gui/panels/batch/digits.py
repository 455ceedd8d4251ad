"""Numbers for narrow columns, where digits give way but a number is never cut short."""

import math
from functools import lru_cache

from core.numbers import format_number


def short_of_one(probability: float) -> str:
    """With the decimals that tell 0.9999 from 1."""
    texts = (format_number(probability, decimals) for decimals in range(3, 8))
    return next((text for text in texts if not text.startswith("1.000")), "1.000")


@lru_cache(maxsize=1024)
def short(value: float, room: int) -> str:
    """In `room` characters if it can be. Hovering gives the rest."""
    text = short_of_one(value) if 0 < value < 1 else format_number(value)
    if len(text) <= room and "×" not in text:
        return text
    if 0.9995 <= value < 1:
        return "≈1"
    texts = [f"{value:.{decimals}f}" for decimals in (2, 1, 0)] if abs(value) >= 1 else []
    texts += [f"{value:.3f}"] if 0.001 <= abs(value) < 1 else []
    texts += [f"{value:.2f}"] if 0.01 <= abs(value) < 1 else []
    if math.isfinite(value):
        powers = (f"{value:.{decimals}e}".split("e") for decimals in (1, 0))
        texts += [f"{mantissa}e{int(exponent)}" for mantissa, exponent in powers]
    return next((text for text in texts if len(text) <= room), texts[-1] if texts else text).replace("-", "−")
