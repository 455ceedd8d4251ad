"""Where a frame's time goes."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from gui import panel_widget
from gui.plot.renderer import Renderer

STAGES = {
    "Compute and describe": (panel_widget, "compose"),
    "Compare": (Renderer, "show"),
    "Paint": (Renderer, "paint"),
}


@contextmanager
def stage_clock() -> Iterator[Counter[str]]:
    """The milliseconds spent in each stage so far."""
    spent = Counter[str]()

    def timed(name: str, work: Callable[..., object]) -> Callable[..., object]:
        def wrapper(*arguments: object) -> object:
            began = time.perf_counter()
            result = work(*arguments)
            spent[name] += 1000 * (time.perf_counter() - began)
            return result

        return wrapper

    with ExitStack() as stack:
        for name, (owner, attribute) in STAGES.items():
            stack.enter_context(patch.object(owner, attribute, timed(name, getattr(owner, attribute))))
        yield spent
