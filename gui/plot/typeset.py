"""LaTeX to outlines. A piece is typeset once; size and colour are applied when it is painted."""

import json
import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath
lazy import ziamath

from core.errors import InputError, quoted
from core.resources import RESOURCES

SIZE = 100
LONGEST = 600
PRESET = RESOURCES / "typeset.json"
"""The formulas of the first screen and the examples. ziamath is slow to import, and takes frames over each."""


class Outline(NamedTuple):
    """At a font size of SIZE, with the baseline at y = 0."""

    path: QPainterPath
    width: float
    ascent: float
    descent: float
    right: float


def engine() -> Any:
    ziamath.config.svg2 = False  # plain paths, not references to symbols
    return ziamath


def traced(latex: str) -> tuple[float, str]:
    """The width of `latex`, and its outline as SVG path commands. Raises InputError."""
    if len(latex) > LONGEST:
        raise InputError(f"a formula is longer than {LONGEST} characters")
    ziamath = engine()
    try:
        formula = ziamath.Latex(latex, size=SIZE, inline=False)
        drawing = formula.svgxml()
    except Exception:  # the converter raises a dozen unrelated types
        raise InputError(f"{quoted(latex)} is not LaTeX that can be typeset") from None
    commands = [shape.get("d") for shape in drawing.iter("path") if shape.get("fill") != "none"]
    for rule in drawing.iter("rect"):
        if rule.get("fill") != "none":
            x, y, width, height = (float(rule.get(key)) for key in ("x", "y", "width", "height"))
            right, bottom = round(x + width, 2), round(y + height, 2)
            commands.append(f"M {x} {y} L {right} {y} L {right} {bottom} L {x} {bottom} Z")
    return round(formula.getsize()[0], 2), " ".join(filter(None, commands))


@cache
def _preset() -> dict[str, tuple[float, str]]:
    preset: dict[str, tuple[float, str]] = json.loads(PRESET.read_bytes())
    return preset


@lru_cache(maxsize=1024)
def outline(latex: str) -> Outline | None:
    """None if `latex` cannot be typeset."""
    try:
        width, commands = _preset().get(latex) or traced(latex)
    except InputError:
        return None
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    steps: dict[str, Any] = {"M": path.moveTo, "L": path.lineTo, "Q": path.quadTo, "C": path.cubicTo}
    for command, numbers in re.findall(r"([MLQC])([^A-Z]*)", commands):
        steps[command](*map(float, numbers.split()))
    bounds = path.boundingRect()
    return Outline(path, width, -bounds.top(), bounds.bottom(), bounds.right())
