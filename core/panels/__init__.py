"""The panels' models. Each package here defines PANEL, and its name is the panel's."""

import importlib
import pkgutil
from typing import Any

from core.panel import Panel


def _panels() -> dict[str, Panel[Any]]:
    names = (module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    found = {name: importlib.import_module(f"{__name__}.{name}").PANEL for name in names}
    return dict(sorted(found.items(), key=lambda entry: entry[1].place[::-1]))


PANELS = _panels()
