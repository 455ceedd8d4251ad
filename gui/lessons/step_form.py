"""The form for one step. Each part is saved as it is typed; one with a mistake waits, and says why."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLabel, QLineEdit, QMenu, QPlainTextEdit, QToolButton, QVBoxLayout, QWidget

from core.errors import InputError
from core.lessons import form
from core.lessons.step import Step
from core.panels import PANELS
from core.readings import Readings
from core.state.scene import difference
from gui.controls.basics import describe, menu_text, plain_label, push_button, row, tool_button
from gui.controls.menus import on_demand
from gui.lessons.session import Session
from gui.panels import maskable, view_of

type Box = QLineEdit | QPlainTextEdit


def _text(box: Box) -> str:
    return box.text() if isinstance(box, QLineEdit) else box.toPlainText()


class StepForm(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._boxes: dict[str, Box] = {}
        self._faults: dict[str, QLabel] = {}
        self._shown: tuple[int, Step] | None = None
        self._waiting: dict[Step, dict[str, str]] = {}
        """What was typed for a step but has a mistake, so that looking at another step does not lose it."""
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 6, 0)
        self._layout.setSpacing(3)
        for part, fields in form.PARTS.items():
            if len(fields) > 1:
                self._layout.addSpacing(10)
                self._layout.addWidget(plain_label(part.capitalize(), "title"))
            for field in fields:
                self._add(part, field)
            if part == "claim":
                words, tip = "Take the counterexample", "Drag the panel until the claim breaks, then press this"
                self._layout.addWidget(push_button(words, "editor.counterexample", self._take_counterexample, tip))
            fault = self._faults[part] = plain_label(role="fault")
            fault.setObjectName(f"editor.{part}.fault")
            fault.setWordWrap(True)
            self._layout.addWidget(fault)
            fault.hide()
        self._layout.addStretch()
        session.moved.connect(self._show_step)
        self._show_step()

    def _add(self, part: str, field: form.Field) -> None:
        box: Box = QPlainTextEdit() if field.lines > 1 else QLineEdit()
        if isinstance(box, QPlainTextEdit):
            box.setTabChangesFocus(True)
            box.setFixedHeight(round((field.lines * 1.3 + 1) * self._session.preferences.desk_look.theme.small))
        box.setPlaceholderText(field.example)
        box.textChanged.connect(lambda *_: self._typed(part))
        describe(box, f"editor.{field.key}", field.label, field.help)
        self._boxes[field.key] = box
        repeats_title = len(form.PARTS[part]) > 1 and field.label.lower() == part
        if not repeats_title:
            self._layout.addWidget(self._heading(field))
        self._layout.addWidget(box)

    def _heading(self, field: form.Field) -> QWidget:
        heading = QWidget()
        layout = row(heading, plain_label(field.label, "quiet"))
        layout.addStretch()
        if field.offers:
            button = tool_button("Choose ▾", f"editor.{field.key}.choose", f"Choose: {field.label}")
            button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
            button.setMenu(on_demand(QMenu(button), partial(self._fill, field)))
            layout.addWidget(button)
        return heading

    def _offers(self, kind: str) -> dict[str, str]:
        """Ids, each with its name."""
        session = self._session
        scene, panels = session.store.scene, session.panels
        readings = Readings(scene)
        ready = [name for name in panels if readings.is_ready(f"{name}.")]
        offers: dict[str, Callable[[], dict[str, str]]] = {
            "panels": lambda: {name: panel.title for name, panel in PANELS.items()},
            "controls": lambda: {
                f"{name}.{spec.key}": ""
                for name in panels
                for spec in view_of(name).controls
                if spec.applies(scene[name])
            },
            "masks": lambda: {id: label for name in ready for id, label in maskable(name, scene).items()},
            "readouts": lambda: {id: label for name in ready for id, label in readings.numbers(name).items()},
            "parameters": lambda: {id: label for name in panels for id, label in readings.parameters(name).items()},
        }
        return offers[kind]()

    def _fill(self, field: form.Field, menu: QMenu) -> None:
        box = self._boxes[field.key]
        for id, label in self._offers(field.offers).items():
            action = menu.addAction(menu_text(f"{label}\t{id}" if label else id), partial(self._choose, field, id))
            action.setCheckable(field.many)
            action.setChecked(id in form.listed(_text(box)))

    def _choose(self, field: form.Field, id: str) -> None:
        box = self._boxes[field.key]
        if isinstance(box, QPlainTextEdit):
            box.insertPlainText(f"{{{id}}}")
            return
        chosen = form.listed(box.text()) if field.many else []
        box.setText(", ".join([other for other in chosen if other != id] if id in chosen else [*chosen, id]))

    def _show_step(self) -> None:
        script = self._session.script
        if script is None or (self._session.place.step, script.step) == self._shown:
            return
        self._session.edits.commit()
        self._shown = self._session.place.step, script.step
        waiting = self._waiting.get(script.step, {})
        for key, text in (form.texts_of(script.step) | waiting).items():
            box = self._boxes[key]
            with QSignalBlocker(box):
                (box.setText if isinstance(box, QLineEdit) else box.setPlainText)(text)
        for part, fault in self._faults.items():
            fault.setText("This part has a mistake, and is not saved yet.")
            fault.setVisible(any(field.key in waiting for field in form.PARTS[part]))

    def _typed(self, part: str, **more: Any) -> None:
        if not self._shown or not self._session.script:
            return
        index, old = self._shown
        texts = {field.key: _text(self._boxes[field.key]) for field in form.PARTS[part]}
        waiting = {key: text for key, text in self._waiting.pop(old, {}).items() if key not in texts}
        try:
            step = form.with_part(old, part, texts, **more)
            self._shown = index, step
            self._session.rewrite(step, finished=False)
        except InputError as error:
            self._shown, waiting = (index, old), waiting | texts
            self._faults[part].setText(str(error).removeprefix(f"step {index + 1}: "))
            self._faults[part].show()
        else:
            self._faults[part].hide()
        if waiting:
            self._waiting[self._shown[1]] = waiting

    def _take_counterexample(self) -> None:
        if script := self._session.script:
            start = script.start.scene
            self._typed("claim", counterexample=difference(start, self._session.store.scene.replaced(view=start.view)))
