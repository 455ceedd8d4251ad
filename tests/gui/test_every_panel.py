"""What holds for every panel, present and future."""

import gc
import math
from contextlib import suppress

import numpy as np
import pytest
from PySide6.QtWidgets import QLineEdit, QToolButton

from core.errors import InputError
from core.files import scene_file
from core.files.examples import example_paths
from core.panels import PANELS
from core.readings import Readings
from core.state.kinds import Choice, Flag, ListOf, Number, Numbers, Table
from core.state.scene import DEFAULT_SCENE, apply, prepare
from gui.controls.bar import ControlBar
from gui.panels import maskable, prepared_sheet, view_of
from gui.plot.compose import Look
from gui.store import Store
from support.pictures import PAGES, blemishes, forbidden_text, painted, sheet_of, texts_in

EXAMPLES = [
    pytest.param(name, path, id=f"{name}-{path.stem if path else 'default'}")
    for name in PANELS
    for path in (None, *example_paths(name))
]


def scene_at(path):
    return scene_file.load(path).scene if path else DEFAULT_SCENE


def extremes(state):
    """Each key of `state` with each end of what it accepts."""
    for key, kind in state.kinds().items():
        value = getattr(state, key)
        if isinstance(kind, Number):
            yield from ((key, end) for end in kind.valid)
        elif isinstance(kind, Choice | Flag):
            yield from ((key, option) for option in (kind.options if isinstance(kind, Choice) else (not value,)))
        elif isinstance(kind, Numbers) and value is not None and value.size:
            for end in kind.valid:
                yield key + ".1" * value.ndim, end
                yield key, np.full(value.shape, end)
        elif isinstance(kind, ListOf) and isinstance(kind.item, Table) and value:
            yield from ((f"{key}.1.{inner}", end) for inner, end in extremes(value[0]))


def distinct_modes(panel):
    """One example for each combination of choices that the examples use."""
    scenes = [DEFAULT_SCENE, *map(scene_at, example_paths(panel))]
    choices = [key for key, kind in PANELS[panel].state.kinds().items() if isinstance(kind, Choice)]
    return {tuple(getattr(scene[panel], key) for key in choices): scene for scene in reversed(scenes)}.values()


@pytest.mark.parametrize("panel", PANELS)
def test_has_named_examples(panel):
    titles = [scene_file.load(path).title for path in example_paths(panel)]
    assert len(set(titles)) == len(titles) >= 2
    assert all(titles)


@pytest.mark.parametrize(("panel", "path"), EXAMPLES)
def test_a_frame_leaves_nothing_for_the_garbage_collector(panel, path):
    scene = scene_at(path)
    sheet_of(panel, scene=scene)  # imports and typesetting leave some, once
    gc.collect(0)
    sheet_of(panel, scene=scene)
    assert gc.collect(0) == 0


@pytest.mark.parametrize(("panel", "path"), EXAMPLES)
def test_example_is_legible_on_every_page(panel, path):
    for page in PAGES:
        sheet = sheet_of(panel, scene=scene_at(path), page=page)
        assert sheet.description
        assert forbidden_text(sheet) + blemishes(sheet) == [], page


@pytest.mark.parametrize("panel", PANELS)
def test_draws_at_the_extremes_of_every_parameter(panel):
    drawn = 0
    for base in distinct_modes(panel):
        for key, value in extremes(base[panel]):
            with suppress(InputError):
                sheet = sheet_of(panel, {f"{panel}.{key}": value}, base)
                assert forbidden_text(sheet) == [], (key, value)
                painted(sheet)
                drawn += 1
    assert drawn > 1


@pytest.mark.parametrize("panel", PANELS)
@pytest.mark.parametrize(
    "span", [(-1e300, 1e300), (1e299, 1e300), (-1e300, -1e299), (1e-300, 1e300), (0, 1e-300), (1 - 1e-15, 1)]
)
def test_draws_at_the_extremes_of_zooming(panel, span):
    for scene in distinct_modes(panel):
        plots = {plot.zoom_id for plot in sheet_of(panel, scene=scene).plots if plot.zoom_axes}
        sheet = sheet_of(panel, {"view.zoom": [{"plot": plot, "x": span, "y": span} for plot in plots]}, scene)
        assert forbidden_text(sheet) == []
        painted(sheet)


@pytest.mark.parametrize("panel", PANELS)
@pytest.mark.parametrize("dragging", [False, True])
def test_every_control_shows_every_example_and_extreme(panel, dragging):
    store = Store()
    store.dragging = dragging
    bar = ControlBar(panel, view_of(panel).controls, store)
    bar.findChild(QToolButton, f"{panel}.more").setChecked(True)
    scenes = [*map(scene_at, example_paths(panel))]
    for base in distinct_modes(panel):
        for key, value in extremes(base[panel]):
            with suppress(InputError):
                scenes.append(apply(base, {f"{panel}.{key}": value}))
    for scene in scenes:
        store.history.preview(scene)
        bar.refresh()
        assert not any("nan" in entry.text() for entry in bar.findChildren(QLineEdit))


@pytest.mark.parametrize("panel", PANELS)
@pytest.mark.parametrize("size", [(160, 120), (160, 900), (1900, 120)])
def test_draws_in_a_cramped_dock(panel, size):
    for scene in distinct_modes(panel):
        assert painted(prepared_sheet(panel, scene, size, Look())).size().toTuple() == size


@pytest.mark.parametrize(("panel", "path"), EXAMPLES)
def test_masking_every_readout_leaves_none_in_sight(panel, path):
    scene = scene_at(path)
    sheet_of(panel, scene=scene)
    readings = Readings(scene, panel)
    ids = list(readings.readouts(panel))
    masked = " ".join(texts_in(sheet_of(panel, {"view.hidden": [f"{panel}.{id}" for id in ids]}, scene)))
    inputs = {readings.text(key) for key, kind in scene[panel].kinds().items() if isinstance(kind, Number)}
    for id in ids:
        value = readings.value(id)
        # A round number may be a tick, or an input, by chance.
        if isinstance(value, float) and math.isfinite(value) and abs(round(value, 2) - value) > 1e-4:
            assert readings.text(id) in inputs or readings.text(id) not in masked.replace(",", " ").split(), id


@pytest.mark.parametrize("panel", PANELS)
def test_any_example_can_be_the_ghost_of_another(panel):
    scenes = list(distinct_modes(panel))
    for scene, ghost in zip(scenes, [*scenes[1:], scenes[0]], strict=True):
        sheet = sheet_of(panel, scene=apply(scene, {"view.ghost": {panel: ghost[panel]}}))
        assert any(text.startswith("Pinned") for text in texts_in(sheet))
        painted(sheet)


@pytest.mark.parametrize(("name", "path"), EXAMPLES)
def test_everything_that_can_be_hidden_has_a_name_of_its_own(name, path):
    prepare(scene := scene_at(path), name)
    offered = maskable(name, scene)
    assert 3 < len(set(offered.values())) == len(offered) < 70
    assert apply(scene, {"view.hidden": list(offered)}).view.hidden
