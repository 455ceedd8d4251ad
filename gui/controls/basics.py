"""Qt's widgets with the habits that Chalkplot needs: plain text, no wheel, and undo left to the scene."""

import html
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QSlider,
    QStyle,
    QToolButton,
    QWidget,
)

from gui.style import set_property

_TICK = (0.23, 0.0), (0.43, 0.2), (0.77, -0.22)


def plain_label(text: str = "", role: str = "") -> QLabel:
    """A label that never takes its text for HTML. Roles: title, quiet, fault, right, wrong, toast."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setProperty("role", role)
    return label


class ShrinkingTitle(QLabel):
    """Plain text that ends in … when there is no room for it all."""

    def __init__(self, text: str) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setMinimumWidth(1)
        self.setProperty("role", "title")

    @property
    def shown(self) -> str:
        return self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, self.shown)


def menu_text(text: str) -> str:
    """For menus, tabs and buttons, which swallow a lone &."""
    return text.replace("&", "&&")


def describe(widget: QWidget, key: str, name: str, help: str = "") -> None:
    widget.setObjectName(key)
    widget.setAccessibleName(name)
    if help:
        widget.setAccessibleDescription(help)
        widget.setToolTip(f"<qt>{html.escape(help)}</qt>")


def tool_button(text: str, key: str, name: str = "", help: str = "") -> QToolButton:
    button = QToolButton()
    button.setText(text)
    describe(button, key, name or text, help)
    return button


def push_button(text: str, key: str, act: Callable[[], object], help: str = "") -> QPushButton:
    button = QPushButton(text)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    describe(button, key, text, help)
    button.clicked.connect(lambda: act())
    return button


def row(owner: QWidget, *widgets: QWidget, spacing: int = 6) -> QHBoxLayout:
    layout = QHBoxLayout(owner)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for widget in widgets:
        layout.addWidget(widget)
    return layout


def surface(widget: QWidget, kind: str) -> None:
    """Give a plain widget the colour of the paper, the chrome or an edge."""
    widget.setProperty("surface", kind)
    widget.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)


class Slider(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A press on the groove brings the knob there, ready to drag."""
        knob = self.minimumSizeHint().height() - 4
        span, x = self.width() - knob, round(event.position().x() - knob / 2)
        off_knob = abs(x - QStyle.sliderPositionFromValue(0, self.maximum(), self.value(), span)) > knob / 2
        if event.button() == Qt.MouseButton.LeftButton and off_knob:
            self.setSliderDown(True)
            self.setSliderPosition(QStyle.sliderValueFromPosition(0, self.maximum(), x, span))
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.setSliderDown(False)


class Dropdown(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        # A style sheet can only take the arrow from an image file.
        unit = self.fontMetrics().height() / 5
        x, y = self.width() - 3.2 * unit, self.height() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self.palette().text(), unit / 2.2))
            painter.drawPolyline([QPointF(x + side * unit, y + (0.5 - abs(side)) * unit) for side in (-1, 0, 1)])


class CheckBox(QCheckBox):
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isChecked():
            side, middle = self.font().pixelSize() + 2, self.height() / 2
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(self.palette().windowText(), side / 8))
                painter.drawPolyline([QPointF(side * x, middle + side * y) for x, y in _TICK])


class EntryBox(QLineEdit):
    """Shows a value from the scene until the user types. Escape goes back to that value."""

    def __init__(self) -> None:
        super().__init__()
        self.setMaxLength(20_000_000)
        self.value_text = ""

    def show_value(self, text: str) -> None:
        changed, self.value_text = text != self.value_text, text
        if changed or not self.isModified():
            self.revert()

    def revert(self) -> None:
        if self.text() != self.value_text:
            self.setText(self.value_text)
            self.setCursorPosition(0)
        self.setModified(False)
        self.mark_refused(False)

    def mark_refused(self, refused: bool) -> None:
        if refused or self.property("refused"):
            set_property(self, "refused", refused)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and not self.isModified():
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            self.revert()
        else:
            super().keyPressEvent(event)
