"""The button that opens a file of predictions, closes it, or reopens it as another kind of table."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QPushButton

from core.panels.batch.state import Batch
from gui.controls.basics import describe
from gui.store import Store


class FileButton(QPushButton):
    def __init__(self, store: Store) -> None:
        super().__init__("File")
        describe(self, "batch.file", "File", "Open your own predictions, close them, or read their file another way.")
        self._store, self._menu = store, QMenu(self)
        self._menu.aboutToShow.connect(self._fill)
        self.setMenu(self._menu)

    def _fill(self) -> None:
        self._menu.clear()
        self._menu.addAction("&Open predictions…", partial(self._store.opening.emit, [], {}))
        if file := self._store.scene.of(Batch).file:
            for kind, words in (("log", "a training &log"), ("points", "&points")):
                self._menu.addAction(
                    f"Reopen as {words}", partial(self._store.opening.emit, [Path(file)], {"as": kind})
                )
            self._menu.addAction("&Close", partial(self._store.do, {"batch.file": ""}))
