"""The parameters of training."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Array, frozen
from core.errors import InputError
from core.numbers import round_step
from core.panels.training.problem import Points, Problem, loss_named, steepest_curvature
from core.state.kinds import Choice, Flag, ListOf, Number, Numbers, Table
from core.state.params import State, param

MOST_POINTS = 1_000_000
MOST_STEPS = 100_000
MOST_VISITS = 10**10
MOST_KEPT = 4
VALUES = (-1e50, 1e50)
USUAL_LENGTH = 100

LOSSES = {
    "squared": "Squared",
    "absolute": "Absolute",
    "huber": "Huber",
    "cauchy": "Heavy-tailed",
    "bce": "Cross-entropy",
}
PLOTS = {"data": "Points", "losses": "Each loss", "cost": "Cost surface", "curve": "Loss curve"}
COMPARED = ("squared", "absolute", "huber")

# Both samples are invented.
_MEASUREMENTS = (1, 2, 3, 4, 5, 6, 7, 8, 9), (1.0, 1.9, 1.8, 2.5, 3.3, 3.3, 4.1, 4.3, 1.3)
_LABELS = frozen(np.arange(-2, 3.5, 0.5)), frozen(np.array([0.0, 0, 0, 1, 0, 0, 1, 1, 0, 1, 1]))

RATE = Number(
    "Learning rate",
    "A step is this multiple of the gradient. If absent, it is chosen to suit the points.",
    valid=(1e-30, 1e30),
    slider=(1e-3, 1),
    log=True,
)


def _coordinates(label: str, help: str) -> Numbers:
    return Numbers(label, help, valid=VALUES, length=(1, MOST_POINTS))


@dataclass(frozen=True, eq=False, repr=False)
class Run(State):
    """What sets one descent apart from another on the same points."""

    loss: str = param(
        "squared", Choice("Loss", LOSSES, "`cauchy` is the heavy-tailed one. `bce` needs the logistic model.")
    )
    delta: float = param(
        1.0,
        Number(
            "δ", "Where the Huber and heavy-tailed losses leave the parabola.",
            valid=(1e-12, 1e100), slider=(0.1, 10), log=True,
        ),
    )  # fmt: skip
    half: bool = param(True, Flag("Use the ½", "Halve the squared error. Huber is not affected."))
    start: Array = param(
        (0, 0), Numbers("Start", "The weights before the first step; zeros if absent.", valid=VALUES, length=(1, 2))
    )
    learning_rate: float = param(0.02, RATE)
    batch_size: int = param(
        MOST_POINTS,
        Number(
            "Batch size", "Points in each step. If absent or more than there are, all of them.",
            valid=(1, 1e9), whole=True, log=True,
        ),
    )  # fmt: skip
    seed: int = param(1, Number("Seed", "Fixes how the points are shuffled.", valid=(0, 2**32 - 1), whole=True))


@dataclass(frozen=True, eq=False, repr=False)
class Training(Run):
    task: str = param(
        "fit",
        Choice("Task", {"fit": "Best fit", "descent": "Descent"}, "Show the optimum, or the steps towards it."),
    )
    model: str = param(
        "line", Choice("Model", {"constant": "Constant", "line": "Line", "logistic": "Logistic"}, "What is fitted.")
    )
    x: Array = param(_MEASUREMENTS[0], _coordinates("Features", "Each point's x; 1, 2, 3 … if only `y` is given."))
    y: Array = param(_MEASUREMENTS[1], _coordinates("Targets", "Each point's truth; 0 to 1 for the logistic model."))
    steps: int = param(0, Number("Step", "Steps of descent taken so far.", valid=(0, MOST_STEPS), whole=True))
    length: int = param(
        USUAL_LENGTH, Number("Run length", "The step at which Play stops.", valid=(1, 10_000), whole=True)
    )
    kept: tuple[Run, ...] = param(
        (),
        ListOf(
            "Kept runs", Table("Run", Run), "Other descents on the same points, drawn for comparison.",
            length=(0, MOST_KEPT),
        ),
    )  # fmt: skip
    selected: int = param(
        0, Number("Example", "The point that is worked through; 0 for none.", valid=(0, MOST_POINTS), whole=True)
    )
    compare: bool = param(True, Flag("Compare losses", "Draw the squared, absolute and Huber fits together."))
    residuals: bool = param(True, Flag("Residuals", "Join each point to its prediction."))
    curve: str = param(
        "cost",
        Choice(
            "Loss curve", {"cost": "Linear", "log": "Log", "excess": "Above the lowest"},
            "The loss curve's axis. `excess` is logarithmic and takes the lowest cost away, which shows small noise.",
        ),
    )  # fmt: skip
    plots: tuple[str, ...] = param(
        (), ListOf("Plots", Choice("Plot", PLOTS), "The plots to show. If empty, those that fit.", length=(0, 4))
    )
    spare_x: Array | None = param(None, _coordinates("Spare features", "Goes with `spare_y`."))
    spare_y: Array | None = param(
        None, _coordinates("Spare targets", "Points set aside by a change to or from the logistic model.")
    )

    def check(self) -> None:
        if len(self.x) != len(self.y):
            raise InputError(f"has {len(self.y):,} numbers, but x has {len(self.x):,}", "y")
        if len({None if spare is None else len(spare) for spare in (self.spare_x, self.spare_y)}) > 1:
            raise InputError("needs as many numbers as spare_x", "spare_y")
        if self.is_logistic and not are_probabilities(self.y):
            first = int(np.argmax((self.y < 0) | (self.y > 1)))
            raise InputError(f"the logistic model needs labels from 0 to 1, not {self.y[first]:.12g}", f"y.{first + 1}")
        for place, run in (("", self), *((f"kept.{n}.", run) for n, run in enumerate(self.kept, 1))):
            if run.loss == "bce" and not self.is_logistic:
                raise InputError(
                    f"bce scores a probability, so it needs model logistic, not {self.model}", f"{place}loss"
                )
            if len(run.start) < self.problem.size:
                raise InputError(f"the {self.model} model needs two numbers: [intercept, slope]", f"{place}start")
        if self.steps * self.batch_count > MOST_VISITS:
            raise InputError(f"steps × batch_size is above {MOST_VISITS:,}; take fewer or smaller steps", "steps")

    def completed(self, changes: dict[str, Any]) -> dict[str, Any]:
        if any(value is None for key, value in changes.items() if not key.startswith("spare")):
            return changes  # validation names the key
        recounted = "y" in changes and len(changes["y"]) != len(self.y)
        fresh = recounted or self._are_other_points(changes)
        implied: dict[str, Any] = {"x": np.arange(1.0, len(changes["y"]) + 1)} if recounted else {}
        model = implied["model"] = changes.get("model") or self._model_for(changes, fresh)
        if (model == "logistic") != self.is_logistic:
            implied["loss"] = "bce" if model == "logistic" else "squared" if self.loss == "bce" else self.loss
            if not {"x", "y"} & changes.keys():
                implied |= self._points_for(model)
        if fresh or model != self.model:
            x = {"x": self.x, **implied, **changes}["x"]
            implied |= {"start": np.zeros(1 if model == "constant" else 2), "learning_rate": suited_rate(model, x)}
            implied |= {"steps": 0, "length": USUAL_LENGTH, "kept": (), "selected": 0}
        if fresh:
            implied["batch_size"] = MOST_POINTS
        if changes.get("steps"):
            implied["task"] = "descent"
        return implied | changes

    def _are_other_points(self, changes: dict[str, Any]) -> bool:
        """Both coordinates are given, and more than one point has moved."""
        if not {"x", "y"} <= changes.keys() or len(changes["x"]) != len(self.x):
            return False
        return bool(np.count_nonzero((changes["x"] != self.x) | (changes["y"] != self.y)) > 1)

    def _model_for(self, changes: dict[str, Any], fresh: bool) -> str:
        if changes.get("loss") == "bce":
            return "logistic"
        if not fresh:
            return self.model
        y = changes["y"]
        if self.is_logistic:
            return "logistic" if are_probabilities(y) else "line"
        both_labels = y.min() == 0 and y.max() == 1 and ((y == 0) | (y == 1)).all()
        return "logistic" if both_labels and "x" in changes and "loss" not in changes else self.model

    def _points_for(self, model: str) -> dict[str, Any]:
        """Measurements cannot be labels, so they are set aside for the logistic model and come back after it."""
        spare = None if self.spare_y is None else (self.spare_x, self.spare_y)
        spare_are_labels = self.spare_y is not None and are_probabilities(self.spare_y)
        if model == "logistic":
            points = None if are_probabilities(self.y) else spare if spare_are_labels else _LABELS
        else:
            points = None if spare_are_labels else spare
        return {"x": points[0], "y": points[1], "spare_x": self.x, "spare_y": self.y} if points else {}

    @property
    def is_logistic(self) -> bool:
        return self.model == "logistic"

    @property
    def descends(self) -> bool:
        return self.task == "descent"

    @property
    def batch_count(self) -> int:
        return min(self.batch_size, len(self.x))

    @property
    def last_step(self) -> int:
        """Where the run ends: at `length`, doubled as often as `steps` needs."""
        last = self.length
        while last < self.steps:
            last *= 2
        return min(last, MOST_STEPS, MOST_VISITS // self.batch_count)

    @property
    def example(self) -> int | None:
        """The index of the point that is worked through. A logistic best fit always has one."""
        if 1 <= self.selected <= len(self.x):
            return self.selected - 1
        return len(self.x) // 3 if self.is_logistic and not self.descends else None

    @property
    def problem(self) -> Problem:
        return self.problem_with(self.loss)

    def problem_with(self, loss: str) -> Problem:
        return Problem(self.model, loss_named(loss, self.delta, self.half), Points(self.x, self.y))

    @property
    def fitted_losses(self) -> tuple[str, ...]:
        """The losses whose best fits are drawn."""
        side_by_side = self.compare and not self.descends and not self.is_logistic
        return tuple(dict.fromkeys((*COMPARED, self.loss))) if side_by_side else (self.loss,)


def are_probabilities(y: Array) -> bool:
    return bool(y.min() >= 0 and y.max() <= 1)


def suited_rate(model: str, x: Array) -> float:
    """A round learning rate at which descent is stable, yet slow enough to watch."""
    fraction = {"constant": 0.1, "line": 0.35, "logistic": 1.4}[model]
    return RATE.clamped(float(f"{round_step(fraction / steepest_curvature(model, x)):.1g}"))
