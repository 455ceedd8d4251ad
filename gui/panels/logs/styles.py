"""How each curve is told apart: colour for the run, dashes and markers for the split, and a name."""

from typing import NamedTuple

from core.panels.logs.chart import Chart, Curve
from gui.plot import DASHED, DOTTED, SERIES, SOLID, Hue

DIVERGED = Hue.RED
_HUES = [hue for hue in SERIES if hue is not DIVERGED]
_SPLITS = {"training": (SOLID, "circle"), "validation": (DASHED, "diamond"), "test": (DOTTED, "square")}
_LONGEST_LABEL = 22


class Style(NamedTuple):
    """`label` stands beside the curve; `name` is for hovering."""

    id: str
    hue: Hue
    width: float
    dash: tuple[float, ...]
    marker: str
    label: str
    name: str


def run_hue(position: int) -> Hue:
    return _HUES[position % len(_HUES)]


def run_dash(chart: Chart, position: int) -> tuple[float, ...]:
    """Where no split needs the dashes, they tell apart runs of the same colour."""
    return SOLID if len(chart.splits) > 1 else (SOLID, DASHED, DOTTED)[position // len(_HUES) % 3]


def is_numbered(chart: Chart) -> bool:
    """Long names stay in the legend, and a number leads from there to the curve."""
    return len(chart.names) > len(_HUES) or max(map(len, chart.names)) > _LONGEST_LABEL


def shortened(name: str, most: int = 40) -> str:
    """Run names often differ only at their ends, so the middle goes."""
    return name if len(name) <= most else f"{name[: most * 2 // 3]}…{name[-(most // 3 - 1) :]}"


def styles_of(chart: Chart) -> dict[Curve, Style]:
    mains = [chart.longest(chart.names[0], split) for split in _SPLITS]
    others = [curve for curve in chart.curves if curve not in mains]
    styles, labelled, numbered = {}, set(), is_numbered(chart)
    width = 1 if len(chart.curves) <= len(_HUES) else 0.7
    for curve in chart.curves:
        series, position = curve.series, chart.names.index(curve.run)
        dash, marker = _SPLITS[series.split]
        if len(chart.names) == 1:
            hue, label = run_hue([*mains, *others].index(curve)), shortened(series.metric)
            name = label
        else:
            hue, run = run_hue(position), str(position + 1) if numbered else curve.run
            label = "" if curve.run in labelled else run
            name = f"{run + ' ' if numbered else ''}{shortened(curve.run)}"
            if len(chart.splits) > 1:
                name += f", {series.split}"
            else:
                dash = run_dash(chart, position)
            labelled.add(curve.run)
        styles[curve] = Style(f"{series.split}_curve.{position + 1}", hue, width, dash, marker, label, name)
    return styles
