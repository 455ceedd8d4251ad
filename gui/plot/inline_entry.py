"""A box for typing an exact value, opened over the thing that it sets."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from core.errors import InputError
from gui.plot.targets import Entry


class InlineEntry(QLineEdit):
    entered = Signal(object)
    refused = Signal(str)

    def __init__(self, canvas: QWidget, entry: Entry, name: str, centre: tuple[float, float], em: int) -> None:
        super().__init__(entry.text, canvas)
        self._entry, self._canvas, self._done = entry, canvas, False
        self.setAccessibleName(name)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.resize(8 * em, self.sizeHint().height())
        left = min(max(round(centre[0]) - self.width() // 2, 0), canvas.width() - self.width())
        top = min(max(round(centre[1]) - self.height() // 2, 0), canvas.height() - self.height())
        self.move(left, top)
        self.selectAll()
        self.show()
        self.setFocus()

    def _accept(self) -> bool:
        try:
            patch = self._entry.accept(self.text()) if self.text() != self._entry.text else None
        except InputError as error:
            self.refused.emit(f"{self.accessibleName()}: {error}")
            return False
        if patch:
            self.entered.emit(patch)
        return True

    def _dismiss(self) -> None:
        self._done = True
        if self.hasFocus():
            self._canvas.setFocus()
        self.hide()
        self.deleteLater()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
            event.accept()
        elif event.key() == Qt.Key.Key_Escape or self._accept():
            self._dismiss()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if not self._done and event.reason() != Qt.FocusReason.PopupFocusReason:
            self._done = True
            self._accept()
            self._dismiss()
