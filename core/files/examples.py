"""The example scenes and lessons that ship, in the order of their file names. Each has a title."""

from pathlib import Path

from core.files import toml_text
from core.files.disk import read_text
from core.files.scene_file import MOST_BYTES, Document, load
from core.resources import RESOURCES


def example_paths(panel: str) -> list[Path]:
    return sorted((RESOURCES / "examples" / panel).glob("*.toml"))


def examples(panel: str) -> list[Document]:
    return [load(path) for path in example_paths(panel)]


def lesson_paths() -> list[Path]:
    return sorted((RESOURCES / "lessons").glob("*.toml"))


def title_of(path: Path) -> str:
    """Without the cost of checking the whole file."""
    return str(toml_text.parse(read_text(path, MOST_BYTES))["title"])
