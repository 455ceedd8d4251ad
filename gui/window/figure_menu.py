"""What can be done with a panel's figure: hiding, pinning, copying and exporting."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from core.readings import Readings
from gui.controls.basics import menu_text
from gui.controls.menus import add, fill_masks, on_demand, submenu
from gui.panels import maskable
from gui.plot import Sheet
from gui.window import dialogs
lazy from core.lessons.explain import recipes
lazy from gui.plot import copying, export
lazy from gui.window.dock import PanelDock
lazy from gui.window.explain_dialog import ExplainDialog

_PNG_SCALE = 2
_MIME_TYPES = {".svg": "image/svg+xml", ".pdf": "application/pdf"}


def fill(dock: PanelDock, menu: QMenu) -> None:
    store, sheet = dock.store, _sheet(dock)
    on_demand(submenu(menu, "&Hide"), lambda masks: fill_masks(masks, maskable(dock.name, store.scene), store))
    pinned = dock.name in dict(store.scene.view.ghost)
    add(menu, "Unpin the &ghost" if pinned else "Pin as a &ghost", partial(store.toggle_ghost, [dock.name]))
    if store.scene.view.ink:
        add(menu, "&Erase ink", partial(store.do, {"view.ink": ()}))
    add(menu, "&Why is my number different?", partial(explain, dock))
    menu.addSeparator()
    for suffix in export.SUFFIXES:
        add(menu, f"Copy as {suffix[1:].upper()}", partial(copy, dock, suffix))
    latex = add(menu, "Copy formula as &LaTeX", lambda: _copy_text(dock, copying.as_latex(_sheet(dock)), "the formula"))
    latex.setEnabled(bool(sheet.formulas))
    add(menu, "Copy data as &CSV", lambda: _copy_text(dock, copying.as_csv(_sheet(dock)), "the figure's data"))
    on_demand(submenu(menu, "Copy as &numpy"), partial(_fill_recipes, dock))
    menu.addSeparator()
    for suffix in export.SUFFIXES:
        add(menu, f"Export {suffix[1:].upper()}…", partial(save, dock, suffix))


def _sheet(dock: PanelDock) -> Sheet:
    dock.panel.draw()
    assert dock.panel.canvas.sheet
    return dock.panel.canvas.sheet


def _fill_recipes(dock: PanelDock, menu: QMenu) -> None:
    readings = Readings(dock.store.scene, dock.name)
    for id, lines in recipes(readings.scene, dock.name).items() if readings.is_ready("") else ():
        label = readings.readout(id).label
        add(menu, menu_text(label), partial(_copy_text, dock, lines, f"numpy for {label}")).setEnabled(
            not readings.hides(id)
        )


def _copy_text(dock: PanelDock, text: str, what: str) -> None:
    QGuiApplication.clipboard().setText(text)
    dock.store.told.emit(f"Copied {what}.")


def explain(dock: PanelDock) -> None:
    ExplainDialog(dock.window(), dock.store, dock.name).show()


def copy(dock: PanelDock, suffix: str = ".png") -> None:
    clipboard = QGuiApplication.clipboard()
    if suffix == ".png":
        clipboard.setImage(export.as_image(_sheet(dock), _PNG_SCALE))
    else:
        content = QMimeData()
        content.setData(_MIME_TYPES[suffix], export.encoded(_sheet(dock), suffix))
        clipboard.setMimeData(content)
    dock.store.told.emit(f"Copied {dock.windowTitle()} as {suffix[1:].upper()}.")


def save(dock: PanelDock, suffix: str) -> None:
    if path := dialogs.file_to_save(dock, "Export figure", Path(dock.name + suffix), suffix[1:].upper()):
        dialogs.write_and_tell(dock.store, path, export.encoded(_sheet(dock), suffix, _PNG_SCALE))
