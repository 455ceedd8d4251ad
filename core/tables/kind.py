"""Whether a table is a log, predictions or points."""

from core.files.data_file import UndecidedError
from core.tables import names
from core.tables.counters import counts_up
from core.tables.labels import Family, named_alike
from core.tables.points import named
from core.tables.table import Table
from core.tables.truth import data_columns, truth_candidates

KINDS = ("log", "predictions", "points")


def kind_of(table: Table) -> str:
    if not table.has_header:
        return "log"
    # Weights & Biases puts the run's name, which may say anything, before the metric's.
    titles = [column.name.rpartition(" - ")[2] for column in table.columns if column.is_numeric]
    counted = any(map(names.is_counter, titles))
    measured = any(names.is_of_a_log(title) and not names.is_counter(title) for title in titles)
    predicts = any(names.is_prediction(name) and not names.is_of_a_log(name) for name in table.names)
    truth = max(map(names.truth_rank, table.names))
    if truth in (1, 3) and predicts and not (counted and measured and _has_training_metric(table)):
        return "predictions"
    if counted and measured:
        return "log"
    if named(table, "x") and named(table, "y"):
        return "points"
    numeric = [column for column in data_columns(table) if column.is_numeric and not names.is_known(column.name)]
    sums_to_one = len(numeric) > 1 and Family(numeric, [], "").sums_to(1)
    if (truth and (predicts or sums_to_one)) or (predicts and not (counted or measured)):
        return "predictions"
    if any(not column.is_numeric for column in truth_candidates(table)) and not counted:
        return "predictions"
    if counted or measured:
        return "log"
    if truth or sums_to_one or any(names.marks_a_class(family.affix) for family in named_alike(numeric)):
        return "predictions"
    return _kind_without_names(table)


def _has_training_metric(table: Table) -> bool:
    """A log may note one example's truth and prediction, but predictions seldom have a training loss."""
    return any(
        names.words(name) & (names.TRAINING | names.VALIDATION) and names.is_metric(name) for name in table.names
    )


def _kind_without_names(table: Table) -> str:
    data = [column for column in table.columns if not table.is_index(column)]
    if names.is_metric(table.title):
        return "log"
    if any(
        column.named and names.is_id(column.name) and names.words(column.name) - {"unnamed", "index"}
        for column in table.columns
    ):
        return "predictions"
    numbered = not any(names.words(column.name) for column in data)
    if len(data) <= 1 or numbered or counts_up(data[0]) or any(names.is_clock(column.name) for column in data):
        return "log"
    raise UndecidedError("has no truth column, no loss or step, and no x and y to say what it holds", "as", KINDS)
