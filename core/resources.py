"""Where the files that ship with Chalkplot are."""

from pathlib import Path

RESOURCES = Path(__file__).resolve().parent.parent / "resources"
