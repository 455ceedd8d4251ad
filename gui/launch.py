"""Starts Qt, or says in one line why it cannot. Importing this module does not import Qt."""

import argparse
import builtins
import ctypes
import gc
import os
import re
import sys
from pathlib import Path

from core.errors import InputError, quoted
lazy from gui.application import run_window
lazy from gui.export_command import export

_NO_DISPLAY = (
    "there is no display to open a window on; "
    "start Chalkplot from a desktop, or use `chalkplot export` or `chalkplot values`"
)


def launch(arguments: argparse.Namespace) -> int:
    if arguments.command == "export":
        if sys.platform == "linux":
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        _check_system()
        return export(arguments)
    gc.disable()  # the window collects for itself, and doing so among the imports only delays it
    _check_system()
    # PySide's import hook reads the source of every later module, to serve a `__feature__` that we never ask for.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    return run_window(arguments)


def _check_system() -> None:
    """Qt aborts where it cannot start, and blames the same library whatever the cause."""
    try:
        from PySide6.QtCore import QLibraryInfo
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise InputError(_loading_fault(error)) from None
    if sys.platform != "linux" or QApplication.instance():
        return
    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms")
    usual = "wayland;xcb" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    faults = []
    for platform in (os.environ.get("QT_QPA_PLATFORM") or usual).split(";"):
        if not (fault := _platform_fault(platform.partition(":")[0].lower(), plugins)):
            return
        faults.append(fault)
    raise InputError(next((fault for fault in faults if fault != _NO_DISPLAY), _NO_DISPLAY))


def _platform_fault(platform: str, plugins: Path) -> str | None:
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        return _NO_DISPLAY
    if platform.startswith("wayland"):
        platform, socket = "wayland", os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
        if not Path(os.environ.get("XDG_RUNTIME_DIR", ""), socket).exists():
            return _NO_DISPLAY
    plugin = plugins / f"libq{platform}.so"
    if not plugin.exists():
        return f"Qt has no platform called {quoted(platform)}; unset QT_QPA_PLATFORM"
    try:
        ctypes.CDLL(str(plugin))
    except OSError as error:
        return _loading_fault(error)
    return _NO_DISPLAY if platform == "xcb" and not _display_answers() else None


def _loading_fault(error: Exception) -> str:
    # PyInstaller puts its own words around the loader's.
    if library := re.search(r"(\S+\.so[.\d]*): cannot open", f"{error} {error.__cause__}"):
        advice = "install it with your package manager (on Debian and Ubuntu, scripts/run does that)"
        return f"the system library {library[1]} is missing; {advice}"
    return f"Qt cannot be loaded ({error}); start Chalkplot with scripts/run"


def _display_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server resets itself when its only client leaves.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
