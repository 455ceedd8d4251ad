"""Writes the outlines of the first screen's formulas, so that starting needs no typesetter."""

import json

from core.panels import PANELS
from core.state.scene import DEFAULT_SCENE
from gui.application import application
from gui.panels import prepared_sheet
from gui.plot import typeset
from gui.plot.compose import Look
from gui.plot.shapes import Math

_SIZES = (630, 840), (1024, 600), (1920, 900)


def preset() -> str:
    sheets = (prepared_sheet(panel, DEFAULT_SCENE, size, Look()) for panel in PANELS for size in _SIZES)
    shapes = (*layer.shapes for sheet in sheets for layer in sheet.layers)
    formulas = sorted({shape.latex for shape in shapes if isinstance(shape, Math)})
    return "{\n" + ",\n".join(f"{json.dumps(each)}: {json.dumps(typeset.traced(each))}" for each in formulas) + "\n}\n"


if __name__ == "__main__":
    application()
    typeset.PRESET.write_text(preset(), encoding="utf-8")
