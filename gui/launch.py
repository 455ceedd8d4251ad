"""Starts Qt, or says in one line why it cannot. Importing this module does not import Qt."""

import argparse
import ctypes
import os
import re
import sys
from pathlib import Path

from core.errors import InputError

_PLUGINS = {"xcb": "libqxcb.so", "offscreen": "libqoffscreen.so"}


def launch(arguments: argparse.Namespace) -> int:
    if arguments.command == "export":
        if sys.platform == "linux":
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        _check_system()
        from gui.export_command import export

        return export(arguments)
    _check_system()
    from gui.application import run_window

    return run_window(arguments)


def _check_system() -> None:
    """Qt aborts where it cannot start, and blames the same library whatever the cause."""
    try:
        from PySide6.QtCore import QLibraryInfo
        from PySide6.QtWidgets import QApplication

        if sys.platform != "linux" or QApplication.instance():
            return
        platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
        if platform in _PLUGINS:
            plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
            ctypes.CDLL(str(plugins / "platforms" / _PLUGINS[platform]))
    except (ImportError, OSError) as error:
        library = re.match(r"(\S+\.so[.\d]*): cannot open", str(error))
        if not library:
            raise InputError(f"Qt cannot be loaded ({error}); start Chalkplot with scripts/run") from None
        advice = "install it with your package manager, or start Chalkplot with scripts/run"
        raise InputError(f"the system library {library[1]} is missing; {advice}") from None
    if platform == "xcb" and not _display_answers():
        advice = "start Chalkplot from a desktop, or use `chalkplot export` or `chalkplot values`"
        raise InputError(f"there is no display to open a window on; {advice}")


def _display_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server resets itself when its only client leaves.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
