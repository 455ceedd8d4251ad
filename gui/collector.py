"""Collects cyclic garbage when nobody can feel it.

A collection stops every thread for several frames, which is longer than the sound device's buffer lasts.
"""

import gc

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QCursor

from core.process import release_memory
from gui import jobs
from gui.sound import player
from gui.store import Store

_REST_MS = 10_000


class Collector(QTimer):
    """Collects once after each spell of use, when the window has been still and silent for a while."""

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent, interval=_REST_MS)
        self._store = store
        self._seen, self._due = self._signs_of_use(), False
        self.timeout.connect(self._look)
        self.start()

    def _signs_of_use(self) -> tuple[object, ...]:
        return self._store.scene, QCursor.pos()

    def _look(self) -> None:
        before, self._seen = self._seen, self._signs_of_use()
        if before != self._seen or self._store.dragging or jobs.any_running() or player.any_sounding():
            self._due = True
        elif self._due:
            self._due = False
            gc.collect()
            release_memory()
