"""A strip that shows slow work and lets the user cancel it."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from gui.controls.basics import plain_label, row, surface, tool_button
from gui.jobs import Job

_POLL_MS = 150
"""Work that ends sooner than this never shows the strip."""


class ProgressStrip(QWidget):
    cancelled = Signal()

    def __init__(self, key: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        surface(self, "chrome")
        self._job: Job | None = None
        self._label, self._bar = plain_label(), QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setAccessibleName("Progress")
        cancel = tool_button("Cancel", f"{key}.cancel")
        cancel.clicked.connect(self._cancel)
        row(self, self._label, self._bar, cancel).setContentsMargins(8, 0, 0, 0)
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self.hide()

    def watch(self, job: Job, label: str) -> None:
        self._job = job
        self._label.setText(label)
        self._timer.start()

    def _poll(self) -> None:
        if self._job and self._job.active:
            self._bar.setValue(round(100 * self._job.fraction))
            self.adjustSize()
            self.show()
        else:
            self._job = None
            self._timer.stop()
            self.hide()

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self.cancelled.emit()
        self._poll()
