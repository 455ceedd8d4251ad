"""Scene files and lessons. Nothing in one is executed."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any

from core.errors import InputError, quoted, under
from core.files import lesson_text, toml_text
from core.files.disk import read_text
from core.lessons.checks import check_step
from core.lessons.lesson import Lesson, Place
from core.lessons.step import Step
from core.panels import PANELS
from core.state.kinds import Text
from core.state.params import Relocate
from core.state.scene import DEFAULT_SCENE, Scene, apply, relocated

FORMAT = 1
MOST_BYTES = 128_000_000


@dataclass(frozen=True)
class Document:
    """A scene with what its file says besides: `tables` is the scene as it is written there."""

    scene: Scene = DEFAULT_SCENE
    title: str = ""
    steps: tuple[Step, ...] = ()
    tables: Mapping[str, Any] = field(default_factory=dict)
    source: str = ""

    @property
    def named(self) -> tuple[str, ...]:
        return tuple(name for name in self.tables if name in PANELS)

    @property
    def featured(self) -> tuple[str, ...]:
        """The panels that the file is about."""
        return tuple(name for name in self.named if self.scene[name] != DEFAULT_SCENE[name]) or self.named

    @property
    def lesson(self) -> Lesson:
        return Lesson(self.scene, self.steps, (*self.featured, *PANELS)[0])

    def at_step(self, number: int | None, answers: bool = False) -> tuple[Scene, tuple[str, ...]]:
        """The scene and its panels: the file's own, or those of a step counted from 1."""
        if number is None:
            return self.scene, self.featured
        lesson = self.lesson
        index = lesson.numbered(number)
        return lesson.final_scene(index) if answers else lesson.scene_at(Place(index)), lesson.panels(index)


def load(path: Path) -> Document:
    return from_text(read_text(path, MOST_BYTES), path.absolute().parent)


def from_text(text: str, folder: Path) -> Document:
    return from_data(toml_text.parse(text), absolute_from(folder), text)


def from_data(data: dict[str, Any], move: Relocate, source: str) -> Document:
    _check_format(data.pop("format", FORMAT))
    with under("title"):
        title = Text("Title").read(data.pop("title", ""))
    step_tables, tables = data.pop("step", []), relocated(data, move)
    scene = apply(DEFAULT_SCENE, tables)
    document = Document(scene, title, lesson_text.read_steps(step_tables, source, move), tables, source)
    for index in range(len(document.steps)):
        check_step(document.lesson, index)
    return document


def _check_format(version: Any) -> None:
    if type(version) is not int or version < 1:
        raise InputError(f"{quoted(version)} is not a format number; write format = {FORMAT}", "format")
    if version > FORMAT:
        raise InputError(f"{version} is newer than this Chalkplot reads ({FORMAT}); please update", "format")


def to_text(document: Document, folder: Path) -> str:
    move = relative_to(folder)
    head = toml_text.written(head_data(document, move), lesson_text.split(document.source)[0])
    return head.rstrip("\n") + "\n" + ("\n" + lesson_text.steps_text(document.steps, move) if document.steps else "")


def head_data(document: Document, move: Relocate) -> dict[str, Any]:
    """Everything but the steps. Defaults are written out, so that a later release cannot alter the scene."""
    scene, lesson = document.scene, document.lesson
    if document.steps:
        # A lesson's author edits it by hand: keep it to their own tables, and the panels that it uses.
        used = {*lesson.panels(index) for index in range(len(lesson.steps))}
        needed = [name for name in scene.tables if name in used or scene[name] != DEFAULT_SCENE[name]]
        tables = {**document.tables, **{name: scene[name].to_table() for name in needed if name not in document.tables}}
    else:
        tables = {name: state.to_table() for name, state in scene.tables.items()}
    if view := {key: value for key, value in tables.pop("view", {}).items() if value}:
        tables["view"] = view
    return {"format": FORMAT} | ({"title": document.title} if document.title else {}) | relocated(tables, move)


def absolute_from(folder: Path) -> Relocate:
    def move(path: str) -> str:
        # Merely looking at \\host\share makes Windows call that host. Look beside the scene instead.
        remote = path.replace("\\", "/").startswith(("//", "/??/")) or "://" in path
        return os.path.normpath(folder / (PureWindowsPath(path).name or "missing" if remote else path))

    return move


def relative_to(folder: Path) -> Relocate:
    def move(path: str) -> str:
        with suppress(ValueError):  # another drive
            return Path(os.path.relpath(path, folder)).as_posix()
        return path

    return move
