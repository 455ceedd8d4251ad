"""Words, live numbers and typeset mathematics, set in lines."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from core.markup import FIELD, pieces
from core.readings import MASK, Readings
from gui.plot import typeset
from gui.plot.box import Box
from gui.plot.fonts import ASCENT, DESCENT, Font, elided, text_width
from gui.plot.shapes import Lines, Math, Shape, Text
from gui.theme import Color, Hue, Theme


class Phrase(NamedTuple):
    text: str
    color: Color | None
    struck: bool
    shows: tuple[str, ...]
    literal: bool
    bold: bool = False


type Label = str | Phrase
"""A bare string is always shown exactly as it is, so a user's text stays text."""


def say(markup: str, color: Color | None = None, *, struck: bool = False, shows: tuple[str, ...] = ()) -> Phrase:
    """Our own words, with $LaTeX$, **bold** and {readout} fields. Never put a user's text in `markup`.

    The phrase is withheld while any id in `shows` is masked.
    """
    return Phrase(markup, color, struck, shows, literal=False)


def plain(text: str, color: Color | None = None, *, bold: bool = False, shows: tuple[str, ...] = ()) -> Phrase:
    return Phrase(text, color, False, shows, literal=True, bold=bold)


class Run(NamedTuple):
    text: str
    font: Font
    color: int
    math: bool = False
    struck: bool = False

    def measure(self) -> tuple[float, float, float]:
        """Width, ascent and descent."""
        size = self.font.size
        if self.math and (outline := typeset.outline(self.text)):
            unit = size / typeset.SIZE
            # Italics lean past their width, into the space that follows.
            return (
                max(outline.width, outline.right + 4) * unit,
                outline.ascent * unit + 0.1 * size,
                outline.descent * unit + 0.1 * size,
            )
        return text_width(self.text, self.font), ASCENT * size, DESCENT * size


type Word = tuple[Run, ...]
"""Runs that stay on one line. An empty word ends the line."""


class Line(NamedTuple):
    runs: tuple[tuple[float, Run], ...]
    width: float
    ascent: float
    descent: float


class Block(NamedTuple):
    lines: tuple[Line, ...]
    width: float
    height: float

    def shapes(self, left: float, top: float, align: float = 0.0, leading: float = 0.0) -> tuple[Shape, ...]:
        """`align` places shorter lines: 0 left, 0.5 centred, 1 right."""
        return _placed(self, left, top, align, leading)


@lru_cache(maxsize=1024)
def _placed(block: Block, left: float, top: float, align: float, leading: float) -> tuple[Shape, ...]:
    shapes: list[Shape] = []
    for line in block.lines:
        start, baseline, struck = left + align * (block.width - line.width), round(top + line.ascent), False
        for offset, run in line.runs:
            struck |= run.struck
            if run.math:
                shapes.append(Math(start + offset, baseline, run.text, run.font.size, run.color))
            elif run.text.strip():
                shapes.append(Text(start + offset, baseline, run.text, run.font, run.color))
        if struck:
            shapes += _strikes(line, start, baseline)
        top += line.ascent + line.descent + leading
    return tuple(shapes)


def _strikes(line: Line, left: float, baseline: float) -> Iterator[Shape]:
    """One slanted stroke through each struck term. A level one would hide its minus signs."""
    for struck, group in groupby(line.runs, key=lambda placed: placed[1].struck):
        if struck:
            (start, first), *_ = runs = list(group)
            end, size = runs[-1][0] + runs[-1][1].measure()[0], first.font.size
            ends = np.array([left + start, baseline + 0.15 * size, left + end, baseline - 0.7 * size])
            yield Lines(ends.tobytes(), False, first.color, max(size / 16, 1), (), Box.around(0, 0, 1e5))


