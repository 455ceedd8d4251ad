"""Every stage from the logits to the loss, in nats."""

from functools import cached_property, lru_cache

import numpy as np

from core.arrays import Array
from core.maths import losses, softmax
from core.panels.softmax.descent import Descent, descend
from core.panels.softmax.state import Softmax

_LARGEST_EXPONENT = 700.0
"""A thousand times e to this power is still a float."""


class Stages:
    """`scores` are the logits after descent and before the shift, which cancels in every probability."""

    def __init__(self, state: Softmax) -> None:
        self.state = state
        self.start = _start(state)
        self.target = _target(state)
        self.scores: Array = self.descent.logits[-1] if state.steps else self.start
        self.logits = self.scores + state.shift
        self.log_probabilities = softmax.log_softmax(self.scores, state.temperature)
        self.probabilities = np.exp(self.log_probabilities)
        self.surprises = 0.0 - self.log_probabilities
        with np.errstate(over="ignore"):
            self.cross_entropy = float(softmax.cross_entropy(self.target, self.log_probabilities))
            self.kl = float(softmax.kl_divergence(self.target, self.log_probabilities))
        self.entropy = float(softmax.entropy(self.target))
        self.gradient = softmax.cross_entropy_gradient(self.target, self.log_probabilities, state.temperature)
        self.possible = np.flatnonzero(self.target)
        """The classes to which the target gives any weight."""
        self.true_class = int(self.possible[0]) if len(self.possible) == 1 else None

    @cached_property
    def descent(self) -> Descent:
        state = self.state
        return descend(self.start, self.target, state.temperature, state.learning_rate, state.steps)

    @cached_property
    def start_probabilities(self) -> Array:
        return softmax.softmax(self.start, self.state.temperature)

    @cached_property
    def is_lowered(self) -> bool:
        """Whether the exponentials would leave the range of a float, so the top logit is subtracted first."""
        return abs(float(self.logits.max())) > _LARGEST_EXPONENT * self.state.temperature

    @cached_property
    def exponentials(self) -> Array:
        with np.errstate(over="ignore"):
            logits = self.scores - self.scores.max() if self.is_lowered else self.logits
            return np.asarray(np.exp(logits / self.state.temperature))

    @cached_property
    def target_surprises(self) -> Array:
        return losses.surprise(self.target)

    @cached_property
    def terms(self) -> Array:
        """Each class's part of the cross-entropy."""
        return losses.weighted(self.target, self.surprises)

    @cached_property
    def extra_terms(self) -> Array:
        """Each class's part of KL: negative where its code is shorter than in the target's own code."""
        return softmax.kl_terms(self.target, self.log_probabilities)

    @property
    def swapped_cross_entropy(self) -> float:
        """With the prediction as the truth, and the target as the prediction."""
        # A probability that is too small for a float is still above 0, and makes an infinite term count.
        if np.any((self.target == 0) & np.isfinite(self.scores)):
            return np.inf
        return float(softmax.cross_entropy(self.probabilities, -self.target_surprises))

    @property
    def margin(self) -> float:
        """With two classes, the one logit that a sigmoid needs."""
        return (float(self.scores[0]) - float(self.scores[1])) / self.state.temperature


@lru_cache(maxsize=3)
def stages_of(state: Softmax) -> Stages:
    return Stages(state)


def _start(state: Softmax) -> Array:
    if state.logits is not None:
        return state.logits
    assert state.probabilities is not None
    return 0.0 - losses.surprise(softmax.normalised(state.probabilities))


def _target(state: Softmax) -> Array:
    if not isinstance(state.target, str):
        return softmax.normalised(state.target)
    one_hot = np.zeros(state.count)
    one_hot[state.classes.index(state.target)] = 1.0
    return one_hot
