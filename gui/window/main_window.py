"""The main window."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QSizePolicy, QToolButton, QWidget

from core.panels import PANELS
from gui.controls import Control
from gui.controls.basics import plain_label, tool_button
from gui.controls.menus import on_demand
from gui.controls.widgets import widget_for
from gui.jobs import in_turns
from gui.lessons.session import Session
from gui.panel_widget import PanelWidget
from gui.preferences import Preferences
from gui.store import Store
from gui.style import dress, set_property
from gui.theme import Theme
from gui.window import menus
from gui.window.arrangement import Arrangement
from gui.window.dock import PanelDock
from gui.window.files import Files
from gui.window.lesson_menu import fill_lessons
from gui.window.teaching import Teaching

_FIRST_IDLE_MS, _IDLE_BUILD_MS, _TURN_MS = 450, 150, 10
_ALL_CLOSED = "Every panel is closed. The View menu brings them back."


class MainWindow(QMainWindow):
    def __init__(self, home: Path) -> None:
        super().__init__()
        self.store, self.preferences = Store(self), Preferences(home, self)
        self._dressed: Theme | None = None
        self._dress()
        self.session = Session(self.store, self.preferences, self)
        self.files = Files(self, self.session)
        self.docks = {name: PanelDock(name, self.store, self.preferences) for name in PANELS}
        self.arrangement = Arrangement(self, list(self.docks.values()))
        self._current = next(iter(self.docks.values()))
        self.teaching = Teaching(self)
        self.setAcceptDrops(True)
        self._build_status_bar()
        menus.build(self)
        for dock in self.docks.values():
            dock.setParent(self)
            dock.maximise_toggled.connect(self.arrangement.toggle_maximised)
            dock.built.connect(self._adopt_panel)
            dock.visibilityChanged.connect(self._docks_moved)
            dock.topLevelChanged.connect(self._docks_moved)
            dock.dockLocationChanged.connect(self._docks_moved)
        self._restore_layout()
        self.store.wanted.connect(self.show_panel)
        self.store.changed.connect(self._show_unit)
        self.files.changed.connect(self._show_title)
        self.files.featured.connect(partial(self.show_panel, focus=True))
        self.preferences.look_changed.connect(self._restyle)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)
        self._show_title()
        self._show_unit()
        if not self.preferences.settings.places:
            self.tell("Drag any ringed point or bar. New to the subject? Start with Lessons, at the right of this bar.")
        in_turns(self, self._readying_panels(_FIRST_IDLE_MS, _IDLE_BUILD_MS))

    def _build_status_bar(self) -> None:
        self.message = plain_label(role="quiet")
        self.message.setObjectName("message")
        self.message.setIndent(6)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._unit = widget_for("display", Control("unit"), self.store)
        bar = self.statusBar()
        bar.setSizeGripEnabled(False)
        bar.addWidget(self.message, 1)
        bar.addPermanentWidget(self.files.progress)
        lessons = tool_button("Lessons ▾", "lessons", "Lessons")
        lessons.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        lessons.setMenu(on_demand(QMenu(lessons), partial(fill_lessons, self)))
        bar.addPermanentWidget(lessons)
        bar.addPermanentWidget(self._unit)
        self.files.progress.hide()
        self.store.told.connect(self.tell)
        self.store.refused.connect(self.complain)
        self.store.changed.connect(partial(self.tell, ""))

    def tell(self, text: str) -> None:
        self._show_message(text, "quiet")

    def complain(self, text: str) -> None:
        self._show_message(text[:600], "fault")

    def _show_message(self, text: str, role: str) -> None:
        """On one line where it fits, so that the panels rarely move."""
        message = self.message
        if text != message.text():
            set_property(message, "role", role)
            message.setText(text)
            lines = 1 + message.fontMetrics().horizontalAdvance(text) // max(self.width() - 300, 200)
            message.setWordWrap(lines > 1)
            message.setFixedHeight(min(lines, 4) * message.fontMetrics().height() + 6)

    def _show_unit(self) -> None:
        self._unit.show_state(self.store.scene.display)

    def _show_title(self) -> None:
        name = self.files.path.name if self.files.path else "Untitled"
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Chalkplot")
        self.setWindowModified(self.files.modified)

    def _restyle(self) -> None:
        if self.preferences.desk_look.theme != self._dressed:
            in_turns(self, self._restyling())

    def _restyling(self) -> Iterator[int]:
        """The figures change first, then the widgets in sight, and last the panels that are not."""
        yield _TURN_MS
        for dock in self.docks.values():
            dock.set_aside()
        yield _TURN_MS
        self._dress()
        yield from self._readying_panels(_IDLE_BUILD_MS, _TURN_MS)

    def _dress(self) -> None:
        if (theme := self.preferences.desk_look.theme) != self._dressed:
            self._dressed = theme
            dress(self, theme)

    def _restore_layout(self) -> None:
        settings = self.preferences.settings
        if not self.restoreGeometry(QByteArray.fromHex(settings.geometry.encode())):
            self.setGeometry(self.screen().availableGeometry())
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.reset_layout()
        if settings.layout and not self.arrangement.restore(settings.layout):
            self.reset_layout()
        self.teaching.reader.hide()
        self.teaching.editor.hide()

    def reset_layout(self) -> None:
        if self.session.script:
            self.teaching.arrange(afresh=True)
        else:
            self.arrangement.reset(self.preferences.desk_look.theme.em)

    def _docks_moved(self) -> None:
        QTimer.singleShot(0, self, self._describe_layout)

    def _describe_layout(self) -> None:
        if self.isVisible() and all(dock.isHidden() for dock in self.docks.values()):
            self.tell(_ALL_CLOSED)
        elif self.message.text() == _ALL_CLOSED:
            self.tell("")
        for dock in self.docks.values():
            dock.show_title(all(other.isHidden() for other in self.tabifiedDockWidgets(dock)))

    def _adopt_panel(self, panel: PanelWidget) -> None:
        panel.find_file.connect(self.files.find_moved)

    def _readying_panels(self, first_ms: int, between_ms: int) -> Iterator[int]:
        """One at a time after the frame, so that neither it nor a later tab change waits."""
        yield first_ms
        for dock in self.docks.values():
            if not dock.is_ready:
                dock.panel.controls.refresh()
                yield between_ms

    def _follow_focus(self, _: QWidget | None, focused: QWidget | None) -> None:
        for dock in self.docks.values():
            if focused is not None and dock.isAncestorOf(focused):
                self._current = dock

    @property
    def current_dock(self) -> PanelDock:
        """The panel that menu commands apply to: the last one used, if it is still in sight."""
        return next((dock for dock in (self._current, *self.docks.values()) if dock.in_sight), self._current)

    def show_panel(self, name: str, focus: bool = False) -> None:
        dock = self._current = self.docks[name]
        if self.teaching.presenter:
            return
        if dock.isHidden():
            self.arrangement.leave_maximised()
        dock.show()
        dock.raise_()
        if focus:
            dock.panel.setFocus()

    def paste(self) -> None:
        content = QGuiApplication.clipboard().mimeData()
        if content and (paths := [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]):
            self.files.open(paths)
        else:
            self.current_dock.panel.paste(content.text() if content else "")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.open([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        self.files.finish_saving()
        if not (self.files.recovery.keep_now() or self.files.may_lose()):
            event.ignore()
            return
        self.teaching.stop_presenting()
        self.files.remember_place()
        self.files.recovery.release()
        self.preferences.set(geometry=bytes(self.saveGeometry().data()).hex(), layout=self.arrangement.saved())
        event.accept()
