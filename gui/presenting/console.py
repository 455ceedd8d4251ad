"""The lecturer's own screen: notes, the answer, the next step and a clock."""

import time

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from core.lessons.lesson import Stage
from core.lessons.script import Passage, Role, Script
from core.state.scene import Scene, unprepared
from gui.controls.basics import plain_label, surface
from gui.lessons.page import PageView
from gui.lessons.session import Session
from gui.panels import figure_of
from gui.plot.compose import Look, compose
from gui.plot.export import paint_sheet
from gui.style import dress
from gui.theme import Theme


class _Preview(QWidget):
    content: tuple[str, Scene, Look] | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.content and not unprepared(self.content[1], self.content[0]):
            panel, scene, look = self.content
            sheet = compose(figure_of(panel), scene, (self.width(), self.height()), look)
            with QPainter(self) as painter:
                paint_sheet(painter, sheet)


class Console(QWidget):
    dismissed = Signal()

    def __init__(self, session: Session, began: float) -> None:
        super().__init__()
        self.setObjectName("console")
        self.setWindowTitle("Chalkplot notes")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        surface(self, "paper")
        self._session, self._began, self._theme = session, began, Theme()
        self.notes, self.next = PageView("console.notes", fits=True), PageView("console.next", fits=True)
        self.clock, self._place, self.message = plain_label(role="title"), plain_label(role="quiet"), plain_label()
        self.message.setWordWrap(True)
        self._preview = _Preview()
        grid = QGridLayout(self)
        grid.setContentsMargins(36, 24, 36, 24)
        grid.setHorizontalSpacing(48)
        grid.addWidget(self._place, 0, 0)
        grid.addWidget(self.clock, 0, 1, Qt.AlignmentFlag.AlignRight)
        grid.addWidget(self.notes, 1, 0, 2, 1)
        grid.addWidget(self.next, 1, 1)
        grid.addWidget(self._preview, 2, 1)
        grid.addWidget(self.message, 3, 0, 1, 2)
        for line, stretch in ((0, 1), (1, 1)):
            grid.setColumnStretch(line, stretch)
        for line, stretch in ((1, 2), (2, 3)):
            grid.setRowStretch(line, stretch)
        ticker = QTimer(self, interval=1000)
        ticker.timeout.connect(self._show_time)
        ticker.start()
        # After the projector's frame, which matters more.
        self._later = QTimer(self, singleShot=True, interval=60)
        self._later.timeout.connect(self.show_place)
        session.moved.connect(self._later.start)
        self._show_time()

    def _show_time(self) -> None:
        minutes, seconds = divmod(int(time.monotonic() - self._began), 60)
        self.clock.setText(f"{minutes}:{seconds:02} so far     {time.strftime('%H:%M')}")

    def show_place(self) -> None:
        session, theme = self._session, self._theme
        script, following = session.script, session.beside(1)
        self._preview.content = None
        self._preview.update()
        if not script:
            self._place.setText("No lesson is open. PageDown reveals, then shows the next panel. ? lists the keys.")
            self.notes.show_passages([], theme)
            self.next.show_passages([], theme)
            return
        lesson, index = session.lesson, session.place.step
        action = following.stage.value if following else "The end"
        self._place.setText(f"Step {index + 1} of {len(lesson.steps)}     PageDown: {action}")
        asked = [part for part in script.passages(Stage.START) if part.role in (Role.QUESTION, Role.CLAIM)]
        notes = [Passage(Role.TEXT, "Notes", script.step.notes, script.final)] if script.step.notes else []
        self.notes.show_passages([script.title, *notes, *asked, *script.solution()], theme, 0.9)
        coming = [Passage(Role.ASIDE, "", "This is the last step.", script.start)]
        if index + 1 < len(lesson.steps):
            after = Script(lesson, index + 1, script.notation)
            coming = [Passage(Role.ASIDE, "", "Next step", after.start), *after.passages(Stage.START)]
            look = Look(Theme.desk(theme.name), script.notation)
            self._preview.content = lesson.panels(index + 1)[0], after.start.scene, look
        self.next.show_passages(coming, theme)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._theme = Theme.desk(self._session.preferences.settings.theme, max(self.height() / 600, 1))
        dress(self, self._theme)
        self.show_place()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        self.dismissed.emit()
