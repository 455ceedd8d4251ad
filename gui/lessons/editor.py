"""Editing a lesson without code: its list of steps, and the form for the one on screen."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QListWidget, QScrollArea, QVBoxLayout, QWidget

from core.errors import InputError
from core.lessons.lesson import Place
from core.state.kinds import Text
from gui.controls.basics import describe, push_button, surface
from gui.lessons.session import Session
from gui.lessons.step_form import StepForm


class LessonEditor(QWidget):
    def __init__(self, session: Session, capture: Callable[[], None], in_sight: Callable[[], Sequence[str]]) -> None:
        super().__init__()
        self._session = session
        surface(self, "chrome")
        self._title, self._list = QLineEdit(), QListWidget()
        describe(self._title, "editor.lesson_title", "Lesson title")
        self._title.setPlaceholderText("The lesson's title")
        self._title.textEdited.connect(lambda text: self._attempt(lambda: session.rename(Text("Title").read(text))))
        describe(self._list, "editor.steps", "Steps")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(lambda index: session.go(Place(index)))

        commands: tuple[tuple[str, str, Callable[[], object], str], ...] = (
            ("Capture", "capture", capture, "Add what is on screen as a new step"),
            (
                "Take this scene",
                "take",
                lambda: session.take_scene(in_sight()),
                "Make this step show what is on screen",
            ),
            ("Duplicate", "duplicate", self._duplicate, ""),
            ("Delete", "delete", self._delete, ""),
            ("Move up", "up", lambda: self._move(-1), ""),
            ("Move down", "down", lambda: self._move(1), ""),
            ("Undo edit", "undo", session.undo_edit, ""),
            ("Redo edit", "redo", lambda: session.undo_edit(redo=True), ""),
        )
        grid, self._buttons = QGridLayout(), {}
        grid.setSpacing(3)
        for number, (words, key, act, tip) in enumerate(commands):
            self._buttons[key] = push_button(words, f"editor.{key}", lambda act=act: self._attempt(act), tip)  # type: ignore[misc]
            grid.addWidget(self._buttons[key], *divmod(number, 2))
        self._form, scroller = StepForm(session), QScrollArea()
        surface(self._form, "chrome")
        scroller.setWidget(self._form)
        scroller.setWidgetResizable(True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = QVBoxLayout(self)
        layout.addWidget(self._title)
        layout.addWidget(self._list, 1)
        layout.addLayout(grid)
        layout.addWidget(scroller, 3)
        session.moved.connect(self._show_steps)
        session.edited.connect(self._show_steps)
        self._show_steps()

    def _attempt(self, act: Callable[[], object]) -> None:
        try:
            act()
        except InputError as error:
            self._session.store.refused.emit(str(error))

    def _show_steps(self) -> None:
        session = self._session
        steps, index = session.lesson.steps, session.place.step
        names = [f"{number}  {step.plain_title}" for number, step in enumerate(steps, 1)]
        with QSignalBlocker(self._list):
            if names != [self._list.item(n).text() for n in range(self._list.count())]:
                self._list.clear()
                self._list.addItems(names)
            self._list.setCurrentRow(index)
        if self._title.text() != session.edits.current.title:
            self._title.setText(session.edits.current.title)
        self._form.setEnabled(bool(steps))
        possible = {"capture": True, "up": index > 0, "down": index < len(steps) - 1}
        possible |= {"undo": session.edits.can_undo, "redo": session.edits.can_redo}
        for key, button in self._buttons.items():
            button.setEnabled(possible.get(key, bool(steps)))

    def _duplicate(self) -> None:
        steps, index = list(self._session.lesson.steps), self._session.place.step
        steps.insert(index, steps[index])
        self._session.edit(steps, index + 1)

    def _delete(self) -> None:
        steps, index = list(self._session.lesson.steps), self._session.place.step
        del steps[index]
        self._session.edit(steps, min(index, len(steps) - 1))

    def _move(self, by: int) -> None:
        steps, index = list(self._session.lesson.steps), self._session.place.step
        steps.insert(index + by, steps.pop(index))
        self._session.edit(steps, index + by)
