"""The button that adds runs, removes them, and reopens their files as another kind of table."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QPushButton

from core.panels.logs.sources import run_names
from core.panels.logs.state import Logs, Run
from gui.controls.basics import describe, menu_text
from gui.controls.menus import submenu
from gui.store import Store


class RunsButton(QPushButton):
    def __init__(self, store: Store) -> None:
        super().__init__("Runs…")
        describe(self, "logs.runs", "Runs", "Open a training log, or remove one.")
        self._store = store
        self.clicked.connect(self._pop_up)

    def _pop_up(self) -> None:
        state, menu = self._store.scene.of(Logs), QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.addAction("&Open a log…", partial(self._store.opening.emit, [], {}))
        for name, run in zip(run_names(state), state.runs, strict=True):
            choices = submenu(menu, menu_text(name))
            choices.addAction("&Remove", partial(self._remove, run))
            for kind in ("predictions", "points") if run.file else ():
                choices.addAction(
                    f"Reopen as {kind}", partial(self._store.opening.emit, [Path(run.file)], {"as": kind})
                )
        if state.runs:
            menu.addAction("Remove &all", partial(self._store.do, {"logs.runs": []}))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _remove(self, run: Run) -> None:
        self._store.do({"logs.runs": [other for other in self._store.scene.of(Logs).runs if other != run]})
