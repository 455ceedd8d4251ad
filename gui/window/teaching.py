"""The window's part in a lesson: its two docks, the panels shown, resuming, and presenting."""

import time
from collections.abc import Callable

from PySide6.QtCore import QByteArray, QObject, Qt, QTimer
from PySide6.QtWidgets import QDialog, QDockWidget, QWidget
from shiboken6 import isValid

from core.errors import InputError
from gui.controls.basics import ShrinkingTitle, row, surface, tool_button
from gui.panels import view_of
lazy from gui.lessons.editor import LessonEditor
lazy from gui.lessons.reader import LessonReader
lazy from gui.presenting.presenter import Presenter
lazy from gui.window.main_window import MainWindow

_SIDE_EMS = 25


class SideDock(QDockWidget):
    """Built when it is first shown, which keeps lessons off the start-up path."""

    def __init__(self, window: MainWindow, key: str, title: str, build: Callable[[], QWidget]) -> None:
        super().__init__(title, window)
        self.setObjectName(key)
        self._build = build
        self.title, bar = ShrinkingTitle(title), QWidget()
        self.buttons = row(bar, spacing=0)
        self.buttons.addWidget(self.title, 1)
        self.buttons.setContentsMargins(12, 4, 4, 0)
        surface(bar, "paper" if key == "lesson" else "chrome")
        self.setTitleBarWidget(bar)
        self.hide()

    def add_button(self, words: str, act: Callable[[], object], tip: str = "") -> None:
        button = tool_button(words, f"{self.objectName()}.{words.lower()}", help=tip)
        button.clicked.connect(lambda: act())
        self.buttons.addWidget(button)

    def appear(self) -> None:
        if self.widget() is None:
            self.setWidget(self._build())
        self.show()


class Teaching(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self.presenter: Presenter | None = None
        self._began: float | None = None
        self._geometry = QByteArray()
        self._floating: list[QWidget] = []
        self._arranged: tuple[str, ...] = ()
        self.reader = SideDock(window, "lesson", "Lesson", self._build_reader)
        self.reader.add_button("Present", self.present, "Full screen (F5)")
        self.reader.add_button("Edit", self.toggle_editor, "Change this lesson (Ctrl+E)")
        self.reader.add_button("Close", window.files.new, "Leave the lesson. It will resume here")
        self.editor = SideDock(window, "editor", "Lesson editor", self._build_editor)
        self.editor.add_button("Done", self.toggle_editor)
        self._remembering = QTimer(self, singleShot=True, interval=500)
        self._remembering.timeout.connect(window.files.remember_place)
        self._session.moved.connect(self._follow)
        self._session.edited.connect(self._show_title)

    def _build_reader(self) -> QWidget:
        return LessonReader(self._session)

    def _build_editor(self) -> QWidget:
        return LessonEditor(self._session, self.capture, self._in_sight)

    def _show_title(self) -> None:
        self.reader.title.setText(self._session.edits.current.title or "Lesson")

    def _follow(self) -> None:
        self._remembering.start()
        if not self.presenter:
            self.arrange()

    def arrange(self, afresh: bool = False) -> None:
        """Show the step's panels and controls or, once the lesson is gone, the user's own layout."""
        window, session = self._window, self._session
        panels, arrangement = session.panels, window.arrangement
        in_sight = tuple(name for name, dock in window.docks.items() if not dock.isHidden())
        if panels and (afresh or panels != self._arranged or not set(panels) <= set(in_sight)):
            beginning = arrangement.follow_lesson([window.docks[name] for name in panels])
            if beginning or afresh:
                self._place(self.reader, Qt.DockWidgetArea.LeftDockWidgetArea)
                if not self.editor.isHidden():
                    self._place(self.editor, Qt.DockWidgetArea.RightDockWidgetArea)
            self._set_widths()
            window.show_panel(panels[0])
        elif not panels and self._arranged:
            editing = not self.editor.isHidden()
            arrangement.leave_lesson()
            self.reader.hide()
            self.editor.setVisible(editing and session.edits.can_undo)
        self._arranged = panels
        for name, dock in window.docks.items():
            if dock.is_built or name in panels:
                chosen = session.script.step.controls if session.script and name in panels else None
                dock.panel.controls.show_only(chosen, more=True)
        self._show_title()

    def _place(self, dock: SideDock, area: Qt.DockWidgetArea) -> None:
        self._window.arrangement.put(dock, area)
        dock.appear()

    def _set_widths(self) -> None:
        window = self._window
        sides = [dock for dock in (self.reader, self.editor) if not dock.isHidden()]
        panels = [window.docks[name] for name in self._session.panels]
        em = window.preferences.desk_look.theme.em
        side = min(max(_SIDE_EMS * em, window.width() // 5), window.width() // (len(sides) + 2))
        widths = [side] * len(sides) + [(window.width() - side * len(sides)) // max(len(panels), 1)] * len(panels)
        window.resizeDocks([*sides, *panels], widths, Qt.Orientation.Horizontal)

    def toggle_editor(self) -> None:
        if self.editor.isHidden():
            self._place(self.editor, Qt.DockWidgetArea.RightDockWidgetArea)
        else:
            self.editor.hide()
        self._set_widths()

    def _in_sight(self) -> list[str]:
        """The panels for a new step: with no lesson yet, only the one in use."""
        window = self._window
        shown = [name for name, dock in window.docks.items() if dock.in_sight] if self._session.script else []
        ordered = [name for name in self._session.panels if name in shown]
        return list(dict.fromkeys((*ordered, *shown))) or [window.current_dock.name]

    def capture(self) -> None:
        session, panels = self._session, self._in_sight()
        controls = [*view_of(name).main_controls(name, session.store.scene[name]) for name in panels]
        if session.script and tuple(panels) == session.panels:
            controls = list(session.script.step.controls)
        if self.attempt(lambda: session.capture(panels, controls)) and self.editor.isHidden():
            self.toggle_editor()

    def attempt(self, act: Callable[[], object]) -> bool:
        try:
            act()
        except InputError as error:
            self._session.store.refused.emit(str(error))
            return False
        return True

    def present(self) -> None:
        if self.presenter:
            return
        window, self._began = self._window, self._began or time.monotonic()
        self.presenter = Presenter(self._session, lambda name: window.docks[name].panel, self._began, window)
        self.presenter.ended.connect(self.stop_presenting, Qt.ConnectionType.QueuedConnection)
        self.presenter.start(window.current_dock.name)
        self._geometry = window.saveGeometry()
        # As windows of their own, these could stay over the presentation, with the notes in them.
        loose: list[QWidget] = [*window.findChildren(QDockWidget), *window.findChildren(QDialog)]
        self._floating = [widget for widget in loose if widget.isWindow() and widget.isVisible()]
        for top in (*self._floating, window):
            top.hide()
        if window.message.property("role") == "fault":
            self.presenter.say(window.message.text())

    def stop_presenting(self) -> None:
        if not (presenter := self.presenter):
            return
        window, last, self.presenter = self._window, presenter.stage.shown[0], None
        window.restoreGeometry(self._geometry)
        for top in filter(isValid, (window, *self._floating)):
            top.show()
        for name in presenter.finish():
            window.docks[name].take_back()
        self.arrange(afresh=self._session.script is not None and self.reader.isHidden())
        if not self._session.script:
            window.show_panel(last)
        window.current_dock.activateWindow()
