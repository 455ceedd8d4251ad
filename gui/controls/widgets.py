"""The widget for each kind of control."""

import math
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QButtonGroup, QPushButton, QWidget

from core.errors import InputError, under
from core.numbers import format_entry, parse_number, round_step, snapped
from core.state.kinds import Choice, Flag, Number, kind_at, value_at
from core.state.params import Patch
from core.state.scene import TABLES
from gui.controls.basics import CheckBox, Dropdown, EntryBox, Slider, describe, menu_text, plain_label, row
from gui.controls.specs import Button, Control, Custom, Field, Play, Spec
from gui.store import Store

_SLIDER_STEPS = 1000
_KEY_PAUSE_MS = 400


class ControlWidget(QWidget):
    stretches = False

    def __init__(self, table: str, spec: Spec, store: Store) -> None:
        super().__init__()
        self.table, self.spec, self.store, self.key = table, spec, store, f"{table}.{spec.key}"

    def show_state(self, state: Any) -> None:
        pass

    def wanted_width(self, em: int) -> int:
        return self.sizeHint().width()

    def attempt(self, make: Callable[[Any], Patch | None], gesture: bool = False) -> bool:
        """Apply the patch that `make` gives for the current state. False if there was none, or it was refused."""
        try:
            with under(self.key, joint=": "):
                patch = make(self.store.scene[self.table])
        except InputError as error:
            self.store.refused.emit(str(error))
            return False
        if patch is None:
            return False
        accepted = self.store.change(patch) if gesture else self.store.do(patch)
        if accepted:
            self.store.show_others(self.table, patch)
        return accepted

    def accept_typed(self, entry: EntryBox, make: Callable[[Any, str], Patch]) -> None:
        if entry.text() == entry.value_text:
            entry.revert()
        elif self.attempt(lambda state: make(state, entry.text())):
            entry.revert()
            self.show_state(self.store.scene[self.table])
        else:
            entry.mark_refused(True)


class _ParameterWidget(ControlWidget):
    spec: Control

    def value_in(self, state: Any) -> Any:
        return self.spec.get(state) if self.spec.get else value_at(state, self.spec.key)

    def patch_for(self, state: Any, value: Any) -> Patch:
        return self.spec.put(state, value) if self.spec.put else {self.key: value}

    def choose(self, value: Any, gesture: bool = False) -> None:
        if not self.attempt(lambda state: self.patch_for(state, value), gesture):
            self.show_state(self.store.scene[self.table])


