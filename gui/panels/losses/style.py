"""How each loss is drawn."""

from typing import NamedTuple

from gui.plot import DASHED, DOTTED, SOLID, Hue


class Style(NamedTuple):
    hue: Hue
    dash: tuple[float, ...]
    marker: str
    width: float = 1.0


# In the order of drawing. Where curves coincide, a thinner or broken one lies on top, so that each stays in sight.
STYLES = {
    "squared": Style(Hue.BLUE, SOLID, "circle", 1.5),
    "huber": Style(Hue.GREEN, SOLID, "diamond"),
    "absolute": Style(Hue.ORANGE, DASHED, "square"),
    "bce": Style(Hue.BLUE, SOLID, "circle", 1.3),
    "brier": Style(Hue.GREEN, SOLID, "diamond"),
    "linear": Style(Hue.ORANGE, DASHED, "square"),
    "zero_one": Style(Hue.PURPLE, DOTTED, "up"),
}
HUES = {f"{name}{part}": style.hue for name, style in STYLES.items() for part in ("", "_slope")}
