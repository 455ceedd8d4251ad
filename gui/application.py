"""The running application: the window and the log."""

import argparse
import gc
import logging
import signal
import sys
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from core.resources import RESOURCES
from gui import jobs
from gui.collector import Collector
from gui.faults import LOG, message_for
from gui.plot import typeset
from gui.preferences import home_folder
from gui.window.main_window import MainWindow

_LOG_BYTES = 1_000_000


def application() -> QApplication:
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication(["chalkplot"])
    app.setApplicationName("Chalkplot")
    app.setStyle("Fusion")
    # Or a window's palette would stop at its style sheet, and leave light scroll bars in the dark theme.
    app.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    return app


def open_window(arguments: argparse.Namespace) -> MainWindow:
    window = MainWindow(home_folder())
    window.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    if not arguments.present:
        window.show()  # first, as a tab cannot be brought forward until then
    left_behind = window.files.recovery.left_behind()
    if left_behind and not arguments.files:
        window.files.recover(left_behind[0])
    window.show_panel(arguments.panel or window.current_dock.name, focus=True)
    window.files.open([Path(name) for name in arguments.files], arguments.options)
    if arguments.panel:
        window.files.when_idle(lambda: window.show_panel(arguments.panel, focus=True))
    if arguments.present:
        window.files.when_idle(window.teaching.present)
    return window


def run_window(arguments: argparse.Namespace) -> int:
    # Collecting on a worker can free a widget there, which crashes Qt. Only this thread collects.
    gc.disable()
    app = application()
    window = open_window(arguments)
    _keep_log(window.preferences.folder)
    sys.excepthook = lambda _, error, __: window.complain(message_for(error))
    with suppress(ValueError):  # not the main thread
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    QTimer.singleShot(300, window, lambda: _warm_up(window))
    Collector(window.store, window)
    try:
        return app.exec()
    finally:
        jobs.stop_all()


def _warm_up(window: MainWindow) -> None:
    """Load the typesetter. All that exists by then is there to stay, so collections can skip it."""
    jobs.Job(window, lambda _: typeset.engine(), lambda _: gc.freeze(), message_for)


def _keep_log(folder: Path) -> None:
    path = folder / "errors.log"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LOG_BYTES:
            path.replace(path.with_suffix(".old"))
        handler = logging.FileHandler(path, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        LOG.addHandler(handler)
