"""Writes the outlines of the formulas of the first screen and the examples, so that they need no typesetter."""

import json

from core.files.examples import examples
from core.panels import PANELS
from core.state.scene import DEFAULT_SCENE
from gui.application import application
from gui.panels import prepared_sheet
from gui.plot import typeset
from gui.plot.compose import Look
from gui.plot.shapes import Math

_SIZES = (630, 840), (1024, 600), (1920, 900)


def preset() -> str:
    scenes = [(panel, DEFAULT_SCENE) for panel in PANELS]
    scenes += [(panel, example.scene) for panel in PANELS for example in examples(panel)]
    sheets = (prepared_sheet(panel, scene, size, Look()) for panel, scene in scenes for size in _SIZES)
    shapes = (*layer.shapes for sheet in sheets for layer in sheet.layers)
    formulas = sorted({shape.latex for shape in shapes if isinstance(shape, Math)})
    return "{\n" + ",\n".join(f"{json.dumps(each)}: {json.dumps(typeset.traced(each))}" for each in formulas) + "\n}\n"


if __name__ == "__main__":
    application()
    typeset.PRESET.write_text(preset(), encoding="utf-8")
