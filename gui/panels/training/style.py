"""One colour, dash and marker for each loss, and names for runs."""

from typing import NamedTuple

from core.numbers import format_number
from core.panels.training.descent import Plan, plan_of
from core.panels.training.state import LOSSES, Training
from gui.plot import DASHED, DOTTED, SERIES, SOLID, Hue, Phrase, Sheet, plain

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
    label: Phrase | str


def run_styles(sheet: Sheet, state: Training) -> list[RunStyle]:
    """The current run, then each kept one that differs from it, named by what sets it apart."""
    current = plan_of(state)
    runs = {"": current}
    for number, run in enumerate(state.kept, 1):
        if (plan := plan_of(state, run))._replace(steps=current.steps) != current:
            runs[f"kept.{number}"] = plan
    traits = [_traits(sheet, plan) for plan in runs.values()]
    differing = [name for name in traits[0] if len({each[name] for each in traits} - {""}) > 1]
    free = [hue for hue in SERIES if hue != BATCH]
    styles = []
    for (id, plan), own, dash in zip(runs.items(), traits, (SOLID, *_RUN_DASHES), strict=False):
        hue = LOSS_HUES[plan.problem.loss.name]
        hue = hue if hue in free else free[-1] if free[-1] != Hue.GOLD or len(free) == 1 else free[-2]
        free.remove(hue)
        label = ", ".join(filter(None, (own[name] for name in differing)))
        styles.append(RunStyle(id, plan, hue, dash, label and plain(label)))
    return styles


def _traits(sheet: Sheet, plan: Plan) -> dict[str, str]:
    loss = plan.problem.loss
    start = ", ".join(format_number(weight, 2) for weight in plan.start) if sheet.shows("start") else "?"
    return {
        "loss": LOSSES[loss.name].lower().replace("huber", "Huber") + ("" if loss.half else " without ½"),
        "delta": f"δ {sheet.number('delta', loss.delta)}" if loss.name in ("huber", "cauchy") else "",
        "batch": "full batch" if plan.is_full_batch else f"batch {sheet.number('batch_size', plan.batch_size)}",
        "rate": f"rate {sheet.number('learning_rate', plan.learning_rate)}",
        "seed": "" if plan.is_full_batch else f"seed {plan.seed}",
        "start": f"from {start}",
    }
