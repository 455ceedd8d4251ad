"""Draws figures with no window, and says what is wrong with them."""

import re
from itertools import combinations

from PySide6.QtGui import QImage, QPainter, QRegion

from core.state.scene import DEFAULT_SCENE, apply
from gui.panels import prepared_sheet
from gui.plot.box import Box
from gui.plot.compose import Look
from gui.plot.renderer import Renderer
from gui.plot.shapes import Math, Text
from gui.theme import Hue, Theme

PAGES = {
    "column": ((636, 840), Look(Theme.desk("light"))),
    "laptop": ((1024, 590), Look(Theme.desk("dark"))),
    "projector": ((1024, 600), Look(Theme.projector(768))),
}
"""A third of a 1920x1080 window, a whole 1024x768 one, and what a lesson leaves of a 1024x768 projector."""

_NEVER_SHOWN = re.compile(r"\bnan\b|\binf\b|undefined|[−-]0\.0+(?!\d)|\\[a-z]+|\{[a-z_.]+\}", re.IGNORECASE)


def sheet_of(panel, patch=None, scene=DEFAULT_SCENE, page="laptop"):
    return prepared_sheet(panel, apply(scene, patch or {}), *PAGES[page])


def texts_in(sheet):
    return [shape.text.strip() for layer in sheet.layers for shape in layer.shapes if isinstance(shape, Text)]


def painted(sheet):
    """As the screen would show it."""
    image, renderer = QImage(*sheet.size, QImage.Format.Format_RGB32), Renderer()
    renderer.show(sheet.layers, sheet.theme.solid(Hue.PAPER))
    with QPainter(image) as painter:
        renderer.paint(painter, QRegion(image.rect()), 1.0)
    return image


def forbidden_text(sheet):
    return [text for text in texts_in(sheet) if _NEVER_SHOWN.search(text)]


def non_numbers(sheet):
    """As `forbidden_text`, where a user's own words may be on the sheet too."""
    return [text for text in texts_in(sheet) if re.search(r"undefined|\bnan\b.*\d|\d.*\bnan\b|−0\.0+(?!\d)", text)]


def _ink(shape):
    size = shape.font.size if isinstance(shape, Text) else shape.size
    box = shape.bounds().grown(-(2 + size / 8) if isinstance(shape, Text) else -(3 + size / 5))
    return Box(box.left, shape.y - 0.7 * size, box.right, shape.y) if isinstance(shape, Text) else box


def blemishes(sheet):
    """Text that overlaps other text or is clipped."""
    words = [
        (shape[2], _ink(shape), layer.box)
        for layer in sheet.layers
        for shape in layer.shapes
        if isinstance(shape, Text | Math)
    ]
    clipped = [f"{text!r} is clipped" for text, box, room in words if not room.grown(1).encloses(box)]
    return clipped + [f"{a[0]!r} overlaps {b[0]!r}" for a, b in combinations(words, 2) if a[1].overlaps(b[1])]
