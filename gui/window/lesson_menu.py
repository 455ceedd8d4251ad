"""The Lesson and Help menus."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu

from core.files import scene_file
from core.files.examples import lesson_paths, title_of
from gui.controls.basics import menu_text
from gui.controls.menus import add, on_demand
from gui.faults import message_for
from gui.jobs import Job
from gui.window import dialogs, figure_menu
lazy from core.lessons.editing import student_copy
lazy from gui.lessons import handout
lazy from gui.window.main_window import MainWindow

_HOW_TO = """\
Drag any ringed point, bar or line. Double-click a value to type it; right-click removes a point.
The wheel zooms a plot, a drag on its background pans, and a double click resets it.

Tab\tThe next handle or control
Arrow keys\tMove the handle, ten times as far with Shift
[  ]\tThe previous or next bar or point
Space, Enter, Delete\tClick it, type its value, remove it
+  −  <  >  0\tZoom, pan and reset
Ctrl+1 to Ctrl+7\tGo to a panel
F5\tPresent; ? then lists the presenting keys

Drop a training log, a table of predictions or a recording on the window to open it."""

_ABOUT = """\
Chalkplot: loss functions, softmax, likelihood and sampling, for teaching and exploring.

It is under the MIT licence, and never uses the network. It is built on Qt (LGPL).
Settings, unsaved work and the error log are kept in
{}"""


def fill_lessons(window: MainWindow, menu: QMenu) -> None:
    for number, path in enumerate(lesson_paths(), 1):
        add(menu, f"&{number}  {menu_text(title_of(path))}", partial(window.files.open, [path]))


def lesson_menu(window: MainWindow, menu: QMenu) -> None:
    session, teaching = window.session, window.teaching
    on_demand(menu.addMenu("&Open a lesson"), partial(fill_lessons, window))
    add(menu, "&Present", teaching.present, "F5")
    menu.addSeparator()
    add(menu, "&Next, or reveal", session.forward, "PgDown")
    add(menu, "&Back", session.back, "PgUp")
    add(menu, "&Return to the step as written", session.restore, "Ctrl+Shift+R")
    add(menu, "Pin or unpin a &ghost", lambda: window.store.toggle_ghost([window.current_dock.name]), "Ctrl+G")
    menu.addSeparator()
    add(menu, "&Capture scene as a step", teaching.capture, "Ctrl+K")
    add(menu, "&Edit lesson", teaching.toggle_editor, "Ctrl+E")
    keep = add(menu, "&Keep class work as new steps", lambda: teaching.attempt(session.keep_class_work))
    menu.addSeparator()
    exports = (
        add(menu, "Export &handout…", partial(_export_handout, window, False)),
        add(menu, "Export handout with &answers…", partial(_export_handout, window, True)),
        add(menu, "Export &student copy…", partial(_export_student_copy, window)),
    )

    def enable() -> None:
        keep.setEnabled(session.has_class_work)
        for action in exports:
            action.setEnabled(session.script is not None)

    menu.aboutToShow.connect(enable)


def help_menu(window: MainWindow, menu: QMenu) -> None:
    on_demand(menu.addMenu("&Lessons"), partial(fill_lessons, window))
    add(menu, "&Mouse and keys", partial(dialogs.inform, window, "Mouse and keys", _HOW_TO), "F1")
    add(menu, "&Why is my number different?", lambda: figure_menu.explain(window.current_dock), "Ctrl+D")
    menu.addSeparator()
    add(menu, "&About Chalkplot", partial(dialogs.inform, window, "About", _ABOUT.format(window.preferences.folder)))


def _stem(window: MainWindow) -> str:
    return window.files.path.stem if window.files.path else "lesson"


def _export_student_copy(window: MainWindow) -> None:
    path = dialogs.file_to_save(window, "Student copy", Path(f"{_stem(window)}-student.toml"), "Lesson")
    if path and window.files.path and path.resolve() == window.files.path.resolve():
        window.complain("The student copy would replace the lesson, and its notes with it. Choose another name.")
    elif path:
        text = scene_file.to_text(student_copy(window.session.document), path.absolute().parent)
        dialogs.write_and_tell(window.store, path, text.encode())


def _export_handout(window: MainWindow, answers: bool) -> None:
    name = f"{_stem(window)}-{'answers' if answers else 'handout'}.pdf"
    if not (path := dialogs.file_to_save(window, "Export handout", Path(name), "PDF")):
        return
    document = window.session.document
    steps = handout.printing(document, answers, window.preferences.settings.notation)

    def print_a_step(_: object = None) -> None:
        try:
            window.tell(f"Printing step {next(steps)} of {len(document.steps)}…")
            QTimer.singleShot(1, window, print_a_step)
        except StopIteration as finished:
            dialogs.write_and_tell(window.store, path, finished.value)

    job = Job(
        window,
        partial(handout.prepare_lesson, document),
        print_a_step,
        lambda error: window.complain(message_for(error)),
    )
    window.files.progress.watch(job, "Preparing the handout")
