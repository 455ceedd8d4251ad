"""A scene's numbers as text, with masks respected. Everything shown to the user goes through here."""

import re
from collections.abc import Mapping
from functools import lru_cache
from numbers import Real
from typing import Any

import numpy as np

from core.errors import InputError, under, unknown
from core.markup import FIELD, WORD_FIELDS
from core.numbers import format_quantity
from core.panel import Readout
from core.panels import PANELS
from core.state.kinds import Number, kind_at, value_at
from core.state.scene import TABLES, Scene

MASK = "?"

NOTATIONS = {"y/p": ("y", "p"), "t/y": ("t", "y"), "p/q": ("p", "q"), "y/ŷ": ("y", "ŷ")}
"""The symbols for the truth and the prediction: {truth} and {pred} in text, \\truth and \\pred in LaTeX."""

_LONGEST_LIST = 12


class Readings:
    """Ids may leave out the name of `panel`. An id names a readout or, failing that, a parameter."""

    def __init__(self, scene: Scene, panel: str = "", notation: str = "y/p") -> None:
        self.scene, self.panel, self.notation = scene, panel, notation
        self.quoted: dict[str, None] = {}
        self.asked: dict[str, None] = {}
        self._readouts: dict[str, Mapping[str, Readout]] = {}
        self._found: dict[str, Readout] = {}
        self._view = scene.view

    def full_id(self, item: str) -> str:
        name, dot, _ = item.partition(".")
        return item if not self.panel or (dot and name in TABLES) else f"{self.panel}.{item}"

    def readouts(self, panel: str) -> Mapping[str, Readout]:
        if panel not in self._readouts:
            model = PANELS.get(panel)
            self._readouts[panel] = model.readouts(self.scene[panel], self.scene.display) if model else {}
        return self._readouts[panel]

    def readout(self, item: str) -> Readout:
        """Raises InputError for an id that names nothing."""
        if item not in self._found:
            self._found[item] = self._looked_up(item)
        return self._found[item]

    def _looked_up(self, item: str) -> Readout:
        table, _, key = self.full_id(item).partition(".")
        if table not in TABLES:
            raise InputError(unknown("panel", table, PANELS), item)
        name, _, part = key.partition(".")
        readouts, state = self.readouts(table), self.scene[table]
        with under(table):
            if name in readouts:
                whole = readouts[name]
                if not part or whole.value is None:
                    return whole
                with under(name):
                    return Readout(f"{whole.label} {part}", value_at(whole.value, part), whole.unit)
            if name not in state.kinds():
                raise InputError(unknown("readout", name, [*readouts, *state.kinds()]), name)
            value = value_at(state, key)
            kind = kind_at(type(state), name if isinstance(getattr(state, name), np.ndarray) else key)
            return Readout(kind.label, value, kind.unit if isinstance(kind, Number) else "")

    def value(self, item: str) -> Any:
        return self.readout(item).value

    def parameter(self, key: str) -> Any:
        """A parameter's own value, even where a readout has its name."""
        table, _, rest = self.full_id(key).partition(".")
        return value_at(self.scene[table], rest)

    def numbers(self, panel: str) -> dict[str, str]:
        """The id and the label of each readout that is one number now, with the entries of short lists."""
        found = {}
        for name, readout in self.readouts(panel).items():
            value = readout.value
            if isinstance(value, np.ndarray | tuple | list) and len(value) <= _LONGEST_LIST:
                entries = [(f".{number}", f" {number}", entry) for number, entry in enumerate(value, 1)]
            else:
                entries = [("", "", value)]
            for part, number, entry in entries:
                if isinstance(entry, Real) and not isinstance(entry, bool):
                    found[f"{panel}.{name}{part}"] = readout.label + number
        return found

    def parameters(self, panel: str) -> dict[str, str]:
        """The key and the label of each parameter that is one number."""
        kinds = self.scene[panel].kinds()
        return {f"{panel}.{key}": kind.label for key, kind in kinds.items() if isinstance(kind, Number)}

    def is_ready(self, item: str) -> bool:
        """False while the panel of `item` has slow work to do."""
        model = PANELS.get(table := self.full_id(item).partition(".")[0])
        return model is None or model.slow is None or model.slow.is_ready(self.scene[table])

    def hides(self, *items: str) -> bool:
        """Whether any of `items` is masked, or would give away something that is."""
        view = self._view
        for item in items:
            self.asked[item] = None
        if not view.hidden:
            return False
        for item in map(self.full_id, items):
            table, name, *_ = f"{item}.".split(".")
            readout = self.readouts(table).get(name) if self.is_ready(item) else None
            given_away = [f"{table}.{other}" for other in readout.reveals] if readout else []
            if any(view.hides(each) for each in (item, *given_away)):
                return True
        return False

    def text(self, item: str, decimals: int = 3, with_unit: bool = False) -> str:
        readout = self.readout(item)
        self.quoted[self.full_id(item)] = None
        if self.hides(item):
            return MASK
        value = readout.value
        unit = readout.unit if with_unit or readout.unit == "%" else ""
        if not isinstance(value, tuple | list | np.ndarray):
            return _as_text(value, unit, decimals)
        shown = [
            MASK if self.hides(f"{item}.{number}") else _as_text(entry, unit, decimals)
            for number, entry in enumerate(value[:_LONGEST_LIST], 1)
        ]
        return ", ".join(shown) + (", …" if len(value) > _LONGEST_LIST else "")

    def field_text(self, field: re.Match[str]) -> str:
        if field[1] in WORD_FIELDS:
            return (*NOTATIONS[self.notation], self.scene.display.unit)[WORD_FIELDS.index(field[1])]
        return self.text(field[1], int(field[2] or 3), bool(field[3]))

    def fill(self, template: str) -> str:
        """`template` with its fields replaced. What is put in is never read as a template."""
        return FIELD.sub(self.field_text, template)

    def latex(self, source: str) -> str:
        """`source` in the chosen notation, with \\log as the logarithm of the chosen unit."""
        return _expanded(source, self.notation, self.scene.display.unit)


class LenientReadings(Readings):
    """For text beside the panels, which must still read while one is busy or has changed its mode."""

    def text(self, item: str, decimals: int = 3, with_unit: bool = False) -> str:
        try:
            return super().text(item, decimals, with_unit) if self.is_ready(item) else "…"
        except InputError:
            return "–"


@lru_cache(maxsize=1024)
def _expanded(source: str, notation: str, unit: str) -> str:
    truth, prediction = (symbol.replace("ŷ", r"\hat{y}") for symbol in NOTATIONS[notation])
    macros = {"truth": f"{{{truth}}}", "pred": f"{{{prediction}}}", "log": r"\log_2" if unit == "bits" else r"\log"}
    return re.sub(r"\\(truth|pred|log(?!_))(?![A-Za-z])", lambda macro: macros[macro[1]], source)


def _as_text(value: Any, unit: str, decimals: int) -> str:
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, int | float | np.number):
        return format_quantity(float(value), unit, decimals)
    if isinstance(value, np.ndarray):
        return "(" + ", ".join(_as_text(entry, unit, decimals) for entry in value[:_LONGEST_LIST]) + ")"
    return "none" if value is None else str(value)
