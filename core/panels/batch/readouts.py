"""A batch's named numbers."""

from core.panel import Readout
from core.panels.batch.examples import typed_examples
from core.panels.batch.state import Batch
from core.state.display import Display


def readouts(state: Batch, display: Display) -> dict[str, Readout]:
    examples = typed_examples(state, state.grid_key)
    return {
        "total_loss": Readout("Total loss", lambda: display.shown(examples.total_loss), display.unit),
        "mean_loss": Readout("Mean loss", lambda: display.shown(examples.mean_loss), display.unit),
        "accuracy": Readout("Accuracy", lambda: examples.accuracy, "%"),
    }
