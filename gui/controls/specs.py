"""Descriptions of controls. Functions in them take the panel's state."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from PySide6.QtWidgets import QWidget

from core.state.params import Kind, Patch
from gui.store import Store


@dataclass(frozen=True)
class Spec:
    """`key` with the panel's name is the widget's objectName, and the id by which lessons show or mask it.

    The control shows `when` it applies, behind More if `folded`, and not while an id in `shows` is masked.
    """

    key: str
    _: KW_ONLY
    when: Callable[[Any], bool] | None = None
    folded: bool | Callable[[Any], bool] = False
    shows: tuple[str, ...] = ()

    def applies(self, state: Any) -> bool:
        return self.when is None or self.when(state)

    def is_folded(self, state: Any) -> bool:
        return self.folded(state) if callable(self.folded) else self.folded


@dataclass(frozen=True, kw_only=True)
class Control(Spec):
    """The control of the Number, Choice or Flag parameter `key`.

    For a value that is not a parameter, give its `kind`, `get` and `put`. `slider` gives a range that
    depends on the state; it holds still during a drag. `options` gives a Choice's options likewise.
    """

    label: str = ""
    kind: Kind | None = None
    get: Callable[[Any], Any] | None = None
    put: Callable[[Any, Any], Patch] | None = None
    slider: Callable[[Any], tuple[float, float]] | None = None
    options: Callable[[Any], dict[str, str]] | None = None


@dataclass(frozen=True)
class Field(Spec):
    """A line of text, such as a vector. `put` takes the state and the text, and may raise InputError."""

    label: str
    get: Callable[[Any], str]
    put: Callable[[Any, str], Patch]
    help: str = ""


@dataclass(frozen=True)
class Button(Spec):
    label: str
    press: Callable[[Any], Patch | None]
    help: str = ""
    enabled: Callable[[Any], bool] | None = None


@dataclass(frozen=True)
class Play(Spec):
    """Applies `tick` over and over, as one undo step, until paused or until `tick` gives None.

    `rewind` gives the patch that starts again from the beginning, for a press at the end.
    """

    label: str
    tick: Callable[[Any], Patch | None]
    per_second: float | Callable[[Any], float] = 30
    help: str = ""
    rewind: Callable[[Any], Patch] | None = None


@dataclass(frozen=True)
class Custom(Spec):
    """A widget of the panel's own, which follows the store by itself."""

    build: Callable[[Store], QWidget]
