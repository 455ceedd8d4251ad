"""The parameters of the loss curves."""

from dataclasses import dataclass

from core.arrays import Array
from core.state.kinds import Choice, Flag, Number, Numbers
from core.state.params import State, param

MOST_PINS = 5
# The square of the largest error is still a float.
ERRORS = (-1e150, 1e150)
DELTAS = (1e-150, 1e150)


@dataclass(frozen=True, eq=False, repr=False)
class Losses(State):
    task: str = param(
        "regression",
        Choice(
            "Task",
            {"regression": "Regression", "classification": "Classification"},
            "Whether a number or the probability of a label is predicted.",
        ),
    )
    error: float = param(2.5, Number("Error", "Prediction − target.", slider=(-4, 4), valid=ERRORS))
    delta: float = param(
        1.0, Number("Huber δ", "Where Huber turns from a parabola to a line.", slider=(0.1, 4), valid=DELTAS)
    )
    half: bool = param(True, Flag("Use the ½", "Halve the squared error. Huber is not affected."))
    show_squared: bool = param(True, Flag("Squared", "Draw the squared error."))
    show_absolute: bool = param(True, Flag("Absolute", "Draw the absolute error."))
    show_huber: bool = param(True, Flag("Huber", "Draw the Huber loss."))
    label: float = param(1.0, Number("Label", "The truth: 0, 1, or a soft label between.", slider=(0, 1), valid=(0, 1)))
    probability: float = param(
        0.3, Number("Probability", "The predicted probability of label 1.", slider=(0, 1), valid=(0, 1))
    )
    axis: str = param(
        "probability",
        Choice("Axis", {"probability": "Probability", "logit": "Logit"}, "What runs along the bottom."),
    )
    compare: bool = param(False, Flag("Other losses", "Draw other losses beside cross-entropy."))
    show_linear: bool = param(True, Flag("1 − p", "Among them, the probability given to the wrong label."))
    show_zero_one: bool = param(True, Flag("0–1", "Among them, the loss that counts mistakes."))
    show_brier: bool = param(True, Flag("Squared", "Among them, the squared error of the probability."))
    tangents: bool = param(False, Flag("Tangents", "Draw each loss's tangent at the marked point."))
    slopes: bool = param(True, Flag("Slope plot", "Plot the slopes beside the losses."))
    log_axis: bool = param(False, Flag("Log axis", "Put the loss on a logarithmic axis."))
    pinned_errors: Array = param(
        (), Numbers("Pinned errors", "The rows of the regression table.", valid=ERRORS, length=(0, MOST_PINS))
    )
    pinned_probabilities: Array = param(
        (),
        Numbers("Pinned probabilities", "The rows of the classification table.", valid=(0, 1), length=(0, MOST_PINS)),
    )

    @property
    def is_regression(self) -> bool:
        return self.task == "regression"

    @property
    def on_logits(self) -> bool:
        return not self.is_regression and self.axis == "logit"

    @property
    def marked_key(self) -> str:
        """The parameter that the marked point stands at."""
        return "error" if self.is_regression else "probability"

    @property
    def pins(self) -> Array:
        return self.pinned_errors if self.is_regression else self.pinned_probabilities
