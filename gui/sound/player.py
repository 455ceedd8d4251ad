"""Plays a Sound, and follows it as it changes."""

import atexit
import threading
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from core.audio.sound import Sound
from gui.faults import message_for
from gui.jobs import Job
from gui.sound.device import Device
lazy from core.audio.resampling import fourier
lazy from core.audio.tape import Performance

_TICK_MS = 25
_LAST_WAIT = 1.0

_open: set[Device] = set()
_closing: list[threading.Thread] = []


def _opened_device(_: object) -> Device:
    fourier()  # imported here, on the worker
    device = Device()
    _open.add(device)
    return device


def _close(device: Device) -> None:
    _open.discard(device)
    _closing[:] = [*(closer for closer in _closing if closer.is_alive()), device.close()]


def any_sounding() -> bool:
    return bool(_open)


@atexit.register
def close_all() -> None:
    """A device that called back into a stopped interpreter would crash it."""
    for device in list(_open):
        _close(device)
    for closer in _closing:
        closer.join(_LAST_WAIT)


class Player(QObject):
    """`wanted` takes the device's rate and gives what should be heard now, or None to stop.

    The sound is computed here, on the GUI thread: a worker would wait for the interpreter at every step of a drag.
    """

    changed = Signal()
    ticked = Signal()
    failed = Signal(str)

    def __init__(self, wanted: Callable[[int], Sound | None], parent: QObject) -> None:
        super().__init__(parent)
        self.performance: Performance | None = None
        self.playing = self.muted = self.lacks_device = False
        self._wanted, self._start = wanted, 0.0
        self._device: Device | None = None
        self._opening = False
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)

    def play(self, start: float = 0.0) -> None:
        self.playing, self.muted, self._start = True, False, start
        if not (self._opening or self._device):
            self._opening = True
            Job(self, _opened_device, self._opened, self._not_opened)
        self.changed.emit()

    def stop(self) -> None:
        if self._device:
            _close(self._device)
        self._device, self.performance, self.playing, self.muted = None, None, False, False
        self._timer.stop()
        self.changed.emit()

    def toggle_mute(self) -> None:
        self.muted = not self.muted
        self._tick()
        self.changed.emit()

    def _opened(self, device: Device) -> None:
        self._device, self._opening, self.lacks_device = device, False, False
        if self.playing:
            self._timer.start()
            self._tick()
        else:
            self.stop()

    def _not_opened(self, error: Exception) -> None:
        self._opening, self.lacks_device = False, True
        self._give_up(message_for(error))

    def _give_up(self, message: str) -> None:
        self.stop()
        self.failed.emit(message)

    def _tick(self) -> None:
        if self._device is None:
            return
        if self._device.has_gone():
            self.lacks_device = True
            self._give_up("The sound device has gone. Connect one and try again.")
            return
        try:
            self._follow(self._device)
        except Exception as error:
            self._give_up(message_for(error))
        self.ticked.emit()

    def _follow(self, device: Device) -> None:
        sound = self._wanted(device.tape.rate)
        if sound is None:
            self.stop()
            return
        if self.performance is None:
            self.performance = Performance(device.tape, sound, self._start)
        if self.muted != self.performance.muted:
            self.performance.mute(self.muted)
        if sound != self.performance.sound:
            self.performance.change(sound)
        self.performance.keep_ahead()
