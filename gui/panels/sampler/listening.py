"""The sampler's sound: the Listen button, the mute key, the playhead and the WAV export."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from core.audio.sound import Sound, speed_of
from core.numbers import format_number
from core.panels.sampler.recording import SLOW
from core.panels.sampler.state import Sampler
from gui.controls import Control, Custom
from gui.controls.basics import EntryBox, describe
from gui.controls.progress import ProgressStrip
from gui.faults import message_for
from gui.jobs import Job
from gui.panel_widget import PanelWidget
from gui.sound import device
from gui.sound.player import Player
from gui.store import Store
from gui.theme import Hue, Theme
from gui.window import dialogs
lazy from core.audio.export import write_wav

_TIME = "sampler.time"
_HELP = "Play the sampler. M mutes. A factor on the button multiplies the tones and the rate to make them audible."


def _panel_of(widget: QWidget) -> PanelWidget:
    parent = widget.parentWidget()
    assert parent
    return parent if isinstance(parent, PanelWidget) else _panel_of(parent)


class ListenButton(QPushButton):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._speed = store, 1.0
        self._trouble = ""
        self._playheads: list[QWidget] = []
        self._watched: QWidget | None = None
        self.player = Player(self._wanted, self)
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._mute = QShortcut(QKeySequence("M"), self, context=Qt.ShortcutContext.ApplicationShortcut)
        self._mute.setAutoRepeat(False)
        self._mute.activated.connect(self.player.toggle_mute)
        self.clicked.connect(self._toggle)
        self.player.changed.connect(self._refresh)
        self.player.ticked.connect(self._follow)
        self.player.failed.connect(self._failed)
        store.changed.connect(self._refresh)
        store.jumped.connect(self.player.stop)
        self._refresh()

    @property
    def _state(self) -> Sampler:
        return self._store.scene.of(Sampler)

    def _wanted(self, rate: int) -> Sound | None:
        state = self._state
        return (
            Sound(state, state.listen, self._speed, rate) if _panel_of(self).active and SLOW.is_ready(state) else None
        )

    def _toggle(self) -> None:
        if self.player.playing:
            self.player.stop()
        elif not SLOW.is_ready(self._state):
            self._store.refused.emit("The recording has not been read yet.")
            self._refresh()
        else:
            zoom = self._store.scene.view.zoom_of(_TIME)
            self.player.play(max(float(zoom.x[0]), 0) if zoom and self._state.is_recording else 0)

    def _failed(self, message: str) -> None:
        self._trouble = message
        self._store.refused.emit(message)
        self._refresh()

    def _refresh(self) -> None:
        player = self.player
        # A factor that changed in the middle of a drag would make the pitch leap.
        if not (player.playing and self._store.dragging) or self._state.speed is not None:
            self._speed = speed_of(self._state)
        factor = "" if self._speed == 1 else f" ×{format_number(self._speed)}"
        if player.playing:
            text, help = "Muted: press M" if player.muted else f"■ Stop{factor}", _HELP
        elif device.is_switched_off():
            text, help = "Sound is off", device.SWITCHED_OFF
        else:
            text, help = ("No sound device", self._trouble) if player.lacks_device else (f"▶ Listen{factor}", _HELP)
        self.setChecked(player.playing)
        self._mute.setEnabled(player.playing)
        if (text, help) != (self.text(), self.accessibleDescription()):
            self.setText(text)
            describe(self, "sampler.play", text.strip("▶■ "), help)
        if not player.playing:
            self._follow()

    def sizeHint(self) -> QSize:
        """Room for every text, so that the controls stay put."""
        hint, metrics = super().sizeHint(), self.fontMetrics()
        spare = metrics.horizontalAdvance("No sound device") - metrics.horizontalAdvance(self.text())
        return QSize(hint.width() + max(spare, 0), hint.height())

    def hideEvent(self, event: QHideEvent) -> None:
        self.player.stop()

    def _follow(self) -> None:
        self._watch(QApplication.focusWidget() if self.player.playing else None)
        places = self._playhead_places()
        while len(self._playheads) < len(places):
            self._playheads.append(self._new_playhead())
        for playhead, place in zip(self._playheads, places, strict=False):
            playhead.setGeometry(*place)
            playhead.show()
        for playhead in self._playheads[len(places) :]:
            playhead.hide()

    def _new_playhead(self) -> QWidget:
        playhead = QWidget(_panel_of(self).canvas)
        playhead.setObjectName("sampler.playhead")
        playhead.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        playhead.setStyleSheet(f"background: {Theme().css(Hue.BORDER)}")
        return playhead

    def _playhead_places(self) -> list[tuple[int, int, int, int]]:
        performance = self.player.performance
        if not performance or not performance.sound.seconds or not (sheet := _panel_of(self).canvas.sheet):
            return []
        state, time = performance.sound.state, performance.seconds
        if state.is_sweep:
            time *= state.duration / performance.sound.seconds
        return [
            (round(plot.x.pixel(time)) - 1, round(plot.frame.top), 2, round(plot.frame.height))
            for plot in sheet.plots
            if plot.zoom_id == _TIME and plot.x.low <= time <= plot.x.high
        ]

    def _watch(self, focus: QWidget | None) -> None:
        """A box keeps the focus after Enter, and would take M for the start of a number."""
        if isinstance(focus, EntryBox) and focus is not self._watched:
            focus.installEventFilter(self)
        self._watched = focus

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.key() == Qt.Key.Key_M
            and self.player.playing
            and isinstance(watched, EntryBox)
            and not watched.isModified()
        )


class ExportButton(QPushButton):
    def __init__(self, store: Store) -> None:
        super().__init__("Export WAV…")
        self._store = store
        self._progress: ProgressStrip | None = None
        self._job: Job | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self, "sampler.export_wav", "Export WAV", "Save the output as a sound file.")
        self.clicked.connect(self._export)

    def _export(self) -> None:
        if self._job and self._job.active:
            self._store.refused.emit("The last WAV is still being written.")
        elif path := dialogs.file_to_save(self, "Export WAV", Path("output.wav"), "WAV sound"):
            self._job = Job(
                self,
                partial(write_wav, self._store.scene, path),
                lambda _: self._store.told.emit(f"Saved {path.name}."),
                lambda error: self._store.refused.emit(f"{path.name}: {message_for(error)}"),
            )
            self._progress = self._progress or ProgressStrip("sampler.export_wav", _panel_of(self).canvas)
            self._progress.watch(self._job, f"Writing {path.name}")


CONTROLS = (
    Custom("play", ListenButton),
    Control("listen", folded=lambda state: speed_of(state) != 1),
    Control("speed", get=speed_of, when=lambda state: not state.is_recording, folded=True),
    Custom("export_wav", ExportButton, folded=True),
)
