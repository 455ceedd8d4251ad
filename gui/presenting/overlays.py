"""What can cover the stage: a blank screen, the spotlight and the list of keys."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QColor, QCursor, QHideEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gui.plot.fonts import Font, text_width
from gui.plot.shapes import Surface, Text
from gui.theme import Hue, Theme


class _Overlay(QWidget):
    def toggle(self) -> None:
        self.setVisible(self.isHidden())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()


class Blank(_Overlay):
    def __init__(self, stage: QWidget) -> None:
        super().__init__(stage)
        self.setCursor(Qt.CursorShape.BlankCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)


class Spotlight(_Overlay):
    """Dims all but a disc around the pointer. Clicks and drags pass through it."""

    def __init__(self, stage: QWidget) -> None:
        super().__init__(stage)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._disc = QRect()
        self._timer = QTimer(self, interval=16)
        self._timer.timeout.connect(self._follow)

    def _follow(self) -> None:
        reach = QPoint(1, 1) * (self.height() // 7)
        centre = self.mapFromGlobal(QCursor.pos())
        if (disc := QRect(centre - reach, centre + reach)) != self._disc:
            self.update(disc.united(self._disc).adjusted(-2, -2, 2, 2))
            self._disc = disc

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        shade = QPainterPath()
        shade.addRect(self.rect())
        shade.addEllipse(self._disc)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(shade, QColor(0, 0, 0, 130))


class KeyList(_Overlay):
    theme = Theme()
    rows: Sequence[tuple[str, str]] = ()

    def paintEvent(self, event: QPaintEvent) -> None:
        em = self.theme.em
        bold, regular, step = Font(em, True), Font(em), min(1.7 * em, self.height() / (len(self.rows) + 1))
        keys = max(text_width(key, bold) for key, _ in self.rows)
        width = keys + em + max(text_width(words, regular) for _, words in self.rows)
        middle, top = (self.width() - width) / 2 + keys, (self.height() - step * len(self.rows)) / 2 + em
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self.theme.css(Hue.PAPER)))
            for number, (key, words) in enumerate(self.rows):
                y = round(top + number * step)
                Text(middle - text_width(key, bold), y, key, bold, self.theme.solid(Hue.BLUE)).paint(Surface(painter))
                Text(middle + em, y, words, regular, self.theme.solid(Hue.TEXT)).paint(Surface(painter))
