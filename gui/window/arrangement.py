"""Where the docks are: presets, maximising, and remembering the layout."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QByteArray, QEvent, QPointF, Qt
from PySide6.QtGui import QHoverEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QTabWidget

from core.panels import PANELS
from gui.window.dock import PanelDock

PRESETS = {"columns": "Side by side", "grid": "Two above, one below", "tabs": "Tabs"}

_AREA = Qt.DockWidgetArea.TopDockWidgetArea
_LEAST_COLUMN_EMS = 36


class Arrangement:
    def __init__(self, window: QMainWindow, docks: Sequence[PanelDock]) -> None:
        self._window, self._docks = window, docks
        self._before_maximising: QByteArray | None = None
        self._before_lesson: QByteArray | None = None
        window.setDockNestingEnabled(True)
        window.setAnimated(False)
        # The side areas run the whole height, for a lesson's docks.
        window.setCorner(Qt.Corner.TopLeftCorner, Qt.DockWidgetArea.LeftDockWidgetArea)
        window.setCorner(Qt.Corner.TopRightCorner, Qt.DockWidgetArea.RightDockWidgetArea)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)

    def _columns(self) -> list[list[PanelDock]]:
        numbers = sorted({PANELS[dock.name].place[0] for dock in self._docks})
        return [[dock for dock in self._docks if PANELS[dock.name].place[0] == number] for number in numbers]

    def _let_go_of_divider(self) -> None:
        """Before docks move. Qt knows a hovered or held divider by its place, and crashes if that has gone."""
        nowhere, button = QPointF(), Qt.MouseButton
        release = QMouseEvent(
            QEvent.Type.MouseButtonRelease, nowhere, nowhere, button.LeftButton, button.NoButton, Qt.KeyboardModifier(0)
        )
        QApplication.sendEvent(self._window, release)
        QApplication.sendEvent(self._window, QHoverEvent(QEvent.Type.HoverLeave, nowhere, nowhere, nowhere))

    def _take_all_out(self) -> None:
        self._let_go_of_divider()
        self._before_maximising = None
        for dock in self._docks:
            dock.setFloating(False)
            self._window.removeDockWidget(dock)

    def _go_back_to(self, state: QByteArray) -> bool:
        self._let_go_of_divider()
        return self._window.restoreState(state)

    def put(self, dock: QDockWidget, area: Qt.DockWidgetArea) -> None:
        self._let_go_of_divider()
        dock.setFloating(False)
        self._window.addDockWidget(area, dock, Qt.Orientation.Horizontal)

    def reset(self, em: int) -> None:
        fits = self._window.width() >= len(self._columns()) * _LEAST_COLUMN_EMS * em
        self.use("columns" if fits else "tabs")

    def use(self, preset: str) -> None:
        window, groups = self._window, [list(self._docks)] if preset == "tabs" else self._columns()
        self._take_all_out()
        across = [group[0] for group in groups]
        window.addDockWidget(_AREA, across[0])
        below = across.pop() if preset == "grid" and len(across) > 1 else None
        if below:
            window.splitDockWidget(across[0], below, Qt.Orientation.Vertical)
        for left, right in pairwise(across):
            window.splitDockWidget(left, right, Qt.Orientation.Horizontal)
        for group in groups:
            for first, second in pairwise(group):
                window.tabifyDockWidget(first, second)
        for dock in self._docks:
            dock.show()
        for group in groups:
            group[0].raise_()
        window.resizeDocks(across, [window.width()] * len(across), Qt.Orientation.Horizontal)
        if below:
            window.resizeDocks([across[0], below], [window.height()] * 2, Qt.Orientation.Vertical)

    def follow_lesson(self, shown: Sequence[PanelDock]) -> bool:
        """Only `shown`, side by side. True at the start of a lesson, when the user's layout is put by."""
        window, beginning = self._window, self._before_lesson is None
        if beginning:
            self._before_lesson = self._before_maximising or window.saveState()
        self._take_all_out()
        for dock in shown:
            window.addDockWidget(_AREA, dock, Qt.Orientation.Horizontal)
        for dock in self._docks:
            if dock not in shown:
                window.tabifyDockWidget(shown[-1], dock)
            dock.setVisible(dock in shown)
        return beginning

    def leave_lesson(self) -> None:
        state, self._before_lesson, self._before_maximising = self._before_lesson, None, None
        if state is not None:
            self._go_back_to(state)

    def toggle_maximised(self, chosen: PanelDock) -> None:
        if chosen.isFloating():
            chosen.setWindowState(chosen.windowState() ^ Qt.WindowState.WindowMaximized)
        elif not self.leave_maximised():
            self._before_maximising = self._window.saveState()
            for dock in self._docks:
                dock.setVisible(dock is chosen)

    def leave_maximised(self) -> bool:
        state, self._before_maximising = self._before_maximising, None
        return state is not None and self._go_back_to(state)

    def saved(self) -> str:
        return bytes((self._before_lesson or self._before_maximising or self._window.saveState()).data()).hex()

    def restore(self, saved: str) -> bool:
        """False if the layout is damaged, or would leave the window empty."""
        restored = self._go_back_to(QByteArray.fromHex(saved.encode()))
        return restored and not all(dock.isHidden() for dock in self._docks)
