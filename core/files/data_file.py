"""Tables and recordings: which reader a file goes to, and what every reader provides."""

import csv
import importlib
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, cast

from core.errors import InputError
from core.progress import Progress
from core.state.params import Patch
lazy from core.state.scene import Scene  # which imports the panels, and they the readers

AUDIO_SUFFIXES = (".wav", ".wave", ".aif", ".aiff", ".aifc", ".flac", ".mp3", ".ogg", ".oga", ".opus", ".m4a")
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".ndjson", ".dat", ".log")

TABLE_OPTIONS = {
    "as": "read a table as a log, predictions or points, whatever its column names suggest",
    "truth": "the column that holds the truth",
    "predicted": "the column or comma-separated columns that hold the predictions",
    "scores": "what the predictions are: probabilities, logits, labels or values",
    "truth-file": "a second table, aligned row by row, that holds the truth",
    "x": "the column that holds the points' x",
    "y": "the column that holds the points' y",
}

Options = Mapping[str, str]


def joined(names: Iterable[str]) -> str:
    """Column names as the option `predicted` takes them."""
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(names)
    return text.getvalue()


def parted(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, next(csv.reader([" ".join(text.split())], skipinitialspace=True)))))


class UndecidedError(InputError):
    """A table can be read in several ways. The window asks; the command line names the option."""

    def __init__(self, cause: str, option: str, choices: Sequence[str], other: str = "") -> None:
        listed = " | ".join(choice if len(choice) <= 60 else choice[:59] + "…" for choice in choices[:8])
        super().__init__(
            f"{cause}; pass --{option}" + (f" ({listed})" if listed else "") + (other and f" or --{other}")
        )
        self.question, self.option, self.choices = cause, option, tuple(choices)


@dataclass(frozen=True)
class Opened:
    """The patch that shows a file, the panel that it shows in, and anything the user should be told."""

    panel: str
    patch: Patch = field(default_factory=dict)
    notice: str = ""


class Reader(Protocol):
    def report(self, path: Path, options: Options) -> Mapping[str, Any]:
        """What `chalkplot values` prints for the file."""

    def opened(self, paths: Sequence[Path], scene: Scene, options: Options, progress: Progress) -> Opened:
        """Read files that were opened together, leaving their arrays in the reader's cache."""


def is_scene_file(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


def reader_for(path: Path) -> Reader:
    # Imported on demand: the decoders would double the start-up time.
    package = "audio" if path.suffix.lower() in AUDIO_SUFFIXES else "tables"
    return cast(Reader, importlib.import_module(f"core.{package}.opening"))
