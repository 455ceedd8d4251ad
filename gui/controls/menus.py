"""Pieces that menus are made from."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from gui.controls.basics import menu_text
from gui.store import Store

Keys = QKeySequence.StandardKey


def add(menu: QMenu, text: str, act: Callable[[], object], *keys: Keys | str) -> QAction:
    action = menu.addAction(text)
    action.triggered.connect(lambda: act())
    bindings = [QKeySequence.keyBindings(key) if isinstance(key, Keys) else [QKeySequence(key)] for key in keys]
    action.setShortcuts(list({each.toString(): each for group in bindings for each in group}.values()))
    return action


def submenu(menu: QMenu, title: str) -> QMenu:
    """For a menu that is refilled. PySide never lets go of a submenu that `addMenu` makes from a title."""
    inner = QMenu(title, menu)
    menu.addMenu(inner)
    return inner


def on_demand(menu: QMenu, fill: Callable[[QMenu], object]) -> QMenu:
    """Fill `menu` afresh each time that it opens."""

    def refill() -> None:
        for inner in menu.findChildren(QMenu):
            inner.deleteLater()
        menu.clear()
        fill(menu)
        if menu.isEmpty():
            menu.addAction("Nothing here").setEnabled(False)

    menu.aboutToShow.connect(refill)
    return menu


def fill_masks(menu: QMenu, names: Mapping[str, str], store: Store) -> None:
    """A tick for each id that can be hidden."""
    for id, name in names.items():
        action = menu.addAction(menu_text(name), partial(store.toggle_mask, id))
        action.setCheckable(True)
        action.setChecked(id in store.scene.view.hidden)
