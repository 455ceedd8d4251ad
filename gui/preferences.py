"""What is remembered between launches. It lives outside the scene and outside undo."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QStandardPaths, Signal

from core.errors import InputError
from core.files.disk import read_text, write_bytes
from core.readings import NOTATIONS
from core.state.kinds import Choice, ListOf, Number, Text
from core.state.params import State, param
from gui.plot.compose import Look
from gui.theme import Theme

MOST_RECENT = 10
MOST_PLACES = 100
TEXT_SCALES = (0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)


def home_folder() -> Path:
    """Where settings, unsaved work and the log are kept."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("CHALKPLOT_HOME") or Path(usual, "chalkplot"))


@dataclass(frozen=True, eq=False, repr=False)
class Settings(State):
    theme: str = param("light", Choice("Theme", {"light": "Light", "dark": "Dark"}))
    text_scale: float = param(1.0, Number("Text size", valid=(TEXT_SCALES[0], TEXT_SCALES[-1])))
    notation: str = param("y/p", Choice("Notation", {name: name for name in NOTATIONS}))
    geometry: str = param("", Text("Window geometry", limit=10_000))
    layout: str = param("", Text("Dock layout", limit=100_000))
    recent: tuple[str, ...] = param((), ListOf("Recent", Text("Path", limit=4096), length=(0, MOST_RECENT)))
    places: tuple[str, ...] = param(
        (), ListOf("Lesson places", Text("Step and path", limit=4200), length=(0, MOST_PLACES))
    )


class Preferences(QObject):
    look_changed = Signal()

    def __init__(self, folder: Path, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.folder = folder
        self._path = folder / "settings.json"
        self.settings = self._stored()
        self._projector: Theme | None = None

    def _stored(self) -> Settings:
        """Whatever is still valid in the file. Settings are not worth a failed start."""
        settings = Settings()
        with suppress(ValueError, AttributeError, RecursionError):
            for key, value in json.loads(read_text(self._path, 1_000_000)).items():
                with suppress(InputError):
                    settings = settings.patched({key: value})
        return settings

    def set(self, **changes: Any) -> None:
        before = self.look
        with suppress(InputError):
            self.settings = self.settings.patched(changes)
            with suppress(OSError):
                self.folder.mkdir(parents=True, exist_ok=True)
            # Onto what is stored now, which another window may have changed.
            write_bytes(self._path, json.dumps(self._stored().patched(changes).to_table()).encode())
        if self.look != before:
            self.look_changed.emit()

    def project(self, theme: Theme | None) -> None:
        """Use `theme` in place of the chosen one, until given None."""
        self._projector = theme
        self.look_changed.emit()

    @property
    def desk_look(self) -> Look:
        return Look(Theme.desk(self.settings.theme, self.settings.text_scale), self.settings.notation)

    @property
    def look(self) -> Look:
        return Look(self._projector, self.settings.notation) if self._projector else self.desk_look
