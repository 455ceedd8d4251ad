"""The parameters of the softmax editor."""

import math
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Array, frozen
from core.errors import InputError, quoted, unknown
from core.maths.softmax import check_distribution
from core.state.kinds import Choice, ListOf, Number, Numbers, Text
from core.state.params import Kind, State, param

CLASS_COUNTS = (2, 1000)
LOGITS = (-math.inf, sys.float_info.max)
MOST_STEPS = 500
MOST_SYMBOLS = 10_000

PARTS = {
    "logits": "Logits",
    "gradient": "Gradient",
    "exponentials": "Exponentials",
    "probabilities": "Probabilities",
    "terms": "Loss terms",
    "locks": "Locks",
    "loss": "Loss curve",
    "sigmoid": "Sigmoid",
    "trace": "Trace",
    "areas": "Areas",
    "message": "Message",
}

_FIRST_LOGITS = frozen(np.array([2.0, 1.0, -0.5]))
_NAME = Text("Class")


class _Target(Kind):
    """A class's name, or a distribution over the classes."""

    _shares = Numbers("Target", valid=(0, 1), length=CLASS_COUNTS)

    def read(self, raw: Any) -> str | Array:
        if not isinstance(raw, str | list | tuple | np.ndarray):
            raise InputError(f"{quoted(raw)} is neither a class name in quotes nor a list of probabilities")
        return _NAME.read(raw) if isinstance(raw, str) else self._shares.read(raw)

    def write(self, value: str | Array) -> Any:
        return value if isinstance(value, str) else value.tolist()

    def describe(self) -> str:
        return f"a class name, or {self._shares.describe()}"


@dataclass(frozen=True, eq=False, repr=False)
class Softmax(State):
    """Exactly one of `logits` and `probabilities` is set. They are where descent starts."""

    view: str = param(
        "stages",
        Choice("View", {"stages": "Stages", "bits": "Bits"}, "From logits to loss, or the loss as a code length."),
    )
    classes: tuple[str, ...] = param(
        ("cat", "dog", "bird"),
        ListOf("Classes", _NAME, "Their names, all different. Numbered if not given.", length=CLASS_COUNTS),
    )
    logits: Array | None = param(
        None, Numbers("Logits", "One score a class; -inf masks its class.", valid=LOGITS, length=CLASS_COUNTS)
    )
    probabilities: Array | None = param(
        None,
        Numbers("Probabilities", "In place of logits: they stand for ln p.", valid=(0, 1), length=CLASS_COUNTS),
    )
    target: str | Array = param("cat", _Target("Target", "The truth. The first class if not given."))
    temperature: float = param(
        1.0, Number("Temperature", "Divides every logit.", slider=(0.01, 100), valid=(1e-9, 1e9), log=True)
    )
    shift: float = param(
        0.0, Number("Shift", "Added to every logit. No probability changes.", slider=(-2, 2), valid=(-1e6, 1e6))
    )
    locked: tuple[str, ...] = param(
        (),
        ListOf("Locked", _NAME, "Classes that keep their share while another is dragged.", length=(0, CLASS_COUNTS[1])),
    )
    learning_rate: float = param(
        0.5,
        Number(
            "Learning rate", "A step is this times the gradient in nats.", slider=(0.01, 10), valid=(0, 1e6), log=True
        ),
    )
    steps: int = param(
        0,
        Number(
            "Steps",
            "Steps of gradient descent on the logits. Every readout is taken after them.",
            slider=(0, MOST_STEPS),
            valid=(0, MOST_STEPS),
            whole=True,
        ),
    )
    symbols: int = param(
        0,
        Number(
            "Symbols",
            "How many symbols, drawn from the target, have been sent.",
            slider=(0, MOST_SYMBOLS),
            valid=(0, MOST_SYMBOLS),
            whole=True,
        ),
    )
    seed: int = param(1, Number("Seed", "The same seed sends the same symbols.", valid=(0, 2**32 - 1), whole=True))
    focus: int = param(
        1,
        Number(
            "Rows around",
            "When the classes do not all fit, the rows shown are those around this position.",
            valid=(1, CLASS_COUNTS[1]),
            whole=True,
        ),
    )
    show: tuple[str, ...] = param(
        tuple(PARTS),
        ListOf("Show", Choice("Part", PARTS), "The parts to draw, where they apply and fit.", length=(0, len(PARTS))),
    )

    def validate(self, keys: Iterable[str]) -> None:
        if self.logits is None and self.probabilities is None:
            object.__setattr__(self, "logits", _FIRST_LOGITS)
        super().validate(keys)

    def check(self) -> None:
        if self.logits is not None and self.probabilities is not None:
            raise InputError("give logits or probabilities, not both", "probabilities")
        self._check_names()
        for key in ("logits", "probabilities", "target"):
            values = getattr(self, key)
            if isinstance(values, np.ndarray):
                if len(values) != self.count:
                    raise InputError(f"has {len(values):,} numbers, but there are {self.count:,} classes", key)
                if key != "logits":
                    check_distribution(values, key)
        if self.logits is not None and self.logits.max() == -math.inf:
            raise InputError("every class is masked; at least one logit must be finite", "logits")

    def _check_names(self) -> None:
        names = set(self.classes)
        if len(names) < self.count:
            raise InputError(f"{quoted(Counter(self.classes).most_common(1)[0][0])} names two classes", "classes")
        if not all(map(str.strip, names)):
            raise InputError("a class has no name", "classes")
        for key, used in (("target", [self.target] if isinstance(self.target, str) else []), ("locked", self.locked)):
            for name in used:
                if name not in names:
                    raise InputError(unknown(f"class {quoted(name)}", name, self.classes), key)

    def completed(self, changes: dict[str, Any]) -> dict[str, Any]:
        """New scores start afresh. What is not given keeps its position, unless the number of classes changes."""
        vectors = (changes.get(key) for key in ("classes", "logits", "probabilities", "target"))
        count = next((len(vector) for vector in vectors if isinstance(vector, tuple | np.ndarray)), self.count)
        scored = changes.get("logits") is not None or changes.get("probabilities") is not None
        implied: dict[str, Any] = {}
        if scored or count != self.count:
            implied |= {"logits": None if scored else np.zeros(count), "probabilities": None, "shift": 0, "steps": 0}
        names = changes.get("classes") or (self.classes if count == self.count else numbered(count))
        if count != self.count:
            implied |= {"classes": names, "target": names[0], "locked": ()}
        elif names != self.classes:
            renamed = dict(zip(self.classes, names, strict=True))
            implied["locked"] = tuple(renamed[name] for name in self.locked)
            implied["target"] = renamed[self.target] if isinstance(self.target, str) else self.target
        if "classes" in changes or count != self.count:
            target = changes.get("target", implied.get("target"))
            implied["focus"] = names.index(target) + 1 if isinstance(target, str) and target in names else 1
        return implied | changes

    @property
    def count(self) -> int:
        return len(self.classes)


def numbered(count: int) -> tuple[str, ...]:
    return tuple(f"class {number}" for number in range(1, count + 1))
