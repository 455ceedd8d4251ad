"""The parameters of the training logs."""

from dataclasses import dataclass
from typing import Any

from core.errors import InputError
from core.state.kinds import Choice, FilePath, Flag, ListOf, Number, Table, Text
from core.state.params import State, param

MOST_RUNS = 24
MOST_PASTED = 2_000_000
LONGEST_NAME = 1000

INVENTED = {
    "overfitting": "Overfitting",
    "rates": "Three learning rates",
    "noisy": "A long, noisy run",
    "chance": "Stuck at chance",
}


@dataclass(frozen=True, eq=False, repr=False)
class Run(State):
    file: str = param("", FilePath("File", "A log, in any form that Chalkplot opens."))
    cells: str = param("", Text("Cells", "A pasted log, in place of a file.", limit=MOST_PASTED, lines=True))
    name: str = param("", Text("Name", "What to call the run. Empty takes the file's name."))


@dataclass(frozen=True, eq=False, repr=False)
class Logs(State):
    runs: tuple[Run, ...] = param(
        (), ListOf("Runs", Table("Run", Run), "The logs to plot together.", length=(0, MOST_RUNS))
    )
    invented: str = param("overfitting", Choice("Invented runs", INVENTED, "What shows while there are no `runs`."))
    quantity: str = param(
        "",
        Text("Series", "What to plot: `accuracy` also plots `val_accuracy`. Empty plots the loss.", limit=LONGEST_NAME),
    )
    off: tuple[str, ...] = param(
        (),
        ListOf(
            "Switched off", Text("Name", limit=LONGEST_NAME), "Entries of the legend to leave out.", length=(0, 2000)
        ),
    )
    axis: str = param(
        "step", Choice("Axis", {"step": "Step", "epoch": "Epoch"}, "What runs along the bottom, if the logs have both.")
    )
    smoothing: float = param(
        0.0,
        Number(
            "Smoothing",
            "The weight of the past in TensorBoard's moving average.",
            slider=(0, 0.99),
            valid=(0, 0.999999),
        ),
    )
    log_axis: bool = param(False, Flag("Log axis", "Put the values on a logarithmic axis."))
    classes: int = param(
        0,
        Number(
            "Classes K",
            "Draws ln K, the loss of an even guess among K classes. 0 draws none.",
            valid=(0, 1e9),
            whole=True,
        ),
    )
    marker: float | None = param(
        None,
        Number("Marker", "The step or epoch whose values are quoted. Absent means the last.", valid=(-1e300, 1e300)),
    )
    follow: bool = param(True, Flag("Follow", "Read a file again whenever it changes."))

    def check(self) -> None:
        for number, run in enumerate(self.runs, 1):
            if bool(run.file) == bool(run.cells):
                raise InputError("needs either a file or cells", f"runs.{number}")

    def completed(self, changes: dict[str, Any]) -> dict[str, Any]:
        implied: dict[str, Any] = {}
        if changes.get("axis", self.axis) != self.axis:
            implied["marker"] = None
        if runs := changes.get("runs"):
            firsts = {run.file or number: number for number, run in reversed(list(enumerate(runs)))}
            changes = {**changes, "runs": tuple(runs[number] for number in sorted(firsts.values()))}
        if runs is not None and bool(runs) != bool(self.runs):
            implied |= {"marker": None, "quantity": "", "off": ()}
        return implied | changes

    @property
    def files(self) -> list[str]:
        return [run.file for run in self.runs if run.file]
