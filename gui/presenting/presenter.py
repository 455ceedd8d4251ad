"""One stretch of presenting: which screens show what, and what each key does."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QCursor, QGuiApplication, QScreen
from PySide6.QtWidgets import QMenu, QWidget

from core.errors import InputError
from core.lessons.lesson import Place
from core.lessons.script import Script
from core.panels import PANELS
from core.state.scene import unprepared
from gui.controls.menus import fill_masks
from gui.lessons.page import set_page
from gui.lessons.session import Session
from gui.panel_widget import PanelWidget
from gui.panels import figure_of, maskable
from gui.plot.compose import compose
from gui.presenting.console import Console
from gui.presenting.keys import Binding, Key, KeyRouter
from gui.presenting.stage import StageWindow

_IDLE_MS = 250


class Presenter(QObject):
    ended = Signal()

    def __init__(
        self, session: Session, panel_named: Callable[[str], PanelWidget], began: float, window: QWidget
    ) -> None:
        super().__init__(window)
        self._session, self._store, self._own_screen = session, session.store, window.screen()
        self.stage, self.console = StageWindow(session, panel_named), Console(session, began)
        self._swapped = False
        bindings = self._bindings()
        self.stage.key_list.rows = [(each.shown, each.words) for each in bindings if each.words]
        router = KeyRouter(bindings, self)
        for top in (self.stage, self.console):
            top.setWindowIcon(window.windowIcon())
            top.dismissed.connect(self.ended)
            router.watch(top)
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._idle.timeout.connect(self._look_ahead)
        session.moved.connect(self._show_place)
        self._store.wanted.connect(self._bring_forward)
        self._store.refused.connect(self.say)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self._screens_changed)
        application.screenRemoved.connect(self._screens_changed)

    def _bindings(self) -> list[Binding]:
        session, store, stage = self._session, self._store, self.stage
        digits = [Key(Key.Key_1.value + number) for number in range(len(PANELS))]
        return [
            Binding(
                (Key.Key_PageDown, Key.Key_Right, Key.Key_Space), partial(self._step, 1), "PageDown", "Reveal, or go on"
            ),
            Binding((Key.Key_PageUp, Key.Key_Left), partial(self._step, -1), "PageUp", "Go back"),
            Binding((Key.Key_Home,), partial(self._jump, 0), "Home  End", "First or last step"),
            Binding((Key.Key_End,), partial(self._jump, -1)),
            Binding((Key.Key_B, Key.Key_Period), stage.blank.toggle, "B  .", "Blank the screen"),
            Binding((Key.Key_H,), self._offer_masks, "H", "Hide a curve or a number"),
            Binding((Key.Key_G,), lambda: store.toggle_ghost(stage.shown), "G", "Pin or unpin a ghost"),
            Binding((Key.Key_R,), self._restore, "R", "Return to the step as written"),
            Binding((Key.Key_X,), session.show_counterexample, "X", "Show the counterexample"),
            Binding((Key.Key_P,), self._toggle_pen, "P  E", "Pen, and erase its ink"),
            Binding((Key.Key_E,), lambda: store.do({"view.ink": ()})),
            Binding((Key.Key_S,), stage.spotlight.toggle, "S", "Spotlight"),
            Binding((Key.Key_C,), self._toggle_controls, "C", "All controls"),
            *(Binding((key,), partial(stage.show_panels, [name])) for key, name in zip(digits, PANELS, strict=True)),
            Binding(shown=f"1 to {len(PANELS)}", words="Another panel"),
            Binding(shown="M", words="Mute"),
            Binding((Key.Key_Z,), store.undo, "Ctrl+Z", "Undo", control=True),
            Binding((Key.Key_Y,), store.redo, control=True),
            Binding((Key.Key_W,), self._swap_screens, "W", "Swap the two screens"),
            Binding((Key.Key_Question, Key.Key_F1), stage.key_list.toggle, "?", "These keys"),
            Binding((Key.Key_Escape,), self._escape, "Esc  F5", "Leave, and come back to the same place"),
            Binding((Key.Key_F5,), stage.blank.hide),
        ]

    def start(self, panel: str) -> None:
        self.stage.shown = self._session.panels or (panel,)
        self._take_screens()
        self._idle.start()

    def finish(self) -> Mapping[str, PanelWidget]:
        """Returns the panels that were borrowed, for their docks to take back."""
        for panel in self.stage.panels.values():
            panel.canvas.pen_down = False
        self._store.finish()
        self._session.moved.disconnect(self._show_place)
        self._store.wanted.disconnect(self._bring_forward)
        self._idle.stop()
        self.stage.shown = ()
        for top in (self.stage, self.console, self):
            top.deleteLater()
        self.stage.hide()
        self.console.hide()
        self._session.preferences.project(None)
        return self.stage.panels

    # Screens

    def _screens_changed(self) -> None:
        QTimer.singleShot(0, self, self._take_screens)

    def _swap_screens(self) -> None:
        self._swapped = not self._swapped
        self._take_screens()

    def _take_screens(self) -> None:
        screens = sorted(QGuiApplication.screens(), key=lambda screen: screen is not self._own_screen)
        if not screens:
            return
        own, projector = (screens[-1], screens[0]) if self._swapped else (screens[0], screens[-1])
        # Mirrored screens share a corner, and the notes must not be mirrored.
        if own.geometry().intersects(projector.geometry()):
            self.console.hide()
        else:
            _fill(self.console, own)
        _fill(self.stage, projector)
        self.stage.activateWindow()
        self.stage.setFocus()
        self.stage.arrange()

    def say(self, words: str) -> None:
        if self.console.isVisible():
            self.console.message.setText(words)
        else:
            self.stage.say(words)

    # Moving

    def _show_place(self) -> None:
        self.stage.setFocus()
        self.stage.message.hide()
        self.console.message.clear()
        self.stage.show_panels(self._session.panels or self.stage.shown)
        self._idle.start()

    def _bring_forward(self, name: str) -> None:
        if name not in self.stage.shown:
            self.stage.show_panels([name])

    def _covers_lifted(self) -> bool:
        covers = [cover for cover in (self.stage.blank, self.stage.key_list) if cover.isVisible()]
        for cover in covers:
            cover.hide()
        return bool(covers)

    def _step(self, by: int) -> None:
        if self._covers_lifted():
            return
        moved = self._session.forward() if by > 0 else self._session.back()
        if not moved and not self._session.script:
            self.stage.step_panel(by)

    def _jump(self, index: int) -> None:
        if steps := self._session.lesson.steps:
            self._session.go(Place(index % len(steps)))

    def _restore(self) -> None:
        self._session.restore()
        self.stage.all_controls = False
        self._show_place()

    def _escape(self) -> None:
        if self.stage.key_list.isVisible():
            self.stage.key_list.hide()
        else:
            self.ended.emit()

    def _look_ahead(self) -> None:
        """While the lecturer talks, typeset the next step and fetch its panels, so that it appears at once."""
        session, stage = self._session, self.stage
        index = session.place.step + 1
        if self._store.dragging or index >= len(session.lesson.steps):
            return
        script = Script(session.lesson, index, session.preferences.settings.notation)
        for name in session.lesson.panels(index):
            stage.borrow(name)
            if not unprepared(script.start.scene, name):
                with suppress(InputError):
                    compose(figure_of(name), script.start.scene, (1200, 800), session.preferences.look)
        for each in script.scenes:
            set_page(script.passages(each), stage.width(), stage.theme, stage.theme.em)

    # Tools

    def _toggle_pen(self) -> None:
        self.stage.pen_down = not self.stage.pen_down
        self.stage.arrange()
        self.say("Pen: drag to draw. E erases, P puts it down." if self.stage.pen_down else "")

    def _toggle_controls(self) -> None:
        self.stage.all_controls = not self.stage.all_controls
        self.stage.arrange()

    def _offer_masks(self) -> None:
        menu = QMenu(self.stage)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name in self.stage.shown:
            fill_masks(menu, maskable(name, self._store.scene), self._store)
        inside = self.stage.geometry().contains(QCursor.pos())
        menu.popup(QCursor.pos() if inside else self.stage.geometry().center())
        menu.setFocus()


def _fill(window: QWidget, screen: QScreen) -> None:
    if window.isVisible() and window.screen() is screen and window.geometry() == screen.geometry():
        return
    window.hide()
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.setScreen(screen)
    window.setGeometry(screen.geometry())
    window.showFullScreen()