class NumberWidget(_ParameterWidget):
    def __init__(self, table: str, spec: Control, store: Store, kind: Number) -> None:
        super().__init__(table, spec, store)
        self._kind, name = kind, spec.label or kind.label
        self._range = kind.slider or (1.0, 1.0)  # until a state gives one; 0 would not do for a log slider
        self.stretches = bool(kind.slider or spec.slider)
        self._label, self._entry, self._slider = plain_label(name), EntryBox(), Slider()
        self._unit = plain_label(kind.unit, "quiet")
        row(self, self._label, self._slider, self._entry, self._unit)
        self._slider.setVisible(self.stretches)
        self._unit.setVisible(bool(kind.unit))
        describe(self._entry, self.key, name, kind.help)
        describe(self._slider, f"{self.key}.slider", name, kind.help)
        self._entry.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._entry.editingFinished.connect(self._typed)
        self._pause = QTimer(self, singleShot=True, interval=_KEY_PAUSE_MS)
        self._pause.timeout.connect(store.finish)
        self._slider.valueChanged.connect(self._slid)
        self._slider.sliderReleased.connect(store.finish)

    def wanted_width(self, em: int) -> int:
        self._entry.setFixedWidth(round(4.9 * em))
        unit = self._unit.sizeHint().width() + 6 if self._kind.unit else 0
        return self._label.sizeHint().width() + unit + round((11 if self.stretches else 4.9) * em) + 8

    def _typed(self) -> None:
        kind = self._kind
        self.accept_typed(
            self._entry, lambda state, text: self.patch_for(state, kind.read(parse_number(text, kind.unit)))
        )

    def _slid(self, position: int) -> None:
        self.choose(self._value_at(position), gesture=True)
        if not self._slider.isSliderDown():
            self._pause.start()

    def _value_at(self, position: int) -> float:
        (low, high), fraction = self._range, position / max(self._slider.maximum(), 1)
        if fraction in (0, 1) or low >= high:
            return high if fraction else low
        if self._kind.log:
            value = low * (high / low) ** fraction
            step = round_step(value * math.log(high / low) / 400)
        else:
            value, step = low + (high - low) * fraction, round_step((high - low) / 200)
        return min(max(snapped(value, max(step, 1) if self._kind.whole else step), low), high)

    def show_state(self, state: Any) -> None:
        value, slider = self.value_in(state), self._slider
        self._entry.show_value("" if value is None else format_entry(value))
        if not self.stretches or value is None or slider.isSliderDown():
            return
        if self.spec.slider and not self.store.dragging:
            low, high = map(self._kind.clamped, self.spec.slider(state))
            self._range = low, high
        low, high = self._range
        steps = min(int(high - low), _SLIDER_STEPS) if self._kind.whole and not self._kind.log else _SLIDER_STEPS
        if steps == slider.maximum() and self._value_at(slider.value()) == value:
            return
        warp: Callable[[float], float] = math.log if self._kind.log else float
        fraction = (warp(min(max(value, low), high)) - warp(low)) / (warp(high) - warp(low) or 1)
        with QSignalBlocker(slider):
            slider.setRange(0, steps)
            slider.setSingleStep(max(steps // 100, 1))
            slider.setPageStep(max(steps // 10, 1))
            slider.setValue(round(fraction * steps))


class SegmentsWidget(_ParameterWidget):
    """A choice among a few short options, all in sight."""

    def __init__(self, table: str, spec: Control, store: Store, kind: Choice) -> None:
        super().__init__(table, spec, store)
        describe(self, self.key, spec.label or kind.label, kind.help)
        self._names, self._group = list(kind.options), QButtonGroup(self)
        layout = row(self, spacing=0)
        if spec.label:
            layout.addWidget(plain_label(spec.label + "  "))
        for index, (name, label) in enumerate(kind.options.items()):
            button = QPushButton(menu_text(label))
            button.setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setProperty("segment", {0: "first", len(self._names) - 1: "last"}.get(index, "middle"))
            describe(button, f"{self.key}.{name}", f"{kind.label}: {label}")
            self._group.addButton(button, index)
            layout.addWidget(button)
        self._group.idClicked.connect(self._clicked)

    def _clicked(self, index: int) -> None:
        self.choose(self._names[index])

    def show_state(self, state: Any) -> None:
        if (name := self.value_in(state)) in self._names:
            self._group.button(self._names.index(name)).setChecked(True)


class DropdownWidget(_ParameterWidget):
    def __init__(self, table: str, spec: Control, store: Store, kind: Choice) -> None:
        super().__init__(table, spec, store)
        self._kind, self._box = kind, Dropdown()
        self._options: dict[str, str] = {}
        row(self, plain_label(spec.label or kind.label), self._box)
        describe(self._box, self.key, spec.label or kind.label, kind.help)
        self._box.currentIndexChanged.connect(self._picked)

    def wanted_width(self, em: int) -> int:
        self._box.setMaximumWidth(16 * em)
        return super().wanted_width(em)

    def _picked(self, index: int) -> None:
        self.choose(list(self._options)[index])

    def show_state(self, state: Any) -> None:
        options = self.spec.options(state) if self.spec.options else dict(self._kind.options)
        with QSignalBlocker(self._box):
            if options != self._options:
                self._options = options
                self._box.clear()
                self._box.addItems(list(options.values()))
            name = self.value_in(state)
            self._box.setCurrentIndex(list(options).index(name) if name in options else -1)


class FlagWidget(_ParameterWidget):
    def __init__(self, table: str, spec: Control, store: Store, kind: Flag) -> None:
        super().__init__(table, spec, store)
        self._box = CheckBox(spec.label or kind.label)
        self._box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        row(self, self._box)
        describe(self._box, self.key, spec.label or kind.label, kind.help)
        self._box.clicked.connect(self._clicked)

    def _clicked(self) -> None:
        self.choose(self._box.isChecked())

    def show_state(self, state: Any) -> None:
        self._box.setChecked(self.value_in(state))


class FieldWidget(ControlWidget):
    stretches = True
    spec: Field

    def __init__(self, table: str, spec: Field, store: Store) -> None:
        super().__init__(table, spec, store)
        self._label, self._entry = plain_label(spec.label), EntryBox()
        row(self, self._label, self._entry)
        describe(self._entry, self.key, spec.label, spec.help)
        self._entry.editingFinished.connect(self._typed)

    def wanted_width(self, em: int) -> int:
        return self._label.sizeHint().width() + 11 * em

    def _typed(self) -> None:
        self.accept_typed(self._entry, self.spec.put)

    def show_state(self, state: Any) -> None:
        self._entry.show_value(self.spec.get(state))


class _PushWidget(ControlWidget):
    def __init__(self, table: str, spec: Button | Play, store: Store) -> None:
        super().__init__(table, spec, store)
        self.button = QPushButton(spec.label)
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        row(self, self.button)
        describe(self.button, self.key, spec.label, spec.help)


class ButtonWidget(_PushWidget):
    spec: Button

    def __init__(self, table: str, spec: Button, store: Store) -> None:
        super().__init__(table, spec, store)
        self.button.clicked.connect(self._clicked)

    def _clicked(self) -> None:
        self.attempt(self.spec.press)

    def show_state(self, state: Any) -> None:
        self.button.setEnabled(self.spec.enabled is None or self.spec.enabled(state))


class PlayWidget(_PushWidget):
    spec: Play

    def __init__(self, table: str, spec: Play, store: Store) -> None:
        super().__init__(table, spec, store)
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self.button.setCheckable(True)
        self.button.toggled.connect(self._toggled)
        store.jumped.connect(self._stop)

    def wanted_width(self, em: int) -> int:
        return max(super().wanted_width(em), round(4.4 * em))

    def _toggled(self, playing: bool) -> None:
        self.button.setText("Pause" if playing else self.spec.label)
        if playing:
            spec, state = self.spec, self.store.scene[self.table]
            if spec.rewind and spec.tick(state) is None:
                self.store.change(spec.rewind(state), dragging=False)
            self._timer.start(int(1000 / (spec.per_second(state) if callable(spec.per_second) else spec.per_second)))
        else:
            self._timer.stop()
            self.store.finish()

    def _stop(self) -> None:
        self.button.setChecked(False)

    def _tick(self) -> None:
        going_on = False
        try:
            patch = self.spec.tick(self.store.scene[self.table])
            going_on = patch is not None and self.store.change(patch, dragging=False)
        finally:
            if not going_on:
                self._stop()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()


class CustomWidget(ControlWidget):
    def __init__(self, table: str, spec: Custom, store: Store) -> None:
        super().__init__(table, spec, store)
        widget = spec.build(store)
        widget.setObjectName(self.key)
        row(self, widget)


def widget_for(table: str, spec: Spec, store: Store) -> ControlWidget:
    if not isinstance(spec, Control):
        makers: dict[type, Any] = {Field: FieldWidget, Button: ButtonWidget, Play: PlayWidget, Custom: CustomWidget}
        widget: ControlWidget = makers[type(spec)](table, spec, store)
        return widget
    kind = spec.kind or kind_at(TABLES[table], spec.key)
    if isinstance(kind, Number):
        return NumberWidget(table, spec, store, kind)
    if isinstance(kind, Flag):
        return FlagWidget(table, spec, store, kind)
    assert isinstance(kind, Choice), f"{spec.key} needs a Field or a Custom control"
    in_sight = not spec.options and len(kind.options) <= 4 and sum(map(len, kind.options.values())) <= 28
    return (SegmentsWidget if in_sight else DropdownWidget)(table, spec, store, kind)
