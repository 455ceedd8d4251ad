"""Copying and exporting a panel's figure."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from core.errors import InputError
from gui.plot import Sheet, export
from gui.window import dialogs

if TYPE_CHECKING:
    from gui.window.dock import PanelDock

_PNG_SCALE = 2
_MIME_TYPES = {".svg": "image/svg+xml", ".pdf": "application/pdf"}


def fill(dock: "PanelDock", menu: QMenu) -> None:
    for suffix in export.SUFFIXES:
        menu.addAction(f"Copy as {suffix[1:].upper()}", partial(copy, dock, suffix))
    menu.addSeparator()
    for suffix in export.SUFFIXES:
        menu.addAction(f"Export {suffix[1:].upper()}…", partial(save, dock, suffix))


def _sheet(dock: "PanelDock") -> Sheet:
    dock.panel.draw()
    assert dock.panel.canvas.sheet
    return dock.panel.canvas.sheet


def copy(dock: "PanelDock", suffix: str = ".png") -> None:
    clipboard = QGuiApplication.clipboard()
    if suffix == ".png":
        clipboard.setImage(export.as_image(_sheet(dock), _PNG_SCALE))
    else:
        content = QMimeData()
        content.setData(_MIME_TYPES[suffix], export.encoded(_sheet(dock), suffix))
        clipboard.setMimeData(content)
    dock.store.told.emit(f"Copied {dock.windowTitle()} as {suffix[1:].upper()}.")


def save(dock: "PanelDock", suffix: str) -> None:
    if path := dialogs.file_to_save(dock, "Export figure", Path(dock.name + suffix), suffix[1:].upper()):
        try:
            export.save(_sheet(dock), path, _PNG_SCALE)
        except InputError as error:
            dock.store.refused.emit(f"{path.name}: {error}")
        else:
            dock.store.told.emit(f"Exported {path.name}.")
