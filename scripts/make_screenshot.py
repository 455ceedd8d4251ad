"""Writes the README's picture: the real window, as it first opens on a 1920×1080 screen."""

import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui import jobs
from gui.application import application
from gui.window.main_window import MainWindow

PATH = Path(__file__).parents[1] / "docs" / "screenshot.png"

if __name__ == "__main__":
    application()
    with tempfile.TemporaryDirectory() as home:
        window = MainWindow(Path(home))
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(1920, 1080)
        window.reset_layout()
        window.show()
        QTest.qWait(1000)
        if not window.grab().save(str(PATH)):
            raise SystemExit(f"{PATH} cannot be written")
        window.close()
        jobs.stop_all()
