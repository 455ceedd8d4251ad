"""Unsaved work, kept as one file a window so that it outlives a kill."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from core.errors import InputError
from core.files import scene_file
from core.files.disk import explained, read_text, write_bytes
from core.files.lesson_text import step_table
from core.files.scene_file import Document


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
    write_bytes(path, json.dumps(content).encode())


def read(path: Path) -> Draft:
    text = read_text(path, 4 * scene_file.MOST_BYTES)
    try:
        content = json.loads(text)
        document = scene_file.from_data(dict(content["data"]), str, str(content["source"]))
        pairs = zip(document.steps, content["step_sources"], strict=True)
        document = replace(document, steps=tuple(step.patched({"source": source}) for step, source in pairs))
        return Draft(document, Path(content["origin"]) if content["origin"] else None)
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise InputError(f"the unsaved work in it is damaged ({error})", path.name) from None
