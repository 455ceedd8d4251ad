"""Steps in a file: reading them, and writing them back with each one's comments still attached."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from core.errors import InputError, quoted, under, unknown
from core.files import toml_text
from core.lessons.step import MOST_STEPS, Step
from core.state.params import Relocate, State, relocated_table
from core.state.scene import TABLES

_HEADER = r"^[ \t]*\[\[[ \t]*step[ \t]*\]\]"
# No other thread runs during a search. One that starts with a plain character skips through megabytes of numbers.
_START = re.compile(rf"\n(?:[ \t]*#.*\n){{0,200}}{_HEADER}", re.MULTILINE)
_KEYS = [key for key in Step.kinds() if key not in ("patch", "source")]


def split(source: str) -> tuple[str, list[str]]:
    """The text of everything but the steps, and the text of each step with the comments above it."""
    starts = [match.start() for match in _START.finditer("\n" + source)]
    if not starts:
        return source, []
    head, parts = source[: starts[0]], []
    for start, end in pairwise([*starts, len(source)]):
        part = source[start:end]
        # A top-level table may follow a step.
        tail = re.search(rf"^[ \t]*\[+[ \t]*({'|'.join(TABLES)})\b.*\][ \t]*(#.*)?$", part, re.MULTILINE)
        head += part[tail.start() :] if tail else ""
        parts.append(part[: tail.start()] if tail else part)
    return head, parts


def read_steps(tables: Any, source: str, move: Relocate) -> tuple[Step, ...]:
    if not isinstance(tables, list) or len(tables) > MOST_STEPS:
        raise InputError(f"write up to {MOST_STEPS} steps, each under [[step]]", "step")
    parts = split(source)[1]
    parts = parts if len(parts) == len(tables) else [""] * len(tables)
    steps = []
    for number, (table, part) in enumerate(zip(tables, parts, strict=True), 1):
        with under(f"step {number}", joint=": "):
            steps.append(_step(table, move).patched({"source": part}))
    return tuple(steps)


def _step(table: Any, move: Relocate) -> Step:
    if not isinstance(table, Mapping):
        raise InputError(f"{quoted(table)} is not a table")
    for key in table:
        if key not in _KEYS and key not in TABLES:
            raise InputError(unknown("key", key, [*_KEYS, *TABLES]), key)
    own = {key: value for key, value in table.items() if key in _KEYS}
    patch = {key: value for key, value in table.items() if key in TABLES}
    return Step.from_table(relocated_table(Step, own | {"patch": patch or None}, move))


def _given(state: State) -> dict[str, Any]:
    """The keys that differ from their defaults."""
    table = state.to_table()
    for key in list(table):
        value = getattr(state, key)
        if key not in state.differing_keys(type(state)()):
            del table[key]
        elif isinstance(value, State):
            table[key] = _given(value)
        elif isinstance(value, tuple) and value and isinstance(value[0], State):
            table[key] = [_given(entry) for entry in value]
    return table


def step_table(step: Step, move: Relocate) -> dict[str, Any]:
    table: dict[str, Any] = relocated_table(Step, _given(step), move)
    table.pop("source", None)
    patch = table.pop("patch", {})
    return table | dict(patch)


def steps_text(steps: Sequence[Step], move: Relocate) -> str:
    return "\n".join(_step_text(step_table(step, move), step.source).strip("\n") + "\n" for step in steps)


def _step_text(table: dict[str, Any], source: str) -> str:
    with suppress(InputError):
        if toml_text.parse(source) == {"step": [table]}:
            return source
    # As a plain table, one step can be edited like any other.
    original = re.sub(_HEADER, "[step]", source, count=1, flags=re.MULTILINE)
    text = toml_text.written({"step": table}, original)
    text, found = re.subn(r"^\[step\]", "[[step]]", text, count=1, flags=re.MULTILINE)
    return text if found else "[[step]]\n" + ("" if not table else text)
