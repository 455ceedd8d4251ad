"""The small markup of sentences and lessons: $LaTeX$, **bold** and {readout} fields."""

import re
from functools import lru_cache

FIELD = re.compile(r"\{([a-z_][a-z_0-9]*(?:\.[a-z_0-9]+)*)(?::(\d?)(unit)?)?\}")
"""`{softmax.kl}`, `{probabilities.1}`, `{kl:5}` for five decimals, `{rate:unit}` for 44.1 kHz."""

WORD_FIELDS = ("truth", "pred", "unit")

_MARKUP = re.compile(rf"(?<!\\)\$(?P<math>[^$]+)\$|(?P<bold>\*\*)|(?P<field>{FIELD.pattern})")


@lru_cache(maxsize=1024)
def pieces(markup: str) -> tuple[tuple[str, str], ...]:
    """Each piece's kind (text, math, bold or field) and its text."""
    found, end = [], 0
    for match in _MARKUP.finditer(markup):
        kind = next(name for name in ("math", "bold", "field") if match[name])
        found += [("text", markup[end : match.start()]), (kind, match[kind])]
        end = match.end()
    found.append(("text", markup[end:]))
    return tuple((kind, text.replace("\\$", "$")) for kind, text in found if text)


def quoted_ids(markup: str) -> list[str]:
    names = (text.strip("{}").partition(":")[0] for kind, text in pieces(markup) if kind == "field")
    return [name for name in names if name not in WORD_FIELDS]


def reflowed(text: str) -> str:
    """An author's line breaks as spaces. An empty line still starts a paragraph."""
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text.strip()))
