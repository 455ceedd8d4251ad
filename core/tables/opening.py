"""Tables, as `chalkplot values` prints them and as the window opens them."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import numpy as np

from core.errors import InputError, quoted, under
from core.files.data_file import Opened, Options, UndecidedError, parted
from core.maths import batch
from core.maths.losses import squared
from core.progress import Progress, unwatched
from core.state.kinds import value_at
from core.state.scene import Scene
from core.tables import names
from core.tables.kind import KINDS, kind_of
from core.tables.logs import Log, load_log
from core.tables.points import points_in
from core.tables.predictions import Predictions, Source, load_predictions
from core.tables.reading import read_table
from core.tables.scoring import SCORES
from core.tables.table import Table
from core.tables.truth import data_columns


def report(path: Path, options: Options) -> Mapping[str, Any]:
    table, _ = read_table(path)
    kind = _kind_asked(options) or kind_of(table)
    if kind == "log":
        log = load_log(str(path))
        values, notice = _log_values(log), log.notice
    elif kind == "predictions":
        predictions = load_predictions(_source(path, options))
        values, notice = _prediction_values(predictions), predictions.notice
    else:
        x, y, notice = points_in(table, options.get("x", ""), options.get("y", ""))
        values = {"count": len(x), "x": x, "y": y}
    return {kind: values | ({"notice": notice} if notice else {})}


def _log_values(log: Log) -> dict[str, Any]:
    """Names are in lower case, so that a script finds `loss` however a spreadsheet has spelled it."""
    clash = len({series.name.lower() for series in log.series}) < len(log.series)
    return {
        "series": {
            one.name if clash else one.name.lower(): {
                "count": one.count,
                "min": one.lowest,
                "last": one.last,
                "diverged": one.diverged,
            }
            for one in log.series
        }
    }


def _prediction_values(predictions: Predictions) -> dict[str, Any]:
    scores, targets, kind = predictions.scores, predictions.targets, predictions.source.scores
    if kind == "values":
        with np.errstate(over="ignore"):
            errors = scores - targets
            measures = {"mse": batch.mean(squared(errors, half=False)), "mae": batch.mean(np.abs(errors))}
        return {"count": len(targets), **measures}
    if kind == "labels":
        return {"count": len(targets), "cross_entropy": None, "accuracy": float(np.mean(scores == targets))}
    losses = batch.losses_from_logits if kind == "logits" else batch.losses_from_probabilities
    cross_entropy = batch.mean(losses(scores, targets))
    return {"count": len(targets), "cross_entropy": cross_entropy, "accuracy": batch.accuracy(scores, targets)}


def _one_of(options: Options, option: str, choices: Sequence[str]) -> str:
    given = options.get(option, "").lower()
    if given and given not in choices:
        raise InputError(f"{quoted(given)} is not one of {', '.join(choices)}", f"--{option}")
    return given


def _kind_asked(options: Options) -> str:
    if options.keys() & {"truth", "predicted", "scores", "truth-file"}:
        implied = "predictions"
    else:
        implied = "points" if options.keys() & {"x", "y"} else ""
    return _one_of(options, "as", KINDS) or implied


def _source(path: Path, options: Options) -> Source:
    truth_file = str(Path(options["truth-file"]).absolute()) if options.get("truth-file") else ""
    predicted = parted(options.get("predicted", ""))
    return Source(str(path), truth_file, options.get("truth", ""), predicted, _one_of(options, "scores", SCORES))


def opened(paths: Sequence[Path], scene: Scene, options: Options, progress: Progress) -> Opened:
    """Logs join those that are already open. Two other tables are predictions and their truth."""
    paths = list(dict.fromkeys(paths))
    asked = _kind_asked(options)
    if len(paths) == 2 and asked in ("", "predictions"):
        tables = [_read(paths, place, progress) for place in range(2)]
        if truth_file := _truth_among(paths, tables, options, asked):
            other = paths[paths[0] == truth_file]
            return _opened_predictions(_source(other, {**options, "truth-file": str(truth_file)}), unwatched)
    notices = []
    for place, path in enumerate(paths):
        table = _read(paths, place, progress)
        with _named(path, paths):
            kind = asked or kind_of(table)
            if kind == "log":
                notices.append(load_log(str(path)).notice)
            elif len(paths) > 1:
                raise InputError(f"holds {kind}; only logs, or predictions and their truth, open together")
            elif kind == "predictions":
                return _opened_predictions(_source(path, options), lambda _: progress(1.0))
            else:
                x, y, notice = points_in(table, options.get("x", ""), options.get("y", ""))
                return Opened("training", {"training.x": x, "training.y": y}, notice)
    runs = [*value_at(scene["logs"], "runs"), *({"file": str(path)} for path in paths)]
    return Opened("logs", {"logs.runs": runs}, " ".join(filter(None, dict.fromkeys(notices))))


def _named(path: Path, paths: Sequence[Path]) -> AbstractContextManager[None]:
    return under(path.name, joint=": ") if len(paths) > 1 else nullcontext()


def _read(paths: Sequence[Path], place: int, progress: Progress) -> Table:
    with _named(paths[place], paths):
        return read_table(paths[place], lambda part: progress((place + part) / len(paths)))[0]


def _truth_among(paths: Sequence[Path], tables: Sequence[Table], options: Options, asked: str) -> Path | None:
    """Which of two files holds the truth for the other, or None if they are not such a pair."""
    for path in paths:
        if options.get("truth-file") in (str(path), path.name):
            return path
    by_file = [_leaning([table.title]) for table in tables]
    by_column = [_leaning(table.names) for table in tables]
    logs = any(names.is_metric(name) for table in tables for name in (*table.names, table.title))
    named_as_pair = by_file[0] * by_file[1] < 0 or by_column[0] * by_column[1] < 0
    if not asked and not named_as_pair and (logs or not any((*by_file, *by_column))):
        return None
    if by_column == [-1, -1] and all(max(map(names.truth_rank, table.names)) for table in tables):
        return None
    whole = [all(column.is_whole or not column.is_numeric for column in data_columns(table)) for table in tables]
    for first, second in (by_file, by_column, whole):
        if first != second:
            return paths[second > first]
    raise UndecidedError("either file could hold the truth", "truth-file", [str(path) for path in paths])


def _leaning(titles: Sequence[str]) -> int:
    """−1 for names that speak of predictions, 1 for those that speak only of the truth, and otherwise 0."""
    if any(names.is_prediction(title) or "submission" in names.words(title) for title in titles):
        return -1
    return int(any(names.truth_rank(title) or names.words(title) & {"solution", "answers"} for title in titles))


def _opened_predictions(source: Source, progress: Progress) -> Opened:
    patch = {
        "batch.file": source.file,
        "batch.truth_file": source.truth_file,
        "batch.truth": source.truth,
        "batch.predicted": source.predicted,
        "batch.scores": source.scores or "auto",
    }
    return Opened("batch", patch, load_predictions(source, progress).notice)
