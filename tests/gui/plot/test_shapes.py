"""The quick ways to paint a shape give the picture that its true outline does."""

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter
from scipy.ndimage import center_of_mass

from gui.plot.shapes import Dots, Envelope, Surface

BLACK, GREY = 0xFF000000, 0xFF808080
pytestmark = pytest.mark.parametrize("scale", [1.0, 1.5, 2.0])


def ink(shape, scale, exact):
    image = QImage(round(400 * scale), round(200 * scale), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(scale)
    image.fill(0xFFFFFFFF)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        shape.paint(Surface(painter, scale, exact))
    return 1 - np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., 0] / 255


@pytest.mark.parametrize("thickness", [4, 60], ids=["thin", "thick"])
@pytest.mark.parametrize("fill", [BLACK, 0x80000000])
@pytest.mark.parametrize("strip", [10_000, 1_000_000], ids=["in strips", "whole"])
def test_an_envelope_covers_its_outline(scale, thickness, fill, strip, monkeypatch):
    monkeypatch.setattr("gui.plot.shapes._PIXELS_A_STRIP", strip)
    x = np.linspace(10, 390, 900)
    top = 70 + 50 * np.sin(x / 60)
    envelope = Envelope(np.column_stack((x, top, top + thickness)).tobytes(), fill)
    quick, true = (ink(envelope, scale, exact)[:, 30 : round(380 * scale)] for exact in (False, True))
    assert quick.max() == pytest.approx(true.max(), abs=0.01)
    assert np.abs(quick - true).sum(axis=0).max() < 2


@pytest.mark.parametrize("marker", ["circle", "diamond", "up"])
@pytest.mark.parametrize(("count", "pixels"), [(12, 0.15), (60, 0.55)])
def test_stamped_dots_lie_where_drawn_ones_do(scale, marker, count, pixels):
    places = np.column_stack(np.divmod(np.arange(count), 5)) * 30 + 20
    points = places + np.random.default_rng(0).random((count, 2))
    dots = Dots(points.tobytes(), marker, 7.0, GREY, BLACK, 2.0)
    quick, true = (ink(dots, scale, exact) for exact in (False, True))
    assert quick.sum() == pytest.approx(true.sum(), rel=0.01)
    for x, y in places:
        around = np.s_[
            round((y - 14) * scale) : round((y + 14) * scale), round((x - 14) * scale) : round((x + 14) * scale)
        ]
        assert center_of_mass(quick[around]) == pytest.approx(center_of_mass(true[around]), abs=pixels)
