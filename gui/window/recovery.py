"""Keeps this window's unsaved work on disk, and finds what other windows left behind."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from core.errors import InputError
from gui.faults import message_for
from gui.jobs import Job
lazy from core.files import drafts
lazy from core.files.drafts import Draft

MOST_SHELVED = 50
_DELAY_MS = 300


def _lock_for(draft: Path) -> QLockFile:
    lock = QLockFile(str(draft.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process is gone
    return lock


class Recovery(QObject):
    """A `.draft` is restored at the next launch. A `.shelved` one waits in the File menu."""

    failed = Signal(str)

    def __init__(self, folder: Path, unsaved: Callable[[], Draft | None], parent: QObject) -> None:
        super().__init__(parent)
        self._folder, self._unsaved = folder, unsaved
        self._path = folder / f"{os.urandom(6).hex()}.draft"
        self._lock = _lock_for(self._path)
        self._kept: Draft | None = None
        self._job: Job | None = None
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.keep_in_background)

    def keep_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def keep_in_background(self) -> None:
        if self._job and self._job.active:
            self._timer.start()
        elif (draft := self._unsaved()) != self._kept:
            self._job = Job(self, lambda _: self._write(draft), lambda _: None, self._report)

    def _report(self, error: Exception) -> None:
        self.failed.emit(f"A spare copy of your work {message_for(error)}")

    def _write(self, draft: Draft | None) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            if draft is None:
                self._path.unlink()
        if draft:
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            drafts.write(draft, self._path)
        self._kept = draft

    def keep_now(self) -> bool:
        """False if there is unsaved work that could not be kept."""
        self._timer.stop()
        if self._job:
            self._job.wait()
        try:
            if (draft := self._unsaved()) != self._kept:
                self._write(draft)
        except InputError as error:
            self._report(error)
            return False
        return True

    def shelve(self) -> bool:
        """Set the unsaved work aside, as something else is about to take its place."""
        if not self.keep_now():
            return False
        if draft := self._kept:
            name = draft.origin.stem[:60] if draft.origin else "Untitled"
            with suppress(OSError):
                self._path.rename(self._folder / f"{name}.{os.urandom(4).hex()}.shelved")
                for old in self._by_age("*.shelved")[MOST_SHELVED:]:
                    old.unlink()
        self._kept = None
        return True

    def release(self) -> None:
        self._timer.stop()
        self._lock.unlock()

    def _by_age(self, pattern: str) -> list[Path]:
        with suppress(OSError):
            return sorted(self._folder.glob(pattern), key=lambda path: -path.stat().st_mtime_ns)
        return []

    def left_behind(self) -> list[Path]:
        """The drafts of windows that are no longer open, newest first."""
        return [path for path in self._by_age("*.draft") if path != self._path and _lock_for(path).tryLock(0)]

    def recoverable(self) -> dict[Path, str]:
        """Each draft that can be taken up, with a name for a menu."""
        names = {}
        for path in (*self.left_behind(), *self._by_age("*.shelved")):
            with suppress(OSError):
                name = Path(path.stem).stem if path.suffix == ".shelved" else "A closed window"
                names[path] = f"{name}, {time.strftime('%d %b %H:%M', time.localtime(path.stat().st_mtime))}"
        return names

    def adopt(self, path: Path) -> None:
        """Take over a draft that is now shown in this window."""
        with suppress(OSError):
            self._lock.tryLock(0)
            path.replace(self._path)

    def set_aside_damaged(self, path: Path) -> None:
        with suppress(OSError):
            path.rename(path.with_suffix(".damaged"))
