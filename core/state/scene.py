"""The one immutable value that every picture and number follows from."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from core.errors import InputError, quoted, under, unknown
from core.panels import PANELS
from core.progress import Progress, unwatched
from core.state.display import Display
from core.state.params import Patch, Relocate, State, relocated_table
from core.state.view import View

TABLES: dict[str, type[State]] = {
    "display": Display,
    **{name: panel.state for name, panel in PANELS.items()},
    "view": View,
}


@dataclass(frozen=True)
class Scene:
    tables: Mapping[str, State]

    def __getitem__(self, name: str) -> State:
        return self.tables[name]

    def of[S: State](self, table: type[S]) -> S:
        return next(state for state in self.tables.values() if isinstance(state, table))

    @property
    def display(self) -> Display:
        return cast(Display, self.tables["display"])

    @property
    def view(self) -> View:
        return cast(View, self.tables["view"])

    def replaced(self, **tables: State) -> Scene:
        return Scene({**self.tables, **tables})


DEFAULT_SCENE = Scene({name: table() for name, table in TABLES.items()})


def apply(scene: Scene, patch: Patch) -> Scene:
    """`scene` with `patch` applied, or InputError naming the key.

    A key is dotted (`losses.delta`), or a table's name with a table of changes or a whole state.
    """
    tables = dict(scene.tables)
    changes: dict[str, dict[str, Any]] = {}
    for path, raw in patch.items():
        name, _, key = path.partition(".")
        if name not in TABLES:
            raise InputError(unknown("key", name, TABLES), name)
        if key:
            changes.setdefault(name, {})[key] = raw
        elif isinstance(raw, TABLES[name]):
            tables[name] = raw
        elif isinstance(raw, Mapping):
            changes.setdefault(name, {}).update(raw)
        else:
            raise InputError(f"{quoted(raw)} is not a table; write [{name}] above its keys", name)
    # The view goes last, as its ghost is written relative to the panels.
    for name in sorted(changes, key=lambda name: name == "view"):
        with under(name):
            table = _with_whole_ghost(changes[name], tables) if name == "view" else changes[name]
            tables[name] = tables[name].patched(table)
    return Scene(tables)


def _with_whole_ghost(view: dict[str, Any], tables: Mapping[str, State]) -> dict[str, Any]:
    if not isinstance(view.get("ghost"), Mapping):
        return view
    ghost = dict(view["ghost"])
    for name, table in ghost.items():
        if name in PANELS and isinstance(table, Mapping):
            with under(f"ghost.{name}"):
                ghost[name] = tables[name].patched(table)
    return {**view, "ghost": ghost}


def with_panel_from(scene: Scene, source: Scene, panel: str) -> Scene:
    """`scene` with one panel, with its zoom and ghost, taken from `source`."""
    view = scene.view.without(panel)
    zoom = [*view.zoom, *(zoom for zoom in source.view.zoom if zoom.plot.startswith(panel + "."))]
    ghost = {**dict(view.ghost), **{name: state for name, state in source.view.ghost if name == panel}}
    view = view.patched({"zoom": zoom, "ghost": ghost})
    # A scene that is about bits brings its unit along; any other leaves the user's choice alone.
    display = scene.display if source.display == DEFAULT_SCENE.display else source.display
    return scene.replaced(**{panel: source[panel]}, view=view, display=display)


def with_file_moved(scene: Scene, old: Path, new: Path) -> Scene:
    """`scene` with each mention of the file `old` pointing to `new`."""
    patch = {}
    for name in PANELS:
        table = scene[name].to_table()
        moved = relocated_table(TABLES[name], table, lambda path: str(new) if Path(path) == old else path)
        if moved != table:
            patch[name] = TABLES[name].from_table(moved)
    return apply(scene, patch)


def relocated(tables: Mapping[str, Any], move: Relocate) -> dict[str, Any]:
    """Tables of plain data with `move` applied to each file path in them."""
    return {
        name: relocated_table(TABLES[name], table, move) if name in TABLES else table for name, table in tables.items()
    }


def difference(base: Scene, scene: Scene) -> dict[str, Any]:
    """The patch, as plain data, that turns `base` into `scene`."""
    patch = {}
    for name, state in scene.tables.items():
        if state != base[name]:
            patch[name] = state.to_patch(state.differing_keys(base[name]))
            # A change may imply others, which must then be spelt out.
            if name != "view" and not _gives(base[name], patch[name], state):
                patch[name] = state.to_patch()
    return patch


def _gives(start: State, patch: Patch, wanted: State) -> bool:
    try:
        return start.patched(patch) == wanted
    except InputError:
        return False


def unprepared(scene: Scene, panel: str) -> list[State]:
    """The states of `panel`, its ghost's included, that still have slow work to do."""
    slow = PANELS[panel].slow if panel in PANELS else None
    states = (dict(scene.view.ghost).get(panel), scene[panel]) if slow else ()
    return [state for state in states if slow and state and not slow.is_ready(state)]


def prepare(scene: Scene, panel: str, progress: Progress = unwatched) -> None:
    for state in unprepared(scene, panel):
        if slow := PANELS[panel].slow:
            slow.prepare(state, progress)
