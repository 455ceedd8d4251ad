"""A step as the plain texts of the editor's form, and back."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from core.errors import under
from core.lessons.step import Option, Step
from core.numbers import parse_number
from core.state.kinds import kind_at


class Field(NamedTuple):
    """`offers` names the ids that can be picked for it. With `many`, it holds a list."""

    key: str
    example: str = ""
    lines: int = 1
    offers: str = ""
    many: bool = False

    @property
    def label(self) -> str:
        return kind_at(Step, self.key).label

    @property
    def help(self) -> str:
        return kind_at(Step, self.key).help


_STEP = (
    Field("title"),
    Field("text", r"Use $\LaTeX$, **bold** and {losses.huber}", 4, "readouts"),
    Field("explanation", "Shown at the reveal", 3, "readouts"),
    Field("notes", "For the lecturer alone", 3),
    Field("panels", offers="panels", many=True),
    Field("controls", offers="controls", many=True),
    Field("hide", offers="masks", many=True),
)

PARTS: dict[str, tuple[Field, ...]] = {
    **{field.key: (field,) for field in _STEP},
    "question": (
        Field("question.ask", lines=2),
        Field("question.answer", "A readout, for a numeric question", offers="readouts"),
        Field("question.choices", "One a line, with * before the right one", 3),
        Field("question.hint", lines=2),
    ),
    "claim": (
        Field("claim.says", lines=2),
        Field("claim.given", "losses.error != 0; …"),
        Field("claim.holds", "losses.squared > losses.absolute; …"),
        Field("claim.corrected", lines=2),
    ),
    "sweep": (Field("sweep.key", offers="parameters"), Field("sweep.to"), Field("sweep.seconds", "4")),
}
"""The fields of a part are valid only together."""

_WHEN = " :: "


def listed(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def texts_of(step: Step) -> dict[str, str]:
    texts = {}
    for field in (*fields for fields in PARTS.values()):
        part, _, key = field.key.partition(".")
        value = getattr(step, part)
        value = getattr(value, key, "") if key else value
        if key == "choices":
            value = "\n".join(map(_choice_line, value))
        elif isinstance(value, tuple):
            value = (", " if field.many else "; ").join(value)
        texts[field.key] = f"{value:.12g}" if isinstance(value, float) else value
    return texts


def _choice_line(option: Option) -> str:
    return "* " * option.right + option.text + (_WHEN + option.when if option.when else "")


def _choice(line: str) -> dict[str, Any]:
    right = line.startswith("*") and not line.startswith("**")
    text, _, when = line[right:].partition(_WHEN)
    return {"text": text.strip(), "when": when.strip(), "right": right}


def _value(field: Field, text: str) -> Any:
    name = field.key.rpartition(".")[2]
    if name == "choices":
        return [_choice(line.strip()) for line in text.splitlines() if line.strip()]
    if name in ("given", "holds"):
        return [comparison.strip() for comparison in text.split(";") if comparison.strip()]
    if name in ("to", "seconds"):
        with under(field.key):
            return parse_number(text.strip() or field.example)
    return listed(text) if field.many else text.strip() if name in ("answer", "key") else text


def with_part(step: Step, part: str, texts: Mapping[str, str], **more: Any) -> Step:
    """`step` with one part as typed. A question, claim or sweep whose fields are all empty is removed."""
    fields = PARTS[part]
    if len(fields) > 1 and not more and not any(texts[field.key].strip() for field in fields):
        return step.patched({part: None})
    changes = {field.key: _value(field, texts[field.key]) for field in fields}
    return step.patched(changes | {f"{part}.{key}": value for key, value in more.items()})
