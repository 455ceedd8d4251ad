"""Opening and saving. Work that is about to be replaced is shelved, so nothing needs a "save changes?"."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from core.errors import InputError, under
from core.files import scene_file
from core.files.data_file import (
    AUDIO_SUFFIXES,
    TABLE_SUFFIXES,
    Opened,
    Options,
    UndecidedError,
    is_scene_file,
    reader_for,
)
from core.files.disk import read_text, write_bytes
from core.files.scene_file import Document
from core.progress import Progress
from core.resources import RESOURCES
from core.state.scene import Scene
from gui.controls.progress import ProgressStrip
from gui.faults import message_for
from gui.jobs import Job
from gui.lessons.session import Session
from gui.preferences import MOST_PLACES, MOST_RECENT
from gui.window import dialogs
from gui.window.recovery import Recovery
lazy from core.files import drafts
lazy from core.files.drafts import Draft

_PATTERNS = " ".join(f"*{suffix}" for suffix in (".toml", *TABLE_SUFFIXES, *AUDIO_SUFFIXES))
_FILTERS = f"Scenes, lessons, tables and recordings ({_PATTERNS});;All files (*)"
_QUICK_SAVE = 0.04
"""Seconds that the window waits for a save. A large scene or a slow stick finishes in the background."""


class Files(QObject):
    changed = Signal()
    """The file's name, or whether it is saved, may have changed."""
    featured = Signal(str)
    """Names the panel that shows the file just opened."""

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        store, preferences = session.store, session.preferences
        self._window, self._session, self._store, self._preferences = window, session, store, preferences
        self.path: Path | None = None
        self.progress = ProgressStrip("open")
        self._source = ""
        self._saved: Document | None = Document()
        self._job: Job | None = None
        self._saving: Job | None = None
        self.recovery = Recovery(preferences.folder / "unsaved", self._unsaved, self)
        self.recovery.failed.connect(store.refused)
        store.settled.connect(self.changed)
        session.edited.connect(self.changed)
        store.opening.connect(lambda paths, options: self.open(paths, options) if paths else self.ask_to_open())
        self.changed.connect(self.recovery.keep_soon)

    @property
    def document(self) -> Document:
        return replace(self._session.document, source=self._source)

    @property
    def modified(self) -> bool:
        return self.document != self._saved

    @property
    def loading(self) -> bool:
        return self._job is not None and self._job.active

    def _unsaved(self) -> Draft | None:
        return Draft(self.document, self.path) if self.modified else None

    def may_replace(self) -> bool:
        self.finish_saving()
        return self.recovery.shelve() or self.may_lose()

    def may_lose(self) -> bool:
        return dialogs.confirm(self._window, "Your work is not saved, and no spare copy can be kept.", "Discard it")

    def _show(self, document: Document, path: Path | None, saved: bool = True) -> None:
        self.remember_place()
        if menu := QApplication.activePopupWidget():
            menu.close()  # it was filled for the document that is leaving
        self._source, self.path, self._saved = document.source, path, document if saved else None
        step = self._places().get(str(path), 0)
        self._session.open(document, step)
        self.changed.emit()
        for name in () if document.steps else reversed(document.featured):
            self._feature(name)
        if step and document.steps:
            self._store.told.emit("The lesson resumes where you left it.")

    def _places(self) -> dict[str, int]:
        entries = (entry.partition(" ") for entry in self._preferences.settings.places)
        return {path: int(step) for step, _, path in entries if step.isdecimal() and len(step) < 5}

    def remember_place(self) -> None:
        """A finished lesson starts again from its beginning."""
        session = self._session
        step = session.place.step if session.beside(1) else 0
        if self.path and session.script and self._places().get(str(self.path)) != step:
            places = {str(self.path): step} | {
                path: at for path, at in self._places().items() if path != str(self.path)
            }
            self._preferences.set(places=[f"{step} {path}" for path, step in places.items()][:MOST_PLACES])

    def new(self) -> None:
        if self.may_replace():
            self._show(Document(), None)

    def ask_to_open(self) -> None:
        self.open(dialogs.files_to_open(self._window, "Open", _FILTERS, self.path.parent if self.path else None))

    def open(self, paths: Sequence[Path], options: Options | None = None) -> None:
        """Read on a worker: a scene first, then the data files of each kind together."""
        if not paths:
            return
        self.finish_saving()
        paths = [path.absolute() for path in paths]
        scenes = [path for path in paths if is_scene_file(path)]
        if len(scenes) > 1:
            self._store.refused.emit("A window shows one scene or lesson at a time; open one of them.")
            return
        recorded = paths[0].suffix.lower() in AUDIO_SUFFIXES
        batch = scenes or [path for path in paths if (path.suffix.lower() in AUDIO_SUFFIXES) == recorded]
        rest, given = [path for path in paths if path not in batch], dict(options or {})
        if self._job:
            self._job.cancel()
        work = partial(_read, batch, self._store.scene, given)
        self._job = Job(self, work, partial(self._read, batch, rest, given), partial(self._failed, paths, given))
        self.progress.watch(self._job, f"Opening {batch[0].name}")

    def _feature(self, panel: str) -> None:
        self._store.wanted.emit(panel)
        self.featured.emit(panel)

    def when_idle(self, act: Callable[[], object]) -> None:
        """Once everything that is being opened has opened, or failed to."""
        if self.loading or QApplication.activeModalWidget():
            QTimer.singleShot(20, self, partial(self.when_idle, act))
        else:
            act()

    def _read(self, batch: list[Path], rest: list[Path], options: Options, result: Document | Opened) -> None:
        if isinstance(result, Document):
            if not self.may_replace():
                return
            self._show(result, batch[0])
        elif self._store.do(result.patch):
            self._store.reread.emit()
            self._feature(result.panel)
            self._store.told.emit(result.notice)
        self._remember(batch[0])
        self.open(rest, options)

    def _failed(self, paths: list[Path], options: Options, error: Exception) -> None:
        # While the window is hidden behind a presentation, a question would land on the projector.
        if not (isinstance(error, UndecidedError) and error.choices and self._window.isVisible()):
            self._store.refused.emit(message_for(error))
        elif answer := dialogs.choose(self._window, f"{paths[0].name}: {error.question}.", error.choices):
            self.open(paths, {**options, error.option: answer})

    def _remember(self, path: Path) -> None:
        recent = dict.fromkeys((str(path), *self._preferences.settings.recent))
        self._preferences.set(recent=list(recent)[:MOST_RECENT])

    def find_moved(self, old: Path) -> None:
        if not self._window.isVisible():
            self._store.refused.emit("Press Esc to leave the presentation and find the file.")
            return
        for new in dialogs.files_to_open(self._window, f"Find {old.name}", _FILTERS)[:1]:
            self._session.move_file(old, new)

    def save(self) -> None:
        self.finish_saving()
        if self.path is None or self.path.is_relative_to(RESOURCES):
            self.save_as()
        elif not self._changed_elsewhere(self.path) or dialogs.confirm(
            self._window, f"{self.path.name} has been changed by another window or program.", "Replace it"
        ):
            self.save_to(self.path)

    def _changed_elsewhere(self, path: Path) -> bool:
        try:
            return read_text(path, scene_file.MOST_BYTES) != self._source
        except InputError:
            return path.exists()

    def save_as(self) -> None:
        shipped = self.path is not None and self.path.is_relative_to(RESOURCES)
        suggestion = Path(self.path.name) if self.path and shipped else self.path or Path("scene.toml")
        if path := dialogs.file_to_save(self._window, "Save", suggestion, "Chalkplot file"):
            self.save_to(path.absolute())

    def save_to(self, path: Path) -> None:
        self.finish_saving()
        self._store.told.emit(f"Saving {path.name}…")
        work, done = partial(_write, self.document, path), partial(self._written, path)
        self._saving = Job(self, work, done, lambda error: self._store.refused.emit(message_for(error)))
        self._saving.finish(_QUICK_SAVE)

    def finish_saving(self) -> None:
        if job := self._saving:
            self._saving = None
            job.finish()

    def _written(self, path: Path, document: Document) -> None:
        self._source, self.path, self._saved = document.source, path, document
        self._remember(path)
        self._store.told.emit(f"Saved {path.name}.")
        self.changed.emit()

    def recover(self, path: Path) -> None:
        try:
            draft = drafts.read(path)
        except InputError as error:
            self.recovery.set_aside_damaged(path)
            self._store.refused.emit(str(error))
            return
        if self.may_replace():
            self.recovery.adopt(path)
            self._show(draft.document, draft.origin, saved=False)
            self._store.told.emit("Your unsaved work is back. File › New starts afresh.")


def _write(document: Document, path: Path, _: Progress) -> Document:
    with under(path.name, joint=": "):
        text = scene_file.to_text(document, path.parent)
        write_bytes(path, text.encode())
    return replace(document, source=text)


def _read(paths: Sequence[Path], scene: Scene, options: Options, progress: Progress) -> Document | Opened:
    with under(paths[0].name if len(paths) == 1 else f"{len(paths)} files", joint=": "):
        if is_scene_file(paths[0]):
            return scene_file.load(paths[0])
        return reader_for(paths[0]).opened(paths, scene, options, progress)
