"""Which columns of a file are taken for what, and patches that change one choice and keep the others workable."""

from core.errors import InputError, quoted, unknown
from core.files.data_file import joined, parted
from core.panels.batch.source import loaded, source_of
from core.panels.batch.state import Batch
from core.state.params import Patch
from core.tables.predictions import Source, cached_columns


def taken(state: Batch) -> Source:
    """With the choices that were left to the column names filled in, once the file has been read."""
    return predictions.source if (predictions := loaded(state)) else source_of(state)


def truth_choices(state: Batch) -> dict[str, str]:
    return {"": "Automatic"} | {name: name for name in cached_columns(source_of(state))[1]}


def with_truth(state: Batch, name: str) -> Patch:
    source = taken(state)
    if name in source.predicted and not source.truth_file:
        return {"batch.truth": name, "batch.predicted": [], "batch.scores": "auto"}
    return {"batch.truth": name}


def predicted_text(state: Batch) -> str:
    return joined(taken(state).predicted)


def with_predicted(state: Batch, text: str) -> Patch:
    known = {name.casefold(): name for name in cached_columns(source_of(state))[0]}
    names = []
    for name in parted(text):
        if known and name.casefold() not in known:
            raise InputError(f"{quoted(name)}: {unknown('column', name, known.values())}")
        names.append(name if name in known.values() else known.get(name.casefold(), name))
    return {"batch.predicted": names, "batch.scores": "auto", "batch.selected": None}


def with_scores(state: Batch, scores: str) -> Patch:
    """Labels and values take one column, so several are chosen anew."""
    anew = scores in ("labels", "values") and len(taken(state).predicted) > 1
    return {"batch.scores": scores, "batch.selected": None, **({"batch.predicted": []} if anew else {})}
