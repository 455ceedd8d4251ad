"""Colours and sizes, as one set of tokens for each theme."""

from enum import Enum
from functools import lru_cache
from typing import NamedTuple


class Hue(Enum):
    """Each hue's value in the light, dark and projector themes. From TEXT on, all can carry text."""

    PAPER = (0xFFFFFF, 0x15181E, 0xFFFFFF)
    CHROME = (0xF3F4F6, 0x1E222A, 0xF3F4F6)
    GRID = (0xE7E9ED, 0x2A2F39, 0xD9DCE1)
    BORDER = (0x858C99, 0x727B8B, 0x6B7280)
    TEXT = (0x1B2029, 0xE9ECF1, 0x000000)
    MUTED = (0x59616F, 0xA3ABB9, 0x3D4450)
    BLUE = (0x0B66C3, 0x62AEFF, 0x0050A8)
    ORANGE = (0xBC4B00, 0xFFA24D, 0xB04000)
    GREEN = (0x007A5E, 0x3FD0A4, 0x00664D)
    PURPLE = (0x8E3FB0, 0xD39BF5, 0x7A2A9E)
    RED = (0xC21F4A, 0xFF8098, 0xB0103A)
    GOLD = (0x826A00, 0xE3CF5B, 0x6E5900)

    __hash__ = object.__hash__  # Enum's own is written in Python, and every mark looks a colour up

    def faint(self, strength: float) -> Tint:
        return Tint(self, strength)


class Tint(NamedTuple):
    hue: Hue
    strength: float


type Color = Hue | Tint

SERIES = (Hue.BLUE, Hue.ORANGE, Hue.GREEN, Hue.PURPLE, Hue.RED, Hue.GOLD)
"""For things that differ only by number. Pair them with dashes or markers as a second cue."""

THEME_NAMES = ("light", "dark", "projector")


class Theme(NamedTuple):
    """`em` is the size of text, `small` that of tick labels, and `line` the width of a curve, in pixels."""

    name: str = "light"
    em: int = 15
    small: int = 13
    line: float = 3.0

    @classmethod
    def desk(cls, name: str, text_scale: float = 1.0) -> Theme:
        return cls(name, round(15 * text_scale), round(13 * text_scale), 3.0 * text_scale)

    @classmethod
    def projector(cls, screen_height: int) -> Theme:
        em = -(-3 * screen_height // 100)
        return cls("projector", em, em, max(screen_height / 270, 2.0))

    def solid(self, color: Color) -> int:
        """Opaque ARGB. A tint is mixed with the paper, since translucent lines show their joints."""
        return _argb(self.name, color, True)

    def wash(self, color: Color) -> int:
        """ARGB in which a tint is translucent, for areas."""
        return _argb(self.name, color, False)

    def css(self, color: Color) -> str:
        return f"#{self.solid(color) & 0xFFFFFF:06x}"


def tinted(color: Color, strength: float) -> Tint:
    return Tint(color, strength) if isinstance(color, Hue) else Tint(color.hue, color.strength * strength)


@lru_cache(maxsize=2048)
def _argb(theme: str, color: Color, opaque: bool) -> int:
    hue, strength = tinted(color, 1.0)
    column = THEME_NAMES.index(theme)
    rgb: int = hue.value[column]
    if not opaque:
        return round(255 * strength) << 24 | rgb
    pairs = zip(rgb.to_bytes(3), Hue.PAPER.value[column].to_bytes(3), strict=True)
    return int.from_bytes([255, *(round(ink * strength + paper * (1 - strength)) for ink, paper in pairs)])
