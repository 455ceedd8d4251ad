"""The sound device, through miniaudio. CHALKPLOT_SOUND may be `none`, or name the one backend to use."""

import os
import threading
import time
from collections.abc import Generator
from typing import Any

lazy import miniaudio

from core.errors import InputError, unknown
lazy from core.audio.tape import Tape

SWITCHED_OFF = "Sound is switched off by CHALKPLOT_SOUND=none."

_PERIOD_MS = 20
_PERIODS = 3
_DRAIN = 0.12
"""Seconds for the last fade to leave the device's buffer."""

_SILENT_FOR = 2.0
"""Seconds without a call after which a device has gone. A Bluetooth speaker can take one to wake."""


def is_switched_off() -> bool:
    return _chosen() == "none"


def _chosen() -> str:
    return os.environ.get("CHALKPLOT_SOUND", "").lower()


def _backends(known: dict[str, Any]) -> list[Any]:
    """The null backend plays to nobody, so it must not stand in for a device that is missing."""
    if not _chosen():
        return [backend for name, backend in known.items() if name not in ("null", "custom")]
    if _chosen() not in known:
        raise InputError(unknown("sound backend", _chosen(), known), "CHALKPLOT_SOUND")
    return [known[_chosen()]]


class Device:
    """Plays `tape` from the moment that it is made, which can take long enough to need a worker."""

    def __init__(self) -> None:
        if is_switched_off():
            raise InputError(SWITCHED_OFF)
        backends = _backends({backend.name.lower(): backend for backend in miniaudio.Backend})
        try:
            # Rate 0 asks for the device's own. At any other, miniaudio would resample and add aliases.
            self._device = miniaudio.PlaybackDevice(
                miniaudio.SampleFormat.FLOAT32, 1, 0, _PERIOD_MS, None, _PERIODS, backends, app_name="Chalkplot"
            )
            self.tape = Tape(self._device._device.sampleRate)
            feed = _feed(self.tape)
            next(feed)
            self._device.start(feed)
        except miniaudio.MiniaudioError:
            raise InputError("No sound device was found. Connect one and try again, or export a WAV.") from None
        self._seen = 0, time.monotonic()

    def has_gone(self) -> bool:
        if self.tape.played != self._seen[0]:
            self._seen = self.tape.played, time.monotonic()
        return not self._device.running or time.monotonic() - self._seen[1] > _SILENT_FOR

    def close(self) -> threading.Thread:
        """Fades out and closes on a thread, since a device that has gone may never answer."""
        self.tape.fade_out()
        closer = threading.Timer(_DRAIN, self._device.close)
        closer.daemon = True
        closer.start()
        return closer


def _feed(tape: Tape) -> Generator[bytes, int]:
    count = yield b""
    while True:
        count = yield tape.take(count)
