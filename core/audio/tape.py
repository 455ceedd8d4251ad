"""Sound written ahead of a device, and written over when something changes.

The device's thread only copies bytes, so it needs the interpreter for a moment and a busy window cannot starve it.
"""

import threading

import numpy as np

from core.arrays import Array
from core.audio.sound import Sound

LEVEL = 0.25
"""The height at which a full-scale source is played."""

CEILING = 0.5

_AHEAD = 0.35
_CROSSFADE = 0.012
_FADE_IN = 0.12
_PAUSE = 0.5
"""Between repeats. It is longer than _AHEAD, so no stretch spans two of them."""

_SLACK = 0.02
"""How far tones may be shifted to fall in step with the ones that they replace."""

_WIDTH = 4


def _rise(count: int) -> Array:
    return np.sin(np.pi / 2 * (np.arange(count) + 0.5) / count) ** 2


class Tape:
    """Frames are numbered from the first that the device took. What is written always ends by fading out."""

    def __init__(self, rate: int) -> None:
        self.rate, self.played = rate, 0
        self._lock = threading.Lock()
        self._first, self._bytes = 0, b""
        self._fade = round(_CROSSFADE * rate)

    @property
    def end(self) -> int:
        return self._first + len(self._bytes) // _WIDTH

    @property
    def steady_until(self) -> int:
        """The last frame from which `write` can carry on with no dip."""
        return self.end - 2 * self._fade

    def take(self, count: int) -> bytes:
        """The next frames, as 32-bit floats."""
        with self._lock:
            self.played += count
            return self._stretch(self.played - count, count)

    def _stretch(self, first: int, count: int) -> bytes:
        return self._bytes[(first - self._first) * _WIDTH :][: count * _WIDTH].ljust(count * _WIDTH, b"\0")

    def upcoming(self, count: int) -> tuple[int, Array]:
        with self._lock:
            return self.played, np.frombuffer(self._stretch(self.played, count), np.float32).astype(np.float64)

    def fade_out(self) -> None:
        self.write(self.played, np.zeros(round(_AHEAD * self.rate)))

    def write(self, first: int, values: Array, fade: int = 0) -> None:
        """Cross over to `values` at frame `first` or, if that has been played, now."""
        fade = fade or self._fade
        fresh, rise = values.astype(np.float32), _rise(fade)
        fresh[-self._fade :] *= _rise(self._fade)[::-1]
        with self._lock:
            cut = max(first, self.played)
            fresh = fresh[cut - first :]
            if len(fresh) >= fade:
                fresh[:fade] = fresh[:fade] * rise + np.frombuffer(self._stretch(cut, fade), np.float32) * (1 - rise)
                self._first, self._bytes = self.played, self._stretch(self.played, cut - self.played) + fresh.tobytes()


class Performance:
    """Keeps a tape filled with a Sound, which may be replaced at any time without losing the place."""

    def __init__(self, tape: Tape, sound: Sound, start: float = 0.0) -> None:
        self.tape, self.sound, self.muted = tape, sound, False
        self._ahead = round(_AHEAD * tape.rate)
        self._shift = round(start * tape.rate) - tape.played
        self._write(tape.played, round(_FADE_IN * tape.rate))

    @property
    def seconds(self) -> float:
        """The place in the sound. It is negative during the pause before a repeat."""
        return self._place(self.tape.played) / self.tape.rate

    def _place(self, frame: int) -> int:
        if (seconds := self.sound.seconds) is None:
            return frame + self._shift
        pause = round(_PAUSE * self.tape.rate)
        return (frame + self._shift + pause) % (round(seconds * self.tape.rate) + pause) - pause

    def keep_ahead(self) -> None:
        if self.tape.end - self.tape.played < self._ahead:
            self._write(max(self.tape.steady_until, self.tape.played))

    def change(self, sound: Sound) -> None:
        old, self.sound = self.sound, sound
        if sound.seconds != old.seconds:
            self._shift = -self.tape.played
        if sound.seconds is not None or self.muted:
            self._write(self.tape.played)
            return
        # Out of step, the old tones and the new would cancel as they cross, and a drag would flutter.
        slack = round(_SLACK * self.tape.rate)
        first, playing = self.tape.upcoming(slack)
        values = self._levelled(first, self._ahead + slack)
        best = int(np.correlate(values[: 2 * slack], playing).argmax())
        self._shift += best
        self.tape.write(first, values[best:])

    def mute(self, muted: bool) -> None:
        self.muted = muted
        self._write(self.tape.played, 0 if muted else round(_FADE_IN * self.tape.rate))

    def _write(self, first: int, fade: int = 0) -> None:
        self.tape.write(first, np.zeros(self._ahead) if self.muted else self._levelled(first, self._ahead), fade)

    def _levelled(self, first: int, count: int) -> Array:
        values = self.sound.frames(self._place(first), count) * (LEVEL / max(self.sound.height, 1))
        return values * (CEILING / max(float(np.abs(values).max()), CEILING))
