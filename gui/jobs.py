"""Slow work that leaves the window free: on a thread, with progress and cancelling, or in turns."""

import threading
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from core.progress import Cancelled, Progress

_running: set[Job] = set()


class _Relay(QObject):
    ended = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, job: Job) -> None:
        job.deliver()


@cache
def _relay() -> _Relay:
    return _Relay()


class Job:
    """Calls `done` with the result or `failed` with the error, unless cancelled or `owner` is gone.

    Both are called on the GUI thread.
    """

    def __init__(
        self,
        owner: QObject,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        failed: Callable[[Exception], object],
    ) -> None:
        self.fraction = 0.0
        self.cancelled = False
        self._began = time.monotonic()
        self._owner, self._done, self._failed = owner, done, failed
        self._result: Any = None
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._run, args=(work, _relay()), daemon=True)
        _running.add(self)
        self._thread.start()

    @property
    def age(self) -> float:
        return time.monotonic() - self._began

    @property
    def active(self) -> bool:
        return self in _running and not self.cancelled

    def cancel(self) -> None:
        self.cancelled = True

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def finish(self, seconds: float | None = None) -> None:
        """Deliver the result now, if the work ends within `seconds`."""
        self.wait(seconds)
        if not self._thread.is_alive():
            self.deliver()

    def _report(self, fraction: float) -> None:
        self.fraction = fraction
        if self.cancelled:
            raise Cancelled

    def _run(self, work: Callable[[Progress], Any], relay: _Relay) -> None:
        try:
            self._result = work(self._report)
        except Exception as error:
            self._error = error
        relay.ended.emit(self)

    def deliver(self) -> None:
        if self not in _running:
            return
        _running.remove(self)
        # An error's traceback leads back to this job, and would keep all that the work had loaded.
        result, error, self._result, self._error = self._result, self._error, None, None
        if self.cancelled or not isValid(self._owner):
            return
        if error is None:
            self._done(result)
        else:
            self._failed(error)


def in_turns(owner: QObject, work: Iterator[int]) -> None:
    """For slow work on widgets, which no thread can take. At each `yield`, the window runs for that many ms."""
    if (pause := next(work, None)) is not None:
        QTimer.singleShot(pause, owner, partial(in_turns, owner, work))


def any_running() -> bool:
    return bool(_running)


def stop_all(seconds: float = 5.0) -> None:
    """Before exit: a thread still inside a C library then can crash it."""
    for job in list(_running):
        job.cancel()
    for job in list(_running):
        job.wait(seconds)
