"""One panel on screen: its canvas and its controls, kept in step with the store."""

from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from core.errors import InputError, under
from core.files.disk import MissingFileError
from core.panels import PANELS
from core.state.params import Patch, State
from core.state.scene import Scene
from gui.controls.bar import ControlBar
from gui.controls.basics import describe
from gui.controls.progress import ProgressStrip
from gui.faults import message_for
from gui.jobs import Job
from gui.panels import figure_of, view_of
from gui.plot import Hue
from gui.plot.canvas import Canvas
from gui.plot.compose import Figure, compose
from gui.preferences import Preferences
from gui.store import Store

_PATIENCE = 0.25
"""Seconds that outdated work may run on. Cancelling it at once would leave a drag with no pictures."""
_WATCH_MS = 1000


class PanelWidget(QWidget):
    find_file = Signal(object)
    """The user wants to point to a file that has moved. Carries its old path."""
    _fell_due = Signal()

    def __init__(self, name: str, store: Store, preferences: Preferences) -> None:
        super().__init__()
        self.name, self._store, self._preferences = name, store, preferences
        self._model, self._figure = PANELS[name], figure_of(name)
        self.canvas = Canvas()
        self.controls = ControlBar(name, view_of(name).controls, store)
        describe(self.canvas, f"{name}.figure", f"{self._model.title} figure")
        self.canvas.setMinimumSize(160, 120)
        self.setFocusProxy(self.canvas)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.canvas, 1)
        layout.addWidget(self.controls)

        self._progress = ProgressStrip(name, self.canvas)
        self._progress.cancelled.connect(self._work_cancelled)
        self._remedy = QPushButton(self.canvas)
        self._remedy.setObjectName(f"{name}.remedy")
        self._remedy.clicked.connect(self._apply_remedy)
        self._remedy.hide()
        self._job: Job | None = None
        self._job_state: State | None = None
        self._ready_state: State | None = None
        self._trouble: tuple[State, str, Path | None] | None = None

        self.active = False
        self._drawn: object = None
        self._due = False
        # Queued calls come before Qt's repaint. A timer would come after it, and have the old picture painted first.
        self._fell_due.connect(self._draw_if_due, Qt.ConnectionType.QueuedConnection)
        self._watch = QTimer(self, singleShot=True, interval=_WATCH_MS)
        self._watch.timeout.connect(self._refresh_if_stale)
        self.canvas.changing.connect(self._change)
        self.canvas.finished.connect(store.finish)
        self.canvas.cancelled.connect(store.cancel)
        self.canvas.refused.connect(store.refused)
        self.canvas.resized.connect(self._schedule)
        store.changed.connect(self._schedule)
        store.reread.connect(self._redraw)
        preferences.look_changed.connect(self._restyle)
        self._restyle()

    def set_active(self, active: bool) -> None:
        """Only a panel in sight is drawn. Qt calls a dock behind a tab visible, so the dock must say."""
        self.active = active
        if active:
            self._schedule()
        else:
            self.canvas.release_images()

    def paste(self, text: str) -> None:
        try:
            if (read := view_of(self.name).paste) is None:
                raise InputError("takes nothing from the clipboard", self.name)
            with under(self.name, joint=": "):
                patch = read(self._store.scene[self.name], text)
        except InputError as error:
            self._store.refused.emit(str(error))
        else:
            if self._store.do(patch):
                self._store.show_others(self.name, patch)

    def _change(self, patch: Patch) -> None:
        if self._store.change(patch):
            self._store.show_others(self.name, patch)

    def _restyle(self) -> None:
        self.controls.set_text_size(self._preferences.look.theme.small)
        self._schedule()

    def _schedule(self) -> None:
        if self.active and not self._due:
            self._due = True
            self._fell_due.emit()

    def _draw_if_due(self) -> None:
        if self._due:
            self.draw()

    def draw(self) -> None:
        self._due = False
        try:
            self.controls.refresh()
            if self.controls.height() != self.height() - self.canvas.height():
                self.event(QEvent(QEvent.Type.LayoutRequest))
                if layout := self.layout():
                    layout.activate()
            self._due = False
            self._draw_figure()
        except Exception as error:
            self._show_words(message_for(error))

    def _draw_figure(self) -> None:
        scene = self._drawable(self._store.scene)
        self._remedy.setVisible(scene is None and self._trouble is not None)
        if scene is None:
            return
        look, size = self._preferences.look, (self.canvas.width(), self.canvas.height())
        last = self.canvas.sheet
        same_page = self._drawn is not None and last is not None and (last.size, last.theme) == (size, look.theme)
        holding = same_page and self._store.dragging
        content = scene[self.name], scene.display, scene.view, size, look
        if self._drawn in ((content, False), (content, holding)):
            return
        self._drawn = content, holding
        self.canvas.show_sheet(compose(self._figure, scene, size, look, last.layout if last and holding else None))

    def _show_words(self, text: str) -> None:
        figure = Figure(
            self.name, lambda sheet, _: sheet.paragraph("words", sheet.box, text, color=Hue.MUTED, align=0.5), {}
        )
        scene = self._store.scene
        scene = scene.replaced(view=scene.view.without(self.name))
        self._drawn = None
        size = self.canvas.width(), self.canvas.height()
        self.canvas.show_sheet(compose(figure, scene, size, self._preferences.look))

    # Slow work

    def _drawable(self, scene: Scene) -> Scene | None:
        """`scene` or, while its work goes on, the last one that is ready. None leaves words in its place."""
        slow, state = self._model.slow, scene[self.name]
        if self._trouble and self._trouble[0] != state:
            self._trouble = None
        if slow is None or slow.is_ready(state):
            self._ready_state = state
            if slow and slow.is_stale and not self._watch.isActive():
                self._watch.start()
            ghost = dict(scene.view.ghost).get(self.name)
            if slow and ghost and ghost != self._job_state and not slow.is_ready(ghost):
                self._prepare(ghost)
            return scene
        if self._trouble:
            self._show_words(self._trouble[1])
            self._remedy.setText("Find the file…" if self._trouble[2] else "Try again")
            self._remedy.adjustSize()
            below = self.canvas.height() // 2 + 3 * self._preferences.look.theme.em
            self._remedy.move((self.canvas.width() - self._remedy.width()) // 2, below)
            return None
        self._prepare(state)
        if self._ready_state is not None and slow.is_ready(self._ready_state):
            return scene.replaced(**{self.name: self._ready_state})
        self._show_words(f"{slow.label}…")
        return None

    def _prepare(self, state: State) -> None:
        slow = self._model.slow
        assert slow
        if self._job and self._job.active:
            if state == self._job_state:
                return
            if self._job.age < _PATIENCE:
                QTimer.singleShot(round(1000 * _PATIENCE), self, self._schedule)
                return
            self._job.cancel()
        self._job_state = state
        self._job = Job(self, lambda progress: slow.prepare(state, progress), self._work_done, self._work_failed)
        self._progress.watch(self._job, slow.label)

    def _refresh_if_stale(self) -> None:
        """Quietly: a file caught half written keeps its last picture, and is tried again."""
        slow, state = self._model.slow, self._store.scene[self.name]
        assert slow and slow.is_stale
        if not self.active or (stale := slow.is_stale(state)) is None:
            return
        self._watch.start()
        if stale and not (self._job and self._job.active):
            self._job_state = state
            self._job = Job(self, lambda progress: slow.prepare(state, progress), self._work_done, message_for)

    def _work_done(self, _: object) -> None:
        self._ready_state = self._job_state
        self._redraw()

    def _redraw(self) -> None:
        self._drawn, self._trouble = self._drawn and (), None
        self._schedule()

    def _work_failed(self, error: Exception) -> None:
        missing = error.path if isinstance(error, MissingFileError) else None
        self._give_up(f"{missing} is not there any more." if missing else message_for(error), missing)

    def _work_cancelled(self) -> None:
        self._give_up("Cancelled.", None)

    def _give_up(self, words: str, missing: Path | None) -> None:
        assert self._job_state
        self._trouble = self._job_state, words, missing
        self._schedule()

    def _apply_remedy(self) -> None:
        if self._trouble and self._trouble[2]:
            self.find_file.emit(self._trouble[2])
        self._trouble = None
        self._schedule()
