"""Slips that give another number for a batch, and the numpy that gives the right one."""

import math
from collections.abc import Iterator

import numpy as np

from core.arrays import Array
from core.maths import batch
from core.maths.losses import surprise, surprise_of_other
from core.panel import Slip
from core.panels.batch.examples import Examples
from core.panels.batch.source import examples_of, selected_row
from core.panels.batch.state import Batch
from core.state.display import Display

_CLIPS = {
    math.exp(-100): "PyTorch's binary cross-entropy clamps each loss to 100 nats.",
    2.0**-52: "scikit-learn clips each probability at 2.2e-16.",
    1e-7: "Keras clips each probability at 1e-7.",
}
_MOST_LISTED = 1000
"""Beyond this many examples, only the selected one's loss is explained by itself."""


def _models(state: Batch) -> Iterator[tuple[str, Examples]]:
    """Each model's examples, after the prefix of its readouts."""
    yield "", examples_of(state)
    if state.rival is not None and not state.file:
        yield "rival_", examples_of(state, "rival")


def slips(state: Batch, display: Display) -> Iterator[Slip]:
    row = selected_row(state)
    for prefix, examples in _models(state):
        with np.errstate(over="ignore", invalid="ignore"):
            found = list(
                _of_values(examples, row) if examples.kind == "values" else _of_classes(examples, row, display)
            )
        for slip in found:
            if not math.isnan(slip.value):
                yield slip._replace(readout=prefix + slip.readout)
                if not prefix and examples.class_count == 2 and slip.readout.endswith("_loss"):
                    yield slip._replace(readout=f"binary_{slip.readout}")


def _reduced(losses: Array, row: int, cause: str) -> Iterator[Slip]:
    yield Slip("total_loss", batch.total(losses), cause)
    yield Slip("mean_loss", batch.mean(losses), cause)
    yield Slip("selected_loss", float(losses[row]), cause)
    if len(losses) <= _MOST_LISTED:
        yield from (Slip(f"example_losses.{number}", loss, cause) for number, loss in enumerate(losses.tolist(), 1))


def _sum_for_mean(losses: Array) -> Iterator[Slip]:
    yield Slip("mean_loss", batch.total(losses), "That is the sum. The mean divides it by the number of examples.")
    yield Slip("total_loss", batch.mean(losses), "That is the mean. The sum is not divided by the number of examples.")


def _of_values(examples: Examples, row: int) -> Iterator[Slip]:
    yield from _sum_for_mean(examples.losses)
    yield from _reduced(examples.losses / 2, row, "That has the ½. Like the libraries, this leaves it out.")
    yield from _reduced(np.abs(examples.errors), row, "That is the absolute error, not its square.")
    yield Slip("mean_loss", math.sqrt(examples.mean_loss), "That is the root of the mean squared error.")
    signed = float(examples.errors.mean())
    yield Slip("mean_absolute_error", signed, "That keeps the errors' signs, so they cancel.")
    yield Slip("mean_absolute_error", examples.mean_loss, "That is the mean squared error.")


def _of_classes(examples: Examples, row: int, display: Display) -> Iterator[Slip]:
    yield Slip("accuracy", 1 - examples.accuracy, "That is the share that is wrong.")
    if not examples.has_cross_entropy:
        return
    scale, mean = display.shown(1.0), examples.mean_loss
    yield from _sum_for_mean(examples.losses * scale)
    for losses, cause in _other_losses(examples):
        yield from _reduced(losses * scale, row, cause)
    typical = float(np.exp(-examples.losses).mean())
    yield Slip("mean_loss", mean * scale / examples.class_count, "That divides by all N × K cells. Divide by N.")
    yield Slip("mean_loss", float(surprise(typical)) * scale, "That averages the probabilities before taking the log.")
    yield Slip("accuracy", typical, "That averages the true classes' probabilities. Accuracy only counts who wins.")
    yield Slip("perplexity", batch.perplexity(examples.total_loss), "That starts from the sum, not the mean.")
    yield Slip("perplexity", batch.perplexity(mean * math.log(2)), "That raises 2 to a loss in nats. Use e.")
    yield Slip("perplexity", batch.perplexity(mean / math.log(2)), "That raises e to a loss in bits. Use 2.")
    yield Slip("perplexity", batch.perplexity(-mean), "That is the typical probability. Perplexity is 1 over it.")


