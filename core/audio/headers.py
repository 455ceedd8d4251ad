"""What a sound file says about itself that the decoder does not pass on."""

import os
import struct
from typing import BinaryIO

from core.errors import InputError

_STREAMED = (0, 0x7FFFFFFF, 0x7FFFF000, 0xFFFFFFFF)
"""Lengths that recorders write when they cannot know the length."""

_MOST_CHUNKS = 1000
_LONGEST_OGG_PAGE = 65_307


def refuse_big_endian_wav(file: BinaryIO) -> None:
    file.seek(0)
    if file.read(4) == b"RIFX":
        raise InputError("is a big-endian WAV (RIFX), which cannot be read; save it as an ordinary WAV")


def is_mp4(file: BinaryIO) -> bool:
    file.seek(4)
    return file.read(4) == b"ftyp"


def wav_share_present(file: BinaryIO) -> float:
    """How much of the sound that a WAV declares is in the file, from 0 to 1."""
    size, place, long_length = file.seek(0, os.SEEK_END), 12, 0
    for _ in range(_MOST_CHUNKS):
        if place + 8 > size:
            break
        file.seek(place)
        name, length = struct.unpack("<4sI", file.read(8))
        if name == b"ds64":
            long_length = int.from_bytes(file.read(16)[8:], "little")
        elif name == b"data":
            declared = long_length if length in _STREAMED else length
            return min((size - place - 8) / declared, 1.0) if declared else 1.0
        place += 8 + length + length % 2
    return 1.0


def ogg_is_finished(file: BinaryIO) -> bool:
    """Whether the last page is whole and marked as the last. An Ogg declares no length."""
    file.seek(max(file.seek(0, os.SEEK_END) - _LONGEST_OGG_PAGE, 0))
    _, found, page = file.read().rpartition(b"OggS\0")
    if not found or len(page) < 22:
        return False
    marked_last, parts = page[0] & 4, page[21]
    return bool(marked_last) and len(page) >= 22 + parts + sum(page[22 : 22 + parts])