class Typist:
    """Turns labels into runs, for one scene and theme. A field takes the colour that `hues` gives its id."""

    def __init__(self, readings: Readings, theme: Theme, hues: Mapping[str, Hue]) -> None:
        self.readings, self.theme, self.hues = readings, theme, hues

    def runs(self, label: Label, font: Font, color: Color = Hue.TEXT) -> Word:
        if isinstance(label, str):
            return (Run(label, font, self.theme.solid(color)),)
        ink = self.theme.solid(label.color or color)
        font = Font(font.size, True, font.serif) if label.bold else font
        if label.shows and self.readings.hides(*label.shows):
            return (Run(MASK, font, ink),)
        if label.literal:
            return (Run(label.text, font, ink),)
        runs = []
        for kind, text in pieces(label.text):
            if kind == "bold":
                font = Font(font.size, not font.bold, font.serif)
            elif kind == "math":
                latex = self.readings.latex(text)
                face = font if font.serif else Font(round(font.size * 1.12), serif=True)
                runs.append(Run(latex, face, ink, typeset.outline(latex) is not None, label.struck))
            elif kind == "field" and (field := FIELD.match(text)):
                hue = None if label.color else self.hues.get(field[1]) or self.hues.get(field[1].rpartition(".")[0])
                face, shade = (Font(font.size, True, font.serif), self.theme.solid(hue)) if hue else (font, ink)
                runs.append(Run(self.readings.field_text(field), face, shade, False, label.struck))
            else:
                runs.append(Run(text, font, ink, False, label.struck))
        return tuple(runs)

    def line(self, label: Label, font: Font, color: Color = Hue.TEXT, width: float = 1e9) -> Block:
        """`label` on one line, cut short if it is wider than `width`."""
        return set_lines((self.runs(label, font, color),), width)

    def words(self, labels: Iterable[Label], font: Font, color: Color = Hue.TEXT) -> tuple[Word, ...]:
        """`labels` run together, free to break at any space. Masked phrases are left out."""
        shown = (label for label in labels if isinstance(label, str) or not self.readings.hides(*label.shows))
        return _words(tuple(*self.runs(label, font, color) for label in shown))


def _words(runs: tuple[Run, ...]) -> tuple[Word, ...]:
    words: list[Word] = []
    word: Word = ()
    for run in runs:
        for part in (run,) if run.math else _parts(run):
            if part.text != "\n":
                word += (part,)
            if word and not run.math and part.text[-1] in " \n":
                words.append(word)
                word = ()
            if part.text == "\n":
                words.append(())
    return (*words, word) if word else tuple(words)


@lru_cache(maxsize=1024)
def _parts(run: Run) -> tuple[Run, ...]:
    return tuple(Run(text, *run[1:]) for text in re.findall(r"\n|[^ \n]+ *| +", run.text))


@lru_cache(maxsize=4096)
def _width(word: Word) -> float:
    return sum(run.measure()[0] for run in word)


@lru_cache(maxsize=2048)
def set_lines(words: tuple[Word, ...], width: float) -> Block:
    """Fill lines of at most `width`. A word too wide for a line of its own is cut short."""
    if len(words) == 1 and words[0]:
        line = _line(words[0], width)
        return Block((line,), line.width, line.ascent + line.descent)
    rows: list[list[Run]] = [[]]
    used = 0.0
    for word in words:
        needed = _width(word)
        if not word or (rows[-1] and used + needed > width):
            rows.append([])
            used = 0
        rows[-1] += word
        used += needed
    size = next((word[0].font.size for word in words if word), 0)
    lines = tuple(_line(row, width) if row else Line((), 0, size / 2, 0) for row in rows)
    return Block(lines, max(line.width for line in lines), sum(line.ascent + line.descent for line in lines))


def _line(runs: Iterable[Run], most: float) -> Line:
    merged: list[Run] = []
    for run in runs:
        if merged and not run.math and merged[-1][1:] == run[1:]:
            run = Run(merged.pop().text + run.text, *run[1:])
        merged.append(run)
    placed, x, ascent, descent = [], 0.0, 0.0, 0.0
    for number, run in enumerate(merged, 1):
        if not run.math:
            text = run.text.rstrip(" ") if number == len(merged) else run.text
            if (text := elided(text, run.font, most - x + 0.5)) != run.text:
                run = Run(text, *run[1:])
        elif (needed := run.measure()[0]) > most - x:
            run = run._replace(font=run.font._replace(size=max(int(run.font.size * (most - x) / needed), 1)))
        width, above, below = run.measure()
        placed.append((x, run))
        x += width
        ascent, descent = max(ascent, above, 0.8 * run.font.size), max(descent, below, 0.25 * run.font.size)
    return Line(tuple(placed), x, ascent, descent)
