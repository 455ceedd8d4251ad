"""A step's passages set as a column of text, and the widget that shows one."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.lessons.script import Passage, Role
from core.markup import reflowed
from gui.plot.box import Box
from gui.plot.fonts import Font
from gui.plot.prose import Block, Typist, Word, plain, say, set_lines
from gui.plot.shapes import Math, Rects, Shape, Surface, Text
from gui.theme import Hue, Theme

_HUES = {
    Role.ASIDE: Hue.MUTED,
    Role.CLAIM: Hue.PURPLE,
    Role.STANDS: Hue.GREEN,
    Role.BROKEN: Hue.RED,
    Role.QUESTION: Hue.BLUE,
    Role.CHOICE: Hue.BLUE,
    Role.ANSWER: Hue.GREEN,
}
_RULED = (Role.CLAIM, Role.STANDS, Role.BROKEN, Role.QUESTION, Role.CHOICE, Role.ANSWER)
_VERDICTS = (Role.STANDS, Role.BROKEN)


class Page(NamedTuple):
    shapes: list[Shape]
    height: float

    @property
    def words(self) -> str:
        return " ".join(shape[2].strip() for shape in self.shapes if isinstance(shape, Text | Math))

    def paint(self, surface: Surface) -> None:
        surface.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for shape in self.shapes:
            shape.paint(surface)


def _words(passage: Passage, theme: Theme, size: int) -> tuple[Word, ...]:
    role, hue = passage.role, _HUES.get(passage.role, Hue.TEXT)
    font = Font(round(1.22 * size), True) if role is Role.TITLE else Font(size, role in _VERDICTS)
    lead = [plain(passage.lead + "  ", hue, bold=True)] if passage.lead else []
    ink = hue if role in (*_VERDICTS, Role.ASIDE) else Hue.TEXT
    return Typist(passage.readings, theme, {}).words([*lead, say(reflowed(passage.markup))], font, ink)


def _in_columns(choices: list[tuple[Word, ...]], width: float, gap: float) -> list[list[Block]]:
    """Short choices share a line: on a small projector, every line comes out of the picture."""
    widest = max(set_lines(words, width).width for words in choices)
    columns = max(int((width + gap) // (widest + gap)), 1)
    columns = -(-len(choices) // -(-len(choices) // columns))
    blocks = [set_lines(words, width)._replace(width=widest) for words in choices]
    return [blocks[start : start + columns] for start in range(0, len(blocks), columns)]


def set_page(passages: Sequence[Passage], width: float, theme: Theme, size: int, spacing: float = 0.6) -> Page:
    """`spacing` is the gap between passages, in units of the text's `size`."""
    shapes: list[Shape] = []
    top, leading, rule = 0.0, 0.14 * size * spacing, max(round(size / 7), 2)
    for role, group in groupby(passages, key=lambda passage: passage.role):
        left = round(0.7 * size) if role in _RULED else 0
        texts = [_words(passage, theme, size) for passage in group]
        if role is Role.CHOICE:
            rows = _in_columns(texts, width - left, 1.5 * size)
        else:
            rows = [[set_lines(words, width - left)] for words in texts]
        joined = role in (*_VERDICTS, Role.CHOICE)
        start = top if joined or not shapes else top + spacing * size
        for row in rows:
            top += spacing * size * (0.4 if joined else 1) if shapes else 0
            for column, block in enumerate(row):
                shapes += block.shapes(left + column * (block.width + 1.5 * size), top, leading=leading)
            top += max(block.height + leading * (len(block.lines) - 1) for block in row)
        if left:
            hue = _HUES[Role.CLAIM if role in _VERDICTS else role]
            shapes.append(Rects.one(Box(0, start, rule, top), theme.solid(hue)))
    return Page(shapes, top + 0.15 * size)


class PageView(QWidget):
    """With `fits`, text that is too long for the widget is made smaller; otherwise the widget grows."""

    def __init__(self, key: str, fits: bool = False) -> None:
        super().__init__()
        self.setObjectName(key)
        self.setAccessibleName("Lesson text")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored if fits else QSizePolicy.Policy.Fixed)
        self.page = Page([], 0)
        self._fits = fits
        self._content: tuple[Sequence[Passage], Theme, float] = (), Theme(), 0.6

    def show_passages(self, passages: Sequence[Passage], theme: Theme, spacing: float = 0.6) -> None:
        self._content = passages, theme, spacing
        self._set()

    def _set(self) -> None:
        passages, theme, spacing = self._content
        for factor in (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4):
            page = set_page(passages, max(self.width() - 2, 40), theme, round(factor * theme.em), spacing)
            if not self._fits or page.height <= self.height():
                break
        if page != self.page:
            self.page = page
            self.setAccessibleDescription(page.words)
            self.update()
            if not self._fits:
                self.setFixedHeight(int(page.height) + 1)

    def sizeHint(self) -> QSize:
        return QSize(100, int(self.page.height) + 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.page.paint(Surface(painter, self.devicePixelRatioF()))
