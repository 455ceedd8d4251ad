"""From a sound file to samples, through PyAV."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from core.audio import headers
from core.audio.recording import MOST_MINUTES, Recording
from core.errors import InputError
from core.files.disk import checked_stat, explained
from core.numbers import format_quantity
from core.progress import Progress

MOST_FRAMES = 700_000_000
"""An hour at 192 kHz."""

_MOST_BYTES = 64 * 10**9
_LOUDEST = 1e10
_BATCH = 1 << 17
_PADDING = 0.1
"""Seconds by which a compressed file's declared length may exceed its sound."""

# The decoder gets one open file. It may not take it for a playlist, nor open anything by itself.
_CONFINED = {"format_whitelist": "wav,w64,aiff,caf,flac,mp3,aac,ogg,mov,matroska", "protocol_whitelist": "none"}


@dataclass
class Facts:
    """`peaks` has one entry a channel. `faults` are sentences about damage that did not stop the reading."""

    rate: int = 0
    frames: int = 0
    peaks: NDArray[np.float32] = field(default_factory=lambda: np.zeros(0, np.float32))
    faults: list[str] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        return self.frames / self.rate


def facts_of(path: Path, progress: Progress) -> Facts:
    facts = Facts()
    for _ in _blocks(path, facts, progress):
        pass
    return facts


def decoded(path: Path, progress: Progress) -> Recording:
    """The mean of the channels or, where that would nearly cancel, the loudest one."""

    def decoding(fraction: float) -> None:
        progress(fraction / 2)

    try:
        samples, facts = _one_channel(path, None, decoding)
        channels = len(facts.peaks)
        mixing = [f"Its {channels} channels are averaged."] if channels > 1 else []
        if max(samples.max(), -samples.min()) < facts.peaks.max() / 4:
            del samples
            loudest = int(facts.peaks.argmax())
            samples, facts = _one_channel(path, loudest, decoding)
            mixing = [f"Channel {loudest + 1} of {channels} is used, as their average is nearly silent."]
        remarks = " ".join([*facts.faults, *mixing])
        return Recording(path.name, facts.rate, samples, remarks, lambda fraction: progress((1 + fraction) / 2))
    except MemoryError:
        raise InputError("is too long for this computer's memory") from None


def _one_channel(path: Path, channel: int | None, progress: Progress) -> tuple[NDArray[np.float32], Facts]:
    facts, samples = Facts(), bytearray()
    for block in _blocks(path, facts, progress):
        samples += (block.mean(axis=0) if channel is None else block[channel]).tobytes()
    return np.frombuffer(samples, np.float32), facts


def _blocks(path: Path, facts: Facts, progress: Progress) -> Iterator[NDArray[np.float32]]:
    """Blocks with a row for each channel. `facts` is filled in on the way."""
    size = checked_stat(path, _MOST_BYTES).st_size
    if not size:
        raise InputError("is empty, so it holds no audio")
    with explained("read"), path.open("rb") as file, _opened(file) as container:
        declared = _declared_seconds(container)
        _check_length(declared or 0, container.streams.audio[0].codec_context.sample_rate)
        not_numbers = 0
        for block in _batched(_frames(container, facts)):
            peaks = np.maximum(block.max(axis=1), -block.min(axis=1))
            if not peaks.max() <= _LOUDEST:
                broken = ~(np.abs(block) <= _LOUDEST)
                block[broken], not_numbers = 0, not_numbers + int(broken.sum())
                peaks = np.abs(block).max(axis=1)
            facts.peaks = np.maximum(facts.peaks, peaks) if facts.frames else peaks
            facts.frames += block.shape[1]
            _check_length(facts.seconds, facts.rate)
            progress(file.tell() / size)
            yield block
        if not facts.frames:
            raise InputError("holds no audio" + (" that can be decoded; it is damaged" if facts.faults else ""))
        if not_numbers:
            facts.faults.append(f"{not_numbers:,} of its samples are not usable numbers, and count as 0.")
        if cut := _cut_off(file, container.format.name, declared, facts.seconds):
            facts.faults[:] = [cut, *(fault for fault in facts.faults if fault != _DAMAGED)]


