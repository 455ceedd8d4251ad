"""Which of the logs' series are plotted, which belong together, and which way is better."""

import re
from collections.abc import Mapping
from functools import lru_cache

from core.panels.logs.state import LONGEST_NAME
from core.tables.logs import Log, Series

_SPLIT = r"(?:train(?:ing)?|val(?:id(?:ation)?)?|eval|dev|test)"
# Lightning logs a quantity twice, as loss_step and loss_epoch.
_NOT_THE_QUANTITY = re.compile(rf"^{_SPLIT}[\W_]+|[\W_]+{_SPLIT}(?=[\W_]|$)|_(?:step|epoch)$")
_BETTER_LOW = re.compile(r"loss|err|perplexity|(?<![a-z])(?:mae|mape|r?mse|ppl|nll|wer|cer)(?![a-z])")
_BETTER_HIGH = re.compile(
    r"precision|recall|reward|(?<![a-z])(?:acc(?:uracy)?|auc|auroc|f1|map|m?iou|dice|bleu|r2)(?![a-z])"
)


def _tidied(name: str) -> str:
    return " ".join("".join(filter(str.isprintable, name)).split())[:LONGEST_NAME]


@lru_cache(maxsize=4096)
def quantity_in(metric: str) -> str:
    """`loss` for loss, val_loss, train/loss and Loss/valid alike."""
    return _tidied(_NOT_THE_QUANTITY.sub("", metric.lower()) or metric)


def quantities(logs: Mapping[str, Log]) -> list[str]:
    """What can be plotted. "" stands for the loss, by whatever name, and comes first if there is one."""
    series = [*log.series for log in logs.values()]
    names = dict.fromkeys(quantity_in(one.metric) for one in series)
    return [""] * any(map(is_loss, series)) + [name for name in names if name != "loss"]


def plotted(logs: Mapping[str, Log], wanted: str) -> str:
    """The quantity that `wanted` names or, if the logs lack it, their first."""
    found = quantities(logs)
    return name if (name := quantity_in(wanted)) in found else next(iter(found), "")


def better_end(series: Series) -> str | None:
    """`lowest` or `highest`, if the name says which is better."""
    name = series.metric.lower()
    if _BETTER_LOW.search(name):
        return "lowest"
    return "highest" if _BETTER_HIGH.search(name) else "lowest" if series.is_loss else None


def is_loss(series: Series) -> bool:
    """Where a log names no loss, its reader offers every column; an accuracy is still none."""
    return series.is_loss and better_end(series) == "lowest"


def _chosen(log: Log, quantity: str) -> list[Series]:
    """The series of `quantity` or, for "", the loss itself if there is one, and otherwise every loss."""
    named = [series for series in log.series if quantity_in(series.metric) == (quantity or "loss")]
    return named if named or quantity else list(filter(is_loss, log.series))


def grouped(logs: Mapping[str, Log], quantity: str) -> dict[str, tuple[Log, list[Series]]]:
    """The series to plot, under the name of the run and quantity that they share."""
    groups: dict[str, tuple[Log, list[Series]]] = {}
    for name, log in logs.items():
        chosen = _chosen(log, quantity)
        several = len({quantity_in(series.metric) for series in chosen}) > 1
        for series in chosen:
            parts = name if len(logs) > 1 else "", series.run, quantity_in(series.metric) if several else ""
            groups.setdefault(_tidied(" · ".join(filter(None, parts)) or name), (log, []))[1].append(series)
    return groups
