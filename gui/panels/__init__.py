"""The panels' pictures and controls. Each package is named like its twin in core, and defines VIEW."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from core.state.params import Patch, State
from core.state.scene import Scene, prepare
from gui.controls import Spec
from gui.plot import Hue, Sheet
from gui.plot.compose import Figure, Look, compose

S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class PanelView(Generic[S]):
    """`hues` colours each readout wherever text quotes it. `paste` reads the clipboard's text."""

    draw: Callable[[Sheet, S], None]
    controls: Sequence[Spec]
    hues: Mapping[str, Hue] = field(default_factory=dict)
    paste: Callable[[S, str], Patch] | None = None


def view_of(panel: str) -> PanelView[Any]:
    view: PanelView[Any] = importlib.import_module(f"{__name__}.{panel}").VIEW
    return view


def figure_of(panel: str) -> Figure:
    view = view_of(panel)
    return Figure(panel, view.draw, view.hues)


def prepared_sheet(panel: str, scene: Scene, size: tuple[int, int], look: Look) -> Sheet:
    """A panel's picture, with any slow work done on the spot."""
    prepare(scene, panel)
    return compose(figure_of(panel), scene, size, look)
