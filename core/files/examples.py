"""The named example scenes: resources/examples/PANEL/NN-name.toml, each with a title."""

from pathlib import Path

from core.files.scene_file import Document, load
from core.resources import RESOURCES


def example_paths(panel: str) -> list[Path]:
    return sorted((RESOURCES / "examples" / panel).glob("*.toml"))


def examples(panel: str) -> list[Document]:
    return [load(path) for path in example_paths(panel)]
