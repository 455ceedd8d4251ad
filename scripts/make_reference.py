"""Writes docs/reference.md from the parameters' declarations and the examples' readouts."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from core.files.examples import examples
from core.lessons.step import Step
from core.panels import PANELS
from core.readings import Readings
from core.state.kinds import ListOf, Table
from core.state.params import State
from core.state.scene import DEFAULT_SCENE, TABLES, prepare

PATH = Path(__file__).parents[1] / "docs" / "reference.md"

_OPENING = """\
# Reference

Every key of a [scene file](files.md) and of a [lesson's step](lessons.md), and every readout. A readout is given only
where it applies to the chosen task or model. `scripts/regenerate` writes this page from the code.
"""
_NOT_KEYS = {(Step, "patch"), (Step, "source")}


def _written(value: Any) -> str:
    if isinstance(value, list):
        return "[" + ", ".join(map(_written, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_written(entry)}" for key, entry in value.items()) + "}"
    return f'"{value}"' if isinstance(value, str) else f"{value:.12g}" if type(value) is float else str(value).lower()


def _keys(table: type[State], prefix: str = "") -> Iterator[tuple[str, ...]]:
    defaults = table().to_table()
    for key, kind in table.kinds().items():
        if (table, key) in _NOT_KEYS:
            continue
        default = _written(defaults[key]) if key in defaults else ""
        shown = "absent" if not default else f"`{default}`" if len(default) < 40 else "an example"
        yield f"`{prefix}{key}`", kind.describe(), shown, f"{kind.label}. {kind.help}".strip()
        inner = kind.item if isinstance(kind, ListOf) else kind
        if isinstance(inner, Table):
            yield from _keys(inner.table, f"{prefix}{key}." + ("N." if inner is not kind else ""))


def _readouts(panel: str) -> Iterator[tuple[str, ...]]:
    labels: dict[str, str] = {}
    for scene in (DEFAULT_SCENE, *(example.scene for example in examples(panel))):
        prepare(scene, panel)
        for name, readout in Readings(scene).readouts(panel).items():
            labels.setdefault(name, readout.label)
    return ((f"`{name}`", label) for name, label in labels.items())


def _table(header: tuple[str, ...], rows: Iterator[tuple[str, ...]]) -> str:
    lines = (header, ("---",) * len(header), *rows)
    return "".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |\n" for line in lines)


def reference() -> str:
    header, parts = ("Key", "Takes", "Default", "Means"), [_OPENING]
    for name, table in TABLES.items():
        parts += [f"## {name}\n", _table(header, _keys(table))]
        if name in PANELS:
            parts.append(_table(("Readout", "Is"), _readouts(name)))
    return "\n".join([*parts, "## Steps\n", _table(header, _keys(Step))])


if __name__ == "__main__":
    PATH.write_text(reference(), encoding="utf-8")
