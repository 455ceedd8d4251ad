"""A sheet's formulas as LaTeX and its data as CSV. What is masked is not on the sheet, so not in these."""

import csv
import io
import re

import numpy as np

from gui.plot.fonts import Font
from gui.plot.prose import Run
from gui.plot.sheet import Sheet

_IN_TEXT = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_IN_TEXT |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"} | {
    sign: "\\" + sign for sign in "&%$#_{}"
}
_SIGNS = {
    "−": "-", "∞": r"\infty ", "×": r"\times ", "·": r"\cdot ", "…": r"\dots ", "≈": r"\approx ", "→": r"\to ",
    "≤": r"\le ", "≥": r"\ge ", "°": r"^\circ ", "%": r"\%", "½": r"\tfrac12 ", "÷": r"\div ", "±": r"\pm ",
}  # fmt: skip
_POWERS = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_SUMS = re.compile(rf"[\s\d.,+=/()\[\]?{_POWERS}{''.join(_SIGNS)}]*")


def _as_latex(run: Run) -> str:
    if run.math:
        return run.text + " "
    if not _SUMS.fullmatch(run.text):
        return r"\text{" + "".join(_IN_TEXT.get(letter, letter) for letter in run.text) + "}"
    lowered = str.maketrans(_POWERS, "-0123456789")
    text = re.sub(f"[{_POWERS}]+", lambda power: "^{" + power[0].translate(lowered) + "}", run.text)
    return re.sub(r"\s{3,}", r" \\quad ", text).translate(str.maketrans(_SIGNS | {"\N{NO-BREAK SPACE}": r"\,"}))


def as_latex(sheet: Sheet) -> str:
    """Each formula on a line, with its current numbers."""
    lines = ("".join(_as_latex(run) for word in formula for run in word) for formula in sheet.formulas)
    return " \\\\\n".join(" ".join(line.split()).removesuffix(r" \quad") for line in lines)


def _as_cell(text: str) -> str:
    """A spreadsheet would run a name such as =1+1."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def as_csv(sheet: Sheet) -> str:
    """One row for each point of each curve, bar or marker on a plot with axes."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(("plot", "series", "name", "x", "y"))
    for plot in sheet.plots:
        for series in plot.series if plot.id in sheet.layout.frames else ():
            name = "".join(run.text for run in sheet.typist.runs(series.name, Font(sheet.em)))
            x, y = (np.ravel(values).astype(np.float64) for values in np.broadcast_arrays(series.x, series.y))
            known = ~(np.isnan(x) | np.isnan(y))
            points = zip((x[known] + 0.0).tolist(), (y[known] + 0.0).tolist(), strict=True)
            writer.writerows((plot.id, _as_cell(series.id), _as_cell(name), *point) for point in points)
    return text.getvalue()
