"""How slow work reports its progress and learns that it is no longer wanted."""

from collections.abc import Callable

type Progress = Callable[[float], None]
"""Called often with the fraction done. Raises Cancelled to stop the work."""


class Cancelled(Exception):
    """The result is no longer wanted."""


def unwatched(fraction: float) -> None:
    """Progress that nobody is looking at."""
