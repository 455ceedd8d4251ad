"""A batch's named numbers. Each is worked out when first wanted, so listing them never reads a file."""

import math
from collections.abc import Callable

from core.maths.batch import perplexity
from core.panel import Readout
from core.panels.batch.source import examples_of, kind_of, selected_row
from core.panels.batch.state import Batch
from core.state.display import Display
lazy from core.panels.batch.examples import Examples


def readouts(state: Batch, display: Display) -> dict[str, Readout]:
    kind = kind_of(state)
    values = {
        "count": Readout("Examples", lambda: examples_of(state).count),
        "example": Readout("Selected example", lambda: examples_of(state).number(selected_row(state))),
    }
    if kind == "values":
        return values | _regression(state)
    values |= _accuracy(lambda: examples_of(state), "")
    if kind == "labels":
        return values
    values |= _cross_entropy(state, "", display)
    if state.rival is not None and not state.file:
        values |= _accuracy(lambda: examples_of(state, "rival"), "rival_") | _cross_entropy(state, "rival", display)
    if not state.file and state.grid.shape[1] == 2:
        values |= _binary(state, display)
    return values


def _accuracy(examples: Callable[[], Examples], prefix: str) -> dict[str, Readout]:
    whose = " of B" if prefix else ""
    accuracy, right = f"{prefix}accuracy", f"{prefix}right"
    return {
        accuracy: Readout(f"Accuracy{whose}", lambda: examples().accuracy, "%", (right,)),
        right: Readout(f"Number right{whose}", lambda: examples().right_count, reveals=(accuracy,)),
    }


def _cross_entropy(state: Batch, key: str, display: Display) -> dict[str, Readout]:
    prefix, whose = ("rival_", " of B") if key else ("", "")
    # With one example, its loss, the sum and the mean are one number.
    alone = () if state.file or len(state.grid) > 1 else ("total_loss", "mean_loss", "example_losses.1")
    selected = f"example_losses.{selected_row(state) + 1}" if not state.file else "example_losses"

    def loss(label: str, nats: Callable[[Examples], float], *reveals: str) -> Readout:
        given_away = tuple(prefix + other for other in (*reveals, *alone))
        return Readout(label + whose, lambda: display.shown(nats(examples_of(state, key))), display.unit, given_away)

    values = {
        "total_loss": loss("Total loss", lambda examples: examples.total_loss),
        "mean_loss": loss("Mean loss", lambda examples: examples.mean_loss),
        "selected_loss": loss("Example's loss", lambda examples: float(examples.losses[selected_row(state)]), selected),
        "true_probability": Readout(
            f"Probability of the true class{whose}",
            lambda: float(examples_of(state, key).true_probabilities(selected_row(state))),
        ),
        "perplexity": Readout(
            f"Perplexity{whose}", lambda: perplexity(examples_of(state, key).mean_loss), reveals=(f"{prefix}mean_loss",)
        ),
    }
    if not state.file:
        values["example_losses"] = Readout(
            f"Losses{whose}", lambda: display.shown(examples_of(state, key).losses), display.unit
        )
    if not key:
        values["chance_loss"] = Readout(
            "Loss of an even guess", lambda: display.shown(math.log(examples_of(state).class_count)), display.unit
        )
    return {prefix + name: readout for name, readout in values.items()}


def _binary(state: Batch, display: Display) -> dict[str, Readout]:
    def loss(label: str, nats: Callable[[Examples], float], *twins: str) -> Readout:
        return Readout(label, lambda: display.shown(nats(examples_of(state))), display.unit, twins)

    row = selected_row(state)
    twins = "selected_loss", f"example_losses.{row + 1}"
    return {
        "binary_selected_loss": loss("Binary loss", lambda examples: float(examples.binary_losses[row]), *twins),
        "binary_total_loss": loss("Binary total", lambda examples: examples.binary_total_loss, "total_loss"),
        "binary_mean_loss": loss("Binary mean", lambda examples: examples.binary_mean_loss, "mean_loss"),
    }


def _regression(state: Batch) -> dict[str, Readout]:
    return {
        "total_loss": Readout("Total squared error", lambda: examples_of(state).total_loss),
        "mean_loss": Readout("Mean squared error", lambda: examples_of(state).mean_loss),
        "mean_absolute_error": Readout("Mean absolute error", lambda: examples_of(state).mean_absolute_error),
        "selected_loss": Readout(
            "Example's loss",
            lambda: float(examples_of(state).losses[selected_row(state)]),
            reveals=("example_losses",),
        ),
    }