def _other_losses(examples: Examples) -> Iterator[tuple[Array, str]]:
    """Every example's loss in nats, as each slip would have it."""
    true_cells = np.arange(examples.count), examples.truth
    probabilities = examples.probabilities(slice(None))
    twice = batch.losses_from_logits(probabilities, examples.truth)
    yield twice, "That applies softmax twice: PyTorch's cross_entropy wants logits, not probabilities."
    terms = surprise_of_other(probabilities)
    terms[true_cells] = examples.losses
    yield terms.sum(axis=1), "That adds a binary term for every class. Only the true class's term counts."
    if examples.class_count == 2:
        yield surprise(probabilities[true_cells[0], 1 - examples.truth]), "That swaps the two labels."
        yield np.where(examples.truth, examples.losses, 0.0), "That leaves out the term for label 0."
    else:
        yield terms.mean(axis=1), "That averages a binary term over the classes, as binary cross-entropy does."
        rivals = probabilities.copy()
        rivals[true_cells] = 0
        yield surprise(rivals.max(axis=1)), "That takes a wrong class's probability."
    yield surprise(probabilities.max(axis=1)), "That takes the class that the model picks, not the true one."
    yield -np.expm1(-examples.losses), "That is 1 minus the probability, with no log."
    if examples.kind == "logits":
        logits = examples.predicted
        yield -logits[true_cells], "That skips the softmax, as PyTorch's nll_loss does."
        with np.errstate(divide="ignore"):
            shares = logits[true_cells] / logits.sum(axis=1)
        yield surprise(shares), "That divides the logits by their sum. Softmax takes exponentials first."
    for least, cause in _CLIPS.items():
        if examples.losses.max() > -math.log(least):
            yield np.minimum(examples.losses, -math.log(least)), cause


def recipes(state: Batch, display: Display) -> dict[str, str]:
    """A file's rows are not copied out, so only its selected example has any."""
    row = selected_row(state)
    found: dict[str, str] = {}
    for prefix, examples in _models(state):
        rows, place = (slice(row, row + 1), 0) if state.file else (slice(None), row)
        if examples.kind == "labels":
            continue
        setup = _setup(examples, rows, display)
        printed = {"selected_loss": f"losses[{place}]"}
        if not state.file:
            printed |= {
                "example_losses": "losses.tolist()",
                "total_loss": "losses.sum()",
                "mean_loss": "losses.mean()",
                "accuracy": "np.mean(scores.argmax(axis=1) == targets)",
                "perplexity": "np.exp2(losses.mean())" if display.unit == "bits" else "np.exp(losses.mean())",
            }
        found |= {prefix + name: f"{setup}\nprint({value})" for name, value in printed.items()}
        if not (prefix or state.file) and examples.class_count == 2:
            binary = _binary_setup(examples, display)
            names = "selected_loss", "total_loss", "mean_loss"
            found |= {f"binary_{name}": f"{binary}\nprint({printed[name]})" for name in names}
    return found


def _array(values: Array) -> str:
    return f"np.array({values.tolist()})".replace("inf", "np.inf")


def _setup(examples: Examples, rows: slice, display: Display) -> str:
    """Lines that leave each example's loss in `losses`."""
    lines = [
        "import numpy as np",
        f"scores = {_array(examples.predicted[rows])}",
        f"targets = {_array(examples.truth[rows])}",
    ]
    own = "[np.arange(len(targets)), targets]"
    if examples.kind == "values":
        lines.append("losses = (scores - targets) ** 2")
    elif examples.kind == "logits":
        lines.append(f"losses = np.logaddexp.reduce(scores, axis=1) - scores{own}")
    else:
        lines.append(f"losses = -np.log(scores{own} / scores.sum(axis=1))")
    return "\n".join(lines + _in_unit(display) if examples.has_cross_entropy else lines)


def _binary_setup(examples: Examples, display: Display) -> str:
    lines = ["import numpy as np", f"y = {_array(examples.truth)}"]
    if examples.kind == "logits":
        lines.append(f"z = {_array(examples.predicted)}")
        lines.append("losses = np.logaddexp(0, (1 - 2 * y) * (z[:, 1] - z[:, 0]))  # −log sigmoid(±z)")
    else:
        lines.append(f"p = {_array(examples.probabilities(slice(None))[:, 1])}")
        lines.append("losses = -np.log(np.where(y == 1, p, 1 - p))  # the label switches one term on")
    return "\n".join(lines + _in_unit(display))


def _in_unit(display: Display) -> list[str]:
    return ["losses /= np.log(2)  # in bits"] if display.unit == "bits" else []
