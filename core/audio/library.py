"""The recordings that are in memory."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from core.audio.recording import Recording
from core.errors import InputError
from core.progress import Progress
lazy from core.audio.decoding import decoded

_KEPT = 6
_ALWAYS_KEPT = 2
"""A scene's own and its ghost's."""
_SPARE_BYTES = 300_000_000


class _Entry(NamedTuple):
    stamp: tuple[int, int] | None
    recording: Recording


_entries: dict[Path, _Entry] = {}


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def is_loaded(path: Path) -> bool:
    """A file that has changed must be read again. One that has gone, with its USB stick, need not."""
    entry = _entries.get(path)
    return entry is not None and _stamp(path) in (entry.stamp, None)


def loaded(path: Path) -> Recording:
    if entry := _entries.get(path):
        return entry.recording
    raise InputError(f"{path.name} has not been read yet")


def load(path: Path, progress: Progress) -> Recording:
    stamp, entry = _stamp(path), _entries.get(path)
    if entry is None or stamp not in (entry.stamp, None):
        entry = _Entry(stamp, decoded(path, progress))
    _entries.pop(path, None)
    _entries[path] = entry
    held = 0
    for age, (other, older) in enumerate(reversed(list(_entries.items()))):
        held += older.recording.samples.nbytes
        if age >= _KEPT or (age >= _ALWAYS_KEPT and held > _SPARE_BYTES):
            _entries.pop(other, None)
    return entry.recording
