"""Presenting keys, which work whatever has the focus."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QWidget

Key = Qt.Key

_CLICKER = (Key.Key_PageDown, Key.Key_PageUp, Key.Key_F5)
_BLANKING = (Key.Key_B, Key.Key_Period)
_SECOND_CHOICE = (Key.Key_Escape, Key.Key_Left, Key.Key_Right, Key.Key_Space, Key.Key_Home, Key.Key_End)
"""These reach the presentation only if the control with the focus has no use for them."""


class Binding(NamedTuple):
    """One with no `words` is left out of the list of keys. One with no `keys` is only a line in it."""

    keys: tuple[Key, ...] = ()
    act: Callable[[], object] = lambda: None
    shown: str = ""
    words: str = ""
    control: bool = False


class KeyRouter(QObject):
    """Watches the widget that has the focus. A filter on the whole application would slow every frame."""

    def __init__(self, bindings: Sequence[Binding], parent: QObject) -> None:
        super().__init__(parent)
        self._bindings = bindings
        self._windows: list[QWidget] = []
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def watch(self, window: QWidget) -> None:
        self._windows.append(window)
        window.installEventFilter(self)

    def _follow_focus(self, _: QWidget | None, focused: QWidget | None) -> None:
        if focused is not None:
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        key, control = event.key(), bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        binding = next((each for each in self._bindings if key in each.keys and each.control == control), None)
        if binding is None or not (watched in self._windows or _is_ours(watched, key, control)):
            return False
        if popup := QApplication.activePopupWidget():
            popup.close()
        binding.act()
        return True


def _is_ours(focused: QObject, key: int, control: bool) -> bool:
    if key in _CLICKER:
        return True
    if isinstance(focused, QLineEdit):
        return not focused.isModified() and (control or key in _BLANKING)
    return key in _BLANKING if isinstance(focused, QMenu) else key not in _SECOND_CHOICE
