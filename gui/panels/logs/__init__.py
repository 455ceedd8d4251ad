"""The training logs' picture and controls."""

from core.panels.logs.chart import has_both_counters
from core.panels.logs.selection import quantities, quantity_in
from core.panels.logs.sources import logs_at_hand, with_pasted
from core.panels.logs.state import Logs
from core.state.kinds import Choice
from gui.controls import Control, Custom
from gui.panels import PanelView
from gui.panels.logs.picture import draw
from gui.panels.logs.runs_menu import RunsButton


def _series_options(state: Logs) -> dict[str, str]:
    found = quantities((logs_at_hand(state) or {}).values())
    return {"": "loss", **{name: name for name in found if name != "loss"}}


def _chosen_series(state: Logs) -> str:
    return wanted if (wanted := quantity_in(state.quantity)) in _series_options(state) else ""


CONTROLS = (
    Custom("runs", RunsButton),
    Control(
        "quantity",
        kind=Choice("Series", {}, "Which column to plot, with its validation twin."),
        options=_series_options,
        get=_chosen_series,
        when=lambda state: len(quantities((logs_at_hand(state) or {}).values())) > 1,
    ),
    Control("smoothing"),
    Control("log_axis"),
    Control("axis", when=lambda state: bool(logs := logs_at_hand(state)) and has_both_counters(logs or {})),
    Control("classes", label="Chance level: classes", folded=True),
    Control("marker", folded=True, shows=("marked_at",)),
    Control("follow", label="Follow the files", when=lambda state: bool(state.files), folded=True),
)

VIEW = PanelView(draw, CONTROLS, paste=with_pasted)
