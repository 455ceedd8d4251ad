"""The open document, and the place reached in its lesson. Improvising changes the store, never the lesson."""

import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from core.errors import InputError
from core.files.scene_file import Document
from core.lessons.checks import check_step
from core.lessons.lesson import Lesson, Place, Stage, advanced, stages, swept
from core.lessons.step import MOST_STEPS, Step
from core.markup import quoted_ids
from core.progress import Progress
from core.state.history import History
from core.state.scene import Scene, apply, prepare, unprepared, with_file_moved
from gui.faults import message_for
from gui.jobs import Job
from gui.preferences import Preferences
from gui.store import Store
lazy from core.lessons import editing
lazy from core.lessons.script import Script


class Session(QObject):
    moved = Signal()
    """The place, or what is written there, has changed."""
    edited = Signal()

    def __init__(self, store: Store, preferences: Preferences, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.store, self.preferences = store, preferences
        self.edits = History(Document())
        self.place = Place()
        self.script: Script | None = None
        self._improvised: dict[Step, Scene] = {}
        self._as_given = store.scene
        self._uncovered: list[str] = []
        self._job: Job | None = None
        self._sweep_began = 0.0
        self._sweep = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._sweep.timeout.connect(self._sweep_on)
        store.jumped.connect(self._sweep.stop)
        store.settled.connect(self._note_class_work)
        preferences.look_changed.connect(self._follow_notation)

    @property
    def document(self) -> Document:
        written = self.edits.current
        return written if written.steps else replace(written, scene=self.store.scene)

    @property
    def lesson(self) -> Lesson:
        return self.edits.current.lesson

    @property
    def panels(self) -> tuple[str, ...]:
        return self.lesson.panels(self.place.step) if self.script else ()

    @property
    def sweeping(self) -> bool:
        return self._sweep.isActive()

    def open(self, document: Document, step: int = 0) -> None:
        self.edits, self.script, self._improvised, self._uncovered = History(document), None, {}, []
        if document.steps:
            self.go(Place(min(step, len(document.steps) - 1)))
        else:
            self.place = Place()
            self.store.start_from(document.scene)
            self.moved.emit()

    # Moving

    def go(self, place: Place) -> None:
        """Show `place` as written, with any ink that its step was given, and any ghost pinned since it began."""
        self.store.finish()
        left, ghost = self.script, self.store.scene.view.ghost
        script = self._read_step(place.step)
        scene = script.scenes[place.stage]
        if earlier := self._improvised.get(script.step):
            scene = apply(scene, {"view.ink": earlier.view.ink})
        if left and left.step is script.step and ghost != left.scenes[self.place.stage].view.ghost:
            scene = apply(scene, {"view.ghost": ghost})
        self._arrive(place, scene)

    def _arrive(self, place: Place, scene: Scene) -> None:
        self.place, self._as_given, self._uncovered = place, scene, []
        self.store.start_from(scene)
        self.moved.emit()

    def _read_step(self, index: int) -> Script:
        script = self.script = Script(self.lesson, index, self.preferences.settings.notation)
        # The words may quote a stage that is not on screen yet.
        waiting = [(scene, name) for scene in script.scenes.values() for name in self.lesson.panels(index)]
        if self._job:
            self._job.cancel()
        if waiting := [pair for pair in waiting if unprepared(*pair)]:
            self._job = Job(self, lambda progress: _prepare_all(waiting, progress), self._prepared, message_for)
        return script

    def _prepared(self, _: object) -> None:
        if self.script:
            self.script = Script(self.lesson, self.place.step, self.script.notation)
            self.moved.emit()

    def _follow_notation(self) -> None:
        if self.script and self.script.notation != self.preferences.settings.notation:
            self._read_step(self.place.step)
            self.moved.emit()

    def beside(self, direction: int) -> Place | None:
        return self.lesson.beside(self.place, direction) if self.script else None

    def forward(self) -> bool:
        """Uncover what was masked on the spot, or else move on. False at the end."""
        hidden = self.store.scene.view.hidden
        written = self.script.scenes[self.place.stage].view.hidden if self.script else ()
        if masks := [mask for mask in hidden if mask not in written]:
            self._uncovered = masks
            return self.store.do({"view.hidden": [mask for mask in hidden if mask in written]})
        self.finish_sweep()
        place = self.beside(1)
        if place is None or self.script is None:
            return False
        step = self.script.step
        if place.stage is Stage.SWEEP:
            self.go(self.place)
            self.place, self._sweep_began = place, time.monotonic()
            self._sweep.start()
            self.moved.emit()
        elif place.stage is Stage.REVEAL and not (step.question or step.claim or step.then or _quotes(step)):
            # Nothing said at the reveal depends on the step's own numbers, so the class's can stay.
            self.store.finish()
            self._arrive(place, advanced(self.store.scene, step, Stage.REVEAL))
        else:
            self.go(place)
        return True

    def back(self) -> bool:
        if masks := self._uncovered:
            self._uncovered = []
            return self.store.do({"view.hidden": list(dict.fromkeys((*self.store.scene.view.hidden, *masks)))})
        if place := self.beside(-1):
            self.go(place)
        return place is not None

    def show_counterexample(self) -> None:
        if self.script and self.script.step.claim:
            self.go(Place(self.place.step, Stage.COUNTEREXAMPLE))

    def restore(self) -> None:
        """Back to the step as written, or with no lesson, to the scene as it was opened. Undo reverses it."""
        self._as_given = self.script.scenes[self.place.stage] if self.script else self.edits.current.scene
        if self.script:
            self._improvised.pop(self.script.step, None)
        self.store.show(self._as_given)

    def finish_sweep(self) -> None:
        if self.sweeping:
            self._sweep_on(to_the_end=True)

    def _sweep_on(self, to_the_end: bool = False) -> None:
        assert self.script and self.script.step.sweep
        sweep = self.script.step.sweep
        if self.store.scene != self._as_given:  # the lecturer has taken hold of something
            self._sweep.stop()
            return
        fraction = 1 if to_the_end else (time.monotonic() - self._sweep_began) / sweep.seconds
        self.store.change(swept(self.script.start.scene, self.script.step, fraction))
        self._as_given = self.store.scene
        if fraction >= 1:
            self._sweep.stop()
            self.store.finish()

    def _note_class_work(self) -> None:
        if self.script and self.store.scene != self._as_given:
            self._improvised[self.script.step] = self.store.scene

    # Editing

    def edit(self, steps: Sequence[Step], index: int, finished: bool = True) -> None:
        """Take `steps`, and show the one at `index`. Raises InputError, and changes nothing, if it has a mistake."""
        if len(steps) > MOST_STEPS:
            raise InputError(f"A lesson has up to {MOST_STEPS} steps.")
        document = self.document
        document = replace(document if document.steps else editing.as_lesson(document), steps=tuple(steps))
        if steps:
            check_step(document.lesson, index)
        self.edits.preview(document)
        if finished:
            self.edits.commit()
        self._show_edit(index)

    def _show_edit(self, index: int) -> None:
        old, steps = self.script, self.edits.current.steps
        if not steps:
            self.script, self.place = None, Place()
            self.moved.emit()
        elif old and index == self.place.step < len(steps) and self._looks_the_same(old, index):
            # Only words have changed, so whatever is being set up in the panels stays.
            if old.step in self._improvised and old.step not in steps:
                self._improvised[steps[index]] = self._improvised.pop(old.step)
            self._read_step(index)
            self.moved.emit()
        else:
            self.script = None
            self.go(Place(min(index, len(steps) - 1)))
        self.edited.emit()

    def _looks_the_same(self, old: Script, index: int) -> bool:
        stage, lesson = self.place.stage, self.lesson
        if stage not in stages(lesson.steps[index]):
            return False
        return lesson.scene_at(self.place) == old.scenes[stage]

    def rewrite(self, step: Step, finished: bool = True) -> None:
        steps, index = list(self.lesson.steps), self.place.step
        steps[index] = step
        self.edit(steps, index, finished)

    def rename(self, title: str) -> None:
        self.edits.preview(replace(self.edits.current, title=title))
        self.edited.emit()

    def move_file(self, old: Path, new: Path) -> None:
        """Point the scene, and every step of its lesson, to where a data file is now."""
        scene = with_file_moved(self.store.scene, old, new)
        if self.script:
            self.edits.preview(editing.with_file_moved_in(self.document, old, new))
            self.edits.commit()
            self._show_edit(self.place.step)
        self.store.show(scene)

    def undo_edit(self, redo: bool = False) -> None:
        (self.edits.redo if redo else self.edits.undo)()
        self._show_edit(self.place.step)

    def capture(self, panels: Sequence[str], controls: Sequence[str]) -> None:
        """Add the scene on screen as a step after this one."""
        document = self.document
        base = (document if document.steps else editing.as_lesson(document)).scene
        steps, index = list(document.steps), self.place.step + 1 if document.steps else 0
        fresh = Step(title=f"Step {index + 1}", controls=tuple(controls))
        if self.script:
            lasting = self.script.final.scene.view.hidden
            fresh = fresh.patched({"patch": {"view": {"hidden": list(lasting)}}})
            self._improvised.pop(self.script.step, None)
        steps.insert(index, editing.captured(base, self.store.scene, panels, fresh))
        self.edit(steps, index)

    def take_scene(self, panels: Sequence[str]) -> None:
        """Make this step show what is on screen."""
        if self.script:
            self._improvised.pop(self.script.step, None)
            self.rewrite(editing.captured(self.lesson.base, self.store.scene, panels, self.script.step))

    @property
    def has_class_work(self) -> bool:
        return any(step in self._improvised for step in self.lesson.steps)

    def keep_class_work(self) -> None:
        assert self.script
        steps = editing.with_class_work(self.lesson, self._improvised)
        added, kept = len(steps) - len(self.lesson.steps), self._improvised
        self._improvised = {}
        try:
            self.edit(steps, steps.index(self.script.step))
        except InputError:
            self._improvised = kept
            raise
        self.store.told.emit(f"Added {added} step{'s' * (added != 1)} from class. Save to keep the change.")


def _quotes(step: Step) -> bool:
    return bool(quoted_ids(step.explanation))


def _prepare_all(waiting: list[tuple[Scene, str]], progress: Progress) -> None:
    for scene, panel in waiting:
        # A panel that cannot be prepared says so itself.
        try:
            prepare(scene, panel, progress)
        except InputError:
            continue
