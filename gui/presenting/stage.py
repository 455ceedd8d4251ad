"""What the class sees: the step's words, its panels and nothing else."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from core.lessons.lesson import Stage
from core.panels import PANELS
from gui.controls.basics import plain_label, surface
from gui.lessons.page import PageView, set_page
from gui.lessons.session import Session
from gui.panel_widget import PanelWidget
from gui.plot.box import Box
from gui.presenting.overlays import Blank, KeyList, Spotlight
from gui.style import dress
from gui.theme import Theme

_WIDE = 1.5
"""From this ratio of width to height, one panel has the words beside it rather than above."""
_MESSAGE_MS = 5000


class StageWindow(QWidget):
    """The panels are the window's own, lent by `panel_named`, so nothing is lost on the way in or out."""

    dismissed = Signal()

    def __init__(self, session: Session, panel_named: Callable[[str], PanelWidget]) -> None:
        super().__init__()
        self.setObjectName("stage")
        self.setWindowTitle("Chalkplot presentation")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        surface(self, "paper")
        self._session, self._panel_named = session, panel_named
        self.theme = Theme()
        self.panels: dict[str, PanelWidget] = {}
        self.shown: tuple[str, ...] = ()
        self.all_controls = self.pen_down = False
        self.text, self._counter = PageView("stage.text", fits=True), plain_label(role="quiet")
        self.message = plain_label(role="toast")
        self.message.setWordWrap(True)
        self.message.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.spotlight, self.key_list, self.blank = Spotlight(self), KeyList(self), Blank(self)
        self._backing = QWidget(self)
        surface(self._backing, "chrome")
        for widget in (self.text, self._counter, self.message):
            widget.setParent(self)
        for cover in (self.message, self.spotlight, self.key_list, self.blank):
            cover.hide()
        self._message_timer = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._message_timer.timeout.connect(self.message.hide)
        self._words_timer = QTimer(self, singleShot=True, interval=0)
        self._words_timer.timeout.connect(self._show_words)
        session.store.changed.connect(self._words_timer.start)

    def borrow(self, name: str) -> PanelWidget:
        if name not in self.panels:
            panel = self.panels[name] = self._panel_named(name)
            panel.set_active(False)
            panel.setParent(self)
            panel.ensurePolished()
            panel.lower()
        return self.panels[name]

    def show_panels(self, names: Sequence[str]) -> None:
        self.shown = tuple(names)
        self.arrange()

    def arrange(self) -> None:
        """Lay everything out for the session's place."""
        if (theme := Theme.projector(self.height())) != self.theme:
            self.theme = theme
            dress(self, theme)
            self._session.preferences.project(theme)
        script = self._session.script
        room = self._place_words(Box(0, 0, self.width(), self.height()))
        for name, panel in self.panels.items():
            if name not in self.shown:
                panel.set_active(False)
                panel.hide()
        for name, box in zip(self.shown, room.columns(*[1] * len(self.shown)) if self.shown else (), strict=True):
            panel = self.borrow(name)
            scripted = script and name in self._session.panels and not self.all_controls
            panel.controls.show_only(script.step.controls if script and scripted else None)
            panel.canvas.pen_down = self.pen_down
            panel.setGeometry(box.pixels())
            panel.show()
            panel.set_active(True)
        for overlay in (self.spotlight, self.key_list, self.blank):
            overlay.setGeometry(self.rect())
            overlay.raise_()
        self.key_list.theme = theme
        self._show_words()

    def _spacing(self) -> float:
        return 0.75 if self.text.height() > self.text.width() else 0.3

    def _place_words(self, screen: Box) -> Box:
        """Returns the room left for the panels, which is the same at every stage of a step."""
        session, em = self._session, self.theme.em
        for widget in (self._backing, self.text, self._counter):
            widget.setVisible(session.script is not None)
        if not (script := session.script):
            return screen
        self._counter.setText(f"{session.place.step + 1} / {len(session.lesson.steps)}")
        self._counter.adjustSize()
        margin, counter = round(0.7 * em), self._counter.size()
        if screen.width >= _WIDE * screen.height and len(self.shown) == 1:
            backing, room = screen.cut_left(0.3 * screen.width)
            words = Box(1.4 * margin, margin, backing.right - margin, screen.bottom - counter.height() - margin)
            self._counter.move(round(words.left), round(words.bottom + margin / 3))
        else:
            width = screen.width - 2 * margin
            pages = (set_page(script.passages(stage), width - 2, self.theme, em, 0.3) for stage in script.scenes)
            height = min(max(page.height for page in pages) + 2, 0.5 * screen.height)
            words = Box(margin, margin // 2, margin + width, margin // 2 + height)
            backing, room = screen.cut_top(words.bottom + margin // 3)
            self._counter.move(round(words.right) - counter.width(), round(words.top + 0.2 * em))
            title = set_page([script.title], width, self.theme, em).shapes
            self._counter.setVisible(
                all(shape.bounds().right < width - counter.width() for shape in title) and bool(title)
            )
        self._backing.setGeometry(backing.pixels())
        self.text.setGeometry(words.pixels())
        return room

    def _show_words(self) -> None:
        session = self._session
        if session.script and self.isVisible():
            live = session.store.scene
            roomy = self.text.height() > self.text.width() and session.place.stage is not Stage.REVEAL
            passages = session.script.passages(session.place.stage, live, roomy)
            self.text.show_passages(passages, self.theme, self._spacing())

    def step_panel(self, by: int) -> None:
        """With no lesson, the clicker goes from panel to panel."""
        names = list(PANELS)
        self.show_panels([names[min(max(names.index(self.shown[0]) + by, 0), len(names) - 1)]])

    def say(self, words: str) -> None:
        """A few words that fade: the projector never shows a dialog."""
        self.message.setText(words[:300])
        self.message.setVisible(bool(words))
        width = min(self.message.fontMetrics().horizontalAdvance(words[:300]) + 2 * self.theme.em, self.width())
        self.message.resize(width, self.message.heightForWidth(width))
        self.message.move((self.width() - width) // 2, self.height() - self.message.height())
        self.message.stackUnder(self.spotlight)
        self._message_timer.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.shown:
            self.arrange()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        self.dismissed.emit()
