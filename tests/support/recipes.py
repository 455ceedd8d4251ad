"""Runs a panel's numpy recipes, and asks what explains a number."""

import numpy as np
import pytest

from core.lessons.explain import causes, recipes
from core.readings import Readings
from core.state.scene import DEFAULT_SCENE, apply


def readings_of(panel, unit="nats", **keys):
    return Readings(apply(DEFAULT_SCENE, {panel: keys, "display.unit": unit}), panel)


def check_recipes(readings, rel=1e-9):
    found = recipes(readings.scene, readings.panel)
    assert found
    for name, source in found.items():
        printed = []
        with np.errstate(divide="ignore"):
            exec(source, {"print": printed.append})
        assert printed == [pytest.approx(readings.value(name), rel=rel, abs=1e-300)], name


def explained(readings, name, typed):
    return " ".join(causes(readings, readings.full_id(name), typed))