def _opened(file: BinaryIO) -> InputContainer:
    headers.refuse_big_endian_wav(file)
    file.seek(0)
    try:
        container = av.open(file, "r", container_options=_CONFINED)
    except av.FFmpegError, OSError:
        if headers.is_mp4(file):
            raise InputError("is cut off or damaged: no audio can be found without the index at its end") from None
        raise InputError("holds no audio: it is not a WAV, AIFF, FLAC, MP3, Ogg or M4A file, or is damaged") from None
    streams = container.streams.audio
    if not streams or streams[0].codec_context is None:
        cause = "holds no audio" + (" in an encoding that can be read" if streams else "")
        container.close()
        raise InputError(cause)
    return container


def _declared_seconds(container: InputContainer) -> float | None:
    stream = container.streams.audio[0]
    # Without a header, which also gives it a delay, an MP3's length is only guessed from its first frames.
    guessed = container.format.name == "aac" or (container.format.name == "mp3" and not stream.start_time)
    return float(stream.duration * stream.time_base) if stream.duration and stream.time_base and not guessed else None


def _check_length(seconds: float, rate: int) -> None:
    if seconds > 60 * MOST_MINUTES + _PADDING:
        raise InputError(f"is longer than the limit of {MOST_MINUTES} minutes")
    if seconds * rate > MOST_FRAMES:
        raise InputError(f"is longer than the limit of {MOST_FRAMES // rate // 60} minutes at its sample rate")


_DAMAGED = "Parts of it are damaged, and are left out."


def _frames(container: InputContainer, facts: Facts) -> Iterator[NDArray[np.float32]]:
    """In the rate and channels of the first frame, since files that were joined may change either."""
    stream, damaged = container.streams.audio[0], False
    layout, form, converter = None, None, None
    try:
        for packet in container.demux(stream):
            try:
                frames = stream.decode(packet)
            except av.FFmpegError:
                damaged = True
                continue
            for frame in frames:
                if layout is None:
                    layout, facts.rate = frame.layout, frame.sample_rate
                if (frame.sample_rate, frame.layout.nb_channels) == (facts.rate, layout.nb_channels):
                    yield _as_rows(frame)
                    continue
                if converter is None or form != (frame.sample_rate, frame.layout.name):
                    form = frame.sample_rate, frame.layout.name
                    converter = av.AudioResampler("flt", layout, facts.rate)
                yield from map(_as_rows, converter.resample(frame))
    except av.FFmpegError:
        damaged = True
    if damaged:
        facts.faults.append(_DAMAGED)


_TYPES = {"u8": "u1", "s16": "i2", "s32": "i4", "s64": "i8", "flt": "f4", "dbl": "f8"}


def _as_rows(frame: av.AudioFrame) -> NDArray[np.float32]:
    kind, channels = np.dtype(_TYPES[frame.format.name.removesuffix("p")]), frame.layout.nb_channels
    planes: Any = frame.planes
    if frame.format.is_planar:
        rows = np.stack([np.frombuffer(plane, kind, frame.samples) for plane in planes[:channels]])
    else:
        rows = np.frombuffer(planes[0], kind, frame.samples * channels).reshape(-1, channels).T
    with np.errstate(over="ignore", invalid="ignore"):
        values = rows.astype(np.float32, order="C")
    if kind.kind == "u":
        values -= 128
    if kind.kind != "f":
        values *= 2.0 ** (1 - 8 * kind.itemsize)
    return values


def _batched(frames: Iterator[NDArray[np.float32]]) -> Iterator[NDArray[np.float32]]:
    waiting, count = [], 0
    for frame in frames:
        waiting.append(frame)
        count += frame.size
        if count >= _BATCH:
            yield np.concatenate(waiting, axis=1)
            waiting, count = [], 0
    if count:
        yield np.concatenate(waiting, axis=1)


def _cut_off(file: BinaryIO, form: str, declared: float | None, seconds: float) -> str:
    if form == "ogg":
        return "" if headers.ogg_is_finished(file) else "It is cut off; an Ogg file does not say how much is missing."
    if form == "wav":
        declared = seconds / (headers.wav_share_present(file) or 1)
    if not declared or declared - seconds <= (1e-9 if form in ("wav", "aiff", "flac") else _PADDING):
        return ""
    missing, whole = (format_quantity(time, "s", 2) for time in (declared - seconds, declared))
    return f"It is cut off: {missing} of its {whole} ({format_quantity(1 - seconds / declared, '%')}) is missing."
