"""Synthesises the sounds in resources/sounds. Run it as `python -m scripts.make_sounds`."""

from collections.abc import Callable

import numpy as np
import soundfile

from core.arrays import Array
from core.resources import RESOURCES

RATE = 44_100
TIME = np.arange(4 * RATE) / RATE
HIGHEST = 18_000
PEAK = 0.85


def _pitch(note: float) -> float:
    """Of a MIDI note number."""
    return 440 * 2 ** ((note - 69) / 12)


def _struck(start: float, decay: float) -> Array:
    since = np.maximum(TIME - start, 0)
    return np.asarray((1 - np.exp(-((since / 0.002) ** 2))) * np.exp(-since / decay))


def _held(start: float, end: float, fade: float) -> Array:
    return np.sin(np.pi / 2 * np.clip(np.minimum(TIME - start, end - TIME) / fade, 0, 1)) ** 2


def _hiss(centre: float, width: float, seed: int) -> Array:
    frequency = np.fft.rfftfreq(len(TIME), 1 / RATE)
    white = np.fft.rfft(np.random.default_rng(seed).standard_normal(len(TIME)))
    hiss = np.fft.irfft(white * np.exp(-(((frequency - centre) / width) ** 2)))
    return hiss / float(hiss.std())


def voice() -> Array:
    """Sings "see, saw, sue, say". Each s lies wholly above what a telephone carries."""
    formants = ((280, 2300, 3000), (600, 900, 2600), (310, 850, 2300), (450, 2000, 2700))
    sound, hiss = np.zeros_like(TIME), _hiss(7200, 1500, 1)
    for number, (note, peaks) in enumerate(zip((57, 53, 55, 60), formants, strict=True)):
        start, pitch = 0.1 + 0.95 * number, _pitch(note)
        turns = pitch * (TIME + 0.012 * np.sin(2 * np.pi * 5.5 * TIME) / (2 * np.pi * 5.5))
        vowel = np.zeros_like(TIME)
        for k in range(1, int(5000 / pitch)):
            resonance = np.prod([1 / (1 - (k * pitch / peak) ** 2 + 110j * k * pitch / peak**2) for peak in peaks])
            vowel += abs(resonance) / k * np.sin(2 * np.pi * k * turns + np.angle(resonance))
        sound += vowel / np.abs(vowel).max() * _held(start + 0.2, start + 0.85, 0.09)
        sound += 0.13 * hiss * _held(start, start + 0.26, 0.07)
    return sound


def bells() -> Array:
    """A rising scale on metal bars. Sampled at 8 kHz, its second half falls."""
    sound = np.zeros_like(TIME)
    for number, note in enumerate((96, 98, 100, 101, 103, 105, 107, 108, 110, 112, 113, 115, 117, 119)):
        for ratio, height, decay in ((1, 1, 0.16), (2.756, 0.05, 0.04)):
            if (frequency := ratio * _pitch(note)) < HIGHEST:
                sound += height * np.sin(2 * np.pi * frequency * TIME) * _struck(0.08 + 0.25 * number, decay)
    return sound


def band() -> Array:
    """Bass, a plucked string and a hi-hat: something in every part of the spectrum."""
    sound, hiss = np.zeros_like(TIME), _hiss(11_000, 3500, 2)
    for beat, note in enumerate((69, 72, 76, 81, 65, 69, 72, 77, 67, 71, 74, 79, 76, 72, 69)):
        start = 0.06 + 0.24 * beat
        for k in range(1, int(HIGHEST / _pitch(note))):
            partial = np.sin(np.pi * k / 7.3) / k * np.sin(2 * np.pi * k * _pitch(note) * (TIME - start))
            sound += 0.6 * partial * _struck(start, 0.22 / k**0.4)
        sound += (0.2 if beat % 2 else 0.1) * hiss * _struck(start, 0.04)
    for bar, note in enumerate((45, 41, 43, 45)):
        wave = sum(np.sin(2 * np.pi * k * _pitch(note) * TIME) / k**2 for k in range(1, 6))
        sound += 0.6 * wave * _struck(0.06 + 0.96 * bar, 0.4)
    return sound


SOUNDS: dict[str, Callable[[], Array]] = {"voice": voice, "bells": bells, "band": band}


def finished(name: str) -> Array:
    sound = SOUNDS[name]() * _held(0, TIME[-1], 0.04)
    return sound * (PEAK / float(np.abs(sound).max()))


if __name__ == "__main__":
    for name in SOUNDS:
        soundfile.write(RESOURCES / "sounds" / f"{name}.flac", finished(name), RATE, "PCM_16")
