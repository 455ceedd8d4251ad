"""`chalkplot export`: a figure in a file, with no window."""

import argparse
import sys
from pathlib import Path

from core.errors import InputError, under
from core.files import scene_file
from core.files.data_file import is_scene_file, reader_for
from core.panels import PANELS
from core.progress import unwatched
from core.state.scene import DEFAULT_SCENE, Scene, apply
from gui.application import application
from gui.panels import prepared_sheet
from gui.plot import export as figure_export
from gui.plot.compose import Look


def export(arguments: argparse.Namespace) -> int:
    application()
    paths, output = [Path(name).absolute() for name in arguments.files], arguments.output
    try:
        with under(", ".join(arguments.files) or "chalkplot", joint=": "):
            scene, featured = _scene_in(paths, arguments)
            sheet = prepared_sheet(arguments.panel or featured, scene, arguments.size, Look())
        with under(str(output)):
            figure_export.save(sheet, output)
    except InputError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _scene_in(paths: list[Path], arguments: argparse.Namespace) -> tuple[Scene, str]:
    if paths and not is_scene_file(paths[0]):
        opened = reader_for(paths[0]).opened(paths, DEFAULT_SCENE, arguments.options, unwatched)
        return apply(DEFAULT_SCENE, opened.patch), opened.panel
    if len(paths) > 1:
        raise InputError("export takes one scene at a time")
    document = scene_file.load(paths[0]) if paths else scene_file.Document()
    return document.scene, (*document.featured, *PANELS)[0]
