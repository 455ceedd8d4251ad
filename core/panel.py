"""What a panel's model gives the rest of the program."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from core.progress import Progress
from core.state.display import Display
from core.state.params import State


class Readout:
    """A named value: a number, a word, an array, a table of these, or None where none exists.

    `value` may be a function, which is called when the value is first wanted. `reveals` lists the
    panel's other ids that this value would give away; it is masked whenever one of them is.
    """

    def __init__(self, label: str, value: Any, unit: str = "", reveals: tuple[str, ...] = ()) -> None:
        self.label, self._value, self.unit, self.reveals = label, value, unit, reveals

    @cached_property
    def value(self) -> Any:
        return self._value() if callable(self._value) else self._value


class Slip(NamedTuple):
    """A number that a mistake, or a library's convention, gives in place of a readout.

    A panel's `explain` module yields these from `slips(state, display)`. Its `recipes(state, display)`
    gives, by readout, a few lines of numpy whose last line prints that readout.
    """

    readout: str
    value: float
    cause: str


@dataclass(frozen=True)
class SlowWork[S: State]:
    """Work too slow for one frame. `prepare` runs on a worker and fills the cache that `is_ready` checks.

    `is_stale` is asked about once a second, for a file that is being followed. None means nothing is.
    """

    label: str
    is_ready: Callable[[S], bool]
    prepare: Callable[[S, Progress], object]
    is_stale: Callable[[S], bool | None] | None = None


@dataclass(frozen=True)
class Panel[S: State]:
    """`place` is (column, position among that column's tabs) in the standard layout."""

    title: str
    place: tuple[int, int]
    state: type[S]
    readouts: Callable[[S, Display], Mapping[str, Readout]]
    slow: SlowWork[S] | None = None
