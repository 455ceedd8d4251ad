"""The panels' pictures and controls. Each package is named like its twin in core, and defines VIEW."""

import importlib
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from core.errors import InputError
from core.lessons.lesson import unmasked
from core.state.params import Patch, State
from core.state.scene import Scene, prepare, unprepared
from gui.controls import Spec
from gui.plot import Hue, Sheet
from gui.plot.compose import Figure, Look, compose

_MOST_ENTRIES = 5


@dataclass(frozen=True)
class PanelView[S: State]:
    """`hues` colours each readout wherever text quotes it. `paste` reads the clipboard's text."""

    draw: Callable[[Sheet, S], None]
    controls: Sequence[Spec]
    hues: Mapping[str, Hue] = field(default_factory=dict)
    paste: Callable[[S, str], Patch] | None = None

    def main_controls(self, panel: str, state: S) -> list[str]:
        return [f"{panel}.{spec.key}" for spec in self.controls if spec.applies(state) and not spec.is_folded(state)]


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


def maskable(panel: str, scene: Scene) -> dict[str, str]:
    """The id and a name for each curve and number that a panel's picture has now."""
    ids = [mask for mask in scene.view.hidden if mask.startswith(f"{panel}.")]
    if unprepared(scene, panel):
        return {id: id for id in ids}
    sheet = compose(figure_of(panel), unmasked(scene), (1200, 800), Look())
    readings, names = sheet.readings, {}
    only_grabbed = {target.id for target in sheet.targets} - {
        readings.full_id(series.id) for plot in sheet.plots for series in plot.series
    }
    # A grid is offered whole, not cell by cell.
    asked = [re.sub(r"\.\d+\.\d+$", "", readings.full_id(id)) for id in readings.asked]
    for id in dict.fromkeys((*asked, *ids)):
        last = id.rpartition(".")[2]
        try:
            name = readings.readout(id).label
        except InputError:
            name = "" if id in only_grabbed else _spelt_out(id)
        if id in ids or (name and not (last.isdecimal() and int(last) > _MOST_ENTRIES)):
            names[id] = name or id
    uses = Counter(names.values())
    names = {id: name if uses[name] == 1 else _told_apart(id, name) for id, name in names.items()}
    return dict(sorted(names.items(), key=lambda entry: entry[1].casefold()))


def _spelt_out(id: str) -> str:
    return id.partition(".")[2].replace("_", " ").replace(".", " ").capitalize()


def _told_apart(id: str, shared_name: str) -> str:
    positions = [part for part in id.split(".") if part.isdecimal()]
    return f"{shared_name} {', '.join(positions)}" if positions else _spelt_out(id)
