"""`chalkplot export`: a figure, a slide, a handout or a sound in a file, with no window."""

import argparse
import sys
import tempfile
from pathlib import Path

from core.cli import scene_in
from core.errors import InputError, under
from core.files import scene_file
from core.files.data_file import is_scene_file
from core.files.disk import write_bytes
from core.files.scene_file import Document
from core.lessons.lesson import Place, stages, unmasked
from core.panels import PANELS
from core.progress import unwatched
from core.state.scene import prepare
from gui.application import application
from gui.panels import prepared_sheet
from gui.plot import export as figure_export
from gui.plot.compose import Look
lazy from core.audio.export import write_wav
lazy from gui.lessons.handout import handout
lazy from gui.lessons.session import Session
lazy from gui.panel_widget import PanelWidget
lazy from gui.preferences import Preferences
lazy from gui.presenting.stage import StageWindow
lazy from gui.store import Store


def export(arguments: argparse.Namespace) -> int:
    application()
    output = arguments.output
    try:
        if output.suffix.lower() not in (*figure_export.SUFFIXES, ".wav"):
            raise InputError("must end in .png, .svg, .pdf or .wav", str(output))
        if any(Path(name).resolve() == output.resolve() for name in arguments.files):
            raise InputError("is the input too; choose another name for the output", str(output))
        with under(", ".join(arguments.files) or "chalkplot", joint=": "):
            content = _content(arguments)
        if content is not None:
            with under(str(output)):
                write_bytes(output, content)
    except InputError as error:
        print(" ".join(str(error).splitlines()), file=sys.stderr)
        return 1
    return 0


def _content(arguments: argparse.Namespace) -> bytes | None:
    """None if the output has been written already."""
    paths, suffix = [Path(name) for name in arguments.files], arguments.output.suffix.lower()
    document = scene_file.load(paths[0]) if len(paths) == 1 and is_scene_file(paths[0]) else None
    if document and document.steps and suffix == ".pdf" and arguments.step is None and not arguments.panel:
        return handout(document, arguments.answers, unwatched)
    if document:
        scene, featured = document.at_step(arguments.step, arguments.answers)
    else:
        scene, featured = scene_in(paths, arguments.options, arguments.step)
    scene, panel = unmasked(scene) if arguments.answers and not arguments.step else scene, arguments.panel
    if suffix == ".wav":
        write_wav(scene, arguments.output, unwatched)
        return None
    panel = panel or (*featured, *PANELS)[0]
    if arguments.present:
        return _slide(document if document and arguments.step else Document(scene), panel, arguments)
    return figure_export.encoded(prepared_sheet(panel, scene, arguments.size, Look()), suffix)


def _slide(document: Document, panel: str, arguments: argparse.Namespace) -> bytes:
    """A picture of the projector's whole screen."""
    if arguments.output.suffix.lower() != ".png":
        raise InputError("--present writes only .png")
    with tempfile.TemporaryDirectory() as home:
        store, preferences = Store(), Preferences(Path(home))
        session = Session(store, preferences)
        session.open(document)
        if document.steps:
            index = arguments.step - 1
            for _, scene in document.lesson.scenes(index):
                for name in document.lesson.panels(index):
                    prepare(scene, name)
            session.go(Place(index, stages(document.steps[index])[-1]) if arguments.answers else Place(index))
        prepare(store.scene, panel)
        stage = StageWindow(session, lambda name: PanelWidget(name, store, preferences))
        stage.resize(*arguments.size)
        stage.show()
        stage.show_panels(session.panels or [panel])
        for shown in stage.panels.values():
            shown.draw()
        application().processEvents()
        buffer = figure_export.memory_file()
        stage.grab().save(buffer, "PNG")
        stage.deleteLater()
        return bytes(buffer.data().data())
