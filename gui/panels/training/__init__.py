"""The training panel's picture and controls."""

from core.errors import InputError
from core.numbers import format_entry, parse_numbers
from core.panels.training import edits
from core.panels.training.state import LOSSES, MOST_POINTS, PLOTS, Training, suited_rate
from core.state.kinds import Choice
from core.state.params import Patch
from gui.controls import Button, Control, Field, Play
from gui.panels import PanelView
from gui.panels.training import words
from gui.panels.training.bars import draw_bars
from gui.panels.training.curve import draw_curve
from gui.panels.training.points import draw_points
from gui.panels.training.style import HUES
from gui.panels.training.surface import draw_cost
from gui.plot import Box, Sheet

_DRAWERS = {"data": draw_points, "losses": draw_bars, "cost": draw_cost, "curve": draw_curve}
_LAYOUTS = (
    "",
    "data",
    "data losses",
    "data cost",
    "data curve",
    "cost curve",
    "cost",
    "curve",
    "data losses cost curve",
)


def draw(sheet: Sheet, state: Training) -> None:
    words.write(sheet, state)
    names = tuple(dict.fromkeys(state.plots)) or _plots_that_fit(sheet, state)
    for name, box in zip(names, _boxes(sheet, names, bool(state.kept)), strict=True):
        _DRAWERS[name](sheet, box, state)


def _plots_that_fit(sheet: Sheet, state: Training) -> tuple[str, ...]:
    room = sheet.box.width * sheet.box.height / sheet.em**2
    if room < 500:
        return ("data",)
    if not state.descends:
        return "data", "losses"
    if room < 1300:
        return ("cost", "curve") if state.kept else ("data", "cost")
    return "data", "cost", "curve"


def _boxes(sheet: Sheet, names: tuple[str, ...], comparing: bool) -> list[Box]:
    box, gap = sheet.box, 0.6 * sheet.em
    if len(names) <= 2:
        return box.split(*(0.7 if name == "losses" else 1 for name in names), gap=gap)
    if len(names) == 4:
        return [*row.columns(1, 1, gap=gap) for row in box.rows(1, 1, gap=gap)]
    upright = box.width < box.height
    top, bottom = box.rows(1 if upright or comparing else 1.5, 1, gap=gap)
    if upright and not comparing:
        return [top, *bottom.columns(1, 1, gap=gap)]
    return [*top.columns(1, 1, gap=gap), bottom]


def _descends(state: Training) -> bool:
    return state.descends


def _losses(state: Training) -> dict[str, str]:
    return {name: label for name, label in LOSSES.items() if state.is_logistic or name != "bce"}


def _rates(state: Training) -> tuple[float, float]:
    suited = suited_rate(state.model, state.x)
    return suited / 50, suited * 25


def _batch_size(state: Training, size: int) -> Patch:
    """The whole batch stays whole when points are added."""
    return {"training.batch_size": MOST_POINTS if size >= len(state.x) else size}


def _start(state: Training, text: str) -> Patch:
    weights = parse_numbers(text)
    if len(weights) != state.problem.size:
        raise InputError("type one number" if state.model == "constant" else "type the intercept and the slope")
    return {"training.start": weights}


def _layouts(state: Training) -> dict[str, str]:
    layouts = dict.fromkeys((*_LAYOUTS, " ".join(state.plots)))
    return {names: " + ".join(PLOTS[name] for name in names.split()) or "Those that fit" for names in layouts}


CONTROLS = (
    Control("task"),
    Control("model", folded=_descends),
    Control("loss", options=_losses, folded=_descends),
    Control("delta", when=lambda state: bool({"huber", "cauchy"} & set(state.fitted_losses)), folded=_descends),
    Play(
        "play", "Play", edits.played, per_second=edits.pace, rewind=lambda _: {"training.steps": 0},
        help="Run descent to the end of the loss curve.", when=_descends,
    ),
    Button("step", "Step", edits.stepped, "Take one step of descent.", when=_descends),
    Control("learning_rate", label="Rate", slider=_rates, when=_descends),
    Control(
        "batch_size", label="Batch", get=lambda state: state.batch_count, put=_batch_size,
        slider=lambda state: (1, len(state.x)), when=_descends,
    ),
    Control("compare", when=lambda state: not state.descends and not state.is_logistic, folded=True),
    Control("steps", slider=lambda state: (0, state.last_step), when=_descends, folded=True),
    Button("keep", "Keep run", edits.kept, "Keep this run in the picture, to compare.", when=_descends, folded=True),
    Button(
        "forget", "Clear runs", lambda _: {"training.kept": []}, "Remove the kept runs.",
        enabled=lambda state: bool(state.kept), when=_descends, folded=True,
    ),
    Field(
        "start", "Start", lambda state: "; ".join(map(format_entry, state.start[: state.problem.size])), _start,
        "The intercept, then the slope.", when=_descends, folded=True, shows=("start.1", "start.2"),
    ),
    Control("length", when=_descends, folded=True),
    Control("seed", when=_descends, folded=True),
    Control("curve", when=_descends, folded=True),
    Control("half", when=lambda state: state.loss == "squared", folded=True),
    Control("residuals", folded=True),
    Control(
        "plots", kind=Choice("Plots", {}, "Which plots to show."), get=lambda state: " ".join(state.plots),
        put=lambda _, names: {"training.plots": names.split()}, options=_layouts, folded=True,
    ),
)  # fmt: skip

VIEW = PanelView(draw, CONTROLS, HUES, lambda _, text: edits.pasted(text))
