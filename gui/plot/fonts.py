"""The bundled fonts, so that a figure looks the same on every machine."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF

from core.resources import RESOURCES

ASCENT, DESCENT = 0.98, 0.3
"""A line's reach above and below its baseline, as fractions of the font's size."""


class Font(NamedTuple):
    size: int
    bold: bool = False
    serif: bool = False


@cache
def _family(serif: bool) -> str:
    if serif:
        # The face that ziamath typesets with, so that live numbers match the formula around them.
        spec = find_spec("ziamath")
        assert spec and spec.origin
        files = (Path(spec.origin).parent / "fonts").glob("*.ttf")
    else:
        files = (RESOURCES / "fonts").glob("*.otf")
    for file in files:
        QFontDatabase.addApplicationFont(str(file))
    return "STIX Two Math" if serif else "Inter"


@lru_cache(maxsize=256)
def qt_font(font: Font) -> QFont:
    made = QFont(_family(font.serif))
    made.setPixelSize(max(font.size, 1))
    made.setWeight(QFont.Weight.DemiBold if font.bold and not font.serif else QFont.Weight.Normal)
    # Unhinted text has the same width on screen, at 200% and in an export.
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    # Inter would turn a user's "->" into an arrow.
    made.setFeature(QFont.Tag("calt"), 0)
    return made


@lru_cache(maxsize=256)
def _metrics(font: Font) -> QFontMetricsF:
    return QFontMetricsF(qt_font(font))


@lru_cache(maxsize=8192)
def text_width(text: str, font: Font) -> float:
    return _metrics(font).horizontalAdvance(text)


def elided(text: str, font: Font, width: float) -> str:
    """`text`, cut short with … if it is wider than `width`."""
    full = text_width(text, font)
    if full <= max(width, 0):
        return text
    kept = min(int(len(text) * max(width, 0) / full) + 2, len(text))
    while kept and text_width(text[:kept] + "…", font) > width:
        kept -= 1
    return text[:kept].rstrip() + "…" if kept else ""
