import numpy as np
import pytest
from PySide6.QtCore import QPointF

from core.panels import PANELS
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
