"""Tosses as people write them."""

import re

from core.errors import InputError, quoted

_WORDS = {"heads": "1", "head": "1", "true": "1", "1.0": "1", "tails": "0", "tail": "0", "false": "0", "0.0": "0"}
_LETTERS = str.maketrans("ht", "10")


def parse_tosses(text: str) -> list[float]:
    """Read `HTTH`, `1 0 0 1`, `heads, tails` or a pasted list or column. Heads is 1."""
    if bracketed := re.search(r"\[(.*)\]", text, re.DOTALL):
        text = bracketed[1]
    tosses: list[float] = []
    for word in re.findall(r"""[^\s,;'"()\[\]]+""", text):
        digits = _WORDS.get(word.lower()) or word.lower().translate(_LETTERS)
        digits = digits[0] if digits in ("0.", "1.") else digits  # as numpy prints them
        if digits.strip("01"):
            raise InputError(f"{quoted(word)} is not a toss; write H or 1 for heads, and T or 0 for tails")
        tosses += map(float, digits)
    return tosses
