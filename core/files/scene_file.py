"""Scene files. Nothing in one is executed."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.errors import InputError, quoted, under
from core.files import toml_text
from core.files.disk import read_text
from core.panels import PANELS
from core.state.kinds import Text
from core.state.params import Relocate, relocated_table
from core.state.scene import DEFAULT_SCENE, TABLES, Scene, apply

FORMAT = 1
MOST_BYTES = 64_000_000


@dataclass(frozen=True)
class Document:
    """A scene with what its file says besides. `named` lists the panels that have a table there."""

    scene: Scene = DEFAULT_SCENE
    title: str = ""
    named: tuple[str, ...] = ()
    source: str = ""

    @property
    def featured(self) -> tuple[str, ...]:
        """The panels that the file is about."""
        return tuple(name for name in self.named if self.scene[name] != DEFAULT_SCENE[name]) or self.named


def load(path: Path) -> Document:
    return from_text(read_text(path, MOST_BYTES), path.absolute().parent)


def from_text(text: str, folder: Path) -> Document:
    return from_data(toml_text.parse(text), absolute_from(folder), text)


def from_data(data: dict[str, Any], move: Relocate, source: str) -> Document:
    _check_format(data.pop("format", FORMAT))
    with under("title"):
        title = Text("Title").read(data.pop("title", ""))
    scene = apply(DEFAULT_SCENE, relocated(data, move))
    return Document(scene, title, tuple(name for name in data if name in PANELS), source)


def _check_format(version: Any) -> None:
    if type(version) is not int or version < 1:
        raise InputError(f"{quoted(version)} is not a format number; write format = {FORMAT}", "format")
    if version > FORMAT:
        raise InputError(f"{version} is newer than this Chalkplot reads ({FORMAT}); please update", "format")


def to_text(document: Document, folder: Path) -> str:
    return toml_text.written(to_data(document, relative_to(folder)), document.source)


def to_data(document: Document, move: Relocate) -> dict[str, Any]:
    """Every key is written, so that a change of default in a later release cannot alter the scene."""
    tables = {name: state.to_table() for name, state in document.scene.tables.items()}
    tables["view"] = {key: value for key, value in tables["view"].items() if value}
    tables = relocated({name: table for name, table in tables.items() if table}, move)
    heading = {"format": FORMAT} | ({"title": document.title} if document.title else {})
    return heading | tables


def relocated(tables: Mapping[str, Any], move: Relocate) -> dict[str, Any]:
    return {
        name: relocated_table(TABLES[name], table, move) if name in TABLES else table for name, table in tables.items()
    }


def absolute_from(folder: Path) -> Relocate:
    def move(path: str) -> str:
        # Merely looking at \\host\share makes Windows call that host.
        if path.replace("\\", "/").startswith(("//", "/??/")) or "://" in path:
            raise InputError(f"{quoted(path)} is a network address; copy the file beside the scene")
        return os.path.normpath(folder / path)

    return move


def relative_to(folder: Path) -> Relocate:
    def move(path: str) -> str:
        with suppress(ValueError):  # another drive
            return Path(os.path.relpath(path, folder)).as_posix()
        return path

    return move
