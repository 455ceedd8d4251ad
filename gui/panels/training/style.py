"""What the plots share: a colour and dash for each loss, and names for runs."""

from collections.abc import Iterable
from typing import NamedTuple

from core.numbers import format_number
from core.panels.training.descent import has_diverged
from core.panels.training.plan import Plan, plan_of
from core.panels.training.readouts import parts
from core.panels.training.state import LOSSES, Training
from gui.plot import DASHED, DOTTED, SOLID, Axis, Box, Hue, Sheet

LOSS_HUES = {"squared": Hue.BLUE, "absolute": Hue.ORANGE, "huber": Hue.GREEN, "cauchy": Hue.GOLD, "bce": Hue.PURPLE}
LOSS_DASHES = {"absolute": DASHED, "huber": DOTTED}
BATCH = Hue.RED
HUES = {"batch_loss": BATCH, **{f"{loss}_fit": hue for loss, hue in LOSS_HUES.items()}}

_RUN_DASHES = (DASHED, DOTTED, (6.0, 1.5), (1.0, 3.0))


class RunStyle(NamedTuple):
    id: str
    plan: Plan
    hue: Hue
    dash: tuple[float, ...]
    label: str


def axis_with_room(
    sheet: Sheet, box: Box, low: float, high: float, name: str, ticks: Iterable[int], room: float
) -> Axis:
    """A horizontal axis that runs on past `high` by `room` times the size of small text, to hold labels."""
    share = min(room * sheet.theme.small / max(box.width - 3.5 * sheet.theme.small, 1), 0.45)
    marks = tuple((float(tick), f"{tick:,}") for tick in ticks)
    return Axis(low, low + (high - low) / (1 - share), name, whole=True, ticks=marks)


def shows_ahead(sheet: Sheet) -> bool:
    """The steps still to come would give away where descent ends, and whether it does."""
    return sheet.shows("ahead", "status", "cost", "lowest_cost", *parts("optimum"), *parts("weights"))


def run_styles(sheet: Sheet, state: Training) -> list[RunStyle]:
    """The current run, then each kept one that differs from it, named by what sets it apart."""
    current = plan_of(state)
    runs = {"": current}
    for number, run in enumerate(state.kept, 1):
        if (plan := plan_of(state, run)) != current:
            runs[f"kept.{number}"] = plan
    traits = [_traits(sheet, plan) for plan in runs.values()]
    differing = [name for name in traits[0] if len({each[name] for each in traits} - {""}) > 1]
    free = [Hue.ORANGE, Hue.GREEN, Hue.PURPLE, Hue.BLUE, Hue.GOLD]
    styles = []
    for (id, plan), own, dash in zip(runs.items(), traits, (SOLID, *_RUN_DASHES), strict=False):
        hue = LOSS_HUES[plan.problem.loss.name]
        hue = hue if hue in free else free[0]
        free.remove(hue)
        label = ", ".join(filter(None, (own[name] for name in differing)))
        if id and has_diverged(plan):
            label += " (diverges)"
        # Dashes on a jagged line only add to the noise.
        styles.append(RunStyle(id, plan, hue, dash if plan.is_full_batch else SOLID, label))
    return styles


def _traits(sheet: Sheet, plan: Plan) -> dict[str, str]:
    loss = plan.problem.loss
    start = ", ".join(format_number(weight, 2) for weight in plan.start) if sheet.shows(*parts("start")) else "?"
    return {
        "loss": LOSSES[loss.name].lower().replace("huber", "Huber") + ("" if loss.half else " without ½"),
        "delta": f"δ {sheet.number('delta', loss.delta)}" if loss.name in ("huber", "cauchy") else "",
        "batch": "full batch" if plan.is_full_batch else f"batch {sheet.number('batch_size', plan.batch_size)}",
        "rate": f"rate {sheet.number('learning_rate', plan.learning_rate)}",
        "seed": "" if plan.is_full_batch else f"seed {plan.seed}",
        "start": f"from {start}",
    }
