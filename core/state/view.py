"""Presentation state: what is masked, pinned, inked and zoomed. It changes no readout."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from core.arrays import Array
from core.errors import InputError, quoted, under, unknown
from core.panels import PANELS
from core.state.kinds import ListOf, Numbers, Table, Text
from core.state.params import Kind, Relocate, State, param, relocated_table

_ANYWHERE = (-1e300, 1e300)
_PLOT = Text("Plot", "The plot's id, such as `sampler.time`.")


@dataclass(frozen=True, eq=False, repr=False)
class Zoom(State):
    plot: str = param("", _PLOT)
    x: Array = param((0, 1), Numbers("Horizontal range", valid=_ANYWHERE, length=(2, 2)))
    y: Array | None = param(None, Numbers("Vertical range", valid=_ANYWHERE, length=(2, 2)))

    def check(self) -> None:
        for key, span in (("x", self.x), ("y", self.y)):
            if span is not None and span[0] >= span[1]:
                raise InputError("must run from a lower number to a higher one", key)


@dataclass(frozen=True, eq=False, repr=False)
class Stroke(State):
    plot: str = param("", _PLOT)
    points: Array = param(
        ((0, 0),),
        Numbers("Points", "In the plot's coordinates.", valid=_ANYWHERE, length=(1, 10_000), columns=(2, 2)),
    )


class _PanelStates(Kind):
    """Whole panel states, written as one table a panel."""

    def read(self, raw: Any) -> tuple[tuple[str, State], ...]:
        if not isinstance(raw, Mapping | tuple):
            raise InputError(f"{quoted(raw)} is not a table of panels")
        states = []
        for name, table in sorted(dict(raw).items()):
            with under(name):
                if name not in PANELS:
                    raise InputError(unknown("panel", name, PANELS))
                states.append((name, PANELS[name].state.from_table(table)))
        return tuple(states)

    def write(self, value: tuple[tuple[str, State], ...]) -> dict[str, Any]:
        return {name: state.to_patch() for name, state in value}

    def relocated(self, raw: Any, move: Relocate) -> Any:
        if not isinstance(raw, Mapping):
            return raw
        return {
            name: relocated_table(PANELS[name].state, table, move) if name in PANELS else table
            for name, table in raw.items()
        }

    def describe(self) -> str:
        return "one table a panel"


@dataclass(frozen=True, eq=False, repr=False)
class View(State):
    hidden: tuple[str, ...] = param(
        (), ListOf("Masks", Text("Id"), "Ids of the curves and numbers to hide.", length=(0, 1000))
    )
    ghost: tuple[tuple[str, State], ...] = param(
        (), _PanelStates("Ghost", "Pinned panels, drawn faintly. A missing key takes the scene's value.")
    )
    ink: tuple[Stroke, ...] = param((), ListOf("Ink", Table("Stroke", Stroke), "Pen strokes.", length=(0, 2000)))
    zoom: tuple[Zoom, ...] = param(
        (), ListOf("Zoom", Table("Zoom", Zoom), "The visible range of each zoomed plot.", length=(0, 100))
    )

    def hides(self, item: str) -> bool:
        """Whether `item`, or anything that it is a part of, is masked."""
        return any(item == mask or item.startswith(mask + ".") for mask in self.hidden)

    def zoom_of(self, plot: str) -> Zoom | None:
        return next((zoom for zoom in self.zoom if zoom.plot == plot), None)

    def zoomed(self, plot: str, zoom: Zoom | None) -> dict[str, Any]:
        """The patch that sets or, with None, clears the zoom of one plot."""
        others = [other for other in self.zoom if other.plot != plot]
        return {"view.zoom": [*others, zoom] if zoom else others}

    def without(self, panel: str) -> View:
        """With everything that belongs to `panel` removed."""
        own = panel + "."
        return View(
            hidden=tuple(mask for mask in self.hidden if not mask.startswith(own)),
            ghost=tuple(pinned for pinned in self.ghost if pinned[0] != panel),
            ink=tuple(stroke for stroke in self.ink if not stroke.plot.startswith(own)),
            zoom=tuple(zoom for zoom in self.zoom if not zoom.plot.startswith(own)),
        )
