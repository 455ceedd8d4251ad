import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter, QRegion

from core.panels import PANELS
from gui.plot.renderer import Renderer
from support.pictures import painted


def pixels(image):
    return np.array(image.convertToFormat(image.Format.Format_RGB32).constBits(), dtype=int)


@pytest.mark.parametrize("panel", PANELS)
def test_repainting_only_what_changed_leaves_the_whole_picture(user, panel):
    user.window.tell("")
    canvas = user.canvas(panel)
    targets = [target for target in canvas.sheet.targets if target.actions.drag]
    for target in targets[:: len(targets) // 4 + 1]:
        start = QPointF(*user.target(target.id).anchor(0))
        user.drag_pixels(panel, start.toTuple(), (start + QPointF(-40, 12)).toTuple())
    canvas.leaveEvent(None)
    user.wait()
    corner = canvas.mapTo(user.window, canvas.rect().topLeft())
    on_screen = canvas.screen().grabWindow(user.window.winId(), *corner.toTuple(), *canvas.size().toTuple())
    assert user.store.history.can_undo
    assert np.abs(pixels(on_screen.toImage()) - pixels(painted(canvas.sheet))).max() < 40


@pytest.mark.parametrize("scale", [1.25, 1.5, 1.75])
def test_a_fractional_scale_leaves_no_pixel_half_repainted(scale):
    image, renderer = QImage(100, 100, QImage.Format.Format_RGB32), Renderer()
    image.setDevicePixelRatio(scale)
    image.fill(0xFF000000)
    renderer.show([], 0xFFFFFFFF)
    with QPainter(image) as painter:
        renderer.paint(painter, QRegion(3, 5, 30, 22), scale)
    assert set(pixels(image)) == {0, 255}
