"""Unsaved work, kept as one file a window so that it outlives a kill."""

import base64
import json
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from core.arrays import in_pieces
from core.errors import InputError
from core.files import scene_file
from core.files.disk import explained, read_text, write_bytes
from core.files.lesson_text import step_table
from core.files.scene_file import Document

_LONG_LIST = 200
_PACKED = "packed floats"


@dataclass(frozen=True)
class Draft:
    """`origin` is the file that the work belongs in, if it has one yet."""

    document: Document
    origin: Path | None


def write(draft: Draft, path: Path) -> None:
    # JSON, as it is written after every gesture and is many times quicker than TOML.
    document = draft.document
    content = {
        "origin": str(draft.origin or ""),
        "source": document.source,
        "data": scene_file.head_data(document, str) | {"step": [step_table(step, str) for step in document.steps]},
        "step_sources": [step.source for step in document.steps],
    }
    with explained("saved"):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_bytes(path, json.dumps(_packed(content)).encode())


def _packed(value: Any) -> Any:
    """With long lists of floats as their bytes. Spelling out 100,000 points would stall the window for 0.2 s."""
    if isinstance(value, dict):
        return {key: _packed(entry) for key, entry in value.items()}
    if not isinstance(value, list):
        return value
    with suppress(ValueError):  # rows of different lengths
        if len(value) > _LONG_LIST:
            array = np.concatenate([np.array(value[piece]) for piece in in_pieces(len(value))])
            if array.dtype == np.float64:
                return {_PACKED: base64.b64encode(array.astype("<f8").tobytes()).decode(), "shape": array.shape}
    return [_packed(entry) for entry in value]


def _unpacked(table: dict[str, Any]) -> Any:
    if _PACKED not in table:
        return table
    return np.frombuffer(base64.b64decode(table[_PACKED]), "<f8").reshape(table["shape"]).tolist()


def read(path: Path) -> Draft:
    text = read_text(path, 4 * scene_file.MOST_BYTES)
    try:
        content = json.loads(text, object_hook=_unpacked)
        document = scene_file.from_data(dict(content["data"]), str, str(content["source"]))
        pairs = zip(document.steps, content["step_sources"], strict=True)
        document = replace(document, steps=tuple(step.patched({"source": source}) for step, source in pairs))
        return Draft(document, Path(content["origin"]) if content["origin"] else None)
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise InputError(f"the unsaved work in it is damaged ({error})", path.name) from None
