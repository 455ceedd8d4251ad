"""A sheet as PNG, SVG or PDF. Each paints the very shapes that the screen does."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter
lazy from PySide6.QtSvg import QSvgGenerator

from gui.plot.shapes import Surface
from gui.plot.sheet import Sheet
from gui.theme import Hue

SUFFIXES = (".png", ".svg", ".pdf")
_DPI = 96


def paint_sheet(painter: QPainter, sheet: Sheet, outline_text: bool = False) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillRect(QRectF(0, 0, *sheet.size), QColor.fromRgba(sheet.theme.solid(Hue.PAPER)))
    for layer in sheet.layers:
        painter.save()
        painter.setClipRect(layer.box.rect())
        for shape in layer.shapes:
            shape.paint(Surface(painter, exact=True, outline_text=outline_text))
        painter.restore()


def as_image(sheet: Sheet, scale: float = 1.0) -> QImage:
    image = QImage(QSize(*sheet.size) * scale, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        paint_sheet(painter, sheet)
    return image


@contextmanager
def pdf_pages(buffer: QBuffer, size: tuple[int, int], title: str = "") -> Iterator[tuple[QPdfWriter, QPainter]]:
    """A PDF whose pages are `size` pixels at 96 to the inch."""
    writer = QPdfWriter(buffer)
    writer.setResolution(_DPI)
    writer.setTitle(title)
    writer.setCreator("Chalkplot")
    points = QSizeF(*size) * (72 / _DPI)
    writer.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        yield writer, painter


def memory_file() -> QBuffer:
    """Exports are made in memory, since Qt only logs a file that it cannot write."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


def encoded(sheet: Sheet, suffix: str, png_scale: float = 1.0) -> bytes:
    buffer = memory_file()
    if suffix == ".png":
        as_image(sheet, png_scale).save(buffer, "PNG")  # type: ignore[call-overload]
    elif suffix == ".pdf":
        with pdf_pages(buffer, sheet.size) as (_, painter):
            paint_sheet(painter, sheet)
    else:
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default has no clipping
        generator.setOutputDevice(buffer)
        generator.setResolution(_DPI)
        generator.setSize(QSize(*sheet.size))
        generator.setViewBox(QRectF(0, 0, *sheet.size))
        generator.setTitle("Chalkplot figure")
        with QPainter(generator) as painter:
            paint_sheet(painter, sheet, outline_text=True)
    return bytes(buffer.data().data())
