"""The training logs' picture and controls."""

from core.panels.logs.chart import has_both_counters
from core.panels.logs.selection import plotted, quantities
from core.panels.logs.sources import logs_at_hand, with_pasted
from core.panels.logs.state import Logs
from core.state.kinds import Choice
from gui.controls import Control, Custom
from gui.panels import PanelView
from gui.panels.logs.picture import draw
from gui.panels.logs.runs_menu import RunsButton


def _series_options(state: Logs) -> dict[str, str]:
    return {name: name or "loss" for name in quantities(logs_at_hand(state) or {})}


def _chosen_series(state: Logs) -> str:
    return plotted(logs_at_hand(state) or {}, state.quantity)


CONTROLS = (
    Custom("runs", RunsButton),
    Control(
        "quantity",
        kind=Choice("Series", {}, "Which column to plot, with its validation twin."),
        options=_series_options,
        get=_chosen_series,
        when=lambda state: len(_series_options(state)) > 1,
    ),
    Control("smoothing"),
    Control("log_axis"),
    Control("axis", when=lambda state: bool(logs := logs_at_hand(state)) and has_both_counters(logs or {})),
    Control("classes", label="Chance level: classes", when=lambda state: not _chosen_series(state), folded=True),
    Control("marker", folded=True, shows=("marked_at",)),
    Control("follow", label="Follow the files", when=lambda state: bool(state.files), folded=True),
)

VIEW = PanelView(draw, CONTROLS, paste=with_pasted)
