"""A lesson on A4 paper, as a vector PDF: blank to work on, or with its answers. Notes are never in it."""

from collections.abc import Generator

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from core.files.scene_file import Document
from core.lessons.lesson import Stage
from core.lessons.script import Passage, Role, Script
from core.progress import Progress
from core.readings import Readings
from core.state.scene import prepare
from gui.lessons.page import Page, set_page
from gui.panels import prepared_sheet
from gui.plot import export
from gui.plot.box import Box
from gui.plot.compose import Look
from gui.plot.fonts import Font, elided, text_width
from gui.plot.shapes import Rects, Shape, Surface, Text
from gui.theme import Hue, Theme

_PAPER = (794, 1123)
_MARGIN = 54
_WIDTH, _HEIGHT = (side - 2 * _MARGIN for side in _PAPER)
_THEME = Theme("projector", 12, 11, 2.0)
_TEXT_SIZE = 13
_LEAST_FIGURE, _MOST_FIGURE, _GAP, _WRITING_LINE = 330, 420, 24, 26


def prepare_lesson(document: Document, progress: Progress) -> None:
    lesson = document.lesson
    for index in range(len(lesson.steps)):
        for _, scene in lesson.scenes(index):
            for panel in lesson.panels(index):
                prepare(scene, panel, progress)


def _words(script: Script, number: int, answers: bool) -> Page:
    stage = list(script.scenes)[-1] if answers else Stage.START
    passages = [
        passage
        for passage in script.passages(stage, script.scenes[Stage.START], roomy=True)
        if passage.role not in (Role.TITLE, Role.STANDS, Role.BROKEN, Role.ASIDE)
    ]
    page = set_page(
        [script.title._replace(lead=str(number), markup=script.step.title), *passages], _WIDTH, _THEME, _TEXT_SIZE
    )
    if answers or not (script.step.question or script.step.claim or script.step.hide):
        return page
    line = Box(0, page.height + _WRITING_LINE, _WIDTH, page.height + _WRITING_LINE + 0.6)
    return Page([*page.shapes, Rects.one(line, _THEME.solid(Hue.BORDER))], line.bottom + 2)


def _footer(title: str, number: int) -> list[Shape]:
    font, ink, baseline = Font(10), _THEME.solid(Hue.MUTED), _HEIGHT + _MARGIN / 2
    return [
        Text(0, baseline, elided(title, font, 0.8 * _WIDTH), font, ink),
        Text(_WIDTH - text_width(str(number), font), baseline, str(number), font, ink),
    ]


def _put(painter: QPainter, page: Page, top: float) -> None:
    painter.save()
    painter.translate(QPointF(_MARGIN, _MARGIN + top))
    page.paint(Surface(painter, exact=True))
    painter.restore()


def printing(document: Document, answers: bool, notation: str = "y/p") -> Generator[int, None, bytes]:
    """Yields after each step, so that a window can stay alive, and returns the PDF."""
    lesson, buffer, look = document.lesson, export.memory_file(), Look(_THEME, notation)
    title = (document.title or "Lesson") + (": answers" if answers else "")
    with export.pdf_pages(buffer, _PAPER, title) as (writer, painter):
        heading = set_page([Passage(Role.TITLE, title, " ", Readings(lesson.base))], _WIDTH, _THEME, 18)
        _put(painter, heading, 0)
        _put(painter, Page(_footer(title, 1), 0), 0)
        top, pages = heading.height + _GAP / 2, 1
        for index in range(len(lesson.steps)):
            script, panels = Script(lesson, index, notation), lesson.panels(index)
            words = _words(script, index + 1, answers)
            scene = (script.final if answers else script.start).scene
            pieces: list[Page | str] = [words, *panels]
            for piece in pieces:
                needed = words.height + _LEAST_FIGURE if piece is words else _LEAST_FIGURE - 8
                if top + needed > _HEIGHT and top > 0:
                    writer.newPage()
                    top, pages = 0, pages + 1
                    _put(painter, Page(_footer(title, pages), 0), 0)
                if isinstance(piece, Page):
                    _put(painter, piece, top)
                    top += piece.height + 6
                    continue
                # As tall as leaves room for a second step on the page.
                room = (_HEIGHT if top > _HEIGHT / 2 else (_HEIGHT - _GAP) / 2) - top
                height = int(min(max(room, _LEAST_FIGURE - 8), _MOST_FIGURE))
                painter.save()
                painter.translate(_MARGIN - 7, _MARGIN + top)
                export.paint_sheet(painter, prepared_sheet(piece, scene, (_WIDTH + 14, height), look))
                painter.restore()
                top += height
            top += _GAP
            yield index + 1
    return bytes(buffer.data().data())


def handout(document: Document, answers: bool, progress: Progress) -> bytes:
    prepare_lesson(document, progress)
    pages = printing(document, answers)
    while True:
        try:
            next(pages)
        except StopIteration as finished:
            return bytes(finished.value)
