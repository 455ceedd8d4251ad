"""Why is my number different? Names each slip or convention that gives the user's number."""

import importlib
import math
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

from core.errors import InputError
from core.numbers import format_quantity, parse_number, typed_precision
from core.panel import Slip
from core.readings import Readings
from core.state.scene import Scene


def _from_panel(scene: Scene, panel: str, function: str) -> Any:
    name = f"core.panels.{panel}.explain"
    if panel in ("display", "view") or not find_spec(name):
        return {}
    return getattr(importlib.import_module(name), function)(scene[panel], scene.display)


def recipes(scene: Scene, panel: str) -> dict[str, str]:
    """By readout, a few lines of numpy that print it."""
    return dict(_from_panel(scene, panel, "recipes"))


def right_value(readings: Readings, id: str) -> float:
    value = readings.value(id)
    if hasattr(value, "__len__") and not isinstance(value, str):
        if len(value) != 1:
            raise InputError(f"is a list; name one entry, such as {id}.1", id)
        return right_value(readings, f"{id}.1")
    if value is None or isinstance(value, str | bool):
        raise InputError("has no value in this scene" if value is None else "is not a number", id)
    return float(value)


def slips(readings: Readings, id: str) -> Iterator[Slip]:
    panel, _, name = id.partition(".")
    right, unit = right_value(readings, id), readings.readout(id).unit
    yield from (slip for slip in _from_panel(readings.scene, panel, "slips") if slip.readout in (name, f"{name}.1"))
    if unit in ("nats", "bits"):
        nats = right * math.log(2) if unit == "bits" else right
        if unit == "nats":
            yield Slip(name, nats / math.log(2), "That is in bits, with log base 2. This is in nats, with ln.")
        else:
            yield Slip(name, nats, "That is in nats, with ln. This is in bits, with log base 2.")
        yield Slip(name, nats / math.log(10), "That uses log base 10, the log key of most calculators.")
    yield Slip(name, -right, "The sign was lost.")


def rounds_to(value: float, typed: str, unit: str = "") -> bool:
    """Whether `typed` is `value`, rounded or cut off at the digits given. One digit alone must be within 5%."""
    number = parse_number(typed, unit)
    if math.isinf(value) or math.isinf(number) or number == 0:
        return value == number or (number == 0 and abs(value) < min(typed_precision(typed, unit) / 2, 5e-3))
    grain, miss = typed_precision(typed, unit), abs(value - number)
    cut_off = miss < grain and abs(number) < abs(value)
    # Single precision, and rounding along the way, cost a little more than the last digit.
    return miss <= 2e-4 * abs(value) or ((miss <= grain * 0.501 or cut_off) and miss <= 0.05 * abs(value))


def causes(readings: Readings, id: str, typed: str) -> list[str]:
    unit = readings.readout(id).unit
    return list(dict.fromkeys(slip.cause for slip in slips(readings, id) if rounds_to(slip.value, typed, unit)))


def explanation(readings: Readings, id: str, typed: str, name: str = "") -> list[str]:
    """Lines that say whether `typed` is the readout `id` and, if not, what would give it."""
    right, unit = right_value(readings, id), readings.readout(id).unit
    opening = f"{name or id} is {format_quantity(right, unit, 6)}."
    if rounds_to(right, typed, unit):
        return [f"{opening} {typed} is right."]
    found = causes(readings, id, typed)
    if not found:
        return [f"{opening} None of the known slips or conventions gives {typed}."]
    return [f"{opening} What gives {typed}:", *found]


def marked(readings: Readings, id: str, typed: str, tolerance: float) -> tuple[bool, str]:
    """Whether an answer is right, and words for the student that do not give the answer away."""
    right, unit = right_value(readings, id), readings.readout(id).unit
    if unit == "%" and "%" not in typed and parse_number(typed) > 1:
        typed += "%"
    close = math.isclose(parse_number(typed, unit), right, rel_tol=tolerance, abs_tol=1e-12)
    if close or rounds_to(right, typed, unit):
        return True, "Right."
    return False, "Not quite. " + (" Or: ".join(causes(readings, id, typed)) or "None of the usual slips gives that.")
