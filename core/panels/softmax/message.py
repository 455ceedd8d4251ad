"""A message of symbols drawn from the target, sent in the ideal code for the prediction."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array, frozen
from core.panels.softmax.stages import stages_of
from core.panels.softmax.state import MOST_SYMBOLS, Softmax


class Message(NamedTuple):
    """Each symbol's class, and the mean code length so far in nats."""

    symbols: NDArray[np.intp]
    running_mean: Array


@lru_cache(maxsize=2)
def _draws(seed: int) -> Array:
    return frozen(np.random.default_rng(seed).random(MOST_SYMBOLS))


@lru_cache(maxsize=2)
def message_of(state: Softmax) -> Message:
    """A longer message starts with the shorter one."""
    stages = stages_of(state)
    edges = np.cumsum(stages.target[stages.possible])[:-1]
    symbols = stages.possible[np.searchsorted(edges, _draws(state.seed)[: state.symbols], side="right")]
    with np.errstate(over="ignore"):
        return Message(symbols, np.cumsum(stages.surprises[symbols]) / np.arange(1, state.symbols + 1))
