"""Gradient descent on the logits themselves, in nats."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.arrays import Array, frozen
from core.maths.softmax import cross_entropy, log_softmax
from core.numbers import round_step


class Descent(NamedTuple):
    """A row of logits and a loss for the start and for each step."""

    logits: Array
    losses: Array


def horizon(steps: int) -> int:
    """A round number of steps to work out and to plot, so that playing rarely needs more."""
    return round(round_step(max(steps, 10)))


def descend(start: Array, target: Array, temperature: float, learning_rate: float, steps: int) -> Descent:
    whole = _descent(start.tobytes(), target.tobytes(), temperature, learning_rate, horizon(steps))
    return Descent(whole.logits[: steps + 1], whole.losses[: steps + 1])


@lru_cache(maxsize=2)
def _descent(start: bytes, packed_target: bytes, temperature: float, learning_rate: float, steps: int) -> Descent:
    logits, target = np.frombuffer(start), np.frombuffer(packed_target)
    path = [logits]
    with np.errstate(over="ignore"):
        for _ in range(steps):
            # The plain formula is five times quicker than the careful one, and a step needs no more digits.
            exponentials = np.exp((logits - logits.max()) / temperature)
            gradient = (exponentials / exponentials.sum() - target) / temperature
            logits = logits - learning_rate * gradient
            path.append(logits)
        rows = np.array(path)
        return Descent(frozen(rows), frozen(cross_entropy(target, log_softmax(rows, temperature))))
