"""The lesson in a dock, for a student alone: predict, try, then the explanation."""

from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QFrame, QLineEdit, QPushButton, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from core.errors import InputError
from core.lessons.explain import marked
from core.lessons.lesson import Place, Stage
from core.lessons.script import Passage, Role
from core.lessons.step import MOST_CHOICES
from gui.controls.basics import Dropdown, describe, plain_label, push_button, row, surface
from gui.lessons.page import PageView
from gui.lessons.session import Session
from gui.style import set_property


class LessonReader(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._asked = session, -1
        surface(self, "paper")
        self._steps, self.text, self._hint = Dropdown(), PageView("lesson.text"), PageView("lesson.hint_text")
        describe(self._steps, "lesson.step", "Step")
        self._steps.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._steps.activated.connect(lambda index: session.go(Place(index)))
        self._feedback = plain_label()
        self._feedback.setObjectName("lesson.feedback")
        self._feedback.setWordWrap(True)
        self._back = push_button("Back", "lesson.back", session.back, "PageUp")
        self._next = push_button("Next", "lesson.next", session.forward, "PageDown")
        self._next.setProperty("primary", True)
        restore = push_button("Reset", "lesson.restore", session.restore, "Back to the step as written")

        column, buttons, scroller = QWidget(), QWidget(), QScrollArea()
        surface(column, "paper")
        inside = QVBoxLayout(column)
        inside.setContentsMargins(4, 6, 4, 6)
        inside.setSpacing(10)
        for widget in (self.text, self._answer_row(), self._feedback, self._hint):
            inside.addWidget(widget)
        inside.addStretch()
        scroller.setWidget(column)
        scroller.setWidgetResizable(True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setAccessibleName("Lesson text")
        row(buttons, self._back, restore).addWidget(self._next, 1)
        layout = QVBoxLayout(self)
        for widget in (self._steps, scroller, buttons):
            layout.addWidget(widget)

        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._show_words)
        session.store.changed.connect(self._timer.start)
        session.preferences.look_changed.connect(self._timer.start)
        session.moved.connect(self._show_place)
        self._show_place()

    def _answer_row(self) -> QWidget:
        self._answering, self._entry = QWidget(), QLineEdit()
        describe(self._entry, "lesson.answer", "Your answer")
        self._entry.setPlaceholderText("Your answer")
        self._entry.returnPressed.connect(self._check_number)
        self._check = push_button("Check", "lesson.check", self._check_number)
        self._choices: list[QPushButton] = [
            push_button(letter, f"lesson.choice.{index + 1}", partial(self._check_choice, index))
            for index, letter in enumerate(ascii_uppercase[:MOST_CHOICES])
        ]
        self._hint_button = push_button("Hint", "lesson.hint", self._hint.show)
        row(self._answering, self._entry, self._check, *self._choices, self._hint_button)
        return self._answering

    def _show_place(self) -> None:
        session = self._session
        if not (script := session.script):
            return
        steps, (index, stage), question = session.lesson.steps, session.place, script.step.question
        names = [f"{number} of {len(steps)}:  {step.plain_title}" for number, step in enumerate(steps, 1)]
        with QSignalBlocker(self._steps):
            if names != [self._steps.itemText(n) for n in range(self._steps.count())]:
                self._steps.clear()
                self._steps.addItems(names)
            self._steps.setCurrentIndex(index)
        if index != self._asked or stage is Stage.START:
            self._asked = index
            self._entry.clear()
            self._feedback.hide()
        self._answering.setVisible(question is not None and stage is not Stage.REVEAL)
        self._hint.hide()
        if question:
            self._entry.setVisible(bool(question.answer))
            self._check.setVisible(bool(question.answer))
            self._hint_button.setVisible(bool(question.hint))
            for number, button in enumerate(self._choices):
                button.setVisible(number < len(question.choices))
        following = session.beside(1)
        self._next.setText(following.stage.value if following else "The end")
        self._next.setEnabled(following is not None)
        self._back.setEnabled(session.beside(-1) is not None)
        self._show_words()

    def showEvent(self, event: object) -> None:
        self._show_words()

    def _show_words(self) -> None:
        session = self._session
        if (script := session.script) and self.isVisible():
            theme = session.preferences.desk_look.theme
            self.text.show_passages(script.passages(session.place.stage, session.store.scene, True), theme, 0.9)
            hint = script.step.question.hint if script.step.question else ""
            self._hint.show_passages([Passage(Role.ASIDE, "Hint", hint, script.start)], theme)

    def _check_number(self) -> None:
        script = self._session.script
        assert script and script.step.question
        question = script.step.question
        try:
            if not script.final.is_ready(question.answer):
                raise InputError("The answer is still being worked out.")
            self._mark(*marked(script.final, question.answer, self._entry.text(), question.tolerance))
        except InputError as error:
            self._mark(False, str(error))

    def _check_choice(self, index: int) -> None:
        assert self._session.script
        right, letter = index in self._session.script.right_choices(), ascii_uppercase[index]
        self._mark(
            right, f"{letter} is right." if right else f"Not {letter}. Try it in the picture, then choose again."
        )

    def _mark(self, right: bool, words: str) -> None:
        set_property(self._feedback, "role", "right" if right else "wrong")
        self._feedback.setText(words)
        if right:
            self._next.setFocus()
            self._session.forward()
        self._feedback.show()
